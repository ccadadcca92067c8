import random

import networkx as nx
import pytest
from tafl_diagrams import drawn, start

from moyo import Engine, Lineup
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, square_name
from moyo.games.tafl.squares import STEPS
from moyo_helpers.tafl.blockade import read_cordon


@pytest.fixture(scope="module")
def why():
    with Engine(Lineup.load("classic", game="tafl"), visits=1) as engine:
        yield lambda board, move: engine.why(board, TAFL.parse_move(move)).words


def names(squares):
    return None if squares is None else sorted(map(square_name, squares))


SKIRMISH = """
    . . . . . . .
    . t . . . . .
    . . . T . . .
    . . T K T . t
    . . . T . . .
    t T . . . . .
    . . t . . . .
"""


def test_captures_threats_and_rescues_are_told(why):
    board = drawn(SKIRMISH)
    assert "captures the piece on b2" in why(board, "c1-c2")
    assert "takes the piece on b2 out of danger" in why(board.with_turn(DEFENDERS), "b2-f2")
    assert "protects the piece on b2 from capture" in why(board.with_turn(DEFENDERS), "c4-c2")
    assert "threatens to capture the piece on c1 by moving to b1" in why(
        board.with_turn(DEFENDERS), "d3-d1"
    )


def test_a_piece_that_steps_into_a_capture_is_warned_of(why):
    words = why(drawn(SKIRMISH), "g4-f4")
    assert not any("can be captured" in line for line in words)
    words = why(drawn(SKIRMISH), "b6-b3")
    assert "puts the piece where it can be captured: b6-b3 c4-b4" in words


def test_a_quiet_move_is_told_by_the_room_that_it_makes(why):
    board = start("brandub")  # the piece gains c1 and c3, and the one behind it d2
    assert why(board, "d2-c2") == ["gives Attackers 3 more moves than before"]
    assert not any("moves than" in line for line in why(drawn(SKIRMISH), "c1-c2"))


RUN = """
    . . . . t . .
    . . . . . . .
    t . . . . . t
    . . K . t . .
    . . . . t . .
    . t T . . . t
    . . . . t . .
"""


def test_the_kings_threats_and_their_answers_are_told(why):
    board = drawn(RUN, to_move=DEFENDERS)
    assert "threatens the king's escape to a1 (raichi)" in why(board, "c4-a4")
    threatened = board.play(TAFL.parse_move("c4-a4"))
    assert "blocks the king's escape to a1" in why(threatened, "e3-a3")
    assert "lets the other side force a win: g5-g6 a4-a1" in why(threatened, "g5-g6")
    assert why(threatened.play(TAFL.parse_move("g5-g6")), "a4-a1") == ["the king escapes"]


RING = """
    . . . t . . .
    . . t . t . .
    . t . . . t .
    t . . K . . t
    . t . . . . .
    . . t . t . .
    . . . t . t .
"""


def test_the_last_gap_closes_the_cordon(why):
    board = drawn(RING, "surf:n")
    assert names(read_cordon(board).gaps) == ["f3"]
    assert names(read_cordon(board).sealed_corners) == ["a1", "a7", "g7"]
    assert "closes the cordon around the king" in why(board, "f1-f3")
    assert "opens the way to the corner at a7" in why(board, "b5-c5")


def test_a_fort_is_counted_by_its_gaps(why):
    picture = """
        . . . t . . .
        . . . . . . .
        . . . . t . .
        . . . . . . .
        . . T T . . .
        . T . . . . T
        . T K . T . .
    """
    board = drawn(picture, "efe:y", DEFENDERS)
    assert len(read_cordon(board).fort_gaps) == 1
    assert read_cordon(drawn(picture)).fort_gaps is None
    assert "walls the king in on the edge" in why(board, "g2-e2")


def test_the_gaps_are_as_few_as_a_graph_library_finds():
    setup = TAFL.setup(rules="sea-battle")
    for board in TAFL.random_game(setup, random.Random(3), 12):
        graph, pieces = nx.DiGraph(), board.pieces()
        for square in (each for each in board.points if pieces.get(each) != ATTACKERS):
            graph.add_edge(square, -square, **{} if square in pieces else {"capacity": 1})
            for beside in (square + step for step in STEPS):
                graph.add_edge(-square, beside if beside in board else "outside")
        try:
            fewest = nx.maximum_flow_value(graph, board.king, "outside")
        except nx.NetworkXUnbounded:
            fewest = None
        gaps = read_cordon(board).gaps
        assert fewest == (None if gaps is None else len(gaps))
        graph.remove_nodes_from(gaps or ())
        assert nx.has_path(graph, board.king, "outside") == (gaps is None)
