"""The workbench in headless Chromium, from an input event to the frame that shows its result.

Needs `chromium` on the PATH, and Playwright, which `./check` installs.
"""

import functools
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

DATA = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
ROUNDS = 20
NODES = 10_000

# The page's own clock, so that the driver's delays are left out.
STOPWATCH = """(condition) => {
  const holds = new Function(`return ${condition}`);
  window.timed = new Promise((resolve) => {
    let began;
    for (const name of ["click", "keydown"])
      addEventListener(name, (event) => (began ??= event.timeStamp), { capture: true, once: true });
    const look = () =>
      began && holds() ? resolve(performance.now() - began) : requestAnimationFrame(look);
    look();
  });
}"""
STONES = "document.querySelectorAll('.boards .piece').length"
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
    places = [(record.root, game.position)]
    while len(places) < nodes:
        node, position = places[chance.randrange(min(len(places), moves))]
        for _ in range(moves if len(places) == 1 else 10):
            step = Turn(position.to_move, kind.random_move(position, chance))
            places.append((node := node.add(step), position := position.after(step)))
    return record


def playing(page, address):
    terms = {"seats": ["person", "moyo"], "time": 30}
    game = page.request.post(f"{address}api/games", data=terms).json()["id"]
    page.goto(f"{address}#/game/{game}")
    stones, takebacks = [], []
    for round_ in range(ROUNDS):
        page.wait_for_selector("text=Your move.")
        click = functools.partial(page.click, ".board", position={"x": 80 + 25 * round_, "y": 200})
        stones.append(timed(page, click, STONES))
        page.wait_for_timeout(500)
        assert "thinking" in page.inner_text(".status")
        takebacks.append(timed(page, lambda: page.keyboard.press("u"), f"!{STONES}"))
    report("a stone appears", stones)
    report("a takeback, while the engine thinks", takebacks)


def analysing(page, address, game):
    first, stepping = [], []
    shown = "document.querySelector('.candidate')"
    records = game.type.read(DATA / "go/scored/pro.sgf")
    for _ in range(ROUNDS // 2):
        with RemoteGame(address) as remote:
            remote.start(next(records), 100)
        page.goto(f"{address}#/game/{remote.id}")
        page.wait_for_function(f"{NUMBER} == 'Move 100'")
        first.append(timed(page, lambda: page.keyboard.press("a"), shown))
        step = f"{shown} && {NUMBER} == 'Move 101'"
        stepping.append(timed(page, lambda: page.keyboard.press("ArrowRight"), step))
        page.goto(address)
    report("first analysis of a game just opened", first)
    report("first analysis after a step", stepping)


def navigating(page, address, game):
    content = game.type.write(random_record(game, 300, NODES))
    began = time.perf_counter()
    opened = page.request.post(f"{address}api/records?moves=0", data=content).json()["id"]
    page.goto(f"{address}#/game/{opened}")
    page.wait_for_selector(".node")
    print(f"opening a record of {NODES:,} nodes: {time.perf_counter() - began:.2f} s")
    steps = [
        timed(page, lambda: page.keyboard.press("ArrowRight"), f"{NUMBER} == 'Move {number}'")
        for number in range(1, 201)
    ]
    report("a step in it", steps)


def scripting(address):
    with RemoteGame(address) as remote:
        times = []
        for _ in range(10 * ROUNDS):
            began = time.perf_counter()
            remote.play("D4")
            remote.undo()
            times.append(500 * (time.perf_counter() - began))
    report("a move or takeback by RemoteGame", times)


def main():
    command = [Path(sys.executable).with_name("moyo"), "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright, Game() as game:
        settings = os.environ | {"MOYO_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                address = re.search(r"http\S+", server.stdout.readline())[0]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1400, "height": 860}, bypass_csp=True)
                page.set_default_timeout(300_000)
                playing(page, address)
                analysing(page, address, game)
                navigating(page, address, game)
                scripting(address)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
