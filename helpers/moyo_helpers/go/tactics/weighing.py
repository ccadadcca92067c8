"""A search that weighs the chances, for fights in the open, where a full proof is out of reach.

It grows the same graph as `proof`, and settles a node in the same way, but it follows the moves
that the `guide` finds promising and that have done well so far (PUCT). So it has an opinion
whenever it stops, and it stops early once that is firm.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import ZOBRIST, Grid, other
from moyo.games.go.points import EMPTY, NOWHERE
from moyo.kernels import kernel
from moyo_helpers.go.tactics.candidates import ladder_move
from moyo_helpers.go.tactics.guide import Guide
from moyo_helpers.go.tactics.proof import (
    Found,
    Hook,
    Solver,
    apply_terms,
    arrive,
    descend,
    named_after,
    open_root,
    update,
    verdict,
)
from moyo_helpers.go.tactics.tree import ROOT, Search, edge_of, is_full, is_settled

_URGE = 0.55  # to try a promising move, against one that has done well
# Of the visits. Above the usual half, since a long reading is there to find the unlikely move.
_URGE_POWER = np.float32(0.67)
_EVEN_SHARE = 0.05  # of the promise, so that no move is overlooked for good
_UNTRIED = 0.05  # comes off the chance of a move that has not been tried
_STAY = 8  # a node is read on until its visits have grown by one part in so many
_LEAST_BUDGET = 100  # to use up a smaller one is no reason to be sure
_LEAST_CHANCE = 1e-6


def make_weigher(expand: Hook) -> Solver:
    """As `make_solver`, for a goal that has `candidates`, and adds its edges through a `guide`."""

    def weigh(search: Search, goal: Any, grids: NDArray[np.void], terms: tuple[int, ...]) -> Found:
        only_move = open_root(search, grids, terms)
        depth, is_new, is_arriving = 0, True, True
        while depth >= 0:
            player = other(search.first) if depth % 2 else search.first
            if is_new:
                expand(search, goal, grids[depth], depth, player)
                rated = search.edges
                apply_terms(search, grids[depth], depth, player, NOWHERE if depth else only_move)
                _share_promise(search, goal.guide, rated)
            urged = ladder_move(search, goal.candidates, grids[depth], depth) if is_new else NOWHERE
            edge = _choose(search, goal.guide, depth, is_new, is_arriving, urged)
            is_arriving = edge >= 0
            depth += 1 if is_arriving else -1
            if is_arriving:
                descend(search, grids, edge, depth, player)
                _end_stalling(search, grids[depth], grids[max(depth - 2, 0)], depth, player)
            is_new = is_arriving and arrive(search, grids[depth], edge, depth)
        chance = min(max(goal.guide.value[ROOT], _LEAST_CHANCE), 1 - _LEAST_CHANCE)
        lean = np.log2(chance / (1 - chance))
        return verdict(search, lean > 0, _is_firm(search, goal.guide), lean)

    return named_after(weigh, expand)


@kernel
def _end_stalling(search: Search, grid: Grid, earlier: Grid, depth: int, player: int) -> None:
    """Keep the loser from putting off the end, after `player` has moved."""
    if search.passes[depth] == 2:  # a ko master that cannot end its ko will run out of threats
        search.threats[depth] = 0
    if grid.removed_count == 2:  # sending two and returning one is barred, as a ko is
        before = grid.hash ^ ZOBRIST[player, search.came_by[depth]]
        for index in range(2):
            if before ^ ZOBRIST[other(player), grid.removed[index]] == earlier.hash:
                grid.ko = grid.removed[index]
                search.threats[depth] *= search.ko_master == player


@kernel
def _share_promise(search: Search, guide: Guide, rated: int) -> None:
    """Make a new node's promise add up to 1. The goal has rated the edges before `rated`."""
    first, end = search.edge_start[search.open_node], search.edge_end[search.open_node]
    total = 0.0
    for edge in range(first, end):
        if edge >= rated:
            guide.promise[edge] = guide.chance[edge] = _LEAST_CHANCE
        total += guide.promise[edge]
    for edge in range(first, end):
        share = (1 - _EVEN_SHARE) * guide.promise[edge] / total
        guide.promise[edge] = share + _EVEN_SHARE / (end - first)
        guide.visits[edge] = 0


@kernel
def _choose(
    search: Search, guide: Guide, depth: int, is_new: bool, is_arriving: bool, urged: int
) -> int:
    """The edge to follow, or -1 to go back up. An `urged` move is followed at once."""
    node = search.path[depth]
    lately = search.spent - search.entered[depth]
    if not is_arriving:
        guide.visits[guide.taken[depth]] += search.spent - search.entered[depth + 1]
    edge = _best_edge(search, guide, node, search.work[node] + lately)
    if edge < 0 or is_full(search):
        goes_on = False
    elif depth == 0:
        goes_on = not _is_firm(search, guide)
    elif urged != NOWHERE and edge_of(search, node, urged) >= 0:
        edge, goes_on = edge_of(search, node, urged), True
    elif is_arriving:
        goes_on = not is_new or guide.promise[edge] >= guide.dive
    else:  # staying saves playing the line again
        goes_on = is_settled(search, search.path[depth + 1]) or lately * _STAY < search.work[node]
    if not goes_on:
        search.work[node] += lately
        return -1
    guide.taken[depth], search.entered[depth + 1] = edge, search.spent
    search.spent += search.child[edge] == 0
    return edge


@kernel(inline=True)
def _is_firm(search: Search, guide: Guide) -> bool:
    """The less doubt there is, the smaller the part of the budget that is spent on it."""
    doubt = min(guide.value[ROOT], 1 - guide.value[ROOT])
    is_spent = doubt * max(search.budget, _LEAST_BUDGET) < guide.haste * search.spent
    return bool(search.thorough == EMPTY and is_spent)


@kernel
def _best_edge(search: Search, guide: Guide, node: int, visits: int) -> int:
    """Work out a node's value, and find the move that most deserves a visit, or -1 if settled."""
    best, best_score, total, weights = -1, -1.0, 0.0, 0.0
    urge = _URGE * np.float32(visits + 1) ** _URGE_POWER
    for edge in range(search.edge_start[node], search.edge_end[node]):
        child, weight = search.child[edge], guide.promise[edge]
        chance = estimate = guide.chance[edge]
        if not child:
            chance -= _UNTRIED
        elif search.loss[child] == 0:
            best = -1
            break
        elif search.win[child] == 0:
            continue
        else:
            chance = estimate = 1 - guide.value[child]
            weight += guide.visits[edge] * np.sqrt(np.float32(guide.visits[edge]))
        total, weights = total + weight * estimate, weights + weight
        score = chance + urge * guide.promise[edge] / (1 + guide.visits[edge])
        if score > best_score:
            best, best_score = edge, score
    if best < 0:
        update(search, node)
        guide.value[node] = search.win[node] == 0
    else:
        guide.value[node] = total / weights
    return best
