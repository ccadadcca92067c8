import re
from itertools import islice

import numpy as np
import pytest

from diagrams import diagram
from known_shapes import (
    BENT_FOUR,
    BULKY_FIVE,
    SEKI_IN_AN_EYE,
    SEKI_WITH_EYES,
    SEKI_WITHOUT_EYES,
    STRAIGHT_BENT_FOUR,
)
from moyo import Engine, Lineup, implements
from moyo.games.go import BLACK, GO, PASS, WHITE, Board, Leaves, Territory
from moyo.games.go.points import POINTS, STRIDE
from moyo.games.go.records import read_records
from moyo.games.go.scoring import count
from moyo.games.go.types.territory import FinalStatus
from moyo_helpers.go.territory.finishing import finish
from moyo_helpers.go.territory.opinion import by_playouts
from moyo_helpers.go.territory.verdict import verdict

FEW_PLAYOUTS = {"territory.samples": 400}
SETTLED = """
    a X b  X . O . O
    X X X  X . O O O
    c Od . X . O e O
    X X X  X n O O O
"""
PROTECTION_NEEDED = """
    . . X a X . O . .
    . . . X O O O . .
    . . . X X O . . .
    . . . X O O . . .
"""


def engine_with(**use):
    lineup = Lineup.load("classic", use=use)
    return Engine(lineup, threads=1, seed=1)


@pytest.fixture(scope="module", params=["classical", "neural"])
def engine(request):
    lineup = Lineup.load("classic", use={"territory": request.param}, options=FEW_PLAYOUTS)
    with Engine(lineup, threads=1, seed=1) as made:
        yield made


def anywhere(leaves):
    leaves.policy = leaves.legal


def dead_by(evaluate, board):
    return set(verdict(board, by_playouts(board, evaluate, 0, 2), [anywhere]).dead)


def stones(engine, board, status):
    return {stone for chain in engine.ask("final_status_list", board, status) for stone in chain}


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize("picture", [SEKI_WITHOUT_EYES, SEKI_WITH_EYES, SEKI_IN_AN_EYE])
def test_both_groups_in_a_seki_live(engine, picture, rules):
    board, at = diagram(picture, rules=rules)
    assert stones(engine, board, "dead") == set()
    assert stones(engine, board, "seki") == board.chain(at["b"]) | board.chain(at["w"])
    assert engine.ask("final_score", board) == GO.result_text(board.result())


@pytest.mark.parametrize("picture", [BENT_FOUR, STRAIGHT_BENT_FOUR, BULKY_FIVE])
def test_a_group_with_a_dead_shape_is_dead_and_the_stones_inside_it_live(engine, picture):
    board, at = diagram(picture, rules="japanese")
    assert stones(engine, board, "dead") == board.chain(at["w"])


def test_bent_four_is_dead_whatever_the_evaluator_thinks():
    def trusting(leaves: Leaves) -> None:
        colour, to_move = leaves.grid.colour, leaves.grid.to_move[:, None]
        leaves.ownership = 1.0 * (colour == to_move) - (colour == BLACK + WHITE - to_move)

    board, at = diagram(BENT_FOUR, rules="japanese")
    assert dead_by(trusting, board) == board.chain(at["w"])
    assert dead_by(trusting, diagram(BENT_FOUR, rules="chinese")[0]) == set()


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize("size", [2, 3, (2, 5), 5, 9])
def test_an_empty_board_is_all_neutral(engine, size, rules):
    board = GO.start(GO.setup(size, rules, komi=0))
    assert engine.ask("final_score", board) == "0"
    assert stones(engine, board, "dame") == set(board.points)


def test_a_stone_in_the_middle_of_a_tiny_board_owns_it(engine):
    board = GO.start(GO.setup(3, komi=0)).play(GO.parse_point("B2"))
    assert engine.ask("final_score", board) == "B+9"


def test_every_point_has_one_final_status(engine):
    board, at = diagram(SETTLED)
    words = ("alive", "dead", "seki", "dame", "black_territory", "white_territory")
    found = {word: stones(engine, board, word) for word in words}
    assert sorted(point for points in found.values() for point in points) == list(board.points)
    assert found["dead"] == {at["d"]}
    assert at["n"] in found["dame"]
    assert at["c"] in found["black_territory"]
    assert at["e"] in found["white_territory"]
    assert engine.ask("final_score", board) == "B+4"


def test_nothing_is_dead_under_rules_that_count_the_board_as_it_stands(engine):
    board, _ = diagram(SETTLED, rules="tromp-taylor")
    assert stones(engine, board, "dead") == set()
    assert engine.ask("final_score", board) == "0"


