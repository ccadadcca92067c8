"""Proof-number search, for any goal that one side can reach and the other can prevent.

Each position has two numbers for the side to move: the effort that is likely still needed to show
a win, and to show a loss. The search follows the cheapest way to settle the question, staying in a
branch until another becomes clearly cheaper (df-pn). Lines share a position only at the same depth,
so the graph has no cycles, and a repetition is just a line that runs to the greatest depth.

One side may have ko threats, each of which lets it retake a ko at once.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid, is_legal, other
from moyo.games.go.points import EMPTY, NOWHERE, PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.sight import colour_at, has_room, is_ko_for, try_move
from moyo_helpers.go.tactics.tree import (
    HOPELESS,
    ROOT,
    Search,
    add_edge,
    declare_complete,
    edge_of,
    is_full,
    is_settled,
    may_play,
    new_node,
    settle,
)

Hook = Callable[[Search, Any, Grid, int, int], None]  # search, goal, grid, depth, player
# As in `reader.Verdict`: wins, finished, proved, needs_ko, nodes, the line's length, and lean.
Found = tuple[bool, bool, bool, bool, int, int, float]
Solver = Callable[..., Found]

_SPREAD = 0x2545F4914F6CDD1D  # mixes small numbers into a key
_UNREFUTED = 2**40  # outranks any amount of work
_UNLIKELY_WIN, _LIKELY_LOSS = 20.0, 2.0  # the guesses for a move that the goal did not offer


def make_solver(expand: Hook) -> Solver:
    """The search for one goal, to be given to `Reader.read`.

    `expand` fills each new node with the kernels of `tree`: it settles it, or adds its edges. With
    no edge, the side to move loses.
    """

    def solve(search: Search, goal: Any, grids: NDArray[np.void], terms: tuple[int, ...]) -> Found:
        only_move = open_root(search, grids, terms)
        depth, is_new = 0, True
        while depth >= 0:
            grid, player = grids[depth], other(search.first) if depth % 2 else search.first
            if is_new:
                expand(search, goal, grid, depth, player)
                apply_terms(search, grid, depth, player, NOWHERE if depth else only_move)
            edge = cheapest_edge(search, depth)
            if edge >= 0:
                depth += 1
                descend(search, grids, edge, depth, player)
                is_new = arrive(search, grids[depth], edge, depth)
            else:
                depth, is_new = depth - 1, False
        lean = np.log2(search.loss[ROOT] / search.win[ROOT])
        return verdict(search, search.first == search.favoured, False, lean)

    return named_after(solve, expand)


def named_after(solve: Solver, expand: Hook) -> Solver:
    """Compiled code is known by its name, so each goal's search needs its own."""
    name = f"{expand.__module__}_{expand.__name__}".replace(".", "_")
    solve.__code__ = solve.__code__.replace(co_qualname=f"{solve.__name__}_{name}")
    return kernel(solve)


@kernel
def open_root(search: Search, grids: NDArray[np.void], terms: tuple[int, ...]) -> int:
    """Take in the `Terms` of `reader`, and open the root. Returns the only move allowed there."""
    search.first, search.budget, search.allowance[0], search.plenty = terms[:4]
    search.favoured, search.deepest, search.ko_master, search.threats[0] = terms[4:8]
    search.thorough, only_move, extra_stone, extra_colour = terms[8:]
    grids[0] = search.sight.start
    if extra_stone != PASS and has_room(search.sight, grids[0], extra_stone, extra_colour):
        try_move(search.sight, grids[0], extra_stone, extra_colour)
    search.nodes = search.edges = search.spent = search.entered[0] = search.passes[0] = 0
    search.slots = 1
    while search.slots < 2 * search.budget:
        search.slots *= 2
    for slot in range(search.slots):
        search.table[slot] = 0
    for side in range(len(search.met_ko)):
        search.met_ko[side] = 0
    search.path[0], search.came_by[0] = new_node(search), NOWHERE
    search.win_limit[0] = search.loss_limit[0] = HOPELESS
    return only_move


@kernel
def apply_terms(search: Search, grid: Grid, depth: int, player: int, only_move: int) -> None:
    """Widen, narrow or cut short the node that the goal has just filled."""
    node = search.open_node
    if is_settled(search, node):
        return
    if player == search.thorough and not search.is_sound[node]:
        for point in range(POINTS):
            is_open = point == PASS or colour_at(search.sight, grid, point) == EMPTY
            if is_open and edge_of(search, node, point) < 0:
                allowed = point == PASS or may_play(search, grid, depth, point, player)
                # Suicide too, so that the proof holds under any rules.
                if allowed or is_legal(grid, point, player, True):
                    add_edge(search, point, _UNLIKELY_WIN, _LIKELY_LOSS, 0)
        declare_complete(search)
    if only_move != NOWHERE:
        edge = edge_of(search, node, only_move)
        cost = search.cost[edge] if edge >= 0 else 0
        search.edges = search.edge_end[node] = search.edge_start[node]
        search.needs_ko[node] = 0
        if only_move == PASS or may_play(search, grid, depth, only_move, player):
            add_edge(search, only_move, 0.0, 0.0, cost)
        declare_complete(search)
    if depth >= search.deepest and search.edges > search.edge_start[node]:
        settle(search, player == search.favoured, False)


