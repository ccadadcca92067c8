import random

import numpy as np
import pytest
from search_rig import empty

from diagrams import diagram
from moyo.errors import IllegalMove
from moyo.games.go import BLACK, PASS, WHITE, Leaf, scoring
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import POINTS
from moyo.games.go.rules import RULES
from moyo.kernels import allocate, dtype_of
from moyo_helpers.go.search.counting import Count, count
from moyo_helpers.go.search.descent import Path
from moyo_helpers.go.search.replay import history_of, replay

GIVEN = dtype_of(Leaf).names[1 : dtype_of(Leaf).names.index("seed")]


def wander(board, moves, chance):
    line = [board]
    for _ in range(moves):
        line.append(line[-1].play(chance.choice(line[-1].legal_moves())))
    return line


@pytest.mark.parametrize("rules", RULES)
def test_a_replayed_leaf_is_the_one_that_the_board_would_give(rules):
    chance, superko = random.Random(rules), 0
    for size in ("2x2", "3x2", "3x3", "5x4") * 8:
        root = wander(empty(size, rules=rules), chance.randrange(12), chance)[-1]
        if chance.random() < 0.3:
            root = root.with_turn(BLACK + WHITE - root.to_move)
        line = wander(root, 15, chance)
        paths = np.zeros(len(line), dtype_of(Path))
        paths["depth"] = range(len(line))
        paths["moves"][:, :15] = [board.last_move for board in line[1:]]
        expected = leaves_of(line)
        made = np.zeros_like(expected)
        replay(np.asarray(leaves_of([root])), *history_of(root), paths, np.asarray(made), 0)
        for field in GIVEN:
            assert np.array_equal(made[field], expected[field]), field
        for field in ("colour", "to_move", "ko", "hash"):
            assert np.array_equal(made.grid[field], expected.grid[field]), field
        superko += sum(map(is_limited_by_superko, line))
    assert bool(superko) == (rules not in ("japanese", "korean"))


def is_limited_by_superko(board):
    legal = board.legal_moves()
    return any(point not in legal and can_be_put(board, point) for point in board.points)


def can_be_put(board, point):
    try:
        board.play(point)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("rules", RULES)
def test_two_passes_in_the_tree_are_counted_as_the_referee_would(rules):
    board, marks = diagram(
        """
        . . X O . .
        . Oa X O . .
        . . X O c .
        . . X O Xb .
        """,
        rules=rules,
        komi=2.5,
    )
    board = board.play(marks["c"]).play(PASS).play(PASS)
    ownership = np.zeros(POINTS, np.float32)
    ownership[list(board.points)] = ([1] * 3 + [-1] * 3) * 4
    found = allocate(Count)
    lead = count(leaves_of([board])[0], ownership, board.rules.removes_dead, found)
    assert lead == scoring.count(board, [marks["a"], marks["b"]]).lead
    assert found.is_open == (rules == "tromp-taylor")
