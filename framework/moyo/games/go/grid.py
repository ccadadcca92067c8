"""The stones and their chains, as kernels see them: the one place where stones are captured.

A chain is named by one of its stones, its head. Its stones form a ring through `next_stone`, and
its liberties are counted exactly. To read ahead, copy the grid: `stack[ply + 1] = stack[ply]`.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import (
    BLACK,
    EDGE,
    EMPTY,
    MAX_SIZE,
    NOWHERE,
    PASS,
    POINTS,
    STEPS,
    STRIDE,
    WHITE,
)
from moyo.kernels import kernel

# By colour and point. Positions with the same stones have the same sum under exclusive or.
ZOBRIST = np.random.Generator(np.random.PCG64(19)).integers(1, 2**63, (3, POINTS), np.int64)


class Grid:
    width: int
    height: int
    to_move: int
    ko: int  # where `to_move` may not retake at once, or NOWHERE
    hash: int  # of the stones alone
    removed_count: int  # how many stones the last move took off, by capture or suicide
    colour: Annotated[NDArray[np.int8], POINTS]
    chain: Annotated[NDArray[np.int16], POINTS]  # by point: its chain's head, or 0 if no stone
    next_stone: Annotated[NDArray[np.int16], POINTS]
    size: Annotated[NDArray[np.int16], POINTS]  # by head
    liberties: Annotated[NDArray[np.int16], POINTS]  # by head
    removed: Annotated[NDArray[np.int16], MAX_SIZE * MAX_SIZE]


@kernel(inline=True)
def other(player: int) -> int:
    return BLACK + WHITE - player


@kernel
def set_up(grid: Grid, stones: NDArray[np.uint8], to_move: int, ko: int) -> None:
    """Lay out `stones`, a colour for each point, capturing nothing."""
    grid.to_move, grid.ko, grid.hash, grid.removed_count = to_move, ko, 0, 0
    corner = 0
    for point in range(POINTS):
        grid.colour[point] = EDGE if stones[point] == EDGE else EMPTY
        grid.chain[point] = grid.next_stone[point] = grid.size[point] = grid.liberties[point] = 0
        if stones[point] != EDGE:
            corner = point
    grid.height, grid.width = divmod(corner, STRIDE)
    for point in range(corner + 1):
        if stones[point] == BLACK or stones[point] == WHITE:
            _add_stone(grid, point, stones[point])


@kernel
def is_suicide(grid: Grid, point: int, player: int) -> bool:
    """Whether a stone on this empty point would be left without a liberty."""
    for step in STEPS:
        colour = grid.colour[point + step]
        if colour == EMPTY:
            return False
        if colour == EDGE:
            continue
        in_atari = grid.liberties[grid.chain[point + step]] == 1
        connects_out = colour == player and not in_atari
        captures = colour != player and in_atari
        if connects_out or captures:
            return False
    return True


@kernel
def is_legal(grid: Grid, point: int, player: int, suicide_allowed: bool) -> bool:
    """Whether a stone may go here under simple ko. No rules allow the suicide of a lone stone."""
    if grid.colour[point] != EMPTY or (point == grid.ko and player == grid.to_move):
        return False
    if not is_suicide(grid, point, player):
        return True
    if suicide_allowed:
        for step in STEPS:
            if grid.colour[point + step] == player:
                return True
    return False


@kernel
def play(grid: Grid, point: int, player: int) -> None:
    """Pass, or put a stone on an empty point and take off what it captures."""
    grid.to_move, grid.ko, grid.removed_count = other(player), NOWHERE, 0
    if point == PASS:
        return
    _add_stone(grid, point, player)
    for step in STEPS:
        head = grid.chain[point + step]
        if grid.colour[point + step] == other(player) and grid.liberties[head] == 0:
            _remove_chain(grid, head)
    head = grid.chain[point]
    if grid.liberties[head] == 0:
        _remove_chain(grid, head)
    elif grid.removed_count == 1 and grid.size[head] == 1 and grid.liberties[head] == 1:
        grid.ko = grid.removed[0]


@kernel
def hash_after(grid: Grid, point: int, player: int) -> int:
    """The hash that a stone on this empty point would lead to."""
    suicide = is_suicide(grid, point, player)
    loser = player if suicide else other(player)
    result = grid.hash if suicide else grid.hash ^ ZOBRIST[player, point]
    for side in range(4):
        head = distinct_chain(grid, point, side)
        if head and grid.colour[head] == loser and grid.liberties[head] == 1:
            stone = head
            for _ in range(grid.size[head]):
                result ^= ZOBRIST[loser, stone]
                stone = grid.next_stone[stone]
    return int(result)


@kernel
def list_liberties(grid: Grid, head: int, found: NDArray[np.int16]) -> int:
    """Write a chain's liberties into `found`, as many as fit, and return how many that is."""
    wanted = min(grid.liberties[head], len(found))
    count, stone = 0, head
    while count < wanted:
        for step in STEPS:
            if count < wanted and grid.colour[stone + step] == EMPTY:
                found[count] = stone + step
                earliest = 0
                while found[earliest] != stone + step:
                    earliest += 1
                count += earliest == count
        stone = grid.next_stone[stone]
    return count


