"""The goal of capturing one chain, the target, before it has enough liberties.

The attacker's allowance is of quiet moves: ataris on the target, captures and escapes from atari
are free.
"""

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EMPTY, PASS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.reading.candidates import Candidates, foresee, offer, propose
from moyo_helpers.go.reading.proof import make_solver
from moyo_helpers.go.reading.sight import colour_at, liberties_at
from moyo_helpers.go.reading.tree import (
    Search,
    add_edge,
    declare_complete,
    is_barred_by_ko,
    may_play,
    settle,
)

# Doubts, as in `candidates`: for the defender and for the attacker.
_SELF_ATARI = (1.1, 3.6)
_THROW_IN = (1.1, 1.7)
_KO_CAPTURE = 1.7
_KO_AGAINST_THREATS = 6.0  # so that a way without ko is found first
_TWO_LIBERTIES = (1.1, 0.5)
_MANY_LIBERTIES = -0.3
_PER_LIBERTY_AT_STAKE = (-0.3, -0.4)  # that the target gains by playing there
_QUIET = 0.9
_WAITING, _WAITING_AT_ONCE = 2.0, 12.0  # an answer should be a move if any will do
# The base-2 logarithm of the effort to show that a move wins, or loses, is a constant, a term for
# each of the target's liberties, and a term for the move's doubt.
_WIN_BASE, _LOSS_BASE = (9.9, 4.2), (3.8, 6.1)
_WIN_PER_LIBERTY, _LOSS_PER_LIBERTY = (-1.35, 1.9), (1.35, -0.9)
_LOSS_PER_DOUBT = -0.6


class Capture:
    target: int
    defender: int
    chase_only: bool
    candidates: Candidates


@kernel
def expand(search: Search, goal: Capture, grid: Grid, depth: int, player: int) -> None:
    sight, found, target = search.sight, goal.candidates, goal.target
    side, liberties, pressed = 0 if player == goal.defender else 1, 0, True
    if colour_at(sight, grid, target) != goal.defender:
        if side or not _may_snap_back(search, goal, grid):
            settle(search, side == 1, True)
            return
        found.count = 0
        offer(found, target, 0.0)
        declare_complete(search)
    else:
        liberties = liberties_at(sight, grid, target)
        if liberties == sight.enough or liberties - 2 > search.allowance[depth]:
            settle(search, side == 0, False)
            return
        pressed = propose(found, sight, grid, target, player, goal.chase_only)
        if pressed and not side and grid.size[grid.chain[target]] > 1:
            declare_complete(search)
    for index in range(found.count):
        point = found.point[index]
        if may_play(search, grid, depth, point, player):
            _weigh(search, goal, grid, depth, player, point, found.doubt[index], liberties)
    # The defender may leave a seki alone; the attacker waits only to retake a ko.
    waits = is_barred_by_ko(search) and not goal.chase_only if side else not pressed
    if waits:
        _add_edge(search, PASS, side, _WAITING if depth else _WAITING_AT_ONCE, liberties, False)


solve = make_solver(expand)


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
def _weigh(
    search: Search,
    goal: Capture,
    grid: Grid,
    depth: int,
    player: int,
    point: int,
    doubt: float,
    liberties: int,
) -> None:
    """Add a candidate's edge, unless it is too slow. `liberties` are the target's."""
    sight, side = search.sight, 0 if player == goal.defender else 1
    own, joins, on_target, urgent = foresee(sight, grid, point, player, goal.target)
    if own <= 1 and joins:
        doubt += _SELF_ATARI[side]
    elif own <= 1 and urgent:
        faces_threats = search.ko_master == other(player) and search.threats[depth] > 0
        doubt += _KO_CAPTURE + _KO_AGAINST_THREATS * faces_threats
    elif own <= 1:
        doubt += _THROW_IN[side]
    elif own == 2:
        doubt += _TWO_LIBERTIES[side]
    elif own > 3:
        doubt += _MANY_LIBERTIES
    if on_target:
        extended = foresee(sight, grid, point, goal.defender, goal.target)[0] if side else own
        doubt += _PER_LIBERTY_AT_STAKE[side] * (extended - liberties)
    if not side:
        _add_edge(search, point, side, doubt, own if on_target else liberties + urgent, False)
        return
    liberties -= on_target
    is_quiet = not (urgent or (on_target and liberties <= 1))
    if max(liberties - 2, 0) + is_quiet <= search.allowance[depth]:
        _add_edge(search, point, side, doubt, liberties, is_quiet)


@kernel
def _add_edge(
    search: Search, move: int, side: int, doubt: float, liberties: int, is_quiet: bool
) -> None:
    win = _WIN_BASE[side] + _WIN_PER_LIBERTY[side] * liberties + doubt + _QUIET * is_quiet
    loss = _LOSS_BASE[side] + _LOSS_PER_LIBERTY[side] * liberties + _LOSS_PER_DOUBT * doubt
    add_edge(search, move, win, loss, int(is_quiet))
