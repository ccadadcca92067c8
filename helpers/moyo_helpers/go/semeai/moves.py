"""The moves of a capturing race, the likeliest first.

The order is the textbook's: vital points and moves that gain liberties, then outside liberties
and approach moves, then the eye, and the shared liberties last. Liberties that differ in nothing
are one move.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo_helpers.go.board_patches.graph import (
    AIR,
    VERTICES,
    Graph,
    count,
    flood,
    foresee,
    ko_after,
    lowest,
    spread,
)
from moyo_helpers.go.semeai.sides import Side

# How promising each kind of move is. A move has the best of its kinds.
POINTLESS = 0
_NEARBY, _THROW_IN, _SHARED, _WAITING = 4, 10, 16, 20
_IN_THE_EYE, _CAPTURE_IN_THE_EYE, _EYE_BORDER = 24, 18, 14
_ATARI, _PRESSURE, _APPROACH, _OUTSIDE = 30, 14, 36, 40
_EXTENSION, _PER_LIBERTY, _MOST_GAINED = 26, 9, 4
_VITAL, _PER_ARM = 30, 8
_RESCUE, _CAPTURE, _FORCED = 50, 56, 99
_WEAK = 3  # liberties


class Moves:
    count: int
    banned: bool  # whether ko has ruled a move out
    promise: Annotated[NDArray[np.int64], VERTICES + 1]
    move: Annotated[NDArray[np.int64], VERTICES + 1]  # as a set
    # By vertex.
    taken: Annotated[NDArray[np.int64], VERTICES]
    ko: Annotated[NDArray[np.int64], VERTICES]


@kernel
def list_moves(
    moves: Moves,
    graph: Graph,
    side: Side,
    rival: Side,
    twins: int,
    ban: int,
    waits: bool,
    least: int,
) -> None:
    """The moves that promise at least `least`. `twins` are the plain shared liberties."""
    moves.count, moves.banned = 0, False
    empty = graph.playable & ~(side.stones | rival.stones)
    left = empty & ~side.outside & ~(rival.outside & (rival.outside - 1)) & ~(twins & (twins - 1))
    close = spread(graph, side.liberties | rival.liberties | side.chain | rival.chain)
    lesser = (side.stones | rival.stones) & ~(side.safe | rival.safe)
    close |= spread(graph, flood(graph, close & lesser, lesser))
    close |= flood(graph, close & (side.inside | rival.inside), side.inside | rival.inside)
    while left:
        move = left & -left
        left ^= move
        chain, liberties, taken = foresee(graph, side.stones, rival.stones, move)
        short = count(liberties) == 1 and liberties & graph.playable != 0
        in_atari = short if chain & side.chain else count(side.liberties) == 1
        if in_atari and not (side.chain & side.safe or taken & spread(graph, side.chain)):
            continue
        if move == ban:
            moves.banned = True
        elif liberties:
            promise = _promise(graph, side, rival, move, chain, liberties, taken, close)
            if promise >= least:
                _insert(moves, move, promise)
                moves.taken[lowest(move)] = taken
                moves.ko[lowest(move)] = ko_after(graph, move, chain, liberties, taken)
    if waits or moves.banned:
        _insert(moves, AIR, _WAITING)


@kernel
def _insert(moves: Moves, move: int, promise: int) -> None:
    place = moves.count
    moves.count += 1
    while place and moves.promise[place - 1] < promise:
        moves.promise[place], moves.move[place] = moves.promise[place - 1], moves.move[place - 1]
        place -= 1
    moves.promise[place], moves.move[place] = promise, move


@kernel
def _promise(
    graph: Graph,
    side: Side,
    rival: Side,
    move: int,
    chain: int,
    liberties: int,
    taken: int,
    close: int,
) -> int:
    near, own = graph.near[lowest(move)], _worth(graph, liberties)
    if taken & rival.chain:
        return _FORCED
    if move & side.settled:
        return _CAPTURE_IN_THE_EYE if taken else POINTLESS
    arms = count(near & (side.inside | rival.inside))
    if move & rival.settled:
        return _IN_THE_EYE + arms
    promise = _NEARBY if move & close else POINTLESS
    if move & (side.inside | rival.inside) and move & close:
        host, intruder = (side, rival) if move & side.inside else (rival, side)
        if arms > max(_most_arms(graph, flood(graph, move, host.inside), intruder.stones), 1):
            promise = _VITAL + _PER_ARM * arms
        else:
            promise = _IN_THE_EYE + arms if move & rival.inside else _NEARBY + _PER_ARM * arms
    if taken & close:
        promise = max(promise, _CAPTURE_IN_THE_EYE if taken & side.inside else _CAPTURE)
    if own == 1:
        is_sacrifice = chain == move and move & close != 0
        return max(promise, _THROW_IN if is_sacrifice else POINTLESS)
    extends = chain & side.chain != 0 and not side.chain & side.safe
    gained = own - count(side.liberties)
    if move & rival.liberties:
        denied = _worth(graph, foresee(graph, rival.stones, side.stones, move)[1])
        denied = min(max(denied - count(rival.liberties) + 1, 0), _MOST_GAINED)
        kind = _SHARED if extends and gained == -1 else _OUTSIDE
        promise = max(promise, kind + _PER_LIBERTY * denied + min(own, _WEAK) - _WEAK)
    if extends and gained >= 0:
        promise = max(promise, _EXTENSION + _PER_LIBERTY * min(2 * gained - 1, _MOST_GAINED + 1))
    if move & close and near & (side.liberties | rival.liberties) & ~move:
        promise = max(promise, _EYE_BORDER)
    return max(promise, _helps(graph, side, rival, move, chain, own, close))


@kernel
def _helps(
    graph: Graph, side: Side, rival: Side, move: int, chain: int, own: int, close: int
) -> int:
    """The promise of a move as an approach move, or in a fight over the lesser chains."""
    promise = POINTLESS
    lesser = (side.stones | rival.stones) & ~(side.chain | rival.chain | side.safe | rival.safe)
    left = graph.near[lowest(move)] & lesser
    while left:
        stone = lowest(left)
        left &= left - 1
        before = count(graph.liberties[stone])
        if not graph.chain[stone] & close or before > _WEAK:
            continue
        if graph.chain[stone] & (side.inside | rival.inside):
            promise = max(promise, _PRESSURE)
        elif graph.chain[stone] & rival.stones:
            promise = max(promise, _ATARI if before == 2 else _PRESSURE)
        elif own > before:
            promise = max(promise, (_RESCUE, _APPROACH, _PRESSURE)[before - 1])
    left = graph.near[lowest(move)] & rival.liberties & ~(rival.inside | side.liberties)
    while left and not chain & side.chain:
        liberty = left & -left
        left ^= liberty
        if _worth(graph, foresee(graph, side.stones, rival.stones, liberty)[1]) <= 1:
            promise = max(promise, _APPROACH)
    return promise


@kernel
def _most_arms(graph: Graph, eye: int, intruders: int) -> int:
    """The most neighbours that any intruder in an eye has in it."""
    most, left = 0, eye & intruders
    while left:
        most = max(most, count(graph.near[lowest(left)] & eye))
        left &= left - 1
    return most


@kernel
def _worth(graph: Graph, liberties: int) -> int:
    """How many liberties these are, counting the open air as more than anyone can fill."""
    return VERTICES if liberties & ~graph.playable else count(liberties)
