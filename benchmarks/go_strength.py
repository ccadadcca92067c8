"""How strong Moyo is, by matches against GNU Go, KataGo's CPU build and Pachi, all on PATH.

    python benchmarks/go_strength.py [MATCH...] [--games N] [--workers N] [--time S] [--visits N]

Every player has one thread, and none ponders. Each match has a folder under `--out`, named after
it and its pace; run it again to resume, or with more `--games` to extend it. Pachi is
built without its network, for any size of board, and has its pattern files beside it.
"""

import argparse
import logging
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from moyo import lab
from moyo.errors import MoyoError
from moyo.folders import data_folder
from public_data import DATA

NETWORKS = {"b6c96": "g170-b6c96.bin.gz", "b10c128": "g170e-b10c128.bin.gz"}
TIMEOUT = 300  # seconds; GNU Go can think for a minute on 19x19
PACHI_LAG = 2  # seconds that it keeps back from each move; given just one, it hardly thinks

# Told the time, GNU Go would lower its level to keep to it.
GNU_GO = (
    "--mode gtp --level 10 --min-level 10 --max-level 10 "
    "--chinese-rules --positional-superko --capture-all-dead"
)
KATAGO = """\
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
rules = chinese-kgs
numSearchThreads = 1
numEigenThreadsPerModel = 1
ponderingEnabled = false
{limit}

# Use all of the time: the sample configuration keeps a second back, and hurries when it is ahead.
lagBuffer = 0
searchFactorAfterOnePass = 1
searchFactorAfterTwoPass = 1
searchFactorWhenWinning = 1
searchFactorWhenWinningThreshold = 1

# Resign later than the sample does, so that no game is given up that a small network misjudged.
allowResignation = true
resignThreshold = -0.98
resignConsecTurns = 4
"""


class Match(NamedTuple):
    lineup: str
    size: int
    time: float | None = None
    visits: int | None = None
    network: str | None = None  # ours, in place of the bundled one
    katago: str | None = None  # its network
    pachi: bool = False  # with neither, the opponent is GNU Go


MATCHES = {
    "classic-gnugo-9": Match("classic", 9, time=1.0),
    "classic-gnugo-19": Match("classic", 19, time=1.0),
    "classic-pachi-13": Match("classic", 13, time=1.0, pachi=True),
    "gnugo-9": Match("default", 9, time=0.5),
    "gnugo-13": Match("default", 13, time=0.5),
    "gnugo-19": Match("default", 19, time=0.5),
    "katago-equal-visits": Match("default", 19, visits=50, network="b6c96", katago="b6c96"),
    "katago-equal-time": Match("default", 19, time=0.5, network="b10c128", katago="b10c128"),
    "katago-bundled": Match("default", 19, time=0.5, katago="b6c96"),
}


def program(name):
    if found := shutil.which(name) or shutil.which(name, path="/usr/games"):
        return found
    raise MoyoError(f"{name} is not on PATH")


def network(name):
    if (path := DATA / "go" / "nets" / NETWORKS[name]).is_file():
        return str(path.resolve())
    raise MoyoError(f"{path} is missing; set MOYO_DATA")


def opponent(match, folder):
    if match.pachi:
        pachi = Path(program("pachi")).resolve()
        if not pachi.with_name("patterns_mm.gamma").is_file():
            raise MoyoError(f"{pachi} would play without its patterns")
        if match.time < 1:
            raise MoyoError("Pachi cannot be told to think for less than a second")
        # By default it gives up at 20%, which is early in games this quick.
        limit = str(match.time + PACHI_LAG)
        words = ["env", f"DATA_DIR={pachi.parent}", str(pachi), "--nodcnn", "-t", limit]
        return {"Pachi": f"gtp:{shlex.join([*words, 'threads=1', 'resign_threshold=0.1'])}"}
    if not match.katago:
        return {"GNU Go level 10": f"gtp:{shlex.quote(program('gnugo'))} {GNU_GO}"}
    config = folder.with_name(f"{folder.name}.cfg")
    words = [program("katago"), "gtp", "-model", network(match.katago), "-config", str(config)]
    # Moyo's visits are new ones, on top of the tree that it kept. KataGo calls those playouts.
    limit = f"maxTime = {match.time}" if match.time else f"maxPlayouts = {match.visits}"
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(KATAGO.format(limit=limit))
    return {f"KataGo {match.katago}": f"gtp:{shlex.join(words)}"}


def play(name, options):
    match = MATCHES[name]
    match = match._replace(
        size=options.size or match.size,
        time=match.time and (options.time or match.time),
        visits=match.visits and (options.visits or match.visits),
    )
    pace = f"{match.time:g}s" if match.time else f"{match.visits}visits"
    folder = options.out.resolve() / f"{name}-{match.size}x{match.size}-{pace}"
    ours = [match.lineup, *(["--net", network(match.network)] if match.network else [])]
    return lab.match(
        {f"Moyo {match.network or match.lineup}": shlex.join(ours)} | opponent(match, folder),
        games=options.games,
        size=match.size,
        time=match.time,
        visits=match.visits,
        seed=options.seed,
        timeout=TIMEOUT,
        workers=options.workers,
        out=folder,
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--workers", type=int, help="games at a time; default: one for each core")
    parser.add_argument("--time", type=float, help="for a move, in the matches that go by time")
    parser.add_argument("--visits", type=int, help="for a move, in the match that goes by visits")
    parser.add_argument("--size", type=int, help="another board, for a quick trial")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=data_folder() / "strength")
    options = parser.parse_args()
    if unknown := set(options.matches) - set(MATCHES):
        parser.error(f"no such match: {', '.join(unknown)}")
    logging.basicConfig(format="moyo: %(message)s")
    unplayed = 0
    for name in options.matches or MATCHES:
        print(f"== {name}", flush=True)
        try:
            print(play(name, options), end="\n\n", flush=True)
        except MoyoError as error:
            print(f"not played: {error}", file=sys.stderr)
            unplayed += 1
    return 1 if unplayed else 0


if __name__ == "__main__":
    sys.exit(main())