def test_territory_that_must_be_filled_once_the_neutral_points_are_is_not_counted(engine):
    board, at = diagram(PROTECTION_NEEDED, rules="japanese")
    assert GO.result_text(board.result()) == "B+2"
    assert engine.ask("final_score", board) == "B+1"
    assert at["a"] in stones(engine, board, "dame")


def test_under_korean_rules_the_board_is_counted_as_it_stands(engine):
    assert engine.ask("final_score", diagram(PROTECTION_NEEDED, rules="korean")[0]) == "B+2"


def test_moves_in_settled_areas_are_warned_against_unless_they_capture(engine):
    board, at = diagram(SETTLED)
    warnings = engine.blackboard.get(Territory, board).advice
    assert [rated.move for rated in warnings] == [at["a"], at["b"]]
    assert all(rated.value < 0 for rated in warnings)
    warnings = engine.blackboard.get(Territory, board.play(PASS)).advice
    assert at["c"] in [rated.move for rated in warnings]


def test_naming_the_dead_stones_is_a_whole_implementation():
    @implements(Territory.final_status_list)
    def lonely(status: FinalStatus, board: Board) -> tuple[tuple[int, ...], ...]:
        dead = [stone for stone in board.pieces() if len(board.chain(stone)) == 1]
        return Territory.counted(board, dead).final_status_list(status)

    board, at = diagram(SETTLED)
    with engine_with(territory=lonely) as engine:
        assert engine.ask("final_score", board) == "B+4"
        assert engine.blackboard.get(Territory, board).draw().marks == {at["d"]: "cross"}


@pytest.mark.parametrize("size", [9, 19])
def test_nothing_is_dead_in_the_opening(engine, size):
    board = GO.start(GO.setup(size))
    for name in ("C3", "G7", "G3", "D7"):
        board = board.play(GO.parse_point(name))
        assert stones(engine, board, "dead") == set()


def test_a_doubtful_group_is_dead_if_the_borders_were_not_closed_against_it():
    board, at = diagram("""
        . . .  . . X O . .
        . O Ow . . X O . .
        . . .  . . X O . .
        . . .  . . X O . .
    """)

    def unsure(leaves: Leaves) -> None:
        for_black = np.where(np.arange(POINTS) % STRIDE <= 6, 1.0, -1.0)
        for_black[list(board.chain(at["w"]))] = -0.2
        leaves.ownership = np.where(leaves.grid.to_move == BLACK, 1, -1)[:, None] * for_black

    assert dead_by(unsure, board) == board.chain(at["w"])


def lead_after_filling(picture, to_move):
    """With nothing dead and no opinion on the open points."""
    board, _ = diagram(picture, to_move, rules="japanese")
    filled = finish(board, frozenset(), np.zeros(POINTS, np.float32), [anywhere])
    return count(filled).lead - count(board).lead


@pytest.mark.parametrize("to_move", [BLACK, WHITE])
def test_no_point_is_lost_if_either_of_two_neutral_points_would_connect(to_move):
    picture = """
        . . . X X X O . . .
        . . . X X . O . . .
        . . . X . X O . . .
        . . . X X . O . . .
        . . . X X X O . . .
    """
    assert lead_after_filling(picture, to_move) == 0
    assert lead_after_filling(picture.replace("X X . O", "X X O O"), to_move) == -1


@pytest.mark.parametrize(("to_move", "cost"), [(BLACK, 0), (WHITE, -1)])
def test_the_side_to_move_decides_a_protective_move_that_hangs_on_one_neutral_point(to_move, cost):
    picture = """
        . . . X X X O . . .
        . . . X X . O . . .
        . . . X . X O . . .
        . . . X X O O . . .
        . . . X X X O . . .
    """
    assert lead_after_filling(picture, to_move) == cost


def test_the_estimate_is_written_as_gnu_go_writes_it(engine):
    board, _ = diagram(SETTLED, rules="japanese")
    reply = engine.ask("estimate_score", board)
    found = re.fullmatch(r"B\+(\S+) \(upper bound: (\S+), lower: (\S+)\)", reply)
    lead, upper, lower = map(float, found.groups())
    assert lower < -lead < upper
    assert abs(lead - engine.ask("verdict", board).lead) < 2


@pytest.mark.parametrize("number", [20, 32, 49])
def test_professional_games_are_counted_with_their_protective_moves(data, number):
    record = next(islice(read_records(data / "go/scored/pro.sgf"), number, None))
    board = GO.start(record.setup)
    for node in record.line()[1:]:
        board = board.after(node.step)
    with engine_with() as engine:
        final = engine.ask("verdict", board)
    assert final.final_score() == GO.result_text(record.result)
    assert count(board, final.dead).lead != final.lead
