"""Proof-number search: can the attacker capture the target, or does it get enough liberties?

Each position has two numbers for the side to move, the effort that is likely still needed to show a
win and to show a loss. The search always follows the cheapest way to settle the question, staying in
a branch until another becomes clearly cheaper (df-pn). Positions are shared between lines only at
the same depth, so the graph has no cycles, and a repetition is just a line that never captures.

The attacker has a number of quiet moves to spend; ataris on the target, captures and escapes from
atari are free. One side may have ko threats, each of which lets it retake a ko at once.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import EMPTY, PASS, POINTS, STEPS
from moyo.kernels import kernel
from moyo_helpers.go.reading.candidates import Candidates, foresee, offer, propose
from moyo_helpers.go.reading.sight import (
    Sight,
    colour_at,
    has_room,
    is_ko_for,
    liberties_at,
    try_move,
)

MOST_NODES = 250_000
DEEPEST = 160  # moves; a ladder across the board takes about 70
_EDGES = 16 * MOST_NODES
_SLOTS = 2**19  # at least twice MOST_NODES
_HOPELESS = 2**50
_ROOT = 1  # 0 is no node
_SPREAD = 0x2545F4914F6CDD1D  # mixes small numbers into a key


class Search:
    sight: Sight
    candidates: Candidates
    w: Annotated[NDArray[np.float64], 32]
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
    entered: Annotated[NDArray[np.int64], DEEPEST + 1]
    line: Annotated[NDArray[np.int16], DEEPEST + 1]
    # By node.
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
    slots: int
    table: Annotated[NDArray[np.int32], _SLOTS]


@kernel
def solve(
    search: Search,
    grids: NDArray[np.void],
    target: int,
    first: int,
    extra_stone: int,
    budget: int,
    quiet_moves: int,
    ko_master: int,
    threats: int,
) -> tuple[bool, bool, bool, int, int]:
    """Read from `search.sight.start`, with one more defender's stone unless that is PASS.

    Returns whether the side that moves first wins, whether that is more than an estimate, whether
    ko threats might help the loser, the nodes spent, and the length of `search.line`.
    """
    sight = search.sight
    grids[0] = sight.start
    search.target, search.defender = target, colour_at(sight, grids[0], target)
    search.ko_master, search.chase_only = ko_master, quiet_moves == 0
    if extra_stone != PASS and has_room(sight, grids[0], extra_stone, search.defender):
        try_move(sight, grids[0], extra_stone, search.defender)
    _clear(search, budget)
    search.quiet_moves[0], search.threats[0] = quiet_moves, threats
    search.win_limit[0] = search.loss_limit[0] = _HOPELESS
    search.path[0] = _add_node(search, grids[0], 0, first)
    depth = spent = 0
    while depth >= 0:
        node = search.path[depth]
        edge, edge_loss, runner_up = _update(search, node)
        win, loss = search.win[node], search.loss[node]
        full = spent >= budget or search.edge_end[search.nodes] + POINTS > _EDGES
        if full or win >= search.win_limit[depth] or loss >= search.loss_limit[depth]:
            search.work[node] += spent - search.entered[depth] + 1
            depth -= 1
            continue
        spent += 1
        patience = runner_up + int(runner_up * search.w[0]) + 1
        search.loss_limit[depth + 1] = min(search.win_limit[depth], patience)
        search.win_limit[depth + 1] = min(search.loss_limit[depth] - loss + edge_loss, _HOPELESS)
        search.entered[depth + 1] = spent
        grids[depth + 1] = grids[depth]
        _descend(search, grids[depth + 1], edge, depth + 1, other(first) if depth % 2 else first)
        depth += 1
    finished = search.win[_ROOT] == 0 or search.loss[_ROOT] == 0
    wins = search.win[_ROOT] == 0 if finished else first == search.defender
    needs_ko = search.needs_ko[_ROOT] if finished else search.met_ko[other(search.defender)]
    return wins, finished, needs_ko != 0, spent, _main_line(search)


@kernel
def _clear(search: Search, budget: int) -> None:
    search.nodes, search.slots, search.entered[0] = 0, 1, 0
    while search.slots < 2 * budget:
        search.slots *= 2
    for slot in range(search.slots):
        search.table[slot] = 0
    for side in range(len(search.met_ko)):
        search.met_ko[side] = 0


@kernel
def _update(search: Search, node: int) -> tuple[int, int, int]:
    """Work out a node's numbers from its moves.

    Returns the edge that is cheapest to win by, its loss number, and the runner-up's win number.
    """
    best = best_loss = total_loss = needs_ko = 0
    least = runner_up = _HOPELESS
    if search.win[node] == 0 or search.loss[node] == 0:
        return best, best_loss, runner_up
    for edge in range(search.edge_end[node - 1], search.edge_end[node]):
        child = search.child[edge]
        win = search.loss[child] if child else search.win_guess[edge]
        loss = search.win[child] if child else search.loss_guess[edge]
        if win == 0:
            search.win[node], search.loss[node] = 0, _HOPELESS
            search.needs_ko[node] = search.needs_ko[child]
            return best, best_loss, runner_up
        if child and loss:
            win += int(search.win_guess[edge] * search.w[16])
        total_loss += loss
        needs_ko |= search.needs_ko[child]
        if win < least:
            best, best_loss, least, runner_up = edge, loss, win, least
        elif win < runner_up:
            runner_up = win
    search.win[node], search.loss[node] = least, min(total_loss, _HOPELESS - 1)
    if total_loss == 0:
        search.needs_ko[node] |= needs_ko
    return best, best_loss, runner_up


@kernel
def _descend(search: Search, grid: Grid, edge: int, depth: int, player: int) -> None:
    """Make an edge's move, and find or add the node that it leads to."""
    move = search.move[edge]
    retakes = move != PASS and is_ko_for(search.sight, grid, move, player)
    search.threats[depth] = search.threats[depth - 1] - retakes
    search.quiet_moves[depth] = search.quiet_moves[depth - 1] - search.is_quiet[edge]
    try_move(search.sight, grid, move, player)
    if not search.child[edge]:
        terms = ((search.quiet_moves[depth] * POINTS + search.threats[depth]) * POINTS) + grid.ko
        key = grid.hash ^ ((terms * POINTS + depth) * _SPREAD)
        slot = key & (search.slots - 1)
        while search.table[slot] and search.key[search.table[slot]] != key:
            slot = (slot + 1) & (search.slots - 1)
        if not search.table[slot]:
            search.table[slot] = _add_node(search, grid, depth, other(player))
            search.key[search.nodes] = key
        search.child[edge] = search.table[slot]
    search.path[depth] = search.child[edge]


