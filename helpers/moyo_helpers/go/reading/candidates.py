"""The moves worth trying in a fight over one chain, the target, and how promising each is.

Candidates are the liberties of the weak chains around the target, and some points beside those.
Each has a doubt: every unit doubles the effort that the search expects before the move succeeds.
Pairs of numbers are for the defender and for the attacker. They were set by eye, then adjusted
to need fewer nodes on fights from professional games.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, distinct_chain, other
from moyo.games.go.points import EDGE, EMPTY, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.reading.sight import Sight, colour_at, liberties_at, weak_liberties

MOST_LIBERTIES = 6  # a chain with this many is beyond tactics

# What a chain is to the target.
TARGET = 0
BESIEGER = 1  # an attacker's chain that touches it
GUARD = 2  # an attacker's chain on one of its liberties
FRIEND = 3  # a defender's chain on one of its liberties
FAR_ATTACKER = 4  # touches a friend
FAR_DEFENDER = 5  # touches a besieger or a guard
REMOTE_ATTACKER = 6  # one step further still
REMOTE_DEFENDER = 7

NEVER = 99.0
# The doubt of playing on a chain's liberty: by side, by role, and by its one to five liberties.
_ON_A_LIBERTY = np.array(
    [
        [
            [0.0, 0.0, 0.0, 0.0, 0.0],
            [-1.8, 0.3, 1.8, 3.3, 4.2],
            [0.2, 2.5, 3.3, NEVER, NEVER],
            [0.2, 1.3, 3.0, 3.8, NEVER],
            [2.2, 2.5, 4.7, NEVER, NEVER],
            [2.9, 4.2, NEVER, NEVER, NEVER],
            [3.5, 4.7, NEVER, NEVER, NEVER],
            [4.4, NEVER, NEVER, NEVER, NEVER],
        ],
        [
            [0.0, 0.0, 0.0, 0.0, 0.0],
            [0.2, 1.2, 3.4, NEVER, NEVER],
            [1.5, 2.4, NEVER, NEVER, NEVER],
            [0.0, 1.1, 3.4, 4.0, NEVER],
            [1.4, 3.6, NEVER, NEVER, NEVER],
            [0.9, 3.4, 4.1, NEVER, NEVER],
            [2.7, NEVER, NEVER, NEVER, NEVER],
            [2.3, NEVER, NEVER, NEVER, NEVER],
        ],
    ]
)
_BESIDE_THE_TARGETS_LIBERTY = (2.5, 0.9)
_BESIDE_AN_ATTACKERS_LIBERTY = (3.5, 4.6)
_BESIDE_A_FRIENDS_LIBERTY = 5.0  # for the defender alone
_PER_LIBERTY_AHEAD = 1.0  # for a besieger with more liberties than the target
_LONE_STONE = -0.5
_SECOND_PURPOSE = -0.25  # for each further reason to play a move
_SHORT, _VERY_SHORT = 3, 2  # liberties of the outlying chains that may join the fight
# If this many liberties count as safe, outlying chains join only when in atari. A reading that is
# made after every move must keep its footprint small.
_CLOSE_FIGHT = 4


class Candidates:
    side: int  # 1 for the attacker
    defender: int
    count: int
    point: Annotated[NDArray[np.int16], POINTS]
    doubt: Annotated[NDArray[np.float64], POINTS]
    index: Annotated[NDArray[np.int16], POINTS]  # by point; valid if `point` leads back to it
    chain_count: int
    head: Annotated[NDArray[np.int16], POINTS]
    role: Annotated[NDArray[np.int8], POINTS]
    liberties: Annotated[NDArray[np.int16], MOST_LIBERTIES]  # of the chain in hand


@kernel
def propose(
    found: Candidates, sight: Sight, grid: Grid, target: int, player: int, chase_only: bool
) -> bool:
    """Find the candidates around a weak target. In a chase they are only those of a ladder.

    Returns whether the target is about to be captured for good, so that it cannot wait.
    """
    found.defender, own = colour_at(sight, grid, target), liberties_at(sight, grid, target)
    found.side, found.count, found.chain_count = player != found.defender, 0, 0
    pressed = own == 1 and (chase_only or not _may_take_back(found, sight, grid, target))
    direct = chase_only or pressed
    _add_chain(found, grid.chain[target], TARGET)
    done = 0
    while done < found.chain_count:
        head, role = found.head[done], found.role[done]
        done += 1
        count = weak_liberties(sight, grid, head, found.liberties)
        doubt = _ON_A_LIBERTY[found.side, role, max(count, 1) - 1]
        if doubt == NEVER or (direct and role != TARGET and count > 1):
            continue
        if role == BESIEGER and count > own:
            doubt += _PER_LIBERTY_AHEAD * (count - own)
        if role != TARGET and grid.size[head] == 1:
            doubt += _LONE_STONE
        for index in range(count):
            offer(found, found.liberties[index], doubt)
        if role == TARGET and not (direct and found.side):
            _add_neighbours(found, sight, grid, head, BESIEGER, MOST_LIBERTIES)
        if not direct:
            _widen(found, sight, grid, head, role, count)
    return pressed


@kernel
def _widen(found: Candidates, sight: Sight, grid: Grid, head: int, role: int, count: int) -> None:
    """Bring in what lies around the chain in hand, which has `count` liberties."""
    side = found.side
    if role == TARGET:
        _look_beyond(found, sight, grid, count, _BESIDE_THE_TARGETS_LIBERTY[side], True)
    elif sight.enough <= _CLOSE_FIGHT:
        if role <= FRIEND and count <= _VERY_SHORT:
            far = FAR_ATTACKER if role == FRIEND else FAR_DEFENDER
            _add_neighbours(found, sight, grid, head, far, 1)
    elif role == FRIEND:
        _add_neighbours(found, sight, grid, head, FAR_ATTACKER, _SHORT)
        if count <= _SHORT and not side:
            _look_beyond(found, sight, grid, count, _BESIDE_A_FRIENDS_LIBERTY, False)
    elif role <= GUARD and count <= _SHORT:
        _add_neighbours(found, sight, grid, head, FAR_DEFENDER, _SHORT)
        if count <= _VERY_SHORT:
            _look_beyond(found, sight, grid, count, _BESIDE_AN_ATTACKERS_LIBERTY[side], False)
    elif role <= FAR_DEFENDER and count <= _VERY_SHORT:
        remote = REMOTE_ATTACKER if role == FAR_DEFENDER else REMOTE_DEFENDER
        _add_neighbours(found, sight, grid, head, remote, _VERY_SHORT)


@kernel
def offer(found: Candidates, point: int, doubt: float) -> None:
    index = found.index[point]
    if index < found.count and found.point[index] == point:
        known = found.doubt[index]
        found.doubt[index] = min(known, doubt) + _SECOND_PURPOSE / (1 + abs(known - doubt))
    else:
        found.index[point] = found.count
        found.point[found.count], found.doubt[found.count] = point, doubt
        found.count += 1


@kernel
def _add_chain(found: Candidates, head: int, role: int) -> None:
    for index in range(found.chain_count):
        if found.head[index] == head:
            return
    found.head[found.chain_count], found.role[found.chain_count] = head, role
    found.chain_count += 1


@kernel
def _add_neighbours(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, most_liberties: int
) -> None:
    """Add the weak enemy chains that touch a weak chain and have at most so many liberties."""
    enemy, stone = other(grid.colour[head]), head
    most_liberties = min(most_liberties, sight.enough - 1)
    for _ in range(grid.size[head]):
        for step in STEPS:
            point = stone + step
            is_enemy = colour_at(sight, grid, point) == enemy
            if is_enemy and liberties_at(sight, grid, point) <= most_liberties:
                _add_chain(found, grid.chain[point], role)
        stone = grid.next_stone[stone]


@kernel
def _look_beyond(
    found: Candidates, sight: Sight, grid: Grid, count: int, doubt: float, of_target: bool
) -> None:
    """What lies beside the liberties in hand: room to net or to jump, and more weak chains."""
    friend, guard = (FRIEND, GUARD) if of_target else (REMOTE_DEFENDER, REMOTE_ATTACKER)
    most_liberties = sight.enough - 1 if of_target else _VERY_SHORT
    for index in range(count):
        for step in STEPS:
            point = found.liberties[index] + step
            colour = colour_at(sight, grid, point)
            if colour == EMPTY:
                offer(found, point, doubt)
            elif colour != EDGE and liberties_at(sight, grid, point) <= most_liberties:
                _add_chain(found, grid.chain[point], friend if colour == found.defender else guard)


@kernel
def _may_take_back(found: Candidates, sight: Sight, grid: Grid, target: int) -> bool:
    """Whether capturing a target in atari may start a ko or a snapback."""
    head = grid.chain[target]
    if grid.size[head] > 1:
        return False
    weak_liberties(sight, grid, head, found.liberties)
    for step in STEPS:
        if colour_at(sight, grid, found.liberties[0] + step) == EMPTY:
            return False
    # One more than a snapback leaves, since `foresee` may count a liberty twice.
    return foresee(sight, grid, found.liberties[0], other(found.defender), target)[0] <= 2


@kernel
def foresee(
    sight: Sight, grid: Grid, point: int, player: int, target: int
) -> tuple[int, bool, bool, bool]:
    """What a stone here would do, without playing it.

    Returns about how many liberties it would have, and whether it joins a weak chain, touches the
    target, and captures or gets a chain out of atari.
    """
    liberties = 0
    joins = on_target = urgent = False
    for side in range(4):
        neighbour = point + STEPS[side]
        colour = colour_at(sight, grid, neighbour)
        liberties += colour == EMPTY
        if colour != player and colour != other(player):
            continue
        count, head = liberties_at(sight, grid, neighbour), distinct_chain(grid, point, side)
        if count == sight.enough:
            liberties += count * (colour == player)
        elif head:
            on_target |= head == grid.chain[target]
            urgent |= count == 1
            if colour == player:
                liberties, joins = liberties + count - 1, True
            elif count == 1:
                liberties += min(grid.size[head], 2)
    return min(liberties, sight.enough), joins, on_target, urgent
