import copy
import itertools

import pytest
from life_rig import kinds_of_effect, lineup, result

from diagrams import diagram
from moyo import Memo
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.replies import from_text, to_text
from moyo.errors import MoyoError
from moyo.games.go import BLACK, GO, PASS, WHITE, Certainty, Fate, Outcome, Status
from moyo.games.go.records import read_records
from moyo_helpers.go.life_and_death.answers import Owl
from moyo_helpers.go.life_and_death.frame import frame_of

WAYS = ("reading", "proof", "alpha_beta")
OPEN_GROUND = ". . . . . . . . .\n" * 5

STRAIGHT_THREE = """
    O  O  O  O  O . . . .
    Xs X  X  X  O . . . .
    b  a  .  X  O . c . ."""
STRAIGHT_FOUR = """
    O  O  O  O  O O . . .
    Xs X  X  X  X O . . .
    .  b  a  .  X O . . ."""
SQUARE_FOUR = """
    O  O  O  O . . . . .
    Xs X  X  O . . . . .
    .  .  X  O . . . . .
    .  .  X  O . . . . ."""
SEKI = """
    O  O  O  O  O O O . .
    Xs X  X  X  X X O . .
    .  O  O  O  . X O . ."""
BENT_FOUR_IN_THE_CORNER = """
    O  O  O  . . . . . .
    Xs X  O  O O . . . .
    .  X  X  X O . . . .
    r  a  .  X O . . . ."""  # r lives too, but does not kill


def shape(picture, to_move=BLACK):
    return diagram(OPEN_GROUND + picture.lstrip("\n"), to_move)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("picture", "status"),
    [
        (STRAIGHT_THREE, Status.UNSETTLED),
        (STRAIGHT_FOUR, Status.ALIVE),
        (SQUARE_FOUR, Status.DEAD),
        (SEKI, Status.SEKI),
        (BENT_FOUR_IN_THE_CORNER, Status.KO),
    ],
)
def test_each_reader_knows_the_basic_shapes(way, picture, status):
    board, marks = shape(picture)
    fate = result("life_and_death", board, way).fate(marks["s"])
    assert (fate.status, fate.basis) == (status, "estimated" if way == "alpha_beta" else "proved")
    if status in (Status.UNSETTLED, Status.KO):
        assert fate.kill == marks["a"]
        assert fate.rescue in {marks[name] for name in "ar" if name in marks}


def test_the_stones_inside_a_seki_are_in_seki_too():
    board, _ = shape(SEKI)
    life, inside = result("life_and_death", board), GO.parse_point("C1")
    assert (life.fate(inside).status, life.owl_attack(inside).outcome) == (Status.SEKI, 0)


def test_a_ko_is_good_for_the_side_that_takes_it_first():
    board, marks = shape(BENT_FOUR_IN_THE_CORNER)
    life = result("life_and_death", board)
    assert life.owl_attack(marks["s"])[:2] == (Outcome.GOOD_KO, marks["a"])
    assert life.owl_does_attack(marks["a"], marks["s"]) == Outcome.GOOD_KO
    assert life.owl_defend(marks["s"])[:2] == (Outcome.WORKS, marks["a"])


def test_only_the_vital_point_works():
    board, marks = shape(STRAIGHT_THREE)
    life = result("life_and_death", board)
    for does in (life.owl_does_attack, life.owl_does_defend):
        assert [does(marks[name], marks["s"]) for name in "abc"] == [1, 0, 0]


def test_a_living_group_needs_no_defence():
    board, marks = shape(STRAIGHT_FOUR)
    assert result("life_and_death", board).owl_defend(marks["s"])[:2] == (Outcome.WORKS, PASS)


def test_a_dead_group_needs_no_attack():
    board, marks = shape(SQUARE_FOUR)
    assert result("life_and_death", board).owl_attack(marks["s"])[:2] == (Outcome.WORKS, PASS)


def test_a_group_is_not_alive_because_a_small_part_of_it_is():
    board, marks = shape("""
        O  O O O O O  O O O
        Xs X X X O Xt X X X
        X  X X . O X  . X .""")
    stones = tuple(sorted(board.chain(marks["s"]) | board.chain(marks["t"])))
    assert Owl(board, Memo(), "read", 2000).attack(stones).outcome == Outcome.WORKS


