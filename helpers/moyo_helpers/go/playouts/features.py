"""What the prior knows about each move: a few numbers, each of which picks one learned weight."""

from itertools import accumulate
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import EDGE, EMPTY, NOWHERE, POINTS, STEPS, STRIDE
from moyo.kernels import kernel
from moyo_helpers.go.playouts.fights import liberties_after, starts_ladder
from moyo_helpers.go.playouts.playout import Playout

# Three views of the stones round the move at *. With the last two turned to face each of the four
# ways, they cover a 5x5 square.
_VIEWS = """
    . . . . .   . o o o .   o o o . .
    . o o o .   . o o o .   o o o . .
    . o * o .   . o * o .   o o * . .
    . o o o .   . . . . .   . . . . .
    . . . . .   . . . . .   . . . . .
"""
_CELLS = np.array([line.split() for line in _VIEWS.strip().splitlines()])
_ROWS, _COLUMNS = np.mgrid[-2:3, -2:3]
_FACINGS = [(0, 0)] + [(view, turns) for view in (1, 2) for turns in range(4)]
_OFFSETS = np.array(
    [np.rot90(_ROWS * STRIDE + _COLUMNS, t)[np.hsplit(_CELLS, 3)[v] == "o"] for v, t in _FACINGS]
)
_MARGIN = 2 * STRIDE + 2
_HAS_LAST_MOVE = 4**8  # added to a view's code, which has two bits for each point

_FAR = 10  # lines; any greater distance is the same
_MOVES_REMEMBERED = 3
_PHASES = 6
_SMALL_BOARD = 11 * 11
_FEW = 4  # liberties and stones are counted up to here

_SIZES = (
    *[2 * _HAS_LAST_MOVE] * 3,
    *[2 * (_FAR + 1) ** 2] * _MOVES_REMEMBERED,
    2 * _PHASES * _FAR**2,
    2 * 8**4,
    2 * 2 * (_FEW + 1) ** 4,
    2 * 2 * (_FEW + 1) ** 3,
)
*_STARTS, WEIGHTS = accumulate(_SIZES, initial=0)
_VIEW = np.array([_STARTS[view] for view, _ in _FACINGS])
_DISTANCE = np.array(_STARTS[3:-4])
_PLACE, _NEIGHBOURS, _DEFENCE, _ATTACK = _STARTS[-4:]
_FIRST_PLAIN = len(_FACINGS)
FEATURES = _FIRST_PLAIN + _MOVES_REMEMBERED + 4


class Features:
    index: Annotated[NDArray[np.int32], FEATURES, POINTS]  # into the weights, for empty points
    cells: Annotated[NDArray[np.int32], POINTS + 2 * _MARGIN]  # colours as the mover sees them


@kernel
def find_features(
    playout: Playout, grid: Grid, recent: NDArray[np.int16], features: Features
) -> None:
    """Describe a move by the side to move on each empty point. `recent` has the latest first."""
    end = (grid.height + 1) * STRIDE
    _look_around(grid, recent[0], end, features)
    area, stones = grid.width * grid.height, 0
    for point in range(end):
        stones += grid.chain[point] != 0
    small = int(area <= _SMALL_BOARD)
    stage = small * _PHASES + min(int(_PHASES * np.sqrt(stones / area)), _PHASES - 1)
    for row in range(grid.height):
        for column in range(grid.width):
            point = (row + 1) * STRIDE + column + 1
            if grid.colour[point] != EMPTY:
                continue
            for age in range(_MOVES_REMEMBERED):
                apart = _pair(
                    abs(recent[age] // STRIDE - 1 - row), abs(recent[age] % STRIDE - 1 - column)
                )
                apart = apart + 1 if recent[age] > NOWHERE else 0
                features.index[_FIRST_PLAIN + age, point] = _DISTANCE[age] + 2 * apart + small
            lines = _pair(min(row, grid.height - 1 - row), min(column, grid.width - 1 - column))
            features.index[FEATURES - 4, point] = _PLACE + stage * _FAR**2 + lines
            _weigh_up_fight(playout, grid, point, recent[0], features)


@kernel(inline=True)
def _pair(one: int, another: int) -> int:
    """Two distances, in either order, as one number."""
    return min(one, another, _FAR - 1) * _FAR + min(max(one, another), _FAR - 1)


@kernel
def _look_around(grid: Grid, last: int, end: int, features: Features) -> None:
    features.cells[:] = EDGE
    for point in range(end):
        colour = grid.colour[point]
        features.cells[_MARGIN + point] = (
            colour if grid.chain[point] == 0 else 1 + (colour != grid.to_move)
        )
    for facing in range(_FIRST_PLAIN):
        codes = features.index[facing]
        codes[:end] = _VIEW[facing]
        for place in range(8):
            cells = features.cells[_MARGIN + _OFFSETS[facing, place] :]
            for point in range(end):
                codes[point] += cells[point] << (2 * place)
            if last > NOWHERE and 0 <= last - _OFFSETS[facing, place] < end:
                codes[last - _OFFSETS[facing, place]] += _HAS_LAST_MOVE


@kernel
def _weigh_up_fight(
    playout: Playout, grid: Grid, point: int, last: int, features: Features
) -> None:
    """The liberties of the neighbours, and what the move captures, threatens, saves or risks."""
    player = grid.to_move
    neighbours = captured = threatened = saved = joined = answers = 0
    catches = caught = False
    for side in range(4):
        colour, head = grid.colour[point + STEPS[side]], distinct_chain(grid, point, side)
        liberties, size = grid.liberties[head], grid.size[head]
        neighbours = 8 * neighbours + (colour == EDGE)
        if not head:
            continue
        neighbours += 1 + min(liberties, 3) + 3 * (colour == player)
        if colour == player:
            joined += size
            saved += size * (liberties == 1)
        elif liberties == 1:
            captured += size
        elif liberties == 2:
            threatened += size
            catches = catches or starts_ladder(playout, grid, point, head)
        for step in STEPS:
            answers |= (liberties <= 2) & (grid.chain[last + step if last > NOWHERE else 0] == head)
        answers |= head == grid.chain[last]
    own = liberties_after(playout, grid, point, player, _FEW)
    theirs = liberties_after(playout, grid, point, other(player), _FEW)
    if own == 2 and joined:
        caught = starts_ladder(playout, grid, point, point)
    defence = _digit(_digit(_digit(_digit(2 * answers + caught, own), theirs), saved), joined)
    attack = _digit(_digit(_digit(2 * answers + catches, own), captured), threatened)
    features.index[FEATURES - 3, point] = _NEIGHBOURS + 2 * neighbours + answers
    features.index[FEATURES - 2, point] = _DEFENCE + defence
    features.index[FEATURES - 1, point] = _ATTACK + attack


@kernel(inline=True)
def _digit(number: int, count: int) -> int:
    return number * (_FEW + 1) + min(count, _FEW)
