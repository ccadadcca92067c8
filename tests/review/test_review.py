import copy
import json
import threading
from pathlib import Path

import pytest

from commands import moyo
from moyo import Claim, Game, Reason
from moyo.games.go import BLACK, GO
from moyo.games.go.records import parse_sgf
from moyo.play.tree import record_of
from moyo.review import Reviewer, annotated
from moyo.review.statuses import lasting_changes

# Its judge counts each stone on the first line as ten points lost, so White's A9 is the mistake.
PLUGIN = Path(__file__).with_name("review_plugin.py")
JUDGED = ("--plugin", PLUGIN, "--lineup", "random", "--use", "move=edge_hater", "--visits", 8)
HOSTILE = "<script>alert(1)</script>"
GAME = (
    f"(;SZ[9]KM[7]PB[{HOSTILE}]PW[Wh\\]ite]EV[Cup]C[Mine first]"
    ";B[cc]C[a \\] b]TR[cc](;W[aa]BL[3];B[gg];W[cg])(;W[gc]C[my variation];B[ee]))"
)


@pytest.fixture
def record(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (folder / "game.sgf").write_text(GAME)
    return folder / "game.sgf"


def test_a_review_finds_the_mistake_and_keeps_what_the_record_had(record):
    ran = moyo("review", record, *JUDGED, "--json")
    data = json.loads(ran.out)
    assert data["mistakes"] == [2]
    assert data["moves"][1]["loss"]["lead"] == 10
    assert [move["lead"] for move in data["moves"]] == [0, 10, 10, 10]
    assert record.read_text() == GAME

    (reviewed,) = GO.read(Path(data["record"]))
    first = reviewed.root.children[0]
    played, own, better = first.children
    assert (reviewed.players, reviewed.root.extras) == ((HOSTILE, "Wh]ite"), {"EV": ["Cup"]})
    assert reviewed.root.comment.startswith("Mine first\n\nMoyo:")
    assert first.comment.startswith("a ] b\n\nMoyo:")
    assert (first.extras, own.comment) == ({"TR": ["cc"]}, "my variation")
    assert "Better is E5" in played.comment
    assert GO.move_name(better.step.move) == "E5"

    page = Path(data["page"]).read_text()
    assert "2. White A9" in page
    assert "&lt;script&gt;" in page
    assert not any(outside in page for outside in ("<script", "<link", "src=", "http"))


def test_only_an_earlier_review_of_the_same_record_is_replaced(record):
    def written(*files):
        lines = moyo("review", *files, *JUDGED, "--json").out.splitlines()
        return [Path(json.loads(line)["record"]).name for line in lines]

    assert written(record) == written(record) == ["game.review.sgf"]
    first = record.with_name("game.review.sgf").read_text()
    record.write_text("(;SZ[9];B[ee];W[cc])")
    assert written(record) == ["game (2).review.sgf"]
    assert record.with_name("game.review.sgf").read_text() == first


def test_folders_and_collections_go_to_workers_and_a_bad_game_stops_no_other(record, tmp_path):
    (record.parent / "sub").mkdir()
    (record.parent / "sub/game.SGF").write_text(f"(;SZ[9];B[ee];W[ee]){GAME}(;SZ[9])")
    (record.parent / "broken.sgf").write_text("(;B[")
    out = tmp_path / "out"
    ran = moyo("review", record.parent, *JUDGED, "--out", out, "--workers", 1)
    assert ran.code == 2
    assert all(words in ran.err for words in ("truncated", "is occupied", "no moves"))
    pages = sorted(path.relative_to(out).as_posix() for path in out.rglob("*.html"))
    assert pages == ["game.review.html", "sub/game-2.review.html"]


def test_a_line_up_without_win_rates_gives_reasons_and_says_what_it_lacks(record):
    ran = moyo("review", record, "--lineup", "random", "--visits", 1)
    assert (ran.code, "gives no win rates" in ran.err) == (0, True)
    assert "takes an empty corner" in record.with_name("game.review.html").read_text()


def test_it_yields_move_by_move_and_can_be_stopped():
    (record,) = parse_sgf(GAME)
    with Game(size=9, lineup="classic", visits=8) as game:
        reviewer = Reviewer(game.engine, record, visits=8, stop=(stop := threading.Event()))
        for note in reviewer:
            if note.number == 2:
                stop.set()
    assert (reviewer.done, len(reviewer.review.notes)) == (2, 2)
    assert GO.write(annotated(reviewer.review)).count("Black: win rate") == 2
    assert "Moyo" not in record.root.comment


def test_a_long_record_can_be_copied():
    passes = GO.start(GO.setup(9)).play(0).steps() * 3000
    record = record_of(GO.setup(9), passes)
    assert GO.write(copy.deepcopy(record)) == GO.write(record)


def test_only_a_status_that_lasts_is_a_change():
    def status(kind):
        reason = Reason(kind, (30, 31, 32, 33))
        return [Claim(GO, "safety", BLACK, 0, reason, kind, 0.0, 0.0, "Groups")]

    course = ["alive"] * 5 + ["critical", "alive"] * 3 + ["alive"] * 12 + ["dead"] * 5
    changes = lasting_changes([status(kind) for kind in course])
    assert [(at, c.words) for at, found in enumerate(changes) for c in found] == [(23, "dead")]