@kernel
def cheapest_edge(search: Search, depth: int) -> int:
    """The edge to follow, with its limits set, or -1 to go back up."""
    node = search.path[depth]
    edge, edge_loss, runner_up = update(search, node)
    win, loss = search.win[node], search.loss[node]
    if is_full(search) or win >= search.win_limit[depth] or loss >= search.loss_limit[depth]:
        search.work[node] += search.spent - search.entered[depth] + 1
        return -1
    search.spent += 1
    patience = runner_up + runner_up // 2 + 1
    search.loss_limit[depth + 1] = min(search.win_limit[depth], patience)
    search.win_limit[depth + 1] = min(search.loss_limit[depth] - loss + edge_loss, HOPELESS)
    search.entered[depth + 1] = search.spent
    return edge


@kernel
def update(search: Search, node: int) -> tuple[int, int, int]:
    """Work out a node's numbers from its moves.

    Returns the edge that is cheapest to win by, its loss number, and the runner-up's win number.
    """
    best = best_loss = total_loss = needs_ko = 0
    least = runner_up = HOPELESS
    if is_settled(search, node):
        return best, best_loss, runner_up
    for edge in range(search.edge_start[node], search.edge_end[node]):
        child = search.child[edge]
        win = search.loss[child] if child else search.win_guess[edge]
        loss = search.win[child] if child else search.loss_guess[edge]
        if win == 0:
            search.win[node], search.loss[node] = 0, HOPELESS
            search.needs_ko[node] = search.needs_ko[child]
            search.is_sound[node] = search.is_sound[child]
            return best, best_loss, runner_up
        total_loss += loss
        if win < least:
            best, best_loss, least, runner_up = edge, loss, win, least
        elif win < runner_up:
            runner_up = win
    search.win[node], search.loss[node] = least, min(total_loss, HOPELESS - 1)
    if total_loss == 0:
        for edge in range(search.edge_start[node], search.edge_end[node]):
            needs_ko |= search.needs_ko[search.child[edge]]
            search.is_sound[node] &= search.is_sound[search.child[edge]]
        search.needs_ko[node] |= needs_ko
    return best, best_loss, runner_up


@kernel
def descend(search: Search, grids: NDArray[np.void], edge: int, depth: int, player: int) -> None:
    """Make an edge's move."""
    grids[depth] = grids[depth - 1]
    grid, move = grids[depth], search.move[edge]
    retakes = move != PASS and is_ko_for(search.sight, grid, move, player)
    search.threats[depth] = search.threats[depth - 1] - retakes
    search.allowance[depth] = search.allowance[depth - 1] - search.cost[edge]
    search.passes[depth] = min(search.passes[depth - 1] + 1, 2) if move == PASS else 0
    search.came_by[depth] = move
    try_move(search.sight, grid, move, player)


@kernel
def arrive(search: Search, grid: Grid, edge: int, depth: int) -> bool:
    """Find or add the node that an edge has led to. Returns whether it is new."""
    known = search.nodes
    if not search.child[edge]:
        terms = min(search.allowance[depth], search.plenty) * POINTS + search.threats[depth]
        terms = (terms * POINTS + search.passes[depth]) * POINTS
        key = grid.hash ^ (((terms + grid.ko) * POINTS + depth) * _SPREAD)
        slot = key & (search.slots - 1)
        while search.table[slot] and search.key[search.table[slot]] != key:
            slot = (slot + 1) & (search.slots - 1)
        if not search.table[slot]:
            search.table[slot] = new_node(search)
            search.key[search.nodes] = key
        search.child[edge] = search.table[slot]
    search.path[depth] = search.child[edge]
    return search.nodes > known


@kernel
def verdict(search: Search, guess: bool, is_clear: bool, lean: float) -> Found:
    """The arguments serve if the root is not settled."""
    length = _main_line(search)
    if is_settled(search, ROOT):
        wins, proved = search.win[ROOT] == 0, search.is_sound[ROOT] != 0
        lean = np.inf if wins else -np.inf
        return wins, True, proved, search.needs_ko[ROOT] != 0, search.spent, length, lean
    needs_ko = search.met_ko[other(search.first) if guess else search.first] != 0
    return guess, is_clear, False, needs_ko, search.spent, length, lean


@kernel
def _main_line(search: Search) -> int:
    """Follow winning moves, or else those that held out longest. Returns the line's length."""
    node, length = ROOT, 0
    while node:
        best, best_rank = -1, 0
        for edge in range(search.edge_start[node], search.edge_end[node]):
            child = search.child[edge]
            rank = search.work[child] + 1 if child else 1
            if child and search.loss[child] == 0:
                rank = HOPELESS - rank
            elif not child or search.win[child]:
                rank += _UNREFUTED
            if rank > best_rank:
                best, best_rank = edge, rank
        if best < 0:
            break
        search.line[length] = search.move[best]
        node, length = search.child[best], length + 1
    return length
