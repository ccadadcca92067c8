"""The manual's examples run, its commands exist, and its links lead somewhere."""

import lzma
import re
import runpy
from pathlib import Path

import pytest
from typer.main import get_command

from clubbing import meeting
from commands import moyo
from manual import PAGES, blocks, commands
from moyo import Lineup
from moyo_apps.cli.app import app
from repository import EXAMPLES, ROOT

USUAL_ADDRESS = "http://127.0.0.1:6696"
GAME = "(;SZ[5];B[cc];W[aa])"
PROBLEM = "(;SZ[5]AB[ac][bc][cc][dc][ec][ed][ee]AW[ad][bd][cd][dd][de]PL[B])"
SAMPLES = {
    "game.sgf": GAME,
    "games/first.sgf": GAME,
    "games.sgf.xz": GAME,
    "more.sgf.xz": GAME,
    "problem.sgf": PROBLEM,
    "book.sgf": PROBLEM,
    "problems.obf": f"{'XO' * 31}-- X",
    "puzzle.otg": "[rules:dim:7 cen: start:/7/7/2K1t2/2t4/7/5t1/7/]\n1. f6-f5 Kc3-c1",
}
# The others serve until they are stopped, or take minutes.
QUICK = {"new", "check", "play", "show", "analyze", "rules", "perft", "review", "solve"}
# These need a long record, another program, a trained file, or the example package.
LACKING = re.compile(r"--move|gtp:|tcp:|wtb|ggf|game.otg|\.file=|npz|\.json|four|trial|cuts")


def each_page(having):
    return pytest.mark.parametrize("page", [page for page in PAGES if having(page)])


def runnable(page):
    return [
        words
        for words in commands(page)
        if (words[0] in QUICK or "tutorial" in page) and not LACKING.search(" ".join(words))
    ]


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in SAMPLES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(lzma.compress(text.encode()) if "xz" in name else text.encode())


@each_page(having=lambda page: blocks(page, "python"))
def test_the_python_runs(page, tmp_path, monkeypatch, request):
    source = "\n".join(blocks(page, "python"))
    if "gnugo" in source:
        monkeypatch.setenv("PATH", str(Path(request.getfixturevalue("gnugo")).parent), prepend=":")
    with meeting(tmp_path, lineup="default") as server:
        Path("page.py").write_text(source.replace(USUAL_ADDRESS, server.address))
        runpy.run_path("page.py", run_name="__main__")


@each_page(having=runnable)
def test_the_quick_commands_run(page):
    for words in runnable(page):
        frugal = ["--visits", "4"] * (words[0] in ("play", "review"))
        ran = moyo(*words, *frugal, typed="quit\n")
        assert ran.code == 0, (words, ran.err)


@each_page(having=commands)
def test_every_command_and_option_exists(page):
    for words in commands(page):
        command = get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("moyo", words)  # parses, and runs nothing


def test_the_line_up_loads():
    Path("mine.toml").write_text(blocks("docs/writing/lineups.md", "toml")[0])
    assert Lineup.load("mine.toml").graph.uses["tactics"] == "simple"


def test_the_tutorial_quotes_its_example_truly():
    assert blocks("docs/writing/tutorial.md", "python")[0] in (EXAMPLES / "ataris.py").read_text()


def test_the_example_script_runs(capsys):
    runpy.run_path(str(EXAMPLES / "swap_and_resume.py"))
    assert "'chains': 'kept'" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    page = ROOT / page
    for link in re.findall(r"\]\(([^):]+)\)", page.read_text()):
        target, _, heading = link.partition("#")
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
            ]
