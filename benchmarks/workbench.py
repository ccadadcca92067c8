"""The workbench in headless Chromium, from an input event to the frame that shows its result.

    python benchmarks/workbench.py [go|othello|tafl]

Needs `chromium` on the PATH, and Playwright, which `./check` installs.
"""

import functools
import itertools
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from moyo import Game, RemoteGame
from moyo.games.base import Turn
from moyo.games.record import Record
from public_data import DATA

ROUNDS = 20
NODES = 10_000
# By game: where its records are, and the move at which one is analysed.
RECORDS = {
    "go": ("go/scored/pro.sgf", 100),
    "othello": ("othello/games/samples/WTH_2025.wtb", 20),
    "tafl": ("tafl/records/Crust-vs-Schachus-Grandmasters-2015.otg", 20),
}
WITHOUT_BOOK = {"othello": {"opening": "none"}}  # or the engine would answer at once

# The page's own clock, so that the driver's delays are left out.
STOPWATCH = """(condition) => {
  const holds = new Function(`return ${condition}`);
  window.timed = new Promise((resolve) => {
    let began;
    for (const name of ["pointerup", "keydown"])
      addEventListener(name, (event) => (began ??= event.timeStamp), { capture: true, once: true });
    const look = () =>
      began && holds() ? resolve(performance.now() - began) : requestAnimationFrame(look);
    look();
  });
}"""
ON_SCREEN = """(place) => {
  const toScreen = document.querySelector(".boards .board").getScreenCTM();
  const { x, y } = new DOMPoint(...place).matrixTransform(toScreen);
  return [x, y];
}"""
PIECES = (
    "[...document.querySelectorAll('.boards .piece')].map((x) => x.dataset.point).sort().join()"
)
NUMBER = "document.querySelector('.move-number')?.textContent"


def timed(page, action, condition):
    page.evaluate(STOPWATCH, condition)
    action()
    return page.evaluate("window.timed")


def report(what, times):
    print(f"{what:44} median {statistics.median(times):6.1f} ms, worst {max(times):6.1f} ms")


def random_record(game, moves, nodes):
    """A main line, and short variations from it."""
    kind, chance, record = game.type, random.Random(1), Record(game.position.setup)

    def grow(node, position, length):
        while length and not position.over:
            step = Turn(position.to_move, kind.random_move(position, chance))
            yield (node := node.add(step)), (position := position.after(step))
            length -= 1

    main = [(record.root, game.position), *grow(record.root, game.position, moves)]
    made = len(main)
    while made < nodes:
        made += len(list(grow(*chance.choice(main[:-1]), 10)))
    return record


def make_move(page, rows, route):
    for point in route:
        (place,) = [[row.index(point), y] for y, row in enumerate(rows) if point in row]
        page.mouse.click(*page.evaluate(ON_SCREEN, place))


def playing(page, address, game):
    terms = {"seats": ["person", "moyo"], "time": 30, "use": WITHOUT_BOOK.get(game.type.name, {})}
    found = page.request.post(f"{address}api/games", data=terms).json()
    page.goto(f"{address}#/game/{found['id']}")
    state, moves, takebacks = found["state"], [], []
    start = repr(",".join(sorted(state["pieces"])))
    routes = filter(None, (state["routes"].get(move, [move]) for move in state["legal"]))
    for *held, end in itertools.islice(itertools.cycle(routes), ROUNDS):
        page.wait_for_selector("text=Your move.")
        make_move(page, found["rows"], held)
        click = functools.partial(make_move, page, found["rows"], [end])
        moves.append(timed(page, click, f"{PIECES} != {start}"))
        page.wait_for_timeout(500)
        assert "thinking" in page.inner_text(".status")
        takebacks.append(timed(page, lambda: page.keyboard.press("u"), f"{PIECES} == {start}"))
    report("a move appears", moves)
    report("a takeback, while the engine thinks", takebacks)


def analysing(page, address, game):
    first, stepping = [], []
    shown = "document.querySelector('.candidate')"
    path, earliest = RECORDS[game.type.name]
    records = itertools.cycle(game.type.read(DATA / path))
    for move in range(earliest, earliest + ROUNDS // 2):
        with RemoteGame(address) as remote:
            remote.start(next(records), move)
        page.goto(f"{address}#/game/{remote.id}")
        page.wait_for_function(f"{NUMBER} == 'Move {move}'")
        first.append(timed(page, lambda: page.keyboard.press("a"), shown))
        step = f"{shown} && {NUMBER} == 'Move {move + 1}'"
        stepping.append(timed(page, lambda: page.keyboard.press("ArrowRight"), step))
        page.goto(address)
    report("first analysis of a game just opened", first)
    report("first analysis after a step", stepping)


def navigating(page, address, game):
    record = random_record(game, 300, NODES)
    content, length = game.type.write(record), len(record.line())
    began = time.perf_counter()
    opened = page.request.post(f"{address}api/records?moves=0", data=content).json()["id"]
    page.goto(f"{address}#/game/{opened}")
    page.wait_for_selector(".node")
    print(f"opening a record of {NODES:,} nodes: {time.perf_counter() - began:.2f} s")
    steps = [
        timed(page, lambda: page.keyboard.press("ArrowRight"), f"{NUMBER} == 'Move {number}'")
        for number in range(1, min(length, 201))
    ]
    report("a step in it", steps)


def scripting(address):
    with RemoteGame(address) as remote:
        times, move = [], remote.position.legal_moves()[0]
        for _ in range(10 * ROUNDS):
            began = time.perf_counter()
            remote.play(move)
            remote.undo()
            times.append(500 * (time.perf_counter() - began))
    report("a move or takeback by RemoteGame", times)


def main(name="go"):
    command = [Path(sys.executable).with_name("moyo"), "serve", "--port", "0", "--game", name]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright, Game(name) as game:
        settings = os.environ | {"MOYO_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                address = re.search(r"http\S+", server.stdout.readline())[0]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1400, "height": 860}, bypass_csp=True)
                page.set_default_timeout(300_000)
                playing(page, address, game)
                analysing(page, address, game)
                navigating(page, address, game)
                scripting(address)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