@kernel
def _add_node(search: Search, grid: Grid, depth: int, player: int) -> int:
    sight, found, target = search.sight, search.candidates, search.target
    node = search.nodes = search.nodes + 1
    search.edge_end[node] = search.edge_end[node - 1]
    search.win[node] = search.loss[node] = 1
    search.work[node] = search.needs_ko[node] = 0
    defending, liberties = player == search.defender, 0
    if colour_at(sight, grid, target) == EMPTY:
        found.count = 0
        if _may_snap_back(search, grid) and depth < DEEPEST:
            offer(found, target, 0)
    else:
        liberties = liberties_at(sight, grid, target)
        out_of_reach = liberties == sight.enough or liberties - 2 > search.quiet_moves[depth]
        if out_of_reach or depth == DEEPEST:
            search.win[node], search.loss[node] = (0, _HOPELESS) if defending else (_HOPELESS, 0)
            return node
        propose(found, sight, grid, target, player, search.chase_only)
    for index in range(found.count):
        point = found.point[index]
        has_threat = player == search.ko_master and search.threats[depth] > 0
        if is_ko_for(sight, grid, point, player) and not has_threat:
            search.needs_ko[node] = search.met_ko[player] = 1
        elif has_room(sight, grid, point, player):
            _weigh(search, grid, depth, player, point, found.doubt[index], liberties)
    waits = liberties > 1 if defending else search.needs_ko[node] != 0
    if waits and (defending or not search.chase_only):
        _add_edge(search, PASS, defending, int(search.w[1]), liberties, False)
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
    search: Search, grid: Grid, depth: int, player: int, point: int, doubt: int, liberties: int
) -> None:
    """Add an edge for a candidate, unless it is hopeless. `liberties` are the target's."""
    sight, defending = search.sight, player == search.defender
    w = search.w
    own, joined, on_target, urgent = foresee(sight, grid, point, player, search.target)
    is_quiet = False
    if own <= 1:
        doubt += int(w[2] if joined else w[3])
    elif own == 2:
        doubt += int(w[4])
    if defending:
        liberties = own if on_target else liberties + urgent
    else:
        if on_target:
            doubt -= int(w[5]) * (
                foresee(sight, grid, point, search.defender, search.target)[0] - liberties
            )
        liberties -= on_target
        is_quiet = not (urgent or (on_target and liberties <= 1))
        if max(liberties - 2, 0) + is_quiet > search.quiet_moves[depth]:
            return
    _add_edge(search, point, defending, doubt, liberties, is_quiet)


@kernel
def _add_edge(
    search: Search, move: int, defending: bool, doubt: int, liberties: int, is_quiet: bool
) -> None:
    edge = search.edge_end[search.nodes]
    search.edge_end[search.nodes] += 1
    search.move[edge], search.child[edge], search.is_quiet[edge] = move, 0, is_quiet
    w = search.w
    if defending:
        win = w[6] * doubt - w[7] * (liberties - 2)
        loss = -w[8] * doubt + w[9] * (liberties - 2)
    else:
        win = w[10] * doubt + w[11] * (liberties - 2) + w[14]
        loss = -w[12] * doubt - w[13] * (liberties - 2) + w[15]
    search.win_guess[edge] = 1 + int(2.0 ** (6 + win))
    search.loss_guess[edge] = 1 + int(2.0 ** (6 + loss))


@kernel
def _main_line(search: Search) -> int:
    """Follow winning moves, or else those that held out longest. Returns the line's length."""
    node, length = _ROOT, 0
    while True:
        best, best_rank = -1, 0
        for edge in range(search.edge_end[node - 1], search.edge_end[node]):
            child = search.child[edge]
            rank = search.work[child] + 1 if child else 1
            if child and search.loss[child] == 0:
                rank = _HOPELESS - rank
            elif not child or search.win[child]:
                rank += MOST_NODES * DEEPEST
            if rank > best_rank:
                best, best_rank = edge, rank
        if best < 0:
            return length
        search.line[length] = search.move[best]
        node, length = search.child[best], length + 1
        if not node:
            return length
