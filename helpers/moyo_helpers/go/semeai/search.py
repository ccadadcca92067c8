"""Can one side of a race, the hunter, capture the other's chain before it loses its own?

The search is depth first, and widens in steps. Each side has an allowance, which it spends on
moves other than its likeliest. With none, the search just plays the race out in the textbook's
order; with enough, it tries everything. It stops wherever counting liberties gives the answer.

A repetition is a line that never captures. Should a position that was taken to repeat turn out
to be the hunter's win, all that rested on repetition is forgotten.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import kernel
from moyo_helpers.go.board_patches.graph import (
    AIR,
    WALLS,
    Graph,
    count,
    find_chains,
    key_of,
    lowest,
    spread,
)
from moyo_helpers.go.semeai.moves import POINTLESS, Moves, list_moves
from moyo_helpers.go.semeai.sides import UNCOUNTABLE, Side, has_two_eyes, margin, sort_liberties

DEEPEST = 120  # moves
UNLIMITED = 127  # an allowance
MOST_SLOTS = 2**21

# A verdict is a set of these.
CAUGHT = 1  # the hunter wins
NARROWED = 2  # the loser had moves beyond its allowance
BANNED = 4  # ko kept the loser from a move
SPENT = 8  # the budget ran out, and the rest means nothing
_REPEATS = 16

_AS_GOOD, _PLAUSIBLE, _UNLIKELY = 12, 24, 12  # promise: less than the best's; and two thresholds


class Entry:
    key: int
    verdict: np.int8
    allowance: np.int8  # the loser's, up to which the verdict is known to hold
    vertex: np.int8  # the best move
    era: np.int32  # of a verdict that rests on repetition


class Search:
    graph: Graph
    mover: Side
    waiter: Side
    # The question.
    hunter: int  # the vertex, as a set, of its chain
    prey: int
    master_hunts: bool  # whether the ko threats are the hunter's
    least: int  # the promise of the moves that are tried
    first_moves: int
    slots: int
    nodes_left: int
    # The answer.
    line: Annotated[NDArray[np.int8], DEEPEST + 1]  # vertices
    length: int
    era: int
    # By depth.
    path: Annotated[NDArray[np.int64], DEEPEST + 1]
    repeated: Annotated[NDArray[np.uint8], DEEPEST + 1]


@kernel
def read(
    search: Search,
    table: NDArray[np.void],
    lists: NDArray[np.void],
    own: int,
    enemy: int,
    ko: int,
    threats: int,
    allowance: int,
    enemy_allowance: int,
    depth: int,
) -> int:
    """The verdict with `own` to move. At depth 0 it tries `first_moves` and notes the best."""
    hunts = own & search.hunter != 0
    key = _key(search, own, enemy, ko, threats)
    entry = table[key & (search.slots - 1)]
    known = entry.vertex if entry.key == key else -1
    if depth and known >= 0 and (entry.era == search.era or not entry.verdict & _REPEATS):
        needed = enemy_allowance if hunts == entry.verdict & CAUGHT else allowance
        if entry.allowance >= needed:
            return int(entry.verdict)
    for earlier in range(depth - 2, -1, -2):
        if search.path[earlier] == key:
            search.repeated[earlier] = 1
            return _REPEATS
    search.nodes_left -= 1
    if search.nodes_left < 0 or depth == DEEPEST:
        return SPENT if search.nodes_left < 0 else NARROWED | _REPEATS
    moves = lists[depth]
    has_threat = threats > 0 and hunts == search.master_hunts
    verdict = _expand(search, moves, own, enemy, 0 if has_threat else ko, depth)
    if verdict >= 0:
        return verdict
    search.path[depth], search.repeated[depth] = key if depth else 0, 0
    verdict, best = (not hunts) | BANNED * moves.banned, known
    for turn in range(-1, moves.count):  # first the move that was best before
        place = turn if turn >= 0 else _place_of(moves, known)
        move = moves.move[place]
        vertex = lowest(move)
        if place < 0 or (turn >= 0 and vertex == known) or not (depth or move & search.first_moves):
            continue
        cost = _cost(moves, place) if turn > 0 and depth and allowance < UNLIMITED else 0
        if cost > allowance:
            verdict |= NARROWED
            break
        taken, found = moves.taken[vertex], CAUGHT * hunts
        if not taken & (search.hunter | search.prey):
            after, left = own | move & ~AIR, threats - (move == ko)
            found = read(
                search, table, lists, enemy ^ taken, after, moves.ko[vertex], left,
                enemy_allowance, allowance - cost, depth + 1,
            )  # fmt: skip
        if found & SPENT:
            return SPENT
        if hunts == found & CAUGHT:
            verdict, best = found, vertex
            break
        verdict |= found
        best = vertex if best < 0 else best
    if search.repeated[depth] and verdict & CAUGHT:
        search.era += 1
    if depth:
        held = enemy_allowance if hunts == verdict & CAUGHT else allowance
        entry.key, entry.verdict, entry.vertex, entry.era = key, verdict, max(best, 0), search.era
        entry.allowance = held if verdict & NARROWED else UNLIMITED
    else:
        search.line[0] = best
    return verdict


@kernel
def _key(search: Search, own: int, enemy: int, ko: int, threats: int) -> int:
    terms = (search.hunter * 2 + (search.least == POINTLESS)) * 2 + (
        threats > 0 and search.master_hunts
    )
    return key_of(own, enemy, (terms * 64 + lowest(ko)) * 64 + threats)


@kernel
def _place_of(moves: Moves, vertex: int) -> int:
    for place in range(moves.count):
        if lowest(moves.move[place]) == vertex:
            return place
    return -1


@kernel
def _cost(moves: Moves, place: int) -> int:
    promise = moves.promise[place]
    if promise >= _PLAUSIBLE or promise + _AS_GOOD >= moves.promise[0]:
        return 1
    return 2 if promise >= _UNLIKELY else 3


@kernel
def _expand(search: Search, moves: Moves, own: int, enemy: int, ban: int, depth: int) -> int:
    """The verdict if it is plain to see. Otherwise it lists the moves, and returns -1."""
    graph, mover, waiter = search.graph, search.mover, search.waiter
    empty, hunts = graph.everything & ~(own | enemy), own & search.hunter != 0
    _describe(search, mover, own, empty)
    _describe(search, waiter, enemy, empty)
    hunter, prey = (mover, waiter) if hunts else (waiter, mover)
    must_live = search.prey & WALLS != 0
    if depth and (hunter.chain & hunter.safe if must_live else prey.chain & prey.safe):
        return CAUGHT * must_live
    is_safe = hunter.chain & hunter.safe or prey.chain & prey.safe
    shared = 0 if is_safe else hunter.liberties & prey.liberties
    twins = shared & ~spread(graph, graph.everything & ~(shared | hunter.chain | prey.chain))
    sort_liberties(graph, hunter, prey, shared)
    sort_liberties(graph, prey, hunter, shared)
    if depth:
        is_quiet = count(mover.liberties) > 1 and count(waiter.liberties) > 1
        countable = min(hunter.own_liberties, prey.own_liberties) != UNCOUNTABLE
        if is_quiet and countable and shared == twins:
            return CAUGHT * (margin(hunter, prey, shared) >= (not hunts))
        living = hunter if must_live else prey
        if count(living.inside) > 1 and not living.settled and has_two_eyes(graph, living, empty):
            return CAUGHT * must_live
    list_moves(moves, graph, mover, waiter, twins, ban, not (hunts and depth), search.least)
    return -1


@kernel
def _describe(search: Search, side: Side, stones: int, empty: int) -> None:
    graph, head = search.graph, lowest(stones & (search.hunter | search.prey))
    side.stones, side.safe = stones, find_chains(graph, stones, empty)
    side.chain, side.liberties = graph.chain[head], graph.liberties[head]


@kernel
def trace(
    search: Search,
    table: NDArray[np.void],
    lists: NDArray[np.void],
    own: int,
    enemy: int,
    threats: int,
    ko: int,
) -> int:
    """Go on from `line[0]` with the best moves known, or else the likeliest. Returns the length."""
    moves = lists[0]
    for length in range(DEEPEST):
        has_threat = threats > 0 and (own & search.hunter != 0) == search.master_hunts
        _expand(search, moves, own, enemy, 0 if has_threat else ko, 0)
        key = _key(search, own, enemy, ko, threats)
        entry = table[key & (search.slots - 1)]
        if length:
            search.line[length] = entry.vertex if entry.key == key else lowest(moves.move[0])
        vertex = search.line[length]
        if length and not vertex:
            return length
        taken = moves.taken[vertex]
        if taken & (search.hunter | search.prey) or (1 << vertex) == ko:
            return length + 1
        own, enemy, ko = enemy ^ taken, own | 1 << vertex & ~AIR, moves.ko[vertex]
    return DEEPEST
