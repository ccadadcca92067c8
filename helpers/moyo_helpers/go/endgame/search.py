"""Alpha-beta at one boundary, where every move pays a tax for not being played elsewhere.

Passing is free, and two passes end the play. So a forcing exchange costs nothing, and a follow-up
is played only if it is worth more than the tax.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go import BLACK, WHITE
from moyo.kernels import kernel
from moyo_helpers.go.board_patches.graph import count, foresee, key_of, ko_after, lowest
from moyo_helpers.go.endgame.estimate import POINT, Ground, estimate, prisoners

TALLY = 64  # a value is this many times the lead, less one for each move more than the opponent's
BOUND = 2**24
DEEPEST = 10  # moves and passes
_MOST_POINTS = 12  # that are weighed in one position
_WIDTH = (_MOST_POINTS, 4, 3, 3, 2, 2, 2, 2, 1, 1)  # by depth: the moves that are tried
_NEAR = 2  # steps from both sides, within which a point is worth playing
_CUTTING_POINT = 2 * POINT  # what the estimate overlooks where a chain is short of liberties
_UNPLAYABLE = -1


class Node:
    """A position, and the points that are worth playing in it."""

    key: int
    worth: int  # to Black, by `estimate`
    count: int
    order: Annotated[NDArray[np.int8], _MOST_POINTS]  # the places, by swing
    # By place.
    move: Annotated[NDArray[np.int64], _MOST_POINTS]  # as a set
    swing: Annotated[NDArray[np.int64], _MOST_POINTS]
    # By side, Black first, and place.
    taken: Annotated[NDArray[np.int64], 2, _MOST_POINTS]  # or _UNPLAYABLE
    ko: Annotated[NDArray[np.int64], 2, _MOST_POINTS]


class Search:
    ground: Ground
    tax: int
    nodes_left: int  # below zero, values mean nothing
    line: Annotated[NDArray[np.int8], DEEPEST + 1, DEEPEST + 2]  # by depth: vertices, until -1
    # By depth, where that line ends: Black's estimate, and by colour the stones.
    end: Annotated[NDArray[np.int64], DEEPEST + 1, 3]


@kernel
def value(
    search: Search,
    nodes: NDArray[np.void],
    own: int,
    enemy: int,
    ko: int,
    passed: bool,
    depth: int,
    alpha: int,
    beta: int,
    only: int,
) -> int:
    """For `own`, which is to move. At depth 0 it must play one of the moves in `only`."""
    side = own >> WHITE & 1
    black, white = (enemy, own) if side else (own, enemy)
    node = nodes[_look_up(search, nodes, black, white)]
    search.end[depth, 0], search.end[depth, BLACK], search.end[depth, WHITE] = (
        node.worth,
        black,
        white,
    )
    standing = TALLY * (-node.worth if side else node.worth)
    search.line[depth, 0] = -1
    if depth == DEEPEST or search.nodes_left < 0:
        return int(standing)
    best, width = standing if passed else -BOUND, _WIDTH[depth]
    for turn in range(node.count + (depth > 0 and not passed)):
        move = taken = ban = gain = 0
        if best >= beta:
            break
        if turn < node.count:
            place = node.order[turn]
            move, taken, ban = node.move[place], node.taken[side, place], node.ko[side, place]
            is_small = depth > 0 and node.swing[place] < min(search.tax, POINT)
            if taken == _UNPLAYABLE or move == ko or not move & only or is_small or not width:
                continue
            width -= 1
            gain = (prisoners(search.ground.graph, taken) - search.tax) * TALLY - 1
        found = gain - value(
            search, nodes, enemy ^ taken, own | move, ban, move == 0,
            depth + 1, gain - beta, gain - max(alpha, best), -1,
        )  # fmt: skip
        if found > best:
            best, search.line[depth, 0] = found, lowest(move)
            for later in range(DEEPEST):
                search.line[depth, later + 1] = search.line[depth + 1, later]
            for part in range(3):
                search.end[depth, part] = search.end[depth + 1, part]
    return int(best)


@kernel
def _look_up(search: Search, nodes: NDArray[np.void], black: int, white: int) -> int:
    """The place of a position in `nodes`, which must have room for the whole budget."""
    key = key_of(black, white, 0)
    slot = key & (len(nodes) - 1)
    while nodes[slot].key and nodes[slot].key != key:
        slot = (slot + 1) & (len(nodes) - 1)
    if not nodes[slot].key:
        nodes[slot].key = key
        search.nodes_left -= 1
        _list_points(search.ground, nodes[slot], black, white)
    return slot


@kernel
def _list_points(ground: Ground, node: Node, black: int, white: int) -> None:
    """The points near both sides, and the liberties of chains that are short of them."""
    graph = ground.graph
    node.worth = estimate(ground, black, white)
    pressed, stones = 0, (black | white) & graph.playable
    while stones:
        liberties = graph.liberties[lowest(stones)]
        stones &= stones - 1
        pressed |= liberties if count(liberties) <= 2 else 0
    left = ground.within[BLACK, _NEAR] & ground.within[WHITE, _NEAR] & ~ground.rim
    left = (left | pressed) & graph.playable & ~(black | white)
    while left and node.count < _MOST_POINTS:
        move = left & -left
        node.move[node.count], left = move, left ^ move
        for side in range(2):
            own, enemy = (white, black) if side else (black, white)
            chain, liberties, taken = foresee(graph, own, enemy, move)
            is_sound = taken or liberties & ~graph.playable or count(liberties) > 1
            node.taken[side, node.count] = taken if is_sound else _UNPLAYABLE
            node.ko[side, node.count] = ko_after(graph, move, chain, liberties, taken)
        node.count += 1
    for place in range(node.count):
        move = node.move[place]
        swing = _CUTTING_POINT if move & pressed else 0
        for side in range(2):
            own, enemy = (white, black) if side else (black, white)
            taken = node.taken[side, place]
            if taken != _UNPLAYABLE:
                lead = prisoners(graph, taken) + estimate(ground, own | move, enemy ^ taken)
                swing += max(lead + (node.worth if side else -node.worth), 0)
        node.swing[place], rank = swing, place
        while rank and node.swing[node.order[rank - 1]] < swing:
            node.order[rank] = node.order[rank - 1]
            rank -= 1
        node.order[rank] = place
