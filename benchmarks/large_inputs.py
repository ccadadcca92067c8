"""Commands, protocols and the workbench, on generated inputs and on ones ten times as large.

    python benchmarks/large_inputs.py [WORD...]

The larger are 20,000 games (2,000 of tafl), 2,000 moves, 100,000 nodes, 100 modules and 3,000 saved
games. Words choose the rows that hold them. Times are CPU seconds, with a command's start.
"""

import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from moyo import Game
from moyo.blackboard.registry import load_registry
from moyo.games.base import Turn
from moyo.play.tree import record_of

GAMES, MOVES, NODES, MODULES, SAVED = 2000, 200, 10_000, 10, 300  # and ten times as many
ADVISERS = """
from moyo import Position, RatedMove, implements, module_type
for number in range(2000, 2000 + {count}):
    fields = {{"__annotations__": {{"advice": tuple[RatedMove, ...]}}}}
    result = module_type(number, name=f"idle{{number}}")(type("Idle", (), fields))
    def idle(result):
        def idle(position: Position):
            return result(())
        return implements(result)(idle)
    globals()[f"idle{{number}}"] = idle(result)
"""
LIBRARY = """
from moyo import Game
with Game(lineup="random") as game:
    for move in (moves := open("moves.txt").read().split()): game.play(move)
    for _ in moves: game.undo()
    for _ in moves: game.variations(), game.redo()
    for move in reversed(moves): game.undo(), game.play(move), game.undo()
    game.save("out.sgf")
"""
QUICK = "--lineup random"
COMMANDS = {  # with what is typed at them
    "show games.sgf --json": "",
    "show games.sgf": "",
    "show games.sgf --move 20 -o out.sgf": "",
    "show games.txt --json": "",
    "show few.otg --json": "",
    "show long.sgf": "",
    "show long.otg -o out.otg": "",
    "show wide.sgf -o out.sgf": "",
    "show deep.sgf -o out.sgf": "",
    "analyze long.sgf --visits 1 --type chains": "",
    f"play wide.sgf --file new.moyo --white person {QUICK}": "undo\nquit\n",
    f"play --file wide.moyo --white person {QUICK}": "undo\nquit\n",
    f"gtp {QUICK}": "{plays}printsgf\n{undos}",
    f"gtp --file new.moyo {QUICK}": "{plays}{undos}loadsgf deep.sgf\n",
    "engine --protocol katago": "{query}\n",
    "compare games.sgf --type move --with random --sample 20 --workers 1": "",
    "match random random --openings games.sgf --games 2 --workers 1": "",
    f"graph --plugin advisers.py --move 10 {QUICK}": "",
}


def random_line(game, setup, chance, length):
    """Turns that do not end the game, for as long as there are any. A pass is the last resort."""
    position, turns = game.replay(setup, game.opening(setup)), []
    while len(turns) < length:
        moves = sorted(position.legal_moves(), key=lambda m: (m == game.pass_move, chance.random()))
        later = map(position.play, moves)
        if not (position := next((each for each in later if not each.over), None)):
            break
        turns.append(position.step)
    return turns


