import random

import pytest
from tafl_diagrams import drawn, played, start

from moyo.errors import IllegalMove
from moyo.games.base import NOBODY, Result
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL
from moyo.games.tafl.play import play
from moyo.games.tafl.squares import ENCIRCLEMENT


def ending(board):
    return (board.result().winner, board.result().how) if board.over else None


def test_the_king_escapes_at_a_corner_or_at_the_edge():
    picture = """
        . . . . .
        . . . t .
        . . . . .
        . K . . .
        . . . . .
    """
    corner = played(drawn(picture, "", DEFENDERS), "b2-b1")
    assert not corner.over
    assert ending(played(corner, "d4-d5 b1-a1")) == (DEFENDERS, "escape")
    edge = played(drawn(picture, "esc:e", DEFENDERS), "b2-b1")
    assert (ending(edge), edge.legal_moves()) == ((DEFENDERS, "escape"), [])
    with pytest.raises(IllegalMove, match="the game is over"):
        edge.play(TAFL.parse_move("d4-d5"))


RING = """
    . . . . . . .
    . . t t . . .
    . t . . t . .
    . t K . T t .
    . . t . t . .
    . . . . . . t
    . . . . . . .
"""


def test_a_ring_must_hold_every_defender():
    assert ending(played(drawn(RING), "g2-d2")) == (ATTACKERS, "encirclement")
    assert not played(drawn(RING, "surf:n"), "g2-d2").over
    assert not played(drawn(RING.replace(". . t t . . .", ". . t t . T .")), "g2-d2").over


def test_play_finds_every_ring_although_it_seldom_looks():
    rings = 0
    for seed in range(40):
        board, chance = drawn(RING), random.Random(seed)
        while not board.over and board.move_number < 6:
            for move in board.legal_moves():
                play(state := board.state(), board.rules.tables, move)
                assert (state.ending, state.hash) == (
                    (after := board.play(move)).ending,
                    after.state().hash,
                )
                rings += state.ending == ENCIRCLEMENT
            board = board.play(TAFL.random_move(board, chance))
    assert rings > 40


@pytest.mark.parametrize(
    ("wall", "is_fort"),
    [
        ((". . . . . . .", ". . T T . . .", ". T K . T . ."), True),
        ((". . . . . . .", ". . T . . . .", ". T K T . . ."), False),  # the king cannot move
        ((". . . T . . .", ". . T . T . .", ". . T K T . ."), False),  # d3 can be taken
        ((". . T T . . .", ". T K . T . .", ". T . . T . ."), False),  # he is not on the edge
        ((". . . . . . .", ". . T T . . .", ". T K . . T ."), False),  # there is a way in
    ],
)
def test_an_edge_fort_wins_only_if_it_cannot_be_broken(wall, is_fort):
    picture = "\n".join([". . t . t . .", *[". . . . . . ."] * 3, *wall])
    assert ending(drawn(picture, "efe:y")) == ((DEFENDERS, "fort") if is_fort else None)
    assert not drawn(picture).over


def test_a_side_with_no_move_loses():
    picture = """
        . . . . .
        . . . K .
        T . . . .
        t . T . .
        . . . . .
    """
    assert ending(played(drawn(picture, "corh: cenhe:", DEFENDERS), "c2-b2")) == (
        DEFENDERS,
        "no moves",
    )


SHUFFLE = "d1-c1 f4-f3 c1-d1 f3-f4 " * 2


@pytest.mark.parametrize(
    ("options", "winner"),
    [("tfr:d", NOBODY), ("tfr:w", DEFENDERS), ("tfr:l", ATTACKERS), ("tfr:w perp:d", ATTACKERS)],
)
def test_the_third_occurrence_of_a_position_ends_the_game(options, winner):
    board = played(drawn(str(start("fetlar")), options), SHUFFLE)
    assert board.result() == Result(winner, None, "repetition")
    assert not board.previous.over
    assert not played(drawn(str(start("fetlar")), "tfr:i"), SHUFFLE).over


@pytest.mark.parametrize("moves", [SHUFFLE, "a4-b4 " + "f4-f3 d1-c1 f3-f4 c1-d1 " * 2])
def test_named_copenhagen_blames_the_defenders_whoever_repeats(moves):
    assert ending(played(start("copenhagen"), moves)) == (ATTACKERS, "repetition")


def test_a_record_may_go_on_after_a_repetition_but_a_player_may_not():
    board, move = played(start("fetlar"), SHUFFLE), TAFL.parse_move("a4-b4")
    assert not board.play(move).over
    with pytest.raises(IllegalMove, match="the game is over"):
        board.check(move)


def test_perft_does_not_extend_a_repetition():
    board = played(start("fetlar"), SHUFFLE.rsplit(maxsplit=1)[0])
    by_hand = sum(len(board.play(move).legal_moves()) for move in board.legal_moves())
    assert TAFL.perft(board, 2) == by_hand
