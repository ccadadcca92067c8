"""The goal of joining two chains into one, which then keeps three liberties or cannot be chased.

The cutter wins by capturing either, or by leaving no way between them that is short enough. The
owner's allowance is of moves that bring them no nearer: ataris and answers to ataris are free.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EDGE, EMPTY, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.connection.ways import FAR, LONGEST, MOST_DISTANCES, Ways, detour, measure
from moyo_helpers.go.tactics import features
from moyo_helpers.go.tactics.candidates import (
    ROLES,
    Candidates,
    add_chain,
    add_neighbours,
    foresee,
    offer,
    purposes_of,
)
from moyo_helpers.go.tactics.features import COUNTS, foreseen_class
from moyo_helpers.go.tactics.guide import Guide, Layout, add_guessed_edge, end_position, note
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
_TALLY, _LINKS = 5, 3  # counts of a point's neighbours, and of the ends that it leads to
_MOST_CHAINS, _MOST_POINTS = 12, 22  # that the guide is told of

_layout = Layout(features.SHARED_FEATURES)
_SETTING = _layout.block(COUNTS)
_LENGTH = _layout.block(_LENGTHS, _SPARE)
_CHAIN = _layout.block(ROLES, COUNTS, 2)
_GAP = _layout.block(_WIDTHS + 1, COUNTS, COUNTS, _LINKS)
_PURPOSE = _layout.block(PURPOSES, _WIDTHS + 1)
_COVERS = _layout.block(_TALLY, _TALLY, _LINKS)
_BRIDGES = _layout.block(_WIDTHS, COUNTS, 2)


class Joining:
    strays: int  # how much longer than at the start the shortest way may grow
    first_length: int
    ways: Ways
    width: Annotated[NDArray[np.int16], MOST_DISTANCES]  # by distance: the points on shortest ways
    candidates: Candidates
    guide: Guide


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
    _note_position(search, goal, grid, depth, player)
    for index in range(found.count):
        if may_play(search, grid, depth, found.point[index], player):
            _add_move(search, goal, grid, depth, player, index)
    if joins == is_joined or is_barred_by_ko(search):
        features.add_pass(goal.guide, search, depth, int(joins and not is_joined))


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


@kernel(inline=True)
def _width_at(goal: Joining, point: int) -> int:
    """How many points are as good as this one, up to a few; 0 if it is on no shortest way."""
    if not purposes_of(goal.candidates, point) & SHORTEST:
        return 0
    return int(min(goal.width[goal.ways.distance[0, point]], _WIDTHS))


@kernel
def _note_position(search: Search, goal: Joining, grid: Grid, depth: int, player: int) -> None:
    sight, ways, found, guide = search.sight, goal.ways, goal.candidates, goal.guide
    features.open_position(guide, search, depth, player, ways.owner)
    note(guide, _SETTING + sight.enough)
    spare = max(goal.first_length + search.allowance[depth] - ways.length, 0)
    note(guide, _LENGTH + min(ways.length, _LENGTHS - 1) * _SPARE + min(spare, _SPARE - 1))
    for index in range(min(found.chain_count, _MOST_CHAINS)):
        head = found.head[index]
        kind = found.role[index] * COUNTS + grid.liberties[head]
        note(guide, _CHAIN + 2 * kind + (grid.size[head] > 1))
    for index in range(min(found.count, _MOST_POINTS)):
        if found.purposes[index] & (SHORTEST | SHORT):
            point = found.point[index]
            own = foreseen_class(sight, grid, point, ways.owner)
            cut = foreseen_class(sight, grid, point, other(ways.owner))
            kind = (_width_at(goal, point) * COUNTS + own) * COUNTS + cut
            note(guide, _GAP + _LINKS * kind + _links(goal, grid, point))
    end_position(guide)


@kernel
def _links(goal: Joining, grid: Grid, point: int) -> int:
    """On how many sides, towards each end, a point touches a friendly stone on a short way."""
    ways, back, onward = goal.ways, 0, 0
    for step in STEPS:
        if grid.colour[point + step] == ways.owner:
            back |= ways.distance[0, point + step] < ways.distance[0, point]
            onward |= ways.distance[1, point + step] < ways.distance[1, point]
    return back + onward


@kernel
def _add_move(
    search: Search, goal: Joining, grid: Grid, depth: int, player: int, index: int
) -> None:
    sight, ways, found, guide = search.sight, goal.ways, goal.candidates, goal.guide
    point = found.point[index]
    own, urgent = foresee(sight, grid, point, player)
    ataris, shortest, short = False, 0, 0
    for step in STEPS:
        if grid.colour[point + step] == other(player):
            ataris |= liberties_at(sight, grid, point + step) == 2
    if ways.length == 0 and player != ways.owner and not (urgent or ataris):
        return
    features.note_stone(guide, search, found, grid, depth, point, player)
    note(guide, _PURPOSE + found.purposes[index] * (_WIDTHS + 1) + _width_at(goal, point))
    for step in STEPS:
        short += purposes_of(found, point + step) & SHORT != 0
        width = _width_at(goal, point + step)
        if width:
            shortest += 1
            cut = foreseen_class(sight, grid, point + step, other(ways.owner))
            is_gap = _links(goal, grid, point + step) == 2
            note(guide, _BRIDGES + ((width - 1) * COUNTS + cut) * 2 + is_gap)
    note(guide, _COVERS + (shortest * _TALLY + short) * _LINKS + _links(goal, grid, point))
    cost = player == ways.owner and not (urgent or (ataris and own > 1))
    add_guessed_edge(search, guide, point, int(cost))
