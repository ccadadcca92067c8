import random
import sys

import pytest
from naive_races import TooLarge, is_caught, random_race

from diagrams import diagram
from moyo import Lineup, Memo
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import BLACK, PASS, WHITE, Certainty, Outcome
from moyo_helpers.go.semeai.answers import analyse

WINS = (Outcome.WORKS, Outcome.WORKS)
SEKI = (Outcome.WORKS, Outcome.FAILS)
LOSES = (Outcome.FAILS, Outcome.FAILS)

EVEN = """
    . X . X X O O . O .
    X X X X X O O O O O
    c d O O O X X X e f
    O O O O Ow Xb X X X X
"""


def read(picture, first, second, nodes=100_000):
    board, marks = diagram(picture)
    return analyse(board, marks[first], marks[second], Memo(), nodes), marks


def semeai(board):
    with Blackboard(Lineup.load("classic"), threads=1) as blackboard:
        return blackboard.get("semeai", board)


def test_the_first_to_move_wins_an_even_race_and_proves_it():
    for first, second, liberties in (("b", "w", "cd"), ("w", "b", "ef")):
        reading, marks = read(EVEN, first, second)
        assert reading[:2] == WINS and reading.certainty is Certainty.PROVED
        assert reading.move in [marks[name] for name in liberties]


def test_shared_liberties_make_a_seki_in_which_neither_need_move():
    picture = """
        . X . X X O O . O .
        X X X X X O O O O O
        O O O O O X X X X X
        O O O O . X X X X X
        O O O Ow . Xb X X X X
    """
    for sides in ("bw", "wb"):
        assert read(picture, *sides)[0][:3] == (*SEKI, PASS)


def test_an_eye_beats_no_eye():
    picture = """
        . X . X X O O . O .
        X X X X X O O O O O
        O O O O O X X X X .
        O O O O . X X X X X
        . O O Ow . Xb X X X X
    """
    assert read(picture, "b", "w")[0][:3] == (*LOSES, PASS)
    assert read(picture, "w", "b")[0][:3] == (*WINS, PASS)


@pytest.mark.parametrize(("outside", "outcome"), [(6, LOSES), (7, WINS)])
def test_a_bulky_five_with_one_stone_in_it_is_worth_seven_liberties(outside, outcome):
    liberties = " ".join("." * outside + "X" * (8 - outside))
    picture = f"""
        . X . X X X O O O O O O . O .
        X X X X X X O O O O O O O O O
        O O O O O O X {liberties}
        O . . O O O X X X X X X X X X
        O . X . O Ow Xb X X X X X X X X
    """
    assert read(picture, "b", "w")[0][:2] == outcome


def test_two_stones_on_the_diagonal_do_not_kill_a_square_four():
    picture = """
        . X . X X O O . O .
        X X X X X O O O O O
        . O . O . X X X X X
        O O O O O X X X X X
        O X . O O X X X X X
        O . X O Ow Xb X X X X
    """
    assert read(picture, "b", "w")[0].attack is not Outcome.WORKS


def test_a_race_that_hangs_on_a_ko_says_who_needs_the_first_threat():
    picture = """
        . X . X X O O . O .
        X X X X X O O O O O
        . O O O O X X X X .
        O O O O X k X X X X
        O O O Ow O Xb X X X X
    """
    reading, marks = read(picture, "w", "b")
    assert reading[:3] == (Outcome.GOOD_KO, Outcome.GOOD_KO, marks["k"])
    assert reading.certainty is Certainty.ESTIMATED


def test_capturing_a_nakade_does_not_win():
    picture = """
        . O . O O O O
        O O O O O O O
        X X X X X . O
        X Ow O . Xb O O
    """
    assert read(picture, "b", "w")[0][:2] == LOSES


def test_a_spent_budget_says_unknown():
    assert read(EVEN, "b", "w", nodes=1)[0].certainty is Certainty.UNKNOWN


def test_every_proof_agrees_with_trying_everything():
    chance, checked = random.Random(1), 0
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(20_000)
    try:
        while checked < 60:
            board, *pair = random_race(chance, most_empty=7)
            stone, other = chance.sample(pair, 2)
            reading = analyse(board, stone, other, Memo(), 100_000)
            if reading.certainty is Certainty.PROVED:
                checked += _agrees(board, stone, other, reading)
    finally:
        sys.setrecursionlimit(limit)


def _agrees(board, stone, other, reading):
    """Asserts it. False if the race is too large to check."""
    try:
        for move in (None, reading.move):
            saved = not is_caught(board, other, stone, board[stone], move)
            taken = is_caught(board, stone, other, board[stone], move)
            assert (saved, taken) == reading[:2], f"\n{board}"
    except TooLarge:
        return False
    return True


def test_the_whole_board_result_advises_the_winning_move_and_explains_any():
    board, marks = diagram(EVEN)
    before = semeai(board)
    (race,) = before.races
    assert (race.winner(BLACK), race.winner(WHITE)) == (BLACK, WHITE)
    assert race.stake == 2 * len(race.black + race.white)
    assert [(rated.move, rated.reasons[0].kind) for rated in before.advice] == [
        (marks["c"], "wins_race")
    ]
    (effect,) = before.effects(semeai(board.play(marks["d"])), board, marks["d"])
    assert effect.reasons[0][:2] == ("wins_race", race.white)
    assert not list(before.effects(semeai(board.play(PASS)), board, PASS))


def test_a_group_with_two_eyes_is_in_no_race():
    board, _ = diagram(EVEN.replace("O O O O Ow", ". O . O Ow").replace("c d O", "O O O"))
    assert not semeai(board).races
