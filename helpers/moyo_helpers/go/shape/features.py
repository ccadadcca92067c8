"""What the prior knows about a move: some numbers, each of which picks one learned weight."""

from itertools import accumulate
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import DIAGONALS, EDGE, NOWHERE, POINTS, STEPS, STRIDE
from moyo.kernels import kernel
from moyo_helpers.go.playouts.fights import liberties_after, starts_ladder
from moyo_helpers.go.playouts.playout import Playout
from moyo_helpers.go.shape.diamonds import (
    AFTER_LAST_MOVE,
    AFTER_OWN_MOVE,
    ALONE,
    AROUND_LAST_MOVE,
    FAMILIES,
    SIZES,
    Diamonds,
    distance,
    lay_out,
    walk,
)
from moyo_helpers.go.shape.views import FACINGS, VIEW_CODES, Views, look_around

MOVES_REMEMBERED = 4
NEAR, VERY_NEAR = 9, 6  # distances within which a move may answer the last, or follow one's own

_FAR = 10  # lines; any greater distance is the same
_PHASES = 6
_SMALL_BOARD = 11 * 11
_FEW = 4  # liberties and stones are counted up to here
_MANY = 7  # or, for whole chains, up to here
_CROWDS = 12  # levels of how many stones are about
_CROWD_REACH = 3
_DISTANCES = distance(*np.mgrid[:STRIDE, :STRIDE])
_CROWDING = np.minimum(np.sqrt(np.arange((_CROWD_REACH + 1) ** 4 + 1)), _CROWDS - 1).astype(int)
_MARGIN = _CROWD_REACH * STRIDE

_CHAINS = 2 * (_MANY + 1) * (_FEW + 1) ** 3
_SIZES = (
    VIEW_CODES,
    MOVES_REMEMBERED * 2 * _FAR**2,
    _FAR**4,
    2 * _PHASES * _FAR**2,
    _PHASES * (_FEW + 1) * 2 * _CROWDS**2,
    2 * 8**4,
    2 * 2 * (_FEW + 1) ** 4,
    2 * 2 * (_FEW + 1) ** 4,
    2 * _CHAINS,
)
# Where each kind's weights begin. Those of the diamonds follow the PLAIN ones.
_, _RECENT, _FLOW, _PLACE, _CROWD, _NEIGHBOURS, _DEFENCE, _ATTACK, _WEAKEST, PLAIN = accumulate(
    _SIZES, initial=0
)
MOST_FEATURES = FACINGS + MOVES_REMEMBERED + 8 + FAMILIES * SIZES


class Features:
    playout: Playout  # for reading ahead
    views: Views
    diamonds: Diamonds
    recent: Annotated[NDArray[np.int16], MOVES_REMEMBERED]
    phase: int
    small: bool
    # Own stones in the low half and the opponent's in the high, blurred along rows.
    blurred: Annotated[NDArray[np.int32], POINTS + 2 * _MARGIN]
    prey: Annotated[NDArray[np.int16], POINTS]  # by head: the fewest liberties of a neighbour
    disturbed: Annotated[NDArray[np.uint8], POINTS]  # by head: it has, or touches, the last move
    count: int
    index: Annotated[NDArray[np.int32], MOST_FEATURES]  # into the weights, for one move


@kernel
def survey(features: Features, grid: Grid, recent: NDArray[np.int16]) -> None:
    """Get ready to describe the moves of the side to move. `recent` has the latest first."""
    for age in range(MOVES_REMEMBERED):
        features.recent[age] = recent[age]
    last, stones = recent[0], 0
    look_around(features.views, grid, last)
    lay_out(features.diamonds, grid)
    features.prey[:], features.disturbed[:], features.blurred[:] = _FEW, 0, 0
    for point in range(POINTS):
        head, colour = grid.chain[point], grid.colour[point]
        if head:
            stones += 1
            for step in STEPS:
                if grid.colour[point + step] == other(colour):
                    liberties = grid.liberties[grid.chain[point + step]]
                    features.prey[head] = min(features.prey[head], liberties)
            column, one = point % STRIDE, 1 if colour == grid.to_move else 1 << 16
            for away in range(max(-_CROWD_REACH, -column), min(_CROWD_REACH + 1, STRIDE - column)):
                features.blurred[_MARGIN + point + away] += one * (_CROWD_REACH + 1 - abs(away))
    if last > NOWHERE:
        features.disturbed[grid.chain[last]] = 1
        for step in STEPS:
            features.disturbed[grid.chain[last + step]] = 1
    area = grid.width * grid.height
    features.small = area <= _SMALL_BOARD
    features.phase = min(int(_PHASES * np.sqrt(stones / area)), _PHASES - 1)


