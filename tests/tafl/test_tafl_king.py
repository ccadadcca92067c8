import random

import pytest
from tafl_diagrams import drawn, played, start

from moyo import Engine, Lineup
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, King, move_name
from moyo.games.tafl.squares import CAPTURE, ESCAPE
from moyo_helpers.tafl.prover import prove
from moyo_helpers.tafl.sightings import shortest_routes

ODD_RULES = [
    "",
    "ks:w",
    "ks:c linc:y sw:s efe:y tfr:w",
    "ks:w ber:c kj:j",
    "ks:m ber:m tfr:l ka:n",
    "cor:b2,d4 cen: spd:2",
]


def wins_within(board, side, turns):
    """By trying everything."""
    if board.over or not turns:
        return board.over and board.result().winner == side
    boards = (board.play(move) for move in board.legal_moves())
    if board.to_move != side:
        return all(wins_within(after, side, turns) for after in boards)
    return any(wins_within(after, side, turns - (after.to_move != side)) for after in boards)


def scattered(options, chance):
    squares = [*"KTTttt", chance.choice("tcnm"), *"." * 18]
    chance.shuffle(squares)
    rows = (" ".join(squares[first : first + 5]) for first in range(0, 25, 5))
    return drawn("\n".join(rows), options, chance.choice((ATTACKERS, DEFENDERS)))


@pytest.mark.parametrize("options", ODD_RULES)
def test_the_quickest_wins_are_those_that_trying_everything_finds(options):
    chance, seen = random.Random(options), set()
    boards = [board for _ in range(16) if not (board := scattered(options, chance)).over]
    for board in boards:
        proof = prove(board, board.to_move, 20_000)
        quickest = next((n for n in (1, 2) if wins_within(board, board.to_move, n)), None)
        assert quickest == (proof.moves if proof.is_proved and proof.moves <= 2 else None)
        if proof.is_proved:
            end = played(board, " ".join(map(move_name, proof.line)))
            assert end.over and end.result().winner == board.to_move
        seen.add(quickest)
    assert len(seen) > 1


CORNER_RUN = """
    . . . . t . .
    . . . . . . .
    . . . . . . t
    . . K . t . .
    . . . . . . .
    . . T . . . t
    . . . . t . .
"""


def test_a_proof_of_escape_holds_against_every_reply():
    board = drawn(CORNER_RUN, to_move=DEFENDERS)
    proof = prove(board, DEFENDERS, 50_000)
    assert proof[:2] == (True, 2) and proof.ending == ESCAPE and proof.is_shortest
    assert wins_within(board.play(proof.line[0]), DEFENDERS, 1)


def test_the_attackers_force_the_capture_of_a_weak_king():
    board = drawn(
        """
        . . t . . . .
        . . . . . . .
        . . . . . . .
        t . . . . . .
        . t . . . . .
        t K . t . . .
        . t . . . . .
        """,
        "ks:w",
    )
    proof = prove(board, ATTACKERS, 1000)
    assert (proof.moves, proof.ending) == (1, CAPTURE)
    assert played(board, move_name(proof.line[0])).king is None


def test_a_reply_that_repeats_for_the_third_time_spoils_a_proof():
    """The attackers are lost on the board, but can go back to a position seen twice."""
    picture = """
        . . . . t . .
        . . . . . . .
        . . . . . . .
        K . . . . . .
        . . . . . . .
        . . T . . . .
        . . . . . . .
    """
    shuffle = "c2-d2 e7-e6 d2-c2 e6-e7 c2-d2 e7-e6 d2-c2"
    assert not prove(played(drawn(picture, "", DEFENDERS), shuffle), DEFENDERS, 5000).is_proved
    assert prove(played(drawn(picture, "tfr:i", DEFENDERS), shuffle), DEFENDERS, 5000).is_proved


def test_a_proof_keeps_to_its_budget():
    proof = prove(start("copenhagen"), DEFENDERS, 3000)
    assert not proof.is_proved and 3000 <= proof.nodes < 3500


def test_routes_are_the_fewest_moves_to_each_nearest_exit():
    routes = shortest_routes(drawn(CORNER_RUN))
    assert {TAFL.point_name(TAFL.destination(route[-1])) for route in routes} == {"a1", "a7"}
    assert {len(route) for route in routes} == {2}
    assert not shortest_routes(start("brandub"))


def test_a_slow_king_takes_a_move_for_each_square():
    routes = shortest_routes(drawn(CORNER_RUN, "spd:1"))
    assert {len(route) for route in routes} == {5}


@pytest.mark.parametrize(
    ("name", "plies", "key", "moves"),
    [("Ard-Ri-Escape-Puzzle-2", 17, "b4-b3", 4), ("Puzzle-Corner-Endgame", 0, None, 5)],
)
def test_puzzles_are_proved(data, name, plies, key, moves):
    record = next(TAFL.read(data / "tafl" / "records" / f"{name}.otg"))
    board = TAFL.replay(record.setup, [node.step for node in record.line(plies)])
    lineup = Lineup.load("classic", game="tafl", options={"king.nodes": 1_000_000})
    with Engine(lineup, visits=1) as engine:
        proof = engine.ask(King.forced_escape, board)
    assert (proof.moves, proof.is_shortest) == (moves, True)
    assert key in (None, move_name(proof.line[0]))
