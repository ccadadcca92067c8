import pytest
from tafl_diagrams import drawn, played, reachable, start, taken

from moyo.errors import IllegalMove
from moyo.games.base import Edit, Turn
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL

LANE = """
    . . . . . . .
    . . . . . K .
    T . . . . . .
    t . . . . . .
    T . . . . . .
    . . . . . . .
    . . . . . . .
"""


@pytest.mark.parametrize(
    ("options", "files"),
    [
        ("", "bcefg"),
        ("cenp:K", "bc"),
        ("cens:t", "bcdefg"),
        ("cens:t cenp:", "bcd"),
        ("cenre:", "bc"),
        ("spd:2", "bc"),
        ("spd:1,5", "b"),
        ("spd:4,1,1,1,1,1,1,1", "bce"),
        ("dfor:f4", "bce"),
        ("afor:c4 aforre:", "b"),
        ("afor:a4,c4 aforre:", "bcefg"),
    ],
)
def test_special_squares_and_speeds_limit_a_slide(options, files):
    assert reachable(drawn(LANE, options), "a4") == {f"{file}4" for file in files}


MELEE = """
    . . . . . . .
    . . . . . . .
    . T t . . . .
    . . . . . . .
    . t . . . . .
    c N t . . . .
    . t K . . . .
"""


def test_a_knight_jumps_ordinary_enemies_and_takes_them():
    board = drawn(MELEE, "", DEFENDERS)
    assert reachable(board, "b2") == {"b4", "d2"}
    assert taken(board, "b2-d2") == ["c2"]
    assert taken(drawn(MELEE, "nj:j", DEFENDERS), "b2-d2") == []
    assert reachable(drawn(MELEE, "nj:n", DEFENDERS), "b2") == set()


def test_a_restricted_jump_begins_or_ends_on_a_special_square():
    slides = reachable(drawn(MELEE, "", DEFENDERS), "c1")
    assert reachable(drawn(MELEE, "kj:r", DEFENDERS), "c1") - slides == {"a1"}
    assert reachable(drawn(MELEE, "kj:j", DEFENDERS), "c1") - slides == {"a1", "c3"}


RAMPAGE = """
    . . . . . . .
    . . . . . K .
    . . . . . . .
    . . . . . . t
    . T . . T . .
    . t . . t . .
    . . T . . . .
"""


def test_a_berserker_must_go_on_capturing():
    board = played(drawn(RAMPAGE, "ber:c", DEFENDERS), "c1-b1")
    assert (board.to_move, TAFL.caption(board)) == (DEFENDERS, "The piece on b1 must move again.")
    assert [TAFL.move_text(board, move) for move in board.legal_moves()] == ["b1=e1xe2"]
    assert played(board, "b1-e1").to_move == ATTACKERS


def test_under_the_other_berserk_rule_any_move_will_do():
    board = played(drawn(RAMPAGE, "ber:m", DEFENDERS), "c1-b1")
    assert reachable(board, "b1") == {"b2", "c1", "d1", "e1", "f1"}
    assert len(board.legal_moves()) == 5
    assert played(board, "b1-c1").to_move == ATTACKERS


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        (lambda: start("brandub"), "a2-a3", "there is no piece on a2"),
        (
            lambda: start("brandub"),
            "d3-c3",
            "attackers' turn, and the defender on d3 is not theirs",
        ),
        (lambda: start("brandub"), "d2-c3", "along its rank or file"),
        (lambda: start("brandub"), "d2-d3", "d3 is occupied"),
        (lambda: start("brandub"), "d1-a1", "may not stop on the corner at a1"),
        (lambda: start("brandub"), "d1-h1", "off the 7x7 board"),
        (lambda: drawn(LANE), "a4-a6", "the defender on a5 is in the way"),
        (lambda: drawn(LANE, "cenp:"), "a4-e4", "may not pass over the throne"),
        (lambda: drawn(LANE, "afor:c4 aforre:"), "a4-c4", "may not enter the attackers' fortress"),
        (lambda: drawn(LANE, "spd:1"), "a4-c4", "moves 1 square at most"),
        (lambda: played(drawn(RAMPAGE, "ber:c", DEFENDERS), "c1-b1"), "b3-a3", "b1 has captured"),
        (lambda: played(drawn(RAMPAGE, "ber:c", DEFENDERS), "c1-b1"), "b1-c1", "another capture"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(board, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        board().check(TAFL.parse_move(move))


@pytest.mark.parametrize(
    "step",
    [
        Turn(ATTACKERS, -1),
        Turn(ATTACKERS, 2**70),
        Turn(7, TAFL.parse_move("d2-c2")),
        Turn(DEFENDERS, TAFL.parse_move("d3-c3")),
        Edit(((0, ATTACKERS),)),
        Edit(((TAFL.parse_point("a2"), 3),)),
        Edit(((TAFL.parse_point("a2"), start("brandub")[TAFL.parse_point("d4")]),)),
        Edit((), 3),
    ],
)
def test_no_senseless_step_reaches_a_kernel(step):
    with pytest.raises(IllegalMove):
        start("brandub").after(step)


@pytest.mark.parametrize(
    ("options", "to_move", "text"),
    [
        ("", DEFENDERS, "Nb2^d2xc2-"),
        ("ks:w", DEFENDERS, "Kc1-g1--"),
        ("ks:w", ATTACKERS, "c5-d5+"),
    ],
)
def test_a_move_is_written_in_full_and_read_back(options, to_move, text):
    board, move = drawn(MELEE, options, to_move), TAFL.parse_move(text)
    assert TAFL.move_text(board, move) == text
    assert TAFL.parse_move(TAFL.move_name(move).upper()) == move
