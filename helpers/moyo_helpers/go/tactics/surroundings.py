"""The candidates in a fight over one chain, the target.

They are the liberties of the weak chains around the target, and some points beside those.
"""

import numpy as np

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EDGE, EMPTY, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.candidates import (
    MOST_LIBERTIES,
    Candidates,
    add_chain,
    add_neighbours,
    foresee,
    offer,
)
from moyo_helpers.go.tactics.sight import Sight, colour_at, liberties_at, weak_liberties

# What a chain is to the target.
TARGET = 0
BESIEGER = 1  # an attacker's chain that touches it
GUARD = 2  # an attacker's chain on one of its liberties
FRIEND = 3  # a defender's chain on one of its liberties
FAR_ATTACKER = 4  # touches a friend
FAR_DEFENDER = 5  # touches a besieger or a guard
REMOTE_ATTACKER = 6  # one step further still
REMOTE_DEFENDER = 7

# Why a point is a candidate.
ON_TARGET = 1
BESIDE_TARGET = 2  # beside one of its liberties
BESIDE_ANOTHER = 4
ON_ANOTHER = 8
PURPOSES = 16

# By side, the defender first, and by role: the most liberties of a chain that is played against.
_MOST_LIBERTIES = np.array([[5, 5, 3, 4, 3, 2, 2, 2], [5, 3, 3, 4, 3, 3, 2, 2]])
_SHORT, _VERY_SHORT = 3, 2  # liberties of the outlying chains that may join the fight
# If this many liberties count as safe, outlying chains join only when in atari. A reading that is
# made after every move must keep its footprint small.
CLOSE_FIGHT = 4


@kernel
def propose(
    found: Candidates, sight: Sight, grid: Grid, target: int, attacks: bool, direct: bool
) -> None:
    """Find the candidates around a weak target: if `direct`, only those of a ladder."""
    found.count = found.chain_count = done = 0
    add_chain(found, grid.chain[target], TARGET)
    while done < found.chain_count:
        head, role = found.head[done], found.role[done]
        done += 1
        count = weak_liberties(sight, grid, head, found.liberties)
        if count > _MOST_LIBERTIES[int(attacks), role]:
            continue
        for index in range(count):
            offer(found, found.liberties[index], ON_TARGET if role == TARGET else ON_ANOTHER)
        if role == TARGET and not (direct and attacks):
            add_neighbours(found, sight, grid, head, BESIEGER, 1 if direct else MOST_LIBERTIES)
        if not direct:
            _widen(found, sight, grid, head, role, count, attacks)


@kernel
def _widen(
    found: Candidates, sight: Sight, grid: Grid, head: int, role: int, count: int, attacks: bool
) -> None:
    """Bring in what lies around the chain in hand, which has `count` liberties."""
    if role == TARGET:
        _look_beyond(found, sight, grid, count, BESIDE_TARGET)
    elif sight.enough <= CLOSE_FIGHT:
        if role <= FRIEND and count <= _VERY_SHORT:
            far = FAR_ATTACKER if role == FRIEND else FAR_DEFENDER
            add_neighbours(found, sight, grid, head, far, 1)
    elif role == FRIEND:
        add_neighbours(found, sight, grid, head, FAR_ATTACKER, _SHORT)
        if count <= _SHORT and not attacks:
            _look_beyond(found, sight, grid, count, BESIDE_ANOTHER)
    elif role <= GUARD and count <= _SHORT:
        add_neighbours(found, sight, grid, head, FAR_DEFENDER, _SHORT)
        if count <= _VERY_SHORT:
            _look_beyond(found, sight, grid, count, BESIDE_ANOTHER)
    else:  # however far out a chain is, it may take stones that are in atari
        is_defender = grid.colour[head] == grid.colour[found.head[0]]
        remote = REMOTE_ATTACKER if is_defender else REMOTE_DEFENDER
        is_pressed = role <= FAR_DEFENDER and count <= _VERY_SHORT
        add_neighbours(found, sight, grid, head, remote, _VERY_SHORT if is_pressed else 1)


@kernel
def _look_beyond(found: Candidates, sight: Sight, grid: Grid, count: int, purpose: int) -> None:
    """What lies beside the liberties in hand: room to net or to jump, and more weak chains."""
    of_target, defender = purpose == BESIDE_TARGET, grid.colour[found.head[0]]
    friend, guard = (FRIEND, GUARD) if of_target else (REMOTE_DEFENDER, REMOTE_ATTACKER)
    most_liberties = sight.enough - 1 if of_target else _VERY_SHORT
    for index in range(count):
        for step in STEPS:
            point = found.liberties[index] + step
            colour = colour_at(sight, grid, point)
            if colour == EMPTY:
                offer(found, point, purpose)
            elif colour != EDGE and liberties_at(sight, grid, point) <= most_liberties:
                add_chain(found, grid.chain[point], friend if colour == defender else guard)


@kernel
def may_take_back(found: Candidates, sight: Sight, grid: Grid, target: int) -> bool:
    """Whether capturing a target in atari may start a ko or a snapback."""
    head = grid.chain[target]
    if grid.size[head] > 1:
        return False
    weak_liberties(sight, grid, head, found.liberties)
    for step in STEPS:
        if colour_at(sight, grid, found.liberties[0] + step) == EMPTY:
            return False
    # One more than a snapback leaves, since `foresee` may count a liberty twice.
    return foresee(sight, grid, found.liberties[0], other(grid.colour[head]))[0] <= 2
