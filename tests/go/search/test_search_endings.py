import numpy as np
import pytest
from search_rig import empty, indifferent, play_out, playouts, think

from diagrams import diagram
from moyo import Candidate, Effort
from moyo.games.base import Turn
from moyo.games.go import BLACK, PASS, RESIGN, WHITE, parse_point
from moyo.games.go.leaf import leaves_of
from moyo.games.go.rules import RULES
from moyo_helpers.go.search.ending import Ending

FINISHED = """
    . . . X O . . . .
    . . . X O . . . .
    . X . X O O O O .
    . . . X X X O . .
    X X X . . X O . .
    . . X . . X O O O
    . . X X X X O . .
    . . . . X O O . .
    . . . . X O . . .
"""
WITH_DEAD_STONES = """
    . . . X O . . . .
    . . . X O . Xb . .
    . X . X O O O O .
    . . . X X X O . .
    X X X . . X O . .
    . . X . . X O O O
    . . X X X X O . .
    . Oa . . X O O . .
    . . . . X O . . .
"""
SEKI = """
    . O O O . X O . .
    X X X X X X O O O
    O O O O O O O . .
    . . O . . O O O O
    O O O O O O X X X
    X X X X X X X . .
    . X . X . . . . .
    . . . X . . X . .
    . . . X . . . . .
"""


@pytest.fixture(scope="module", params=["playouts", "network"])
def judge(request):
    """An evaluator, and an effort that suits it."""
    if request.param == "playouts":
        return playouts, Effort(visits=600)
    from moyo_helpers.go.network.evaluation import Evaluation
    from moyo_helpers.go.network.runtime import load_network

    file = request.getfixturevalue("data") / "go" / "nets" / "g170-b6c96.bin.gz"
    return Evaluation(load_network(file)), Effort(visits=40)


def after_a_pass(picture, side, **terms):
    board, marks = diagram(picture, BLACK + WHITE - side, **terms)
    return board.play(PASS), marks


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("side", [BLACK, WHITE])
def test_winner_and_loser_both_pass_when_the_game_is_over(judge, rules, side):
    board, _ = diagram(FINISHED, side, rules, komi=6.5)
    for _ in range(3):  # and again after two passes
        assert think(board, *judge, resign=False).move == PASS
        board = board.play(PASS)


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
@pytest.mark.parametrize("side", [BLACK, WHITE])
def test_dead_stones_are_left_where_the_rules_remove_them(judge, rules, side):
    board, _ = after_a_pass(WITH_DEAD_STONES, side, rules=rules, komi=6.5)
    assert think(board, *judge, resign=False).move == PASS


@pytest.mark.parametrize(
    ("rules", "clean_up"), [("tromp-taylor", False), ("chinese", True), ("japanese", True)]
)
def test_dead_stones_are_captured_where_they_must_be(judge, rules, clean_up):
    board, marks = after_a_pass(WITH_DEAD_STONES, BLACK, rules=rules, komi=0.5)
    evaluate, effort = judge
    end = play_out(board, evaluate, effort._replace(clean_up=clean_up))
    assert end[marks["a"]] != WHITE
    assert end[marks["b"]] != BLACK
    assert end.result().winner == BLACK


@pytest.mark.parametrize("rules", ["chinese", "japanese", "tromp-taylor"])
def test_an_early_pass_is_not_answered_with_one_even_if_the_count_would_win(judge, rules):
    board = empty(rules=rules).play(PASS)
    assert think(board, *judge).move != PASS
    assert think(empty(rules=rules).play(parse_point("E5")).play(PASS), *judge).move != PASS


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_an_open_border_is_closed_before_passing(judge, rules):
    gap = FINISHED.replace(". . . . X O . . .", ". . . . a O . . .")
    board, marks = after_a_pass(gap, BLACK, rules=rules, komi=0.5)
    assert think(board, *judge).move in (marks["a"], marks["a"] - 1)


def test_the_last_neutral_point_is_taken(judge):
    gap = FINISHED.replace(
        ". . . X O . . . .\n    . . . X O . . . .", ". . . X a O . . .\n    . . . X O O . . ."
    )
    board, marks = after_a_pass(gap, BLACK, komi=0.5)
    assert think(board, *judge).move == marks["a"]


@pytest.mark.parametrize(("rules", "komi"), [("chinese", 13), ("japanese", 16)])
def test_nobody_breaks_a_seki(judge, rules, komi):
    """The game is drawn, since a sure loser may as well gamble."""
    board, _ = diagram(SEKI, rules=rules, komi=komi)
    end = play_out(board, *judge)
    assert all(end[parse_point(name)] == board[parse_point(name)] for name in ("B9", "F9"))


@pytest.mark.parametrize("size", ["2x2", "3x2", "2x7", "4x4", "6x3"])
@pytest.mark.parametrize("rules", ["chinese", "new-zealand", "tromp-taylor"])
@pytest.mark.parametrize("evaluate", [playouts, indifferent])
def test_games_on_small_boards_come_to_an_end(size, rules, evaluate):
    assert play_out(empty(size, rules=rules), evaluate, Effort(visits=30)).over


def hopeless(leaves):
    """White is 30 points behind, with most of the board undecided."""
    indifferent(leaves)
    leaves.policy[:, PASS] = 0
    for_black = leaves.grid.to_move == BLACK
    leaves.win_rate, leaves.score = for_black, 60 * for_black - 30


def after_moves(board, count):
    while board.move_number < count or board.to_move != WHITE:
        board = board.play(think(board, indifferent, Effort(visits=1), seed=board.move_number).move)
    return board


def test_a_hopeless_game_is_resigned_but_not_early_or_if_that_is_turned_off():
    board, effort = after_moves(empty(), 25), Effort(visits=20)
    assert think(board, hopeless, effort).move == RESIGN
    assert think(after_moves(empty(), 5), hopeless, effort).move != RESIGN
    assert think(board, hopeless, effort, resign=False).move != RESIGN
    assert think(board, hopeless, effort._replace(may_resign=False)).move != RESIGN


def test_white_does_not_resign_a_deficit_that_the_handicap_explains():
    declared, sent_as_moves = empty(handicap=5), empty()
    for point in declared.pieces():
        sent_as_moves = sent_as_moves.after(Turn(BLACK, point))
    for board in (declared, sent_as_moves):
        assert think(after_moves(board, 25), hopeless, Effort(visits=20)).move != RESIGN


@pytest.mark.parametrize("komi", [-60, 60])
def test_points_are_still_taken_when_the_winner_is_beyond_doubt(judge, komi):
    board, marks = diagram(
        """
        . X . X O . O .
        X X X X O O O O
        . X O O a O . .
        . X O X X O . .
        . X O X O O O O
        . X O X O . . .
        . X X O O . . .
        . . X O . . . .
        """,
        komi=komi,
    )
    assert think(board, *judge, resign=False).move == marks["a"]


@pytest.mark.parametrize(("gain", "invades"), [(1, False), (9, True)])
def test_a_winner_invades_only_for_a_real_gain(gain, invades):
    board, _ = diagram(FINISHED, BLACK, "japanese")
    leaves = leaves_of([board] * 50)
    playouts(leaves)
    legal = leaves.legal[0].astype(np.bool_)
    ending = Ending(board, leaves[0], leaves.ownership.mean(axis=0), legal, clean_up=False)
    invasion, passing = (
        Candidate(parse_point("H2"), 99, 1.0, 20 + gain),
        Candidate(PASS, 30, 1.0, 20),
    )
    assert ending.choose([invasion, passing], rave=False) == (invasion if invades else passing)
