"""The goal of joining two chains into one, which then keeps three liberties or cannot be chased.

The cutter wins by capturing either, or by leaving no way between them that is short enough. The
owner's allowance is of moves that bring them no nearer: ataris and answers to ataris are free.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EDGE, EMPTY, NOWHERE, PASS, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.connection.ways import FAR, LONGEST, MOST_DISTANCES, Ways, detour, measure
from moyo_helpers.go.tactics.candidates import (
    Candidates,
    add_chain,
    add_neighbours,
    futile_ko,
    offer,
)
from moyo_helpers.go.tactics.features import (
    COUNTS,
    POSITION,
    SHARED_FEATURES,
    WAITING,
    draw,
    item_of,
)
from moyo_helpers.go.tactics.guide import Guide, Layout, add_guessed_edge, note
from moyo_helpers.go.tactics.layers import think
from moyo_helpers.go.tactics.sight import Sight, colour_at, liberties_at, weak_liberties
from moyo_helpers.go.tactics.tree import Search, is_barred_by_ko, may_play, settle
from moyo_helpers.go.tactics.weighing import make_weigher

# What a chain is to the ways.
END = 0
STEPPING_STONE = 1  # the owner's, on a shortest way
CUTTING = 2  # the cutter's, on a short way
FLANKING = 3  # the cutter's, beside a shortest way
BESIEGING = 4  # the cutter's, touching one of the owner's
HEMMING = 5  # the owner's, touching one of the cutter's or beside a shortest way
FAR_CUTTER = 6
FAR_OWNER = 7

# Why a point is a candidate.
SHORTEST = 1
SHORT = 2
BESIDE_A_WAY = 4
LIBERTY = 8
BESIDE_A_LIBERTY = 16
PURPOSES = 32

# By role: the most liberties of a chain that is played against.
_MOST_LIBERTIES = np.array([3, 3, 4, 3, 3, 3, 2, 2])
_SAFE = 3  # liberties of the joined chain
_SHORT, _VERY_SHORT = 3, 2  # liberties of the outlying chains that may join the fight
_ARENA_SLACK = 4  # moves
_LENGTHS, _SPARE, _WIDTHS = 8, 6, 3  # as far as the guide counts each
_DISTANCES = 5  # from an end, likewise
_TOUCHES = 4  # a bit for each end

_layout = Layout(SHARED_FEATURES)
_SETTING = _layout.block(COUNTS)
_LENGTH = _layout.block(_LENGTHS, _SPARE)
_PURPOSE = _layout.block(PURPOSES, _WIDTHS + 1)
_ON_THE_WAY = _layout.block(_DISTANCES, _DISTANCES, _TOUCHES)


class Joining:
    guide: Guide
    strays: int  # how much longer than at the start the shortest way may grow
    first_length: int
    ways: Ways
    width: Annotated[NDArray[np.int16], MOST_DISTANCES]  # by distance: the points on shortest ways
    candidates: Candidates


@kernel
def expand(search: Search, goal: Joining, grid: Grid, depth: int, player: int) -> None:
    sight, ways, found = search.sight, goal.ways, goal.candidates
    joins = player == ways.owner
    for end in range(2):
        if colour_at(sight, grid, ways.ends[end]) != ways.owner:
            settle(search, not joins, grid.removed_count > 1)  # a lone stone might take back
            return
    if depth == 0:
        _narrow_arena(goal, sight, grid)
    longest = goal.first_length + min(goal.strays, search.allowance[depth])
    measure(ways, sight, grid, max(min(longest, LONGEST), 0), 1)
    if ways.length == FAR:
        settle(search, not joins, False)
        return
    is_joined = ways.length == 0
    if is_joined and (depth == 0 or liberties_at(sight, grid, ways.ends[0]) >= _SAFE):
        settle(search, joins, True)
        return
    _propose(goal, sight, grid)
    _consider(search, goal, grid, depth, player)
    futile = futile_ko(search, found, grid, depth, player)
    for index in range(found.count):
        point, is_urgent = found.point[index], found.is_urgent[index]
        if point == futile or not may_play(search, grid, depth, point, player):
            continue
        ataris = False
        for step in STEPS:
            if grid.colour[point + step] == other(player):
                ataris |= liberties_at(sight, grid, point + step) == 2
        if joins or not is_joined or is_urgent or ataris:
            cost = joins and not (is_urgent or (ataris and found.room[index] > 1))
            add_guessed_edge(search, goal.guide, item_of(found, index), point, int(cost))
    if joins == is_joined or is_barred_by_ko(search) or futile != NOWHERE:
        add_guessed_edge(search, goal.guide, WAITING, PASS, int(joins and not is_joined))


solve = make_weigher(expand)


@kernel
def _narrow_arena(goal: Joining, sight: Sight, grid: Grid) -> None:
    """Leave out what is far from every way, so that later nodes measure less."""
    ways = goal.ways
    measure(ways, sight, grid, LONGEST, _ARENA_SLACK)
    goal.first_length = ways.length
    for point in range(POINTS):
        ways.arena[point] &= ways.distance[1, point] != FAR


@kernel
def _propose(goal: Joining, sight: Sight, grid: Grid) -> None:
    ways, found = goal.ways, goal.candidates
    found.count = found.chain_count = 0
    for moves in range(ways.length + 2):
        goal.width[moves] = 0
    for end in range(2):
        if liberties_at(sight, grid, ways.ends[end]) < sight.enough:
            add_chain(found, grid.chain[ways.ends[end]], END)
    for index in range(ways.friend_count):
        head = ways.friend[index]
        if detour(ways, grid, head) == 0 and liberties_at(sight, grid, head) < sight.enough:
            add_chain(found, head, STEPPING_STONE)
    for index in range(ways.count if ways.length else 0):
        point = ways.point[index]
        extra = detour(ways, grid, point)
        if extra <= 1 and grid.colour[point] != EMPTY:
            add_chain(found, grid.chain[point], CUTTING)
        elif extra <= 1:
            offer(found, point, SHORT if extra else SHORTEST)
            goal.width[ways.distance[0, point]] += extra == 0
    for index in range(found.count):
        if found.purposes[index] & SHORTEST:
            _look_around(goal, sight, grid, found.point[index])
    done = 0
    while done < found.chain_count:
        _fight_over(found, sight, grid, found.head[done], found.role[done], ways.length == 0)
        done += 1


@kernel
def _look_around(goal: Joining, sight: Sight, grid: Grid, point: int) -> None:
    """Where to peep at a point on a shortest way, or to guard it, and the weak chains there."""
    for step in STEPS:
        neighbour = point + step
        colour = colour_at(sight, grid, neighbour)
        if colour == EMPTY:
            offer(goal.candidates, neighbour, BESIDE_A_WAY)
        elif colour != EDGE and liberties_at(sight, grid, neighbour) < sight.enough:
            role = HEMMING if colour == goal.ways.owner else FLANKING
            add_chain(goal.candidates, grid.chain[neighbour], role)


@kernel
def _fight_over(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, is_joined: bool
) -> None:
    """Offer a weak chain's liberties and nets, and bring in the chains that it might capture."""
    count = weak_liberties(sight, grid, head, found.liberties)
    if count > _MOST_LIBERTIES[role]:
        return
    for index in range(count):
        offer(found, found.liberties[index], LIBERTY)
        if (role == CUTTING and count <= _SHORT) or (role <= FLANKING and count <= _VERY_SHORT):
            for step in STEPS:
                point = found.liberties[index] + step
                if colour_at(sight, grid, point) == EMPTY and not is_joined:
                    offer(found, point, BESIDE_A_LIBERTY)
    if role <= FLANKING:
        enemy = BESIEGING if role <= STEPPING_STONE else HEMMING
        add_neighbours(found, sight, grid, head, enemy, _SHORT)
    elif role <= HEMMING and count <= _VERY_SHORT:
        enemy = FAR_CUTTER if role == HEMMING else FAR_OWNER
        add_neighbours(found, sight, grid, head, enemy, _VERY_SHORT)


