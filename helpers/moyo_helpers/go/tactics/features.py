"""The picture that the guide is shown, whatever the goal: the weak chains, and the candidates.

Its items are the position, a pass, the chains in their places, and then the candidates.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import DIAGONALS, EDGE, EMPTY, PASS, STEPS, STRIDE
from moyo.kernels import kernel
from moyo.kernels.bits import lowest, without_lowest
from moyo_helpers.go.playouts.shapes import shape_code
from moyo_helpers.go.tactics.candidates import (
    AMPLE_THREATS,
    BYSTANDER,
    MOST_LIBERTIES,
    ROLES,
    Candidates,
    foresee,
    index_of,
    place_of,
)
from moyo_helpers.go.tactics.guide import SHAPE_CODES, Guide, Layout, link, note, open_picture
from moyo_helpers.go.tactics.sight import Sight, colour_at, glance, is_ko_for, liberties_at
from moyo_helpers.go.tactics.tree import Search

POSITION, WAITING, _CHAINS = range(3)  # items
COUNTS = MOST_LIBERTIES + 1  # of liberties, from 0; the last is for a chain that is not weak
_SHAPES = 1107  # around a point of the board, up to symmetry
_SIZES, _CHAIN_SIZES = 3, 5
_LINES = 4
_NEAR = 4  # points: from here on, all distances from an earlier move are alike
_KO_TERMS = 6
_LOW_BITS = 0x5555

_layout = Layout(1)
_THREATS = _layout.block(_KO_TERMS)
_PASS = _layout.block(2)
_CHAIN = _layout.block(ROLES - 1, MOST_LIBERTIES)
_SIZE = _layout.block(ROLES - 1, _CHAIN_SIZES)
_SHAPE = _layout.block(_SHAPES)
_BESIDE = _layout.block(2, ROLES, COUNTS, _SIZES)
_LIBERTIES = _layout.block(COUNTS, COUNTS, 2)
_KO = _layout.block(_KO_TERMS, 2)
_PLACE = _layout.block(_LINES, _LINES)
_AFTER = _layout.block(2, _NEAR, _NEAR)
SHARED_FEATURES = _layout.end


@functools.cache
def shape_classes() -> NDArray[np.int16]:
    """By `shape_code`: a number that all its symmetries share."""
    weights = np.insert(4 ** np.arange(8), 4, 0).reshape(3, 3)
    cells = np.arange(SHAPE_CODES)[:, None, None] // weights.clip(1) % 4
    sides = cells == EDGE
    rows, columns = sides[:, ::2, 1], sides[:, 1, ::2]
    corners = (sides[:, ::2, ::2] == rows[:, :, None] | columns[:, None]).all((1, 2))
    occurs = corners & ~rows.all(1) & ~columns.all(1)
    turned = [np.rot90(side, turns) for side in (weights, weights.T) for turns in range(4)]
    least = np.einsum("cij,tij->ct", cells[occurs], turned).min(1)
    classes = np.zeros(SHAPE_CODES, np.int16)
    classes[occurs] = np.unique(least, return_inverse=True)[1]
    return classes


@kernel(inline=True)
def count_class(sight: Sight, liberties: int) -> int:
    """A strong chain looks the same however many liberties are enough."""
    return MOST_LIBERTIES if liberties >= sight.enough else liberties


@kernel(inline=True)
def item_of(found: Candidates, index: int) -> int:
    return int(_CHAINS + found.chain_count + index)


@kernel
def draw(
    guide: Guide, search: Search, found: Candidates, grid: Grid, depth: int, player: int, side: int
) -> None:
    """`side` is 1 for the player that has to reach the goal. A goal may add two notes to a move."""
    open_picture(guide, search, side, item_of(found, found.count))
    note(guide, POSITION, _THREATS + _ko_terms(search, depth, player))
    note(guide, WAITING, _PASS + (search.passes[depth] > 0))
    for index in range(found.count):
        _note_surroundings(guide, search.sight, found, grid, index, player)
        _note_move(guide, search, found, grid, depth, index, player)
    for place in range(found.chain_count):
        head, role, touching = found.head[place], found.role[place], found.touching[place]
        size = min(grid.size[head], _CHAIN_SIZES) - 1
        note(guide, _CHAINS + place, _CHAIN + role * MOST_LIBERTIES + grid.liberties[head])
        note(guide, _CHAINS + place, _SIZE + role * _CHAIN_SIZES + size)
        while touching:
            link(guide, _CHAINS + place, _CHAINS + lowest(touching))
            touching = without_lowest(touching)


@kernel
def _note_surroundings(
    guide: Guide, sight: Sight, found: Candidates, grid: Grid, index: int, player: int
) -> None:
    """A candidate's shape, and the chains and candidates beside it."""
    point, item = found.point[index], item_of(found, index)
    for step in DIAGONALS:
        glance(sight, grid, point + step)
    code = shape_code(grid, point)
    if player != grid.to_move:
        code = (code & _LOW_BITS) << 1 | code >> 1 & _LOW_BITS
    note(guide, item, _SHAPE + guide.shapes[code])
    for side in range(4):
        beside = point + STEPS[side]
        colour = colour_at(sight, grid, beside)
        if colour == EMPTY and index_of(found, beside) >= 0:
            link(guide, item, item_of(found, found.index[beside]))
        if colour in (EMPTY, EDGE):
            continue
        count, role, size = count_class(sight, liberties_at(sight, grid, beside)), BYSTANDER, 1
        if count < MOST_LIBERTIES:
            if not distinct_chain(grid, point, side):
                continue
            place, size = place_of(found, grid.chain[beside]), grid.size[grid.chain[beside]]
            if place >= 0:
                role = found.role[place]
                link(guide, item, _CHAINS + place)
                link(guide, _CHAINS + place, item)
        kind = ((colour == player) * ROLES + role) * COUNTS + count
        note(guide, item, _BESIDE + kind * _SIZES + min(size, _SIZES) - 1)


@kernel
def _note_move(
    guide: Guide, search: Search, found: Candidates, grid: Grid, depth: int, index: int, player: int
) -> None:
    """The liberties of a stone here, for each side, and how far it is from edge and last moves."""
    sight, point, item = search.sight, found.point[index], item_of(found, index)
    own, urgent = foresee(sight, grid, point, player)
    found.room[index], found.is_urgent[index] = own, urgent
    theirs = count_class(sight, foresee(sight, grid, point, other(player))[0])
    note(guide, item, _LIBERTIES + (count_class(sight, own) * COUNTS + theirs) * 2 + urgent)
    if own <= 1 and urgent:
        is_banned = is_ko_for(sight, grid, point, player)
        note(guide, item, _KO + 2 * _ko_terms(search, depth, player) + is_banned)
    row, column = divmod(point, STRIDE)
    lines = _pair(min(row - 1, grid.height - row), min(column - 1, grid.width - column))
    note(guide, item, _PLACE + lines)
    for age in range(min(depth, 2)):
        earlier = search.came_by[depth - age]
        offset = _pair(abs(row - earlier // STRIDE), abs(column - earlier % STRIDE))
        note(guide, item, _AFTER + age * _NEAR * _NEAR + offset * (earlier != PASS))


@kernel(inline=True)
def _pair(one: int, another: int) -> int:
    return min(one, another, _NEAR - 1) * _NEAR + min(max(one, another), _NEAR - 1)


@kernel(inline=True)
def _ko_terms(search: Search, depth: int, player: int) -> int:
    threats = search.threats[depth]
    kind = (threats > 0) + (threats >= AMPLE_THREATS)
    return int(2 * kind + (threats > 0) * (search.ko_master == player))
