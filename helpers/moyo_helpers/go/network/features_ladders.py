"""Ladders as KataGo's networks were trained to see them.

The answers must be KataGo's even where a better reader would disagree, so its conventions hold:
any ko saves the prey, except a double ko that leaves it no way out; the hunter only ever fills a
liberty; and a chase that takes too many moves to read fails.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_legal, list_liberties, other, play
from moyo.games.go.points import EMPTY, MAX_SIZE, NOWHERE, POINTS, STEPS, STRIDE
from moyo.kernels import kernel

CAUGHT = 4  # a mark on a stone; an empty point is marked with the colours that it can catch
MAX_DEPTH = MAX_SIZE * MAX_SIZE * 3 // 2
MAX_MOVES_READ = 25_000
FREE = 3  # liberties that end a chase
SURE_WIN = -1  # in place of a number of moves to try


class Fork:
    """A position in a chase, and the moves that are left to try there."""

    grid: Grid
    depth: int  # the prey moves at even depths
    count: int
    tried: int
    moves: Annotated[NDArray[np.int16], MAX_SIZE * MAX_SIZE]


FORKS = MAX_DEPTH + 2
Forks = NDArray[np.void]  # `FORKS` of `Fork`


@kernel
def mark_ladders(grid: Grid, forks: Forks, marks: NDArray[np.uint8]) -> None:
    """Mark the stones that a ladder catches, and the ataris that start those ladders."""
    marks[:] = 0
    for head in range(1, POINTS):
        if grid.chain[head] == head and _is_caught(grid, head, forks, marks):
            stone = head
            for _ in range(grid.size[head]):
                marks[stone] = CAUGHT
                stone = grid.next_stone[stone]


@kernel
def _is_caught(grid: Grid, head: int, forks: Forks, marks: NDArray[np.uint8]) -> bool:
    start, hunter = forks[0], other(grid.colour[head])
    if grid.liberties[head] == 1:
        start.grid = grid
        return _chase(forks, head)
    if grid.liberties[head] != 2:
        return False
    list_liberties(grid, head, start.moves)
    first, second = start.moves[0], start.moves[1]
    caught = False
    for atari, exit_ in ((first, second), (second, first)):
        if atari == grid.ko or not is_legal(grid, atari, hunter, False):
            continue
        if _neighbours(grid, exit_, EMPTY) - _adjacent(atari, exit_) >= FREE:
            continue
        start.grid = grid
        play(start.grid, atari, hunter)
        if _chase(forks, head):
            marks[atari] |= grid.colour[head]
            caught = True
    return caught


@kernel
def _chase(forks: Forks, prey: int) -> bool:
    """Whether the prey, to move in `forks[0].grid`, is caught.

    The last move of a position is played in place, so only true forks stay on the stack.
    """
    forks[0].grid.ko = NOWHERE
    colour = forks[0].grid.colour[prey]
    limit = forks[0].grid.width * forks[0].grid.height * 3 // 2
    top = depth = 0
    for _ in range(MAX_MOVES_READ):
        fork = forks[top]
        fork.depth, fork.tried = depth, 0
        if depth >= limit:
            fork.count = SURE_WIN if depth % 2 else 0
        else:
            fork.count = _ataris(fork, prey) if depth % 2 else _escapes(fork, prey)

        move = _next_move(fork, other(colour) if depth % 2 else colour)
        while move == NOWHERE:
            caught = (fork.count == SURE_WIN) == (fork.depth % 2 == 1)
            top -= 1
            while top >= 0 and caught == (forks[top].depth % 2 == 1):
                top -= 1
            if top < 0:
                return bool(caught)
            fork = forks[top]
            move = _next_move(fork, other(colour) if fork.depth % 2 else colour)

        depth = fork.depth + 1
        if fork.tried < fork.count:
            top += 1
            forks[top].grid = fork.grid
        play(forks[top].grid, move, colour if depth % 2 else other(colour))
    return False


@kernel
def _next_move(fork: Fork, player: int) -> int:
    while fork.tried < fork.count:
        move = fork.moves[fork.tried]
        fork.tried += 1
        if is_legal(fork.grid, move, player, False):
            return int(move)
    return NOWHERE


@kernel
def _escapes(fork: Fork, prey: int) -> int:
    """List the prey's moves: captures, then running."""
    grid = fork.grid
    head = grid.chain[prey]
    if grid.liberties[head] > 1 or grid.ko != NOWHERE:
        return SURE_WIN
    count = _list_captures(grid, head, fork.moves, 0)
    list_liberties(grid, head, fork.moves[count:])
    run = fork.moves[count]
    captures = best_connection = 0
    for step in STEPS:
        liberties = grid.liberties[grid.chain[run + step]]
        if grid.colour[run + step] == grid.colour[prey]:
            best_connection = max(best_connection, liberties - 1)
        else:
            captures += liberties == 1
    if captures + max(best_connection, _neighbours(grid, run, EMPTY)) >= FREE:
        return SURE_WIN
    return count + (not _is_listed(run, fork.moves, count))


