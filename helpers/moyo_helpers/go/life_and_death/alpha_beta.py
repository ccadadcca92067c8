"""Alpha-beta search of a framed fight, deepened step by step, with the judge at its leaves.

Scores are the logarithm of the odds for the side to move. Depth is not counted in moves but in
surprise: a likely move costs little and an unlikely one much, so forcing lines are read far. A
position's entry in the table depends only on the position, so repetition cannot corrupt it: a line
that repeats simply runs out of depth.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import NOWHERE, PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.life_and_death.judge import Judge, appraise, list_moves
from moyo_helpers.go.life_and_death.rules import (
    ATTACKER,
    DEFENDER,
    DIES,
    FOE,
    KO,
    OWN,
    SETS,
    UNDECIDED,
    ZONE,
    place,
    roots,
    verdict,
)
from moyo_helpers.go.point_sets.sets import WORDS, Points, digest, load, nothing, only, some

WON = 12.0
SURE = 9.0  # the most that the judge may claim
LONGEST = 100  # moves
_SLOTS = 2**19
_HASTE = 0.02  # taken off a win for each move before it
_NARROW = 0.01  # a window that only tests a bound

# What a move costs in depth: a fixed step, and its surprise.
_STEP = 0.4
_BEST_COST = 1.0  # at most, for the first move and for one that has just done well
_OVERDRAFT = 1.0  # a move that would cost this much more than is left is not tried
# A position that the judge puts far outside the window is read less deeply.
_SLACK, _DEPTH_PER_EXCESS = 1.5, 0.6

_DEEPENING = 0.7
_DEEPEST = 40.0
_CONVINCING = 7.0  # no deeper reading is made of such a score, after a share of the nodes
_LEAST_SHARE = 16

Position = tuple[Points, Points, Points, int, int]  # own, foe, ko, the side to move, ko threats


class Table:
    """What is known of positions, by their digest. A newer entry replaces an older."""

    slots: int
    key: Annotated[NDArray[np.int64], _SLOTS]
    # The judge's score, the depth that was read, the bounds that it found, and the best move.
    entry: Annotated[NDArray[np.float32], _SLOTS, 5]


_STATIC, _DEPTH, _LOWER, _UPPER, _MOVE = range(5)


class Searcher:
    judge: Judge
    frame: Annotated[NDArray[np.uint64], SETS, WORDS]
    table: Table
    nodes: int
    budget: int
    only_move: int  # at the root, or NOWHERE
    best_move: int  # at the root, so far
    met_ko: Annotated[NDArray[np.uint8], 2]  # by side: whether a ko has kept it from a move
    move: Annotated[NDArray[np.int16], LONGEST, POINTS]
    prior: Annotated[NDArray[np.float64], LONGEST, POINTS]
    line: Annotated[NDArray[np.int16], LONGEST]


@kernel
def begin(searcher: Searcher, budget: int) -> None:
    searcher.nodes, searcher.budget, searcher.only_move = 0, budget, NOWHERE
    searcher.table.slots = 1
    searcher.met_ko[DEFENDER] = searcher.met_ko[ATTACKER] = 0
    while searcher.table.slots < min(2 * budget, _SLOTS):
        searcher.table.slots *= 2
    for slot in range(searcher.table.slots):
        searcher.table.key[slot] = 0


@kernel
def deepen(
    searcher: Searcher, side: int, threats: int, only_move: int, budget: int
) -> tuple[float, int]:
    """Read the searcher's frame. Returns the score, and the length of `searcher.line`."""
    begin(searcher, budget)
    searcher.only_move, searcher.best_move, frame = only_move, PASS, searcher.frame
    position = (load(frame, OWN), load(frame, FOE), load(frame, KO), side, threats)
    depth = score = 0.0
    while depth < _DEEPEST and abs(score) <= SURE:
        depth += _DEEPENING
        found = search(searcher, position, depth, -WON, WON, 0)
        if searcher.nodes >= budget:
            break
        score = found
        if abs(score) > _CONVINCING and searcher.nodes * _LEAST_SHARE > budget:
            break
    length, move, table = 0, int(searcher.best_move), searcher.table
    while move != NOWHERE and length < LONGEST // 4:
        searcher.line[length] = move
        length += 1
        position = after(searcher, position, move)
        key = _key(position)
        slot = key & (table.slots - 1)
        move = int(table.entry[slot, _MOVE]) if table.key[slot] == key else NOWHERE
    return score, length


