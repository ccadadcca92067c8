import random
import subprocess

import pytest
from naive_go import NaiveGo
from sgfmill import boards

from diagrams import diagram
from moyo.errors import IllegalMove, MoyoError
from moyo.games.go import BLACK, EMPTY, GO, PASS, WHITE, parse_point
from moyo.games.go.grid import play
from moyo.games.go.handicap import fixed_handicap
from moyo.games.go.points import coordinates, point_at
from moyo.games.go.rules import RULES
from moyo.games.go.scoring import count

SIZES = [(side, side) for side in range(2, 20)] + [(2, 3), (3, 2), (5, 2), (4, 7), (19, 2), (9, 13)]


def is_legal(board, move):
    try:
        board.check(move)
    except IllegalMove:
        assert move not in board.legal_moves()
        return False
    assert move in board.legal_moves()
    return True


@pytest.mark.parametrize("rules", RULES)
def test_a_ko_may_be_retaken_only_after_a_move_elsewhere(rules):
    board, at = diagram(
        """
        . X O  . .
        X Ob a O .
        . X O  . .
        c . .  . d
        """,
        rules=rules,
    )
    board = board.play(at["a"])
    assert not is_legal(board, at["b"])
    assert is_legal(board.play(at["c"]).play(at["d"]), at["b"])


@pytest.mark.parametrize(
    ("rules", "legal"), [("japanese", True), ("aga", True), ("chinese", False)]
)
def test_giving_two_stones_and_retaking_one_is_forbidden_only_by_positional_superko(rules, legal):
    start, at = diagram(
        """
        a Xc b X .
        O O  X X .
        . .  . . .
        """,
        rules=rules,
    )
    board = start.play(at["a"]).play(at["b"])
    assert board.captures[WHITE] == 2
    assert board.play(at["c"]).stones == start.stones
    assert is_legal(board, at["c"]) == legal


@pytest.mark.parametrize("rules", RULES)
def test_suicide_of_several_stones_is_legal_where_the_rules_say_and_of_one_never(rules):
    board, at = diagram(
        """
        X a O . .
        O O O . O
        . . . O b
        """,
        rules=rules,
    )
    allowed = rules in ("new-zealand", "tromp-taylor")
    assert is_legal(board, at["a"]) == allowed
    assert not is_legal(board, at["b"])
    if allowed:
        board = board.play(at["a"])
        assert BLACK not in board.pieces().values()
        assert (board.captures[BLACK], board.captures[WHITE]) == (0, 2)


def test_fixed_handicaps_are_where_gnu_go_puts_them_on_every_size(gnugo):
    cases = [(size, stones) for size in range(2, 20) for stones in range(1, 11)]
    script = "".join(f"boardsize {size}\nclear_board\nfixed_handicap {n}\n" for size, n in cases)
    run = subprocess.run([gnugo, "--mode", "gtp"], input=script, text=True, capture_output=True)
    for (size, stones), reply in zip(cases, run.stdout.split("\n\n")[2::3], strict=True):
        if reply.startswith("?"):
            with pytest.raises(MoyoError, match="invalid number of stones"):
                fixed_handicap(size, size, stones)
        else:
            theirs = sorted(map(parse_point, reply.split()[1:]))
            assert sorted(fixed_handicap(size, size, stones)) == theirs


def test_black_places_a_free_handicap_with_moves_in_a_row():
    board, sides = GO.start(GO.setup(9, handicap=3)), []
    for name in ("C3", "E5", "B8", "G7", "G3"):
        sides.append(board.to_move)
        board = board.play(parse_point(name))
    assert sides == [BLACK, BLACK, BLACK, WHITE, BLACK]


def random_game(size, rules, seed, moves):
    """The board, a grid that has only ever been played on, and the twin, after each move."""
    chance, board = random.Random(seed), GO.start(GO.setup(size, rules, komi=0))
    grid, twin = board.grid(), NaiveGo(*size, RULES[rules])
    for _ in range(moves):
        legal = board.legal_moves()
        move = chance.choice(legal[1:] if len(legal) > 1 and chance.random() > 0.03 else legal)
        play(grid, move, board.to_move)
        twin.play(None if move == PASS else coordinates(move))
        yield (board := board.play(move)), grid, twin


def check_against_twin(board, grid, twin):
    assert {coordinates(point): colour for point, colour in board.pieces().items()} == twin.stones
    assert board.captures[1:] == (twin.captures[BLACK], twin.captures[WHITE])
    assert {coordinates(move) for move in board.legal_moves()[1:]} == set(
        filter(twin.is_legal, twin.points)
    )
    assert grid.hash == board.hash == board.grid().hash
    heads, sizes, liberties = grid.chain.tolist(), grid["size"], grid.liberties
    for head in set(heads) - {0}:
        chain, free = twin.chain_and_liberties(twin.stones, coordinates(head))
        assert (sizes[head], liberties[head]) == (len(chain), len(free))
        assert {heads[point_at(*stone)] for stone in chain} == {head}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 4), (3, 3), (4, 4)])
def test_crowded_games_full_of_repetition_agree_with_the_twin_at_every_move(size, rules):
    stones_by_hash = {}
    for board, grid, twin in random_game(size, rules, f"{size}{rules}", 150):
        check_against_twin(board, grid, twin)
        assert stones_by_hash.setdefault(board.hash, board.stones) == board.stones


@pytest.mark.parametrize("size", SIZES)
def test_random_games_of_every_size_agree_with_the_twin(size):
    rules = list(RULES)[SIZES.index(size) % len(RULES)]
    moves = size[0] * size[1] * 3 // 2
    for board, grid, twin in random_game(size, rules, 1, moves):
        if (moves - board.move_number) % (1 + moves // 6) == 0:
            check_against_twin(board, grid, twin)


@pytest.mark.parametrize("side", range(2, 20))
def test_captures_and_area_agree_with_sgfmill(side):
    rules = [name for name in RULES if not RULES[name].territory][side % 4]
    theirs = boards.Board(side)
    for board, _, _ in random_game((side, side), rules, 2, side * side * 3 // 2):
        if board.last_move != PASS:
            theirs.play(*coordinates(board.last_move)[::-1], " bw"[board.step.side])
        if board.move_number % (side * side // 4) == 0:
            stones = {point_at(*at[::-1]): colour for colour, at in theirs.list_occupied_points()}
            assert stones == {p: " bw"[board[p]] for p in board.points if board[p] != EMPTY}
            assert count(board).lead == theirs.area_score()
