import numpy as np
import pytest

from diagrams import diagram
from moyo import Game, MoyoError
from moyo.games.go import BLACK, WHITE, Certainty, Outcome
from moyo_helpers.go.guided_search.arena import arena_for
from moyo_helpers.go.guided_search.focus import focus_on
from moyo_helpers.go.guided_search.reading import Contest, stakes_on

STRAIGHT_THREE = """
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . z
    . .  . . . . . . .
    . .  . . . . . . .
    . .  y . . . . . .
    X X  X X X . . . .
    O Ot O O X . . . .
    . a  . O X . . . .
"""
RACE = """
    O . O O O X X . X
    . O . O O X . X .
    O O O O O X X X X
    O O O O O X X X X
    O O O O O X X X X
    O O O O O X X X X
    O O O X X O O X X
    O O O X X O O X X
    O O . Xb Xb Ow Ow . X
"""


@pytest.fixture(scope="module")
def network():
    with Game(size=9) as game:
        yield game["evaluator"].evaluate


def read_fight(board, evaluate, stones, first, visits, **terms):
    return Contest(board.with_turn(first), evaluate, stakes_on(board, stones), **terms).read(visits)


def knows_nothing(leaves):
    leaves.policy, leaves.ownership, leaves.win_rate = 1, 0, 0.5


def babbles(leaves):
    leaves.policy = leaves.ownership = leaves.win_rate = leaves.score = np.nan


@pytest.mark.parametrize("first", [BLACK, WHITE])
def test_either_side_finds_the_vital_point(network, first):
    board, marks = diagram(STRAIGHT_THREE)
    reading = read_fight(board, network, board.chain(marks["t"]), first, 80)
    assert (reading.outcome, reading.move) == (Outcome.WORKS, marks["a"])
    assert reading.certainty == Certainty.ESTIMATED
    assert reading == read_fight(board, network, board.chain(marks["t"]), first, 80)


def test_a_dead_group_stops_the_search_early_and_still_has_a_best_try(network):
    board, marks = diagram(STRAIGHT_THREE)
    board = board.play(marks["a"])
    reading = read_fight(board, network, board.chain(marks["t"]), WHITE, 400)
    assert (reading.outcome, reading.move) == (Outcome.FAILS, None)
    assert reading.line
    assert reading.nodes < arena_for(board, network, board.pieces()).affords(400) / 2


@pytest.mark.parametrize("evaluate", [knows_nothing, babbles])
def test_two_eyes_are_recognised_whatever_the_evaluator_says(evaluate):
    board, marks = diagram(STRAIGHT_THREE)
    reading = read_fight(board, evaluate, board.chain(marks["t"]), WHITE, 200)
    assert (reading.outcome, reading.move) == (Outcome.WORKS, marks["a"])


def test_stones_of_both_sides_can_be_at_stake():
    board, marks = diagram(RACE)
    stones = board.chain(marks["b"]) | board.chain(marks["w"])
    for first, prey in ((BLACK, "w"), (WHITE, "b")):
        reading = read_fight(board, knows_nothing, stones, first, 100, bar=0.75)
        assert reading.outcome == Outcome.WORKS
        assert {reading.move} == board.liberties(marks[prey])


def test_a_fight_that_is_read_to_its_end_needs_no_more_visits():
    board, marks = diagram(RACE)
    stones = board.chain(marks["b"]) | board.chain(marks["w"])
    assert read_fight(board, knows_nothing, stones, BLACK, 5000).nodes < 100


def test_the_focus_is_the_eye_space_and_not_the_far_side_of_the_board():
    board, marks = diagram(STRAIGHT_THREE)
    focus = focus_on(board, stakes_on(board, board.chain(marks["t"])))
    assert focus[marks["a"]] == 1 > focus[marks["y"]] > focus[marks["z"]] == 0


def test_what_is_far_away_is_cut_off_and_moves_keep_their_names(network):
    with Game(size=19) as game:
        game.play(
            "T17", "T18", "S17", "S18", "R17", "R18", "Q17", "Q18", "P18", "Q19", "P19", "pass"
        )
        board, point = game.position, game.type.parse_point
    board = board.play(point("C3"), WHITE)
    arena = arena_for(board, network, [point("T18")])
    assert (arena.board.width, arena.board.height) == (8, 6)
    assert read_fight(board, network, board.chain(point("T18")), BLACK, 80).move == point("S19")


def test_a_fight_needs_stones():
    board, marks = diagram(STRAIGHT_THREE)
    for stones in ([], [marks["a"]], [9999]):
        with pytest.raises(MoyoError, match="stones on the board"):
            read_fight(board, knows_nothing, stones, BLACK, 10)
