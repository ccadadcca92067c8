import re
import runpy
import shlex
from pathlib import Path

import pytest

from commands import moyo

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PUZZLE = "[rules:dim:7 cen: start:/7/7/2K1t2/2t4/7/5t1/7/]\n1. f6-f5 Kc3-c1"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/tutorial.md",
        "docs/playing.md",
        "docs/review.md",
        "docs/solving.md",
        "docs/languages.md",
        "docs/othello.md",
        "docs/tafl.md",
    ],
)
def test_the_python_in_the_manual_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "puzzle.otg").write_text(PUZZLE)
    assert blocks(page, "python")
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")))
    runpy.run_path("page.py", run_name="__main__")


def test_the_commands_in_the_tutorial_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks("docs/tutorial.md", "sh")).splitlines():
        ran = moyo(*shlex.split(line)[1:])
        assert ran.code == 0, (line, ran.err)


def test_the_tutorial_quotes_its_example_truly():
    assert blocks("docs/tutorial.md", "python")[0] in (ROOT / "examples/ataris.py").read_text()


def test_the_example_script_runs(capsys):
    runpy.run_path(str(ROOT / "examples/swap_and_resume.py"))
    assert "'chains': 'kept'" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, heading in (
        link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", page.read_text())
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
            ]