@kernel(inline=True)
def distinct_chain(grid: Grid, point: int, side: int) -> int:
    """The chain on side 0 to 3 of a point, or 0 if there is none or an earlier side has it too."""
    head = grid.chain[point + STEPS[side]]
    if side > 0 and head == grid.chain[point + STEPS[0]]:
        return 0
    if side > 1 and head == grid.chain[point + STEPS[1]]:
        return 0
    if side > 2 and head == grid.chain[point + STEPS[2]]:
        return 0
    return int(head)


@kernel(inline=True)
def touches(grid: Grid, point: int, head: int) -> bool:
    """Whether a point is next to a stone of this chain."""
    chain = grid.chain
    below, above = chain[point - STRIDE] == head, chain[point + STRIDE] == head
    return bool(below | above | (chain[point - 1] == head) | (chain[point + 1] == head))


@kernel
def _add_stone(grid: Grid, point: int, player: int) -> None:
    liberties = 0
    for side in range(4):
        liberties += grid.colour[point + STEPS[side]] == EMPTY
        head = distinct_chain(grid, point, side)
        if head:
            grid.liberties[head] -= 1
    grid.colour[point] = player
    grid.hash ^= ZOBRIST[player, point]
    grid.chain[point] = grid.next_stone[point] = point
    grid.size[point], grid.liberties[point] = 1, liberties
    for step in STEPS:
        if grid.colour[point + step] == player and grid.chain[point + step] != grid.chain[point]:
            _join(grid, grid.chain[point + step], grid.chain[point])


@kernel
def _join(grid: Grid, head: int, joiner: int) -> None:
    if grid.size[head] < grid.size[joiner]:
        head, joiner = joiner, head
    stone = joiner
    for _ in range(grid.size[joiner]):
        for step in STEPS:
            if grid.colour[stone + step] == EMPTY and not touches(grid, stone + step, head):
                grid.liberties[head] += 1
        grid.chain[stone] = head
        stone = grid.next_stone[stone]
    grid.size[head] += grid.size[joiner]
    grid.next_stone[head], grid.next_stone[joiner] = grid.next_stone[joiner], grid.next_stone[head]


@kernel
def _remove_chain(grid: Grid, head: int) -> None:
    loser, stone = grid.colour[head], head
    for _ in range(grid.size[head]):
        grid.colour[stone], grid.chain[stone] = EMPTY, 0
        grid.hash ^= ZOBRIST[loser, stone]
        grid.removed[grid.removed_count] = stone
        grid.removed_count += 1
        for side in range(4):
            neighbour = distinct_chain(grid, stone, side)
            if neighbour and neighbour != head:
                grid.liberties[neighbour] += 1
        stone = grid.next_stone[stone]
