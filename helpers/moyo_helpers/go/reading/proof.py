"""Proof-number search: can the attacker capture the target, or does it get enough liberties?

Each position has two numbers for the side to move: the effort that is likely still needed to show
a win, and to show a loss. The search follows the cheapest way to settle the question, staying in a
branch until another becomes clearly cheaper (df-pn). Lines share a position only at the same depth,
so the graph has no cycles, and a repetition is just a line that never captures.

The attacker has a number of quiet moves to spend; ataris on the target, captures and escapes from
atari are free. One side may have ko threats, each of which lets it retake a ko at once.
"""

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, other
from moyo.games.go.points import PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.reading.sight import colour_at, has_room, is_ko_for, try_move
from moyo_helpers.go.reading.tree import HOPELESS, Search, add_node, is_full

_ROOT = 1
_PLENTY = 4  # quiet moves; lines that have at least this many left share their positions
_SPREAD = 0x2545F4914F6CDD1D  # mixes small numbers into a key
_UNREFUTED = 2**40  # outranks any amount of work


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
    search.win_limit[0] = search.loss_limit[0] = HOPELESS
    search.path[0] = add_node(search, grids[0], 0, first)
    depth = spent = 0
    while depth >= 0:
        node = search.path[depth]
        edge, edge_loss, runner_up = _update(search, node)
        win, loss = search.win[node], search.loss[node]
        full = spent >= budget or is_full(search)
        if full or win >= search.win_limit[depth] or loss >= search.loss_limit[depth]:
            search.work[node] += spent - search.entered[depth] + 1
            depth -= 1
            continue
        spent += 1
        patience = runner_up + runner_up // 2 + 1
        search.loss_limit[depth + 1] = min(search.win_limit[depth], patience)
        search.win_limit[depth + 1] = min(search.loss_limit[depth] - loss + edge_loss, HOPELESS)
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
    least = runner_up = HOPELESS
    if search.win[node] == 0 or search.loss[node] == 0:
        return best, best_loss, runner_up
    for edge in range(search.edge_end[node - 1], search.edge_end[node]):
        child = search.child[edge]
        win = search.loss[child] if child else search.win_guess[edge]
        loss = search.win[child] if child else search.loss_guess[edge]
        if win == 0:
            search.win[node], search.loss[node] = 0, HOPELESS
            search.needs_ko[node] = search.needs_ko[child]
            return best, best_loss, runner_up
        total_loss += loss
        needs_ko |= search.needs_ko[child]
        if win < least:
            best, best_loss, least, runner_up = edge, loss, win, least
        elif win < runner_up:
            runner_up = win
    search.win[node], search.loss[node] = least, min(total_loss, HOPELESS - 1)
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
        quiet_moves = min(search.quiet_moves[depth], _PLENTY)
        terms = (quiet_moves * POINTS + search.threats[depth]) * POINTS + grid.ko
        key = grid.hash ^ ((terms * POINTS + depth) * _SPREAD)
        slot = key & (search.slots - 1)
        while search.table[slot] and search.key[search.table[slot]] != key:
            slot = (slot + 1) & (search.slots - 1)
        if not search.table[slot]:
            search.table[slot] = add_node(search, grid, depth, other(player))
            search.key[search.nodes] = key
        search.child[edge] = search.table[slot]
    search.path[depth] = search.child[edge]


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
                rank = HOPELESS - rank
            elif not child or search.win[child]:
                rank += _UNREFUTED
            if rank > best_rank:
                best, best_rank = edge, rank
        if best < 0:
            return length
        search.line[length] = search.move[best]
        node, length = search.child[best], length + 1
        if not node:
            return length