@kernel
def after(searcher: Searcher, position: Position, move: int) -> Position:
    own, foe, ko, side, threats = position
    stone = nothing() if move == PASS else only(move)
    if some(stone & ko):
        threats += 1 if side == ATTACKER else -1
    mine, theirs = (own, foe) if side == DEFENDER else (foe, own)
    mine, theirs, ko = place(mine, theirs, stone, load(searcher.frame, ZONE), roots(searcher.frame))
    own, foe = (mine, theirs) if side == DEFENDER else (theirs, mine)
    return own, foe, ko, 1 - side, threats


@kernel(inline=True)
def _key(position: Position) -> int:
    own, foe, ko, side, threats = position
    return digest(own | ko) + 3 * digest(foe | ko) + 1 + side + 2 * threats


@kernel
def search(
    searcher: Searcher, position: Position, depth: float, alpha: float, beta: float, ply: int
) -> float:
    """The score, or a bound on it outside the window. It means nothing once the nodes are spent."""
    own, foe, ko, side, threats = position
    judge, table, key = searcher.judge, searcher.table, _key(position)
    slot, hint = key & (table.slots - 1), int(NOWHERE)
    entry, known = table.entry[slot], table.key[slot] == key
    if known:
        hint = int(entry[_MOVE])
        lower, upper = float(entry[_LOWER]), float(entry[_UPPER])
        if ply and (entry[_DEPTH] >= depth or lower > SURE or upper < -SURE):
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        if _depth_left(depth, float(entry[_STATIC]), alpha, beta, ply) <= 0:
            return float(entry[_STATIC])
    searcher.nodes += 1
    end = UNDECIDED if known else verdict(searcher.frame, own, foe)
    if end != UNDECIDED:
        return WON if (end == DIES) == (side == ATTACKER) else -WON
    static = min(max(appraise(judge, searcher.frame, own, foe, ko, side, threats), -SURE), SURE)
    left = _depth_left(depth, static, alpha, beta, ply)
    best, best_move, floor = static, hint, alpha
    if left > 0:
        best = -WON
        searcher.met_ko[side] |= some(ko)
        moves = _order(searcher, position, hint, ply)
        for index in range(moves):
            move, cost = searcher.move[ply, index], _STEP - searcher.prior[ply, index]
            if index and cost > left + _OVERDRAFT and best > -SURE:
                break
            child, full = after(searcher, position, move), left - min(cost, _BEST_COST)
            score = beta
            if index:
                score = -search(searcher, child, left - cost, -alpha - _NARROW, -alpha, ply + 1)
            if score > alpha:
                score = -search(searcher, child, full, -beta, -alpha, ply + 1)
            if searcher.nodes >= searcher.budget:
                return 0.0
            if score > best or not index:
                best = score
                if score > alpha or not index:
                    best_move, alpha = move, max(alpha, score)
                    searcher.best_move = searcher.best_move if ply else move
            if alpha >= beta:
                break
        if abs(best) > SURE:
            best -= _HASTE if best > 0 else -_HASTE
    table.key[slot], entry[_STATIC], entry[_MOVE] = key, static, best_move
    entry[_DEPTH] = depth if left > 0 else 0.0
    entry[_LOWER] = best if best > floor or left <= 0 else -WON
    entry[_UPPER] = best if alpha < beta or left <= 0 else WON
    return best


@kernel(inline=True)
def _depth_left(depth: float, static: float, alpha: float, beta: float, ply: int) -> float:
    excess = max(static - beta, alpha - static) - _SLACK
    return depth - _DEPTH_PER_EXCESS * max(excess, 0.0) if ply < LONGEST else 0.0


@kernel
def _order(searcher: Searcher, position: Position, hint: int, ply: int) -> int:
    """Copy the judge's moves for this ply, with the table's best move first. Returns how many."""
    judge = searcher.judge
    list_moves(judge, position[2], position[3], position[4])
    if ply == 0 and searcher.only_move != NOWHERE:
        searcher.move[0, 0], searcher.prior[0, 0] = searcher.only_move, 0.0
        return 1
    hint, ahead = hint if ply else searcher.best_move if searcher.nodes > 1 else NOWHERE, 0
    for index in range(judge.moves):
        ahead += judge.move[index] == hint
    for index in range(judge.moves):
        slot = 0 if judge.move[index] == hint else index + ahead
        ahead -= judge.move[index] == hint
        searcher.move[ply, slot], searcher.prior[ply, slot] = judge.move[index], judge.prior[index]
    return judge.moves