@kernel
def _ataris(fork: Fork, prey: int) -> int:
    """List the hunter's moves, with the prey's better exit first."""
    grid, colour = fork.grid, fork.grid.colour[prey]
    head = grid.chain[prey]
    if grid.liberties[head] != 2:
        return SURE_WIN if grid.liberties[head] < 2 else 0
    list_liberties(grid, head, fork.moves)
    first, second = fork.moves[0], fork.moves[1]
    double_ko = _is_futile_ko(grid, first, head) and _is_futile_ko(grid, second, head)
    if double_ko and _list_captures(grid, head, fork.moves, 2) == 2:
        return SURE_WIN
    first_room, second_room = _neighbours(grid, first, EMPTY), _neighbours(grid, second, EMPTY)
    if max(first_room, second_room) >= FREE and not _adjacent(first, second):
        fork.moves[0] = first if first_room >= FREE else second
        return 0 if min(first_room, second_room) >= FREE else 1
    if _promise(grid, second, colour) > _promise(grid, first, colour):
        fork.moves[0], fork.moves[1] = second, first
    return 2


@kernel
def _list_captures(grid: Grid, head: int, moves: NDArray[np.int16], start: int) -> int:
    """Add the moves that capture a neighbour of this chain, and return where the list ends."""
    hunter, stone, end = other(grid.colour[head]), head, start
    for _ in range(grid.size[head]):
        for step in STEPS:
            neighbour = grid.chain[stone + step]
            if grid.liberties[neighbour] == 1 and grid.colour[neighbour] == hunter:
                list_liberties(grid, neighbour, moves[end:])
                end += not _is_listed(moves[end], moves[start:], end - start)
        stone = grid.next_stone[stone]
    return end


@kernel
def _is_futile_ko(grid: Grid, point: int, head: int) -> bool:
    """Whether this liberty is the mouth of a ko that the prey gains nothing by filling."""
    colour = grid.colour[head]
    if _neighbours(grid, point, EMPTY) or _neighbours(grid, point, other(colour)):
        return False
    stones_in_atari = 0
    for step in STEPS:
        neighbour = grid.chain[point + step]
        if grid.liberties[neighbour] == 1:
            stones_in_atari += grid.size[neighbour]
    if stones_in_atari != 1:
        return False
    one = another = point  # the liberties found so far, once the ko is filled
    for step in STEPS:
        stone = grid.chain[point + step]
        for _ in range(grid.size[stone]):
            for side in STEPS:
                liberty = stone + side
                if grid.colour[liberty] == EMPTY and liberty not in (point, one, another):
                    if another != point:
                        return False
                    one, another = liberty, one
            stone = grid.next_stone[stone]
    return True


@kernel
def _promise(grid: Grid, point: int, colour: int) -> int:
    """Roughly how many half liberties the prey would have here."""
    halves = 2 * _neighbours(grid, point, EMPTY)
    for step in STEPS:
        if grid.colour[point + step] == colour:
            halves += max(0, 2 * grid.liberties[grid.chain[point + step]] - 3)
    return halves


@kernel(inline=True)
def _neighbours(grid: Grid, point: int, colour: int) -> int:
    count = 0
    for step in STEPS:
        count += grid.colour[point + step] == colour
    return count


@kernel(inline=True)
def _adjacent(point: int, another: int) -> bool:
    return abs(point - another) == 1 or abs(point - another) == STRIDE


@kernel(inline=True)
def _is_listed(move: int, moves: NDArray[np.int16], count: int) -> bool:
    for index in range(count):
        if moves[index] == move:
            return True
    return False
