"""The goal of capturing one chain, the target, before it has enough liberties.

The attacker's allowance is of quiet moves: ataris on the target, captures and escapes from atari
are free. A capture is the only fact here, so only a capture is ever proved.
"""

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import DIAGONALS, EMPTY, NOWHERE, PASS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.candidates import Candidates, foresee, futile_ko, offer
from moyo_helpers.go.tactics.features import (
    COUNTS,
    POSITION,
    SHARED_FEATURES,
    WAITING,
    draw,
    item_of,
)
from moyo_helpers.go.tactics.guide import Guide, Layout, add_guessed_edge, add_rated_edge, note
from moyo_helpers.go.tactics.layers import think
from moyo_helpers.go.tactics.sight import colour_at, glance, liberties_at
from moyo_helpers.go.tactics.surroundings import (
    CLOSE_FIGHT,
    ON_TARGET,
    PURPOSES,
    may_take_back,
    propose,
)
from moyo_helpers.go.tactics.tree import (
    Search,
    declare_complete,
    is_barred_by_ko,
    may_play,
    settle,
)
from moyo_helpers.go.tactics.weighing import make_weigher

PLENTY = 4  # quiet moves
_WAITING = 2  # quiet moves that the attacker pays for a pass

_layout = Layout(SHARED_FEATURES)
_SETTING = _layout.block(2, PLENTY + 1)
_TARGET = _layout.block(COUNTS)
_PURPOSE = _layout.block(PURPOSES, COUNTS)
_CORNER = _layout.block(2)


class Capture:
    guide: Guide
    target: int
    defender: int
    chase_only: bool
    candidates: Candidates


@kernel
def expand(search: Search, goal: Capture, grid: Grid, depth: int, player: int) -> None:
    sight, found, target = search.sight, goal.candidates, goal.target
    attacks, liberties, pressed = player != goal.defender, 0, True
    if colour_at(sight, grid, target) != goal.defender:
        if attacks or not _may_snap_back(search, goal, grid):
            settle(search, attacks, True)
            return
        found.count = found.chain_count = 0
        offer(found, target, 0)
        declare_complete(search)
    else:
        liberties = liberties_at(sight, grid, target)
        snapped_back = search.came_by[depth] == target and grid.removed_count > 1
        if liberties == sight.enough or liberties - 2 > search.allowance[depth] or snapped_back:
            settle(search, not attacks, False)
            return
        pressed = liberties == 1 and (
            goal.chase_only or not may_take_back(found, sight, grid, target)
        )
        propose(found, sight, grid, target, attacks, pressed or goal.chase_only)
        if pressed and not attacks and _is_taken_for_good(search, goal, grid):
            declare_complete(search)
    if goal.chase_only:
        _add_chase(search, goal, grid, depth, player)
        return
    _consider(search, goal, grid, depth, player, liberties)
    futile = futile_ko(search, found, grid, depth, player)
    for index in range(found.count):
        point, on_target = found.point[index], found.purposes[index] & ON_TARGET
        if point == futile or not may_play(search, grid, depth, point, player):
            continue
        is_quiet = attacks and not (found.is_urgent[index] or (on_target and liberties <= 2))
        if not attacks or max(liberties - on_target - 2, 0) + is_quiet <= search.allowance[depth]:
            add_guessed_edge(search, goal.guide, item_of(found, index), point, int(is_quiet))
    # The defender may leave a seki alone; the attacker waits only to retake a ko.
    if is_barred_by_ko(search) or futile != NOWHERE if attacks else not pressed:
        add_guessed_edge(search, goal.guide, WAITING, PASS, _WAITING * attacks)


solve = make_weigher(expand)


@kernel
def _may_snap_back(search: Search, goal: Capture, grid: Grid) -> bool:
    """Whether the target, just captured, was a lone stone that can take back at once."""
    if grid.removed_count != 1 or goal.chase_only:
        return False
    for step in STEPS:
        point = goal.target + step
        is_attacker = colour_at(search.sight, grid, point) == other(goal.defender)
        if is_attacker and liberties_at(search.sight, grid, point) == 1:
            return True
    return False


@kernel
def _is_taken_for_good(search: Search, goal: Capture, grid: Grid) -> bool:
    """Whether no move elsewhere could turn the capture of a target in atari into a snapback."""
    room = 0
    for step in STEPS:
        room += glance(search.sight, grid, goal.candidates.point[0] + step) == EMPTY
    return bool(room > 1 or grid.size[grid.chain[goal.target]] > 1)


@kernel
def _add_chase(search: Search, goal: Capture, grid: Grid, depth: int, player: int) -> None:
    """Until the ladder is read out, the odds are on the runner."""
    found, odds = goal.candidates, 1.0 if player == goal.defender else -1.0
    for index in range(found.count):
        point = found.point[index]
        if may_play(search, grid, depth, point, player):
            at_stake = foresee(search.sight, grid, point, goal.defender)[0]
            add_rated_edge(search, goal.guide, point, odds, float(at_stake), 0)


@kernel
def _consider(
    search: Search, goal: Capture, grid: Grid, depth: int, player: int, liberties: int
) -> None:
    """Show the guide the position. `liberties` are the target's."""
    found, guide = goal.candidates, goal.guide
    draw(guide, search, found, grid, depth, player, int(player != goal.defender))
    is_wide, quiet_moves = search.sight.enough > CLOSE_FIGHT, min(search.allowance[depth], PLENTY)
    note(guide, POSITION, _SETTING + is_wide * (PLENTY + 1) + max(quiet_moves, 0))
    note(guide, POSITION, _TARGET + liberties)
    for index in range(found.count):
        item, purposes = item_of(found, index), found.purposes[index]
        note(guide, item, _PURPOSE + purposes * COUNTS + liberties)
        is_at_corner = False
        for step in DIAGONALS:
            is_at_corner |= grid.chain[found.point[index] + step] == found.head[0]
        if is_at_corner and liberties:
            note(guide, item, _CORNER + (purposes & ON_TARGET))
    think(guide.weights, guide.items[guide.start : guide.end], guide.thought)
