import random

import numpy as np
import pytest

from diagrams import diagram
from moyo.games.base import Setup
from moyo.games.go.benson import Regions, mark_area, pass_alive, solve
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, PASS, POINTS, WHITE
from moyo.kernels import allocate


def test_two_eyes_settle_a_chain_its_eyes_and_the_stones_in_them():
    board, marks = diagram("""
        a  X  Ob .  X  .
        Xc X  X  X  X  .
        .  .  .  .  .  .
        .  Od .  .  e  .
        .  .  .  .  .  .
    """)
    owners = pass_alive(board)
    assert [owners.get(marks[name]) for name in "abcde"] == [BLACK, BLACK, BLACK, None, None]


def test_one_eye_and_a_false_eye_settle_nothing():
    board, _ = diagram("""
        . X . X O
        X X X O O
        O O O O .
        . . . . .
        . . . . .
    """)
    assert BLACK not in pass_alive(board).values()


@pytest.mark.parametrize(("rules", "owner"), [("chinese", BLACK), ("tromp-taylor", None)])
def test_suicide_lets_the_opponent_empty_an_eye_and_fill_its_edge(rules, owner):
    picture = """
        O . Xa . X .
        . X X  X X .
        X X .  . . .
        . . .  . . .
        . . .  . . .
    """
    board, marks = diagram(picture, rules=rules)
    assert pass_alive(board).get(marks["a"]) == owner


def test_area_counts_unsettled_stones_and_what_one_colour_surrounds():
    board, marks = diagram("""
        . X Oa . X b  Oc d
        X X X  X X .  O  .
        . . .  . . .  O  .
        . . .  . . .  O  .
    """)
    area = np.zeros(POINTS, np.int8)
    mark_area(board.grid(), False, allocate(Regions), area)
    assert [area[marks[name]] for name in "abcd"] == [BLACK, EMPTY, WHITE, WHITE]


def naively_alive(board, player):
    def around(points):
        return {neighbour for point in points for neighbour in board.neighbours(point)} - points

    def region(point):
        found = {point}
        while more := {p for p in around(found) if board[p] != player}:
            found |= more
        return frozenset(found)

    def vital(region, chain):
        empty = {point for point in region if board.rules.suicide or board[point] == EMPTY}
        return empty <= around(chain)

    chains = {board.chain(point) for point in board.points if board[point] == player}
    regions = {region(point) for point in board.points if board[point] == EMPTY}
    while weak := {chain for chain in chains if sum(vital(r, chain) for r in regions) < 2}:
        chains -= weak
        regions = {r for r in regions if not any(around(r) & chain for chain in weak)}
    return set().union(*chains)


@pytest.mark.parametrize("rules", ["chinese", "tromp-taylor"])
def test_the_kernel_agrees_with_the_definition_in_random_games(rules):
    chance, regions, settled = random.Random(3), allocate(Regions), 0
    for _ in range(6):
        board = Board.empty(Setup("go", 6, 5, rules))
        for _ in range(70):
            board = board.play(chance.choice(board.legal_moves()[1:] or [PASS]))
            grid = board.grid()
            for player in (BLACK, WHITE):
                solve(grid, player, board.rules.suicide, regions)
                alive = set(np.flatnonzero(regions.alive[grid.chain]))
                assert alive == naively_alive(board, player)
                settled += bool(alive)
    assert settled > 20
