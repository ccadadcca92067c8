"""The goal of capturing one chain, the target, before it has enough liberties.

The attacker's allowance is of quiet moves: ataris on the target, captures and escapes from atari
are free. A capture is the only fact here, so only a capture is ever proved.
"""

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import DIAGONALS, EMPTY, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.tactics import features
from moyo_helpers.go.tactics.candidates import ROLES, Candidates, foresee, offer, purposes_of
from moyo_helpers.go.tactics.features import COUNTS, foreseen_class
from moyo_helpers.go.tactics.guide import (
    Guide,
    Layout,
    add_guessed_edge,
    add_rated_edge,
    end_position,
    note,
)
from moyo_helpers.go.tactics.sight import colour_at, glance, liberties_at
from moyo_helpers.go.tactics.surroundings import (
    BESIDE_TARGET,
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
_SIZES = 4
_MOST_CHAINS, _MOST_POINTS = 12, 24  # that the guide is told of
_WAITING = 2  # quiet moves that the attacker pays for a pass
_TALLY = 5  # a count of a point's neighbours, from 0

_layout = Layout(features.SHARED_FEATURES)
_SETTING = _layout.block(2, PLENTY + 1)
_TARGET = _layout.block(COUNTS, _SIZES)
_CHAIN = _layout.block(ROLES, COUNTS, 2)
_WAY_OUT = _layout.block(2, COUNTS, COUNTS, _TALLY)
_PURPOSE = _layout.block(PURPOSES, COUNTS)
_COVERS = _layout.block(2, _TALLY, _TALLY, 2)
_COVERED = _layout.block(2, COUNTS, COUNTS)


class Capture:
    target: int
    defender: int
    chase_only: bool
    candidates: Candidates
    guide: Guide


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
    _note_position(search, goal, grid, depth, player, liberties)
    for index in range(found.count):
        if may_play(search, grid, depth, found.point[index], player):
            _add_move(search, goal, grid, depth, player, index, liberties)
    # The defender may leave a seki alone; the attacker waits only to retake a ko.
    if is_barred_by_ko(search) if attacks else not pressed:
        features.add_pass(goal.guide, search, depth, _WAITING * attacks)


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
def _note_position(
    search: Search, goal: Capture, grid: Grid, depth: int, player: int, liberties: int
) -> None:
    sight, found, guide = search.sight, goal.candidates, goal.guide
    features.open_position(guide, search, depth, player, other(goal.defender))
    quiet_moves = max(min(search.allowance[depth], PLENTY), 0)
    note(guide, _SETTING + (sight.enough > CLOSE_FIGHT) * (PLENTY + 1) + quiet_moves)
    size = grid.size[found.head[0]] if liberties else 1
    note(guide, _TARGET + liberties * _SIZES + min(size, _SIZES) - 1)
    for index in range(1, min(found.chain_count, _MOST_CHAINS)):
        head = found.head[index]
        kind = found.role[index] * COUNTS + grid.liberties[head]
        note(guide, _CHAIN + 2 * kind + (grid.size[head] > 1))
    for index in range(min(found.count, _MOST_POINTS)):
        if found.purposes[index] & (ON_TARGET | BESIDE_TARGET):
            point, room = found.point[index], 0
            for step in STEPS:
                room += grid.colour[point + step] == EMPTY
            run = foreseen_class(sight, grid, point, goal.defender)
            block = foreseen_class(sight, grid, point, other(goal.defender))
            kind = ((found.purposes[index] & ON_TARGET) * COUNTS + run) * COUNTS + block
            note(guide, _WAY_OUT + _TALLY * kind + room)
    end_position(guide)


@kernel
def _add_move(
    search: Search,
    goal: Capture,
    grid: Grid,
    depth: int,
    player: int,
    index: int,
    liberties: int,
) -> None:
    """Add a candidate's edge, unless it is too slow. `liberties` are the target's."""
    sight, found, guide = search.sight, goal.candidates, goal.guide
    point, on_target = found.point[index], found.purposes[index] & ON_TARGET
    is_quiet = False
    if player != goal.defender:
        urgent = foresee(sight, grid, point, player)[1]
        is_quiet = not (urgent or (on_target and liberties <= 2))
        if max(liberties - on_target - 2, 0) + is_quiet > search.allowance[depth]:
            return
    features.note_stone(guide, search, found, grid, depth, point, player)
    note(guide, _PURPOSE + found.purposes[index] * COUNTS + liberties)
    beside = corner = beyond = 0
    for side in range(4):
        neighbour = point + STEPS[side]
        purposes = purposes_of(found, neighbour)
        beside += purposes & ON_TARGET
        beyond += purposes & (ON_TARGET | BESIDE_TARGET) == BESIDE_TARGET
        corner |= liberties > 0 and grid.chain[point + DIAGONALS[side]] == found.head[0]
        if purposes & ON_TARGET:
            run = foreseen_class(sight, grid, neighbour, goal.defender)
            note(guide, _COVERED + (on_target * COUNTS + run) * COUNTS + liberties)
    note(guide, _COVERS + ((on_target * _TALLY + beside) * _TALLY + beyond) * 2 + corner)
    add_guessed_edge(search, guide, point, int(is_quiet))
