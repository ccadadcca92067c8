"""What the guide is told about a move, whatever the goal: the shape and the chains around it."""

import functools

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import DIAGONALS, EDGE, EMPTY, PASS, STEPS, STRIDE
from moyo.kernels import kernel
from moyo_helpers.go.playouts.shapes import shape_code
from moyo_helpers.go.tactics.candidates import MOST_LIBERTIES, ROLES, Candidates, foresee, role_of
from moyo_helpers.go.tactics.guide import SHAPE_CODES, Guide, Layout, add_guessed_edge, note
from moyo_helpers.go.tactics.sight import Sight, glance, liberties_at
from moyo_helpers.go.tactics.tree import Search

COUNTS = MOST_LIBERTIES + 1  # of liberties, from 0; the last is for a chain that is not weak
_SHAPES = 1107  # around a point of the board, up to symmetry
_SIZES = 3
_LINES = 4
_NEAR = 4  # points: from here on, all distances from an earlier move are alike
_LOW_BITS = 0x5555

_layout = Layout(1)
_PASS = _layout.block(2)
_SHAPE = _layout.block(_SHAPES)
_BESIDE = _layout.block(2, ROLES, COUNTS, _SIZES)
_LIBERTIES = _layout.block(COUNTS, COUNTS, 2)
_PLACE = _layout.block(_LINES, _LINES)
_AFTER = _layout.block(2, _NEAR, _NEAR)
_KO = _layout.block(3, 2)
_THREATS = _layout.block(3, 2)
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
def foreseen_class(sight: Sight, grid: Grid, point: int, player: int) -> int:
    return count_class(sight, foresee(sight, grid, point, player)[0])


@kernel
def open_position(guide: Guide, search: Search, depth: int, player: int, prover: int) -> None:
    """Start on a node. The `prover` is the side that has to reach the goal."""
    guide.side, guide.count = player == prover, 0
    note(guide, _THREATS + _ko_terms(search, depth, prover))


@kernel
def add_pass(guide: Guide, search: Search, depth: int, cost: int) -> None:
    note(guide, _PASS + (search.passes[depth] > 0))
    add_guessed_edge(search, guide, PASS, cost)


@kernel
def note_stone(
    guide: Guide, search: Search, found: Candidates, grid: Grid, depth: int, point: int, player: int
) -> None:
    sight = search.sight
    for step in DIAGONALS:
        glance(sight, grid, point + step)
    code = shape_code(grid, point)
    if player != grid.to_move:
        code = (code & _LOW_BITS) << 1 | code >> 1 & _LOW_BITS
    note(guide, _SHAPE + guide.shapes[code])
    for side in range(4):
        stone = point + STEPS[side]
        if grid.colour[stone] == EMPTY or grid.colour[stone] == EDGE:
            continue
        count, role, size = count_class(sight, liberties_at(sight, grid, stone)), ROLES - 1, 0
        if count < MOST_LIBERTIES:
            if not distinct_chain(grid, point, side):
                continue
            role, size = role_of(found, grid.chain[stone]), grid.size[grid.chain[stone]] - 1
        kind = (grid.colour[stone] == player) * ROLES + role
        note(guide, _BESIDE + (kind * COUNTS + count) * _SIZES + min(size, _SIZES - 1))
    _note_liberties(guide, search, grid, depth, point, player)
    row, column = divmod(point, STRIDE)
    note(
        guide, _PLACE + _pair(min(row - 1, grid.height - row), min(column - 1, grid.width - column))
    )
    for age in range(min(depth, 2)):
        earlier_row, earlier_column = divmod(search.came_by[depth - age], STRIDE)
        offset = _pair(abs(row - earlier_row), abs(column - earlier_column))
        note(guide, _AFTER + age * _NEAR * _NEAR + offset * (search.came_by[depth - age] != PASS))


@kernel(inline=True)
def _pair(one: int, another: int) -> int:
    return min(one, another, _NEAR - 1) * _NEAR + min(max(one, another), _NEAR - 1)


@kernel
def _note_liberties(
    guide: Guide, search: Search, grid: Grid, depth: int, point: int, player: int
) -> None:
    """How many a stone would have here, for each side."""
    sight = search.sight
    own, urgent = foresee(sight, grid, point, player)
    own, theirs = count_class(sight, own), foreseen_class(sight, grid, point, other(player))
    note(guide, _LIBERTIES + (own * COUNTS + theirs) * 2 + urgent)
    if own <= 1 and urgent:
        note(guide, _KO + _ko_terms(search, depth, player))


@kernel(inline=True)
def _ko_terms(search: Search, depth: int, player: int) -> int:
    master = (search.ko_master == player) + 2 * (search.ko_master == other(player))
    return int(2 * master + (search.threats[depth] > 0))