@kernel
def _consider(search: Search, goal: Joining, grid: Grid, depth: int, player: int) -> None:
    """Show the guide the position."""
    ways, found, guide = goal.ways, goal.candidates, goal.guide
    draw(guide, search, found, grid, depth, player, int(player == ways.owner))
    note(guide, POSITION, _SETTING + search.sight.enough)
    spare = min(max(goal.first_length + search.allowance[depth] - ways.length, 0), _SPARE - 1)
    note(guide, POSITION, _LENGTH + min(ways.length, _LENGTHS - 1) * _SPARE + spare)
    for index in range(found.count):
        point, item, purposes = found.point[index], item_of(found, index), found.purposes[index]
        back, onward = ways.distance[0, point], ways.distance[1, point]
        width = min(goal.width[back], _WIDTHS) if purposes & SHORTEST else 0
        note(guide, item, _PURPOSE + purposes * (_WIDTHS + 1) + width)
        if purposes & (SHORTEST | SHORT):
            kind = (min(back, _DISTANCES) - 1) * _DISTANCES + min(onward, _DISTANCES) - 1
            note(guide, item, _ON_THE_WAY + kind * _TOUCHES + _touches(ways, grid, point))
    think(guide.weights, guide.items[guide.start : guide.end], guide.thought)


@kernel
def _touches(ways: Ways, grid: Grid, point: int) -> int:
    """A bit for each end: whether the point touches a friendly stone that is nearer to it."""
    ends = 0
    for step in STEPS:
        if grid.colour[point + step] == ways.owner:
            for end in range(2):
                ends |= (ways.distance[end, point + step] < ways.distance[end, point]) << end
    return ends
