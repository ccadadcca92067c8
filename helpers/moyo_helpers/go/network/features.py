"""A network's inputs: KataGo's version 7 features, as `kata-raw-nn` has them before any encore.

Everything is from the side to move. Features that are not named below stay 0: they describe the
encore, a group tax, a button and an advantage in playouts. One fact is not modelled: under simple
ko, KataGo also lets a pass end the game when the same player has passed in that position before.
"""

import threading
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.go.benson import Regions, mark_area
from moyo.games.go.grid import ZOBRIST, Grid, is_legal, other, set_up
from moyo.games.go.leaf import EARLIER_BOARDS, RECENT_MOVES, Leaf, Leaves
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, PASS, POINTS, STRIDE, WHITE
from moyo.games.go.rules import Ko
from moyo.kernels import allocate_many, kernel
from moyo_helpers.go.network.contract import GLOBAL_FEATURES, SPATIAL_FEATURES
from moyo_helpers.go.network.features_ladders import CAUGHT, FORKS, Fork, Forks, mark_ladders
from moyo_helpers.go.network.layers import Floats

# Planes of `spatial`.
ON_BOARD, OWN_STONES, OPPONENT_STONES = 0, 1, 2
LIBERTIES, COUNTED_LIBERTIES = 3, 3  # a plane each for chains with one, two and three
KO_BANNED = 6
RECENT = 9  # a plane for each move, latest first
LADDERED = 14  # now, one move ago and two moves ago
LADDER_ATARIS = 17
OWN_AREA, OPPONENT_AREA = 18, 19  # under area scoring only

# Entries of `globals`.
RECENT_PASSES = 0  # an entry for each move, latest first
KOMI, SUPERKO, SUPERKO_KIND, SUICIDE, TERRITORY, SEKI_TAX = 5, 6, 7, 8, 9, 10
PASS_ENDS_PLAY = 14
KOMI_PARITY = 18

KOMI_UNIT = 20.0
KOMI_MARGIN = 20.0  # komi is clipped this far beyond the board's area
REMEMBERED_BOARDS = 4096  # a leaf's earlier boards were mostly leaves themselves a moment ago


class _Workspace:
    grid: Grid
    regions: Regions
    area: Annotated[NDArray[np.int8], POINTS]
    planes: Annotated[NDArray[np.int32], POINTS]  # by point: a bit for each plane
    rows: Annotated[NDArray[np.int32], POINTS]  # the same, in the network's order
    keys: Annotated[NDArray[np.int64], REMEMBERED_BOARDS]
    ladders: Annotated[NDArray[np.uint8], REMEMBERED_BOARDS, POINTS]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.spaces = np.asarray(allocate_many(_Workspace, 1))
        self.forks = np.asarray(allocate_many(Fork, FORKS))


_scratch = _Scratch()


def encode(leaves: Leaves) -> tuple[Floats, Floats]:
    """`spatial` and `globals` for leaves of one board size. Any thread may call this."""
    batch = np.asarray(leaves)
    height, width = _board_shape(batch)
    if height == 0:
        raise MoyoError("a network's batch needs one or more positions, all of one board size")
    spatial = np.empty((len(batch), SPATIAL_FEATURES, height * width), np.float32)
    globals_ = np.zeros((len(batch), GLOBAL_FEATURES), np.float32)
    _encode_all(batch, _scratch.spaces, _scratch.forks, spatial, globals_)
    return spatial.reshape(-1, SPATIAL_FEATURES, height, width), globals_


@kernel
def _board_shape(leaves: NDArray[np.void]) -> tuple[int, int]:
    """The height and width that all the leaves share, or zeros."""
    height = width = 0
    for index in range(len(leaves)):
        grid = leaves[index].grid
        if index and (grid.height != height or grid.width != width):
            return 0, 0
        height, width = grid.height, grid.width
    return height, width


@kernel
def _encode_all(
    leaves: NDArray[np.void],
    spaces: NDArray[np.void],
    forks: Forks,
    spatial: Floats,
    globals_: Floats,
) -> None:
    space = spaces[0]
    for index in range(len(leaves)):
        leaf = leaves[index]
        history = _moves_shown(leaf)
        _mark_stones(leaf, space)
        _mark_ladders(leaf, history, space, forks)
        for age in range(history):
            space.planes[leaf.recent[age]] |= 1 << (RECENT + age)
            globals_[index, RECENT_PASSES + age] = leaf.recent[age] == PASS
        _unpack(leaf.grid, space, spatial[index])
        _describe_rules(leaf, globals_[index])


@kernel
def _pass_is_friendly(leaf: Leaf) -> bool:
    """Whether the opponent's pass is hidden, as a second one need not leave dead stones alive."""
    return leaf.passes == 1 and leaf.removes_dead and not leaf.territory