def generate(folder, scale):
    """Write the inputs there, and return those that are typed."""
    go, othello, tafl = (load_registry(name).game for name in ("go", "othello", "tafl"))
    chance, setup = random.Random(1), go.setup()

    def collection(name, game, write, moves, count):
        terms = game.setup()
        lines = (random_line(game, terms, chance, moves) for _ in range(min(count, 10)))
        texts = [write(record_of(terms, line)) for line in lines]
        (folder / name).write_text("".join(itertools.islice(itertools.cycle(texts), count)))

    collection("games.sgf", go, go.write, MOVES, GAMES * scale)
    collection("games.txt", othello, othello.writers()[".txt"], 60, GAMES * scale)
    collection("few.otg", tafl, tafl.write, 60, GAMES * scale // 10)
    collection("long.otg", tafl, tafl.write, MOVES * scale, 1)
    line = random_line(go, setup, chance, MOVES * scale)
    (folder / "long.sgf").write_text(go.write(record_of(setup, line)))
    wide = record_of(setup, line[:MOVES])
    forks = wide.line()[:-1]
    for _ in range(NODES * scale // 10):
        node = chance.choice(forks)
        for turn in chance.sample(line, 10):
            node = node.add(turn, "a comment" * (chance.random() < 0.1))
    (folder / "wide.sgf").write_text(go.write(wide))
    Game(record=wide, file=folder / "wide.moyo", lineup="random").close()
    passes = [Turn(1 + made % 2, go.pass_move) for made in range(NODES * scale)]
    (folder / "deep.sgf").write_text(go.write(record_of(setup, passes + line[:1])))
    (folder / "games").mkdir()
    Game.open(folder / "games.sgf", file=folder / "one.moyo", lineup="random").close()
    for number in range(SAVED * scale):
        shutil.copy(folder / "one.moyo", folder / f"games/{number}.moyo")
    (folder / "advisers.py").write_text(ADVISERS.format(count=MODULES * scale))
    moves = [("BW"[turn.side - 1], go.move_name(turn.move)) for turn in line]
    (folder / "moves.txt").write_text(" ".join(name for _, name in moves))
    query = {"id": "", "moves": moves, "rules": "chinese", "boardXSize": 19, "boardYSize": 19}
    return {
        "plays": "".join(f"play {side} {name}\n" for side, name in moves),
        "undos": "undo\n" * len(moves),
        "query": json.dumps(query | {"maxVisits": 1}),
    }


def started(folder, words, **pipes):
    settings = os.environ | {"MOYO_HOME": str(folder)}
    return subprocess.Popen([sys.executable, *words], cwd=folder, env=settings, text=True, **pipes)


def run(folder, words, typed=""):
    """Seconds, and megabytes at the peak."""
    (folder / "new.moyo").unlink(missing_ok=True)
    (folder / "typed").write_text(typed)
    with (folder / "typed").open() as source, (folder / "log").open("w") as log:
        process = started(folder, words, stdin=source, stdout=subprocess.DEVNULL, stderr=log)
        _, process.returncode, used = os.wait4(process.pid, 0)
    assert not process.returncode, (folder / "log").read_text()
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 2 ** (10 + 10 * psutil.MACOS)


def workbench(folder, scale):
    """Each request, with the server's seconds and its megabytes afterwards."""
    words = ["-m", "moyo_apps.cli", "serve", "--port", "0", *QUICK.split()]
    with started(folder, words, stdout=subprocess.PIPE) as server:
        address, process = (
            re.search(r"http\S+", server.stdout.readline())[0],
            psutil.Process(server.pid),
        )
        costs = {}

        def send(what, path, body=None):
            began, headers = sum(process.cpu_times()[:2]), {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{address}api/{path}", body, headers)
            with urllib.request.urlopen(request) as reply:
                content = reply.read()
            costs[what] = sum(process.cpu_times()[:2]) - began, process.memory_info().rss / 2**20
            return content

        try:
            send("a first game", "games", b"{}")
            send("list the saved games", "games")
            send("list games.sgf", "records?choose=true", (folder / "games.sgf").read_bytes())
            last = f"records?number={GAMES * scale}"
            send("open its last game", last, (folder / "games.sgf").read_bytes())
            for name in ("long.sgf", "wide.sgf", "deep.sgf"):
                opened = send(f"upload {name}", "records", (folder / name).read_bytes())
                game = f"games/{json.loads(opened)['id']}"
                send(f"open {name}", game)
                send(f"step back in {name}", f"{game}/undo", b"{}")
                send(f"download {name}", f"{game}/record")
        finally:
            server.terminate()
    return costs


def report(what, usual, tenfold):
    print(f"{what:72}{usual[0]:6.2f}{tenfold[0]:9.2f}{tenfold[1]:9.0f}", flush=True)


def main(*words):
    def is_wanted(what):
        return not words or any(word in what for word in words)

    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        folders = {Path(small): 1, Path(large): 10}
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from its parent's
            inputs = dict(zip(folders, pool.map(generate, folders, folders.values()), strict=True))
        print(f"{'':72} usual  tenfold  peak MB")
        for command in filter(is_wanted, COMMANDS):
            line, typed = ["-m", "moyo_apps.cli", *command.split()], COMMANDS[command]
            report(command, *(run(at, line, typed.format(**inputs[at])) for at in folders))
        if is_wanted(what := "library: play, undo and redo a long game"):
            report(what, *(run(folder, ["-c", LIBRARY]) for folder in folders))
        if is_wanted("workbench"):
            usual, tenfold = itertools.starmap(workbench, folders.items())
            for what in usual:
                report(f"workbench: {what}", usual[what], tenfold[what])


if __name__ == "__main__":
    main(*sys.argv[1:])
