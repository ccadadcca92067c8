import json
import random

import pytest
from othello_boards import WITH_PASS, drawn, played

from commands import moyo
from moyo import Engine, Lineup
from moyo.games.othello import BLACK, OTHELLO, Opening, Parity, Stability, parse_square
from moyo.games.othello.names import opening_name

QUICK = {"evaluator": None, "endgame": None}


@pytest.fixture(scope="module")
def engine():
    with Engine(Lineup.load("random", "othello", use=QUICK), threads=1, seed=0) as engine:
        yield engine


def words(engine, board, move):
    return engine.why(board, parse_square(move)).words


def test_a_move_that_blocks_the_opponent_says_so_and_the_pass_is_not_what_is_explained(engine):
    assert "leaves Black no move, so White moves again" in words(
        engine, played(WITH_PASS[:-2]), "c1"
    )
    assert engine.why(played(WITH_PASS).play(parse_square("pass"))).move == parse_square("c1")


def test_a_quiet_move_flips_only_inner_discs(engine):
    picture = """
        . . . . .
        . O O {} .
        . X O . .
        . O O O .
    """
    assert any("quiet" in each for each in words(engine, drawn(picture.format("O")), "d3"))
    assert not any("quiet" in each for each in words(engine, drawn(picture.format(".")), "d3"))


def test_a_corner_is_taken_and_given_away(engine):
    board = drawn("""
        . O O X
        . . O X
        . . O .
    """)
    assert {"takes a corner", "gives Black 4 more stable discs"} <= {*words(engine, board, "a1")}
    assert {
        "lets White take the corner at a1",
        "is the X-square of the empty corner at a1",
    } <= {*words(engine, board, "b2")}


def test_no_stable_disc_ever_flips(engine):
    chance, found = random.Random(1), 0
    for _ in range(10):
        held = {}
        for board in OTHELLO.random_game(OTHELLO.setup(), chance, 200):
            assert all(board[square] == side for square, side in held.items())
            stable = engine.blackboard.get(Stability, board).stable
            held |= {square: side for side in stable for square in stable[side]}
            found += len(held) * (not board.over)
    assert found > 1000


def test_odd_regions_are_advised_and_even_ones_are_not(engine):
    board = drawn(
        """
        . . O X X O . .
        . O X X X X O O
        O O X X X X X X
        """,
        rest="X",
    )
    regions = engine.blackboard.get(Parity, board).regions
    assert [(len(each.squares), each.open_to) for each in regions] == [(3, (BLACK,)), (2, (BLACK,))]
    assert "plays into an odd region of 3 squares, and leaves it even" in words(engine, board, "a1")
    assert not any("leaves it even" in each for each in words(engine, board, "g1"))


def test_an_opening_is_named_under_any_symmetry_and_order_of_moves():
    assert opening_name(played("f5d6c3d3c4")) == opening_name(played("c4e3f6e6f5")) == "Tiger"
    assert played("f5d6c4d3c3").letters() == played("f5d6c3d3c4").letters()
    assert opening_name(played("f5d6c4d3c3")) == "Tiger"
    assert opening_name(played("f5")) == ""


def test_the_book_is_symmetric_and_its_choices_vary(engine):
    def book(transcript):
        return engine.blackboard.get(Opening, played(transcript)).moves

    assert [m[1:] for m in book("f5d6c3")] == [m[1:] for m in book("d3c5f6")] != []
    assert (book("f5d6c3")[0].move, book("d3c5f6")[0].move) == (
        parse_square("d3"),
        parse_square("f5"),
    )
    lines = set()
    for engine.blackboard.seed in range(20):
        board = played("f5")
        while (choice := engine.blackboard.get(Opening, board).choice) is not None:
            board = board.play(choice)
        lines.add(board)
    assert len(lines) >= 5


def test_a_book_does_not_trust_a_popular_move_that_search_refutes(tmp_path):
    (plugin := tmp_path / "judge.py").write_text(
        "from moyo import Choice, implements\n"
        "from moyo.games.othello import Board\n"
        "@implements(Choice)\n"
        "def judge(board: Board) -> Choice:\n"
        "    lead = 10.0 * (board.empties == 58 and board[43] != 0)  # White has played d6\n"
        "    return Choice(board.legal_moves()[0], score=lead)\n"
    )
    (games := tmp_path / "games.txt").write_text("f5d6c3\nf5d6c4\nf5d6c5\nf5f6e6\nf5f6c4\nf5f4\n")
    book, team = tmp_path / "book.npz", ("--plugin", plugin, "--use", "move=judge")
    ran = moyo("train", "book", "--games", games, "--output", book, "--fewest", 2, *team, "--json")
    assert json.loads(ran.out)["moves"] == 3
    lineup = Lineup.load("random", "othello", use=QUICK, options={"opening.book": book})
    with Engine(lineup) as engine:
        opening = engine.blackboard.get(Opening, played("f5"))
    assert [each[1:] for each in opening.moves] == [(3, -10), (2, 0)]
    assert opening.choice == parse_square("f6")