def test_a_group_without_eyes_lives_by_connecting_to_a_living_one():
    board, marks = shape("""
        O  O O O O X X X X
        Xs X X X a X . X .
        .  . X O O X X X X""")
    fate = result("life_and_death", board).fate(marks["s"])
    assert (fate.status, fate.kill, fate.rescue) == (Status.UNSETTLED, marks["a"], marks["a"])


def test_a_group_in_the_open_is_only_estimated_to_live_and_is_not_surveyed():
    board, marks = shape("""
        . . . Xs X X . . .
        . . . O  O O . . .
        . . . .  . . . . .""")
    life = result("life_and_death", board)
    assert life.at(marks["s"]) is None
    assert life.fate(marks["s"])[:2] == (Status.ALIVE, "estimated")


def test_a_kill_is_not_proved_if_the_wall_is_itself_in_danger():
    board, marks = shape("""
        X  X X X X X X . .
        .  . . . . . X . .
        O  O O O . . X . .
        Xs X X O . . X . .
        .  . X O . . X . .
        .  . X O . . X . .""")
    assert result("life_and_death", board).owl_attack(marks["s"]).certainty != Certainty.PROVED


@pytest.mark.parametrize("method", ["read", "prove", "estimate"])
def test_a_double_ko_repeats_for_ever_and_so_kills_nothing(method):
    board, marks = shape("""
        O  O O O O O O O O
        X  X O O O O O O O
        .  X O O O O O O O
        Xs X X X X X X X X
        X  X O O O O O X X
        X  . X O . O . O X""")
    fate = Owl(board, Memo(), method, 20_000).fate(board_stones(board, marks))
    assert not fate.attack.outcome


def board_stones(board, marks):
    return tuple(sorted(board.chain(marks["s"])))


def test_a_reading_that_runs_out_of_nodes_says_unknown():
    board, marks = shape("""
        O  O O O O O O O .
        Xs X X X X X . O .
        .  . . . . . . . .""")
    assert Owl(board, Memo(), "prove", 2).fate(board_stones(board, marks)).status == Status.UNKNOWN


@pytest.mark.parametrize(("player", "kind"), [(BLACK, "lives"), (WHITE, "kills")])
def test_the_vital_point_is_advised_with_a_proof(player, kind):
    board, marks = shape(STRAIGHT_THREE, player)
    (rated,) = result("life_and_death", board).advice
    (reason,) = rated.reasons
    assert (rated.move, rated.confidence) == (marks["a"], 1.0)
    assert (reason.kind, reason.point, reason.line[0]) == (kind, marks["a"], marks["a"])
    assert kinds_of_effect("life_and_death", board, marks["a"]) == [kind]
    assert kinds_of_effect("life_and_death", board, marks["c"]) == []


def test_a_move_inside_a_living_group_threatens_to_kill():
    board, marks = shape(STRAIGHT_FOUR, WHITE)
    assert kinds_of_effect("life_and_death", board, marks["a"]) == ["threatens_to_kill"]


def test_a_fate_is_spoken_and_read_back():
    board, marks = shape(STRAIGHT_THREE)
    fate = result("life_and_death", board).fate(marks["s"])
    assert to_text(fate, Fate, GO) == "unsettled proved B1 B1"
    assert from_text("unsettled proved B1 B1", Fate, GO)[:4] == fate[:4]


@pytest.mark.parametrize("names", ["", "a", "sa"])
def test_a_group_must_be_stones_of_one_colour(names):
    board, marks = shape(STRAIGHT_THREE)
    with pytest.raises(MoyoError, match="same colour"):
        frame_of(board, tuple(marks[name] for name in names))


def test_incremental_equals_scratch_on_a_real_game(data):
    record = next(read_records(data / "go/scored/pro.sgf"))
    steps = (node.step for node in record.line()[1:])
    boards = list(itertools.accumulate(steps, GO.advance, initial=GO.start(record.setup)))
    names, reused = ("eyes", "life_and_death"), 0
    with Blackboard(lineup(), threads=1) as running:
        for board in boards[150:170]:
            orphan = copy.copy(board)
            orphan.previous = None
            again = running.analyse(board, names).findings
            with Blackboard(lineup(), threads=1) as fresh:
                scratch = fresh.analyse(orphan, names).findings
            assert [again[name].packed for name in names] == [
                scratch[name].packed for name in names
            ]
            reused += again["life_and_death"].reused - scratch["life_and_death"].reused
    assert reused > 20