@kernel
def _moves_shown(leaf: Leaf) -> int:
    """History goes back no further than the pass that last ended play."""
    if _pass_is_friendly(leaf):
        return 0
    for age in range(RECENT_MOVES):
        ended_play = age > 0 and leaf.recent[age - 1] == PASS and leaf.recent[age] == PASS
        if ended_play or leaf.recent[age] == NOWHERE:
            return age
    return RECENT_MOVES


@kernel
def _mark_stones(leaf: Leaf, space: _Workspace) -> None:
    grid, player = leaf.grid, leaf.grid.to_move
    for point in range(POINTS):
        colour, liberties = grid.colour[point], grid.liberties[grid.chain[point]]
        planes = 1 << ON_BOARD
        planes |= (colour == player) << OWN_STONES | (colour == other(player)) << OPPONENT_STONES
        if 1 <= liberties <= COUNTED_LIBERTIES:
            planes |= 1 << (LIBERTIES + liberties - 1)
        if colour == EMPTY and not leaf.legal[point]:
            planes |= is_legal(grid, point, player, leaf.suicide) << KO_BANNED
        space.planes[point] = planes
    space.planes[grid.ko] |= 1 << KO_BANNED
    if not leaf.territory:
        mark_area(grid, leaf.suicide, space.regions, space.area)
        for point in range(POINTS):
            space.planes[point] |= (space.area[point] == player) << OWN_AREA
            space.planes[point] |= (space.area[point] == other(player)) << OPPONENT_AREA


@kernel
def _mark_ladders(leaf: Leaf, history: int, space: _Workspace, forks: Forks) -> None:
    grid = leaf.grid
    slot, known = _look_up(space, grid, grid.hash, grid.ko)
    if not known:
        mark_ladders(grid, forks, space.ladders[slot])
    for point in range(POINTS):
        catches = space.ladders[slot, point] & other(grid.to_move) != 0
        space.planes[point] |= catches << LADDER_ATARIS
    for age in range(EARLIER_BOARDS + 1):
        if 0 < age <= history:
            stones, ko = leaf.earlier[age - 1], leaf.earlier_ko[age - 1]
            slot, known = _look_up(space, grid, _hash(stones), ko)
            if not known:
                set_up(space.grid, stones, BLACK, ko)
                mark_ladders(space.grid, forks, space.ladders[slot])
        for point in range(POINTS):
            space.planes[point] |= (space.ladders[slot, point] == CAUGHT) << (LADDERED + age)


@kernel
def _look_up(space: _Workspace, grid: Grid, stones_hash: int, ko: int) -> tuple[int, bool]:
    """Claim a board's place in `space.ladders`, and say whether its marks are there already."""
    size_hash = ZOBRIST[EMPTY, grid.height * STRIDE + grid.width] >> 1
    key = stones_hash ^ ZOBRIST[EMPTY, ko] ^ size_hash
    slot = key % REMEMBERED_BOARDS
    known = space.keys[slot] == key
    space.keys[slot] = key
    return slot, known


@kernel
def _hash(stones: NDArray[np.uint8]) -> int:
    result = 0
    for point in range(POINTS):
        result ^= ZOBRIST[BLACK, point] * (stones[point] == BLACK)
        result ^= ZOBRIST[WHITE, point] * (stones[point] == WHITE)
    return result


@kernel
def _unpack(grid: Grid, space: _Workspace, spatial: Floats) -> None:
    """Close the gaps between rows first, so that each plane is one long, vectorised loop."""
    for row in range(grid.height):
        left = (grid.height - row) * STRIDE + 1
        for column in range(grid.width):
            space.rows[row * grid.width + column] = space.planes[left + column]
    for plane in range(SPATIAL_FEATURES):
        for index in range(spatial.shape[1]):
            spatial[plane, index] = space.rows[index] & (1 << plane) != 0


@kernel
def _describe_rules(leaf: Leaf, globals_: Floats) -> None:
    area = leaf.grid.width * leaf.grid.height
    # KataGo counts territory as area, less a point for each stone played.
    komi = leaf.komi + leaf.stone_lead * leaf.territory
    komi = komi if leaf.grid.to_move == WHITE else -komi
    komi = min(max(komi, -area - KOMI_MARGIN), area + KOMI_MARGIN)
    globals_[KOMI] = komi / KOMI_UNIT
    if leaf.ko_rule != Ko.SIMPLE:
        globals_[SUPERKO] = 1
        globals_[SUPERKO_KIND] = 0.5 if leaf.ko_rule == Ko.POSITIONAL else -0.5
    globals_[SUICIDE] = leaf.suicide
    globals_[TERRITORY] = globals_[SEKI_TAX] = leaf.territory
    globals_[PASS_ENDS_PLAY] = leaf.passes > 0 and not _pass_is_friendly(leaf)
    if not leaf.territory:
        # A triangular wave that rises through each komi that allows a draw.
        globals_[KOMI_PARITY] = 0.5 - abs((komi - area + 0.5) % 2 - 1)
