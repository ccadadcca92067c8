"""Step 2: play out each path from the root, making the leaf that `describe` would give."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.board import Board
from moyo.games.go.grid import ZOBRIST, Grid, hash_after, is_legal, play
from moyo.games.go.leaf import EARLIER_BOARDS, RECENT_MOVES, Leaf
from moyo.games.go.points import BLACK, EDGE, EMPTY, PASS, POINTS, STRIDE
from moyo.games.go.rules import Ko
from moyo.kernels import dtype_of, kernel
from moyo_helpers.go.search.descent import MAX_DEPTH, Path
from moyo_helpers.go.search.tree import Structs

_SIEVE = 2**14
_PATTERN_REACH = 2  # a 5x5 square
_PATTERN_MIXER = 1_000_003


class Seen:
    """A board that superko remembers."""

    hash: int
    to_move: int


class History:
    count: int  # of the boards seen
    sieve: Annotated[NDArray[np.int32], _SIEVE]  # how many of them have a hash with these low bits


def history_of(board: Board) -> tuple[Structs, Structs]:
    """One `History`, and the boards `Seen` so far, with room for those of a path."""
    boards = [(earlier.hash, earlier.to_move) for earlier in board.history()]
    seen = np.array(boards + [(0, EMPTY)] * MAX_DEPTH, dtype_of(Seen))
    history = np.zeros(1, dtype_of(History))
    history["count"] = len(boards)
    np.add.at(history["sieve"][0], seen["hash"][: len(boards)] % _SIEVE, 1)
    return history, seen


@kernel
def replay(
    root: Structs, histories: Structs, seen: Structs, paths: Structs, leaves: Structs, seed: int
) -> None:
    history = histories[0]
    before = history.count
    for index in range(len(leaves)):
        leaves[index] = root[0]
        leaf, path = leaves[index], paths[index]
        for ply in range(path.depth):
            advance(leaf, path.moves[ply], path.depth - ply <= EARLIER_BOARDS)
            latest = seen[history.count]
            latest.hash, latest.to_move = leaf.grid.hash, leaf.grid.to_move
            history.sieve[latest.hash % _SIEVE] += 1
            history.count += 1
        _mark_legal(leaf, history, seen, path)
        while history.count > before:
            history.count -= 1
            history.sieve[seen[history.count].hash % _SIEVE] -= 1
        leaf.seed, leaf.skips_policy = seed + index, not path.expands
        path.ends_game = leaf.passes >= 2
        path.pattern = 0 if leaf.passes else _pattern(leaf.grid, leaf.recent[0], leaf.recent[1])


@kernel
def advance(leaf: Leaf, move: int, remember: bool) -> None:
    """Play a move. The last `EARLIER_BOARDS` moves of a line must `remember` their boards."""
    grid, player = leaf.grid, leaf.grid.to_move
    if grid.colour[move] != EMPTY:  # a pass, or a move from a saved tree that has been altered
        move = PASS
    if remember:
        for age in range(EARLIER_BOARDS - 1, 0, -1):
            leaf.earlier_ko[age] = leaf.earlier_ko[age - 1]
            for point in range(POINTS):
                leaf.earlier[age, point] = leaf.earlier[age - 1, point]
        leaf.earlier_ko[0] = grid.ko
        for point in range(POINTS):
            leaf.earlier[0, point] = grid.colour[point]
    for age in range(RECENT_MOVES - 1, 0, -1):
        leaf.recent[age] = leaf.recent[age - 1]
    leaf.recent[0] = move
    play(grid, move, player)
    leaf.passes = leaf.passes + 1 if move == PASS else 0
    if move != PASS:
        sign = 1 if player == BLACK else -1
        leaf.stone_lead += sign
        was_suicide = grid.colour[move] == EMPTY
        leaf.prisoner_lead += grid.removed_count * (sign if was_suicide else -sign)


@kernel
def _mark_legal(leaf: Leaf, history: History, seen: Structs, path: Path) -> None:
    """The path gets its own copy, out of the evaluator's reach."""
    grid, player = leaf.grid, leaf.grid.to_move
    for point in range(POINTS):
        legal = grid.colour[point] == EMPTY and is_legal(grid, point, player, leaf.suicide)
        if legal and leaf.ko_rule != Ko.SIMPLE:
            outcome = hash_after(grid, point, player)
            if history.sieve[outcome % _SIEVE]:
                for index in range(history.count):
                    counts = leaf.ko_rule == Ko.POSITIONAL or seen[index].to_move != player
                    if counts and seen[index].hash == outcome:
                        legal = False
        leaf.legal[point] = path.priors[point] = legal
    leaf.legal[PASS] = path.priors[PASS] = True


@kernel
def _pattern(grid: Grid, move: int, move_before: int) -> int:
    """A hash of the last two moves, the ko, and the stones and ataris around the last move."""
    key = ZOBRIST[grid.to_move, move] + ZOBRIST[EMPTY, move_before] // 2 + grid.ko
    for rows in range(-_PATTERN_REACH, _PATTERN_REACH + 1):
        for columns in range(-_PATTERN_REACH, _PATTERN_REACH + 1):
            point = min(max(move + rows * STRIDE + columns, 0), POINTS - 1)
            in_atari = grid.liberties[grid.chain[point]] == 1
            key = key * _PATTERN_MIXER + grid.colour[point] + (EDGE + 1) * in_atari
    return int(key)
