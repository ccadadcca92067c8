"""The graph of positions that the search grows, and its first guesses about each new move."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EMPTY, PASS, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.reading.candidates import Candidates, foresee, offer, propose
from moyo_helpers.go.reading.sight import Sight, colour_at, has_room, is_ko_for, liberties_at

MOST_NODES = 250_000
DEEPEST = 160  # moves; a ladder across the board takes about 70
HOPELESS = 2**50
_EDGES = 16 * MOST_NODES
_SLOTS = 2**19  # at least twice MOST_NODES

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
_LARGEST_GUESS = 28.0


class Search:
    sight: Sight
    candidates: Candidates
    # The question.
    target: int
    defender: int
    chase_only: bool
    ko_master: int  # the side that has ko threats
    met_ko: Annotated[NDArray[np.uint8], 3]  # by side: whether ko has kept it from a move
    # By depth: the line being read.
    path: Annotated[NDArray[np.int32], DEEPEST + 1]
    quiet_moves: Annotated[NDArray[np.int64], DEEPEST + 1]
    threats: Annotated[NDArray[np.int64], DEEPEST + 1]
    win_limit: Annotated[NDArray[np.int64], DEEPEST + 1]
    loss_limit: Annotated[NDArray[np.int64], DEEPEST + 1]
    entered: Annotated[NDArray[np.int64], DEEPEST + 1]  # how much had been spent by then
    line: Annotated[NDArray[np.int16], DEEPEST + 1]
    # By node, counting from 1.
    nodes: int
    key: Annotated[NDArray[np.int64], MOST_NODES + 2]
    win: Annotated[NDArray[np.int64], MOST_NODES + 2]
    loss: Annotated[NDArray[np.int64], MOST_NODES + 2]
    work: Annotated[NDArray[np.int32], MOST_NODES + 2]
    needs_ko: Annotated[NDArray[np.uint8], MOST_NODES + 2]  # the loser might gain by a ko threat
    edge_end: Annotated[NDArray[np.int32], MOST_NODES + 2]  # they start at the previous node's end
    # By edge. The guesses stand in for the child until there is one.
    move: Annotated[NDArray[np.int16], _EDGES]
    is_quiet: Annotated[NDArray[np.uint8], _EDGES]
    child: Annotated[NDArray[np.int32], _EDGES]
    win_guess: Annotated[NDArray[np.int32], _EDGES]
    loss_guess: Annotated[NDArray[np.int32], _EDGES]
    # The nodes by key. Nothing is ever replaced.
    slots: int
    table: Annotated[NDArray[np.int32], _SLOTS]


@kernel(inline=True)
def is_full(search: Search) -> bool:
    return bool(search.edge_end[search.nodes] + POINTS > _EDGES)


@kernel
def add_node(search: Search, grid: Grid, depth: int, player: int) -> int:
    """Add a position with an edge for each of its moves. With no edge, the side to move loses."""
    sight, found, target = search.sight, search.candidates, search.target
    node = search.nodes = search.nodes + 1
    search.edge_end[node] = search.edge_end[node - 1]
    search.win[node] = search.loss[node] = 1
    search.work[node] = search.needs_ko[node] = 0
    side, liberties, pressed = 0 if player == search.defender else 1, 0, True
    if colour_at(sight, grid, target) == EMPTY:
        found.count = 0
        if _may_snap_back(search, grid) and depth < DEEPEST:
            offer(found, target, 0.0)
    else:
        liberties = liberties_at(sight, grid, target)
        out_of_reach = liberties == sight.enough or liberties - 2 > search.quiet_moves[depth]
        if out_of_reach or depth == DEEPEST:
            search.win[node], search.loss[node] = (HOPELESS, 0) if side else (0, HOPELESS)
            return node
        pressed = propose(found, sight, grid, target, player, search.chase_only)
    has_threat = player == search.ko_master and search.threats[depth] > 0
    for index in range(found.count):
        point = found.point[index]
        if is_ko_for(sight, grid, point, player) and not has_threat:
            search.needs_ko[node] = search.met_ko[player] = 1
        elif has_room(sight, grid, point, player):
            _weigh(search, grid, depth, player, point, found.doubt[index], liberties)
    # The defender may leave a seki alone; the attacker waits only to retake a ko.
    waits = search.needs_ko[node] != 0 and not search.chase_only if side else not pressed
    if waits:
        _add_edge(search, PASS, side, _WAITING if depth else _WAITING_AT_ONCE, liberties, False)
    return node


@kernel
def _may_snap_back(search: Search, grid: Grid) -> bool:
    """Whether the target, just captured, was a lone stone that can take back at once."""
    if grid.removed_count != 1 or search.chase_only:
        return False
    for step in STEPS:
        point = search.target + step
        is_attacker = colour_at(search.sight, grid, point) == other(search.defender)
        if is_attacker and liberties_at(search.sight, grid, point) == 1:
            return True
    return False


@kernel
def _weigh(
    search: Search, grid: Grid, depth: int, player: int, point: int, doubt: float, liberties: int
) -> None:
    """Add a candidate's edge, unless it is too slow. `liberties` are the target's."""
    sight, side = search.sight, 0 if player == search.defender else 1
    own, joins, on_target, urgent = foresee(sight, grid, point, player, search.target)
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
        extended = foresee(sight, grid, point, search.defender, search.target)[0] if side else own
        doubt += _PER_LIBERTY_AT_STAKE[side] * (extended - liberties)
    if not side:
        _add_edge(search, point, side, doubt, own if on_target else liberties + urgent, False)
        return
    liberties -= on_target
    is_quiet = not (urgent or (on_target and liberties <= 1))
    if max(liberties - 2, 0) + is_quiet <= search.quiet_moves[depth]:
        _add_edge(search, point, side, doubt, liberties, is_quiet)


@kernel
def _add_edge(
    search: Search, move: int, side: int, doubt: float, liberties: int, is_quiet: bool
) -> None:
    edge = search.edge_end[search.nodes]
    search.edge_end[search.nodes] += 1
    search.move[edge], search.child[edge], search.is_quiet[edge] = move, 0, is_quiet
    win = _WIN_BASE[side] + _WIN_PER_LIBERTY[side] * liberties + doubt + _QUIET * is_quiet
    loss = _LOSS_BASE[side] + _LOSS_PER_LIBERTY[side] * liberties + _LOSS_PER_DOUBT * doubt
    search.win_guess[edge] = 1 + int(np.exp2(min(win, _LARGEST_GUESS)))
    search.loss_guess[edge] = 1 + int(np.exp2(min(loss, _LARGEST_GUESS)))
