"""How strong Moyo is at tafl, against OpenTafl's engine, warmed up, at equal time.

    python benchmarks/tafl_strength.py 'java -jar OpenTafl.jar --engine' [VARIANT...] [--time S]

Each side has one thread. Games come in pairs, from one random opening with the sides swapped. Java
is slow until it has compiled itself, so the peer first analyses the start for `--warm` seconds. The
result gives the time that each side really took, and any disagreements over the rules.
"""

import argparse
import logging
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

ANALYSIS_SECONDS = 3
PATIENCE = 120  # seconds, beyond the warming up


def relay(command, rules, seconds):
    """Be the peer, once it is warm."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    peer = subprocess.Popen(shlex.split(command), **pipes)

    def lines_until(word):
        lines = [peer.stdout.readline()]
        while lines[-1] and not lines[-1].startswith(word):
            lines.append(peer.stdout.readline())
        return lines

    def pass_on():
        for line in sys.stdin:
            peer.stdin.write(line)
        peer.kill()

    greeting, began = lines_until("hello"), time.monotonic()
    while time.monotonic() - began < seconds:
        peer.stdin.write(f"rules {rules}\nanalyze 1 {ANALYSIS_SECONDS}\n")
        lines_until("analysis")
    print("".join(greeting), end="", flush=True)
    threading.Thread(target=pass_on, daemon=True).start()
    for line in peer.stdout:
        print(line, end="", flush=True)


def play(options, variant):
    from moyo import lab
    from moyo.games.tafl.rules_strings import rules_string
    from moyo.games.tafl.variants import rules_from

    rules, warm = rules_string(rules_from(variant)), str(options.warm)
    warmed = [sys.executable, __file__, options.peer, "--warm", warm, "--relay", rules]
    return lab.match(
        {"Moyo": options.moyo, "OpenTafl": f"opentafl:{shlex.join(warmed)}"},
        game="tafl",
        rules=variant,
        games=options.games,
        time=options.time,
        timeout=options.warm + PATIENCE,
        seed=options.seed,
        workers=1,
        out=options.out and options.out / variant,
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("peer", help="the command that starts OpenTafl's engine")
    parser.add_argument("variants", nargs="*", default=["brandub", "tablut", "copenhagen"])
    parser.add_argument("--moyo", default="default", help="our player, as `moyo match` takes it")
    parser.add_argument("--games", type=int, default=30, help="of each variant")
    parser.add_argument("--time", type=float, default=0.5, help="for a move")
    parser.add_argument("--warm", type=float, default=60, help="seconds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder, from which the matches resume")
    parser.add_argument("--relay", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.relay:
        return relay(options.peer, options.relay, options.warm)
    logging.basicConfig(format="moyo: %(message)s")
    for variant in options.variants:
        print(play(options, variant), flush=True)
    return None


if __name__ == "__main__":
    main()