@kernel
def describe(features: Features, grid: Grid, point: int, checks: NDArray[np.uint16]) -> None:
    """Fill in `index` for a move on this empty point."""
    for facing in range(FACINGS):
        features.index[facing] = features.views.codes[facing, point]
    features.count = FACINGS
    last, own = features.recent[0], features.recent[1]
    answers = last > NOWHERE and apart(point, last) <= NEAR
    _place(features, grid, point, answers)
    _weigh_up_fight(features, grid, point)
    _note_weakest(features, grid, point)

    diamonds = features.diamonds
    diamonds.count, diamonds.strangers[:] = 0, 0
    walk(diamonds, checks, ALONE, point, point)
    if answers:
        walk(diamonds, checks, AFTER_LAST_MOVE, point, last)
        walk(diamonds, checks, AROUND_LAST_MOVE, last, point)
    if own > NOWHERE and apart(point, own) <= VERY_NEAR:
        walk(diamonds, checks, AFTER_OWN_MOVE, point, own)
    for known in range(diamonds.count):
        _add(features, PLAIN + diamonds.slots[known])


@kernel(inline=True)
def apart(one: int, another: int) -> int:
    rows, columns = one // STRIDE - another // STRIDE, one % STRIDE - another % STRIDE
    return int(_DISTANCES[abs(rows), abs(columns)])


@kernel
def _place(features: Features, grid: Grid, point: int, answers: bool) -> None:
    """How far it is from the latest moves and the edges, and how many stones are about."""
    row, column = divmod(point, STRIDE)
    flow = 0
    for age in range(MOVES_REMEMBERED):
        move = features.recent[age]
        gap = _pair(abs(move // STRIDE - row), abs(move % STRIDE - column)) * (move > NOWHERE)
        _add(features, _RECENT + 2 * (age * _FAR**2 + gap) + features.small)
        flow = flow * _FAR + (min(apart(point, move) // 2, _FAR - 1) if move > NOWHERE else 0)
    _add(features, _FLOW + flow)
    rank, file = min(row - 1, grid.height - row), min(column - 1, grid.width - column)
    stage = features.small * _PHASES + features.phase
    _add(features, _PLACE + stage * _FAR**2 + _pair(rank, file))
    crowd = 0
    for away in range(-_CROWD_REACH, _CROWD_REACH + 1):
        crowd += features.blurred[_MARGIN + point + away * STRIDE] * (_CROWD_REACH + 1 - abs(away))
    setting = 2 * _digit(features.phase, min(rank, file)) + answers
    friends, enemies = _CROWDING[crowd & 0xFFFF], _CROWDING[crowd >> 16]
    _add(features, _CROWD + (setting * _CROWDS + friends) * _CROWDS + enemies)


@kernel
def _weigh_up_fight(features: Features, grid: Grid, point: int) -> None:
    """The liberties of the neighbours, and what the move captures, threatens, saves or risks."""
    player, playout = grid.to_move, features.playout
    neighbours = captured = threatened = saved = joined = answers = 0
    catches = caught = False
    ko = int(grid.ko != NOWHERE)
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
            ko |= 2 * (head == features.recent[2])  # it may be retaking, after a threat
        elif liberties == 2:
            threatened += size
            catches = catches or starts_ladder(playout, grid, point, head)
        answers |= features.disturbed[head] & (liberties <= 2)
        answers |= head == grid.chain[features.recent[0]]
    own = liberties_after(playout, grid, point, player, _FEW)
    theirs = liberties_after(playout, grid, point, other(player), _FEW)
    if own == 2 and joined:
        caught = starts_ladder(playout, grid, point, point)
    defence = _digit(_digit(_digit(_digit(2 * answers + caught, own), theirs), saved), joined)
    attack = _digit(_digit(_digit(_digit(2 * answers + catches, own), captured), threatened), ko)
    _add(features, _NEIGHBOURS + 2 * neighbours + answers)
    _add(features, _DEFENCE + defence)
    _add(features, _ATTACK + attack)


@kernel
def _note_weakest(features: Features, grid: Grid, point: int) -> None:
    """Each side's chain with the fewest liberties among the eight neighbours, and its own prey."""
    for side in range(2):
        colour, weakest, fewest = other(grid.to_move) if side else grid.to_move, 0, POINTS
        touches = 0
        for place, step in enumerate(STEPS + DIAGONALS):
            head = grid.chain[point + step]
            if grid.colour[point + step] == colour and grid.liberties[head] < fewest:
                weakest, fewest, touches = head, grid.liberties[head], place < len(STEPS)
        chain = 0
        if weakest:
            chain = features.disturbed[weakest] * (_MANY + 1) + min(fewest, _MANY)
            chain = _digit(_digit(chain, grid.size[weakest] // 2), features.prey[weakest])
            chain = _digit(chain, touches + 2 * (grid.ko != NOWHERE))
        _add(features, _WEAKEST + side * _CHAINS + chain)


@kernel(inline=True)
def _add(features: Features, index: int) -> None:
    features.index[features.count] = index
    features.count += 1


@kernel(inline=True)
def _pair(one: int, another: int) -> int:
    """Two distances, in either order, as one number."""
    return min(one, another, _FAR - 1) * _FAR + min(max(one, another), _FAR - 1)


@kernel(inline=True)
def _digit(number: int, count: int) -> int:
    return number * (_FEW + 1) + min(count, _FEW)
