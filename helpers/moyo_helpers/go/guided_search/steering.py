"""What turns the whole-board search into a local one, between the steps of each batch.

`present` gives one side its ko threats. `steer` confines the priors to the fight and values each
leaf by who owns the stones at stake. `settle` carries decided lines towards the root.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.benson import Regions, holds, solve
from moyo.games.go.leaf import RECENT_MOVES, Leaf
from moyo.games.go.points import AROUND, BLACK, NOWHERE, PASS, POINTS, STEPS, WHITE
from moyo.kernels import kernel
from moyo_helpers.go.search.descent import Path
from moyo_helpers.go.search.tree import (
    OUTCOME,
    SCORE,
    UNVISITED,
    UTILITY,
    UTILITY_SQUARED,
    WEIGHT,
    Node,
    Structs,
    Tree,
)

FLATTENING = 0.6  # the power of a prior: vital points are often moves that the policy dislikes
PASS_PRIOR = 0.02
SCORE_UTILITY, SCORE_SCALE = 0.1, 10.0  # so that of two moves that work, the cleaner is played
DECISIVE_SHARE = 0.49  # of the stakes: a side that holds less may sacrifice it all
FULL_VALUE = 0.999  # 1, allowing for rounding


class Terms:
    """Of one search."""

    stakes: Annotated[NDArray[np.float32], POINTS]  # they sum to 1
    holder: Annotated[NDArray[np.int8], POINTS]  # whose stone is at stake here, or EMPTY
    focus: Annotated[NDArray[np.float32], POINTS]  # the part of its prior that a move keeps
    ko_master: int  # the side that has the ko threats, or EMPTY
    threats: int
    near: Annotated[NDArray[np.float32], POINTS]  # at one leaf: the focus, widened by the path
    regions: Regions


class Note:
    """What this search knows of a node, beside the tree."""

    ko: np.int16  # where the side to move could retake after a threat, or NOWHERE
    threats_used: np.int16
    edge_count: np.int16  # of a decided node, which the tree takes for a leaf
    decided: bool
    value: np.float32  # for Black, once decided


@kernel
def present(paths: Structs, leaves: Structs, notes: Structs, all_terms: Structs) -> None:
    """A threat and its answer change nothing here, so the ko master just retakes."""
    terms = all_terms[0]
    for index in range(len(leaves)):
        leaf, path = leaves[index], paths[index]
        note, grid = notes[path.nodes[path.depth]], leaf.grid
        note.ko = grid.ko
        if path.depth:
            before = notes[path.nodes[path.depth - 1]]
            note.threats_used = before.threats_used + (path.moves[path.depth - 1] == before.ko)
        has_threat = grid.to_move == terms.ko_master and note.threats_used < terms.threats
        if has_threat and grid.ko != NOWHERE:
            leaf.legal[grid.ko] = path.priors[grid.ko] = True
            grid.ko = NOWHERE
            leaf.recent[0] = NOWHERE
        # A pass stands for a move elsewhere, and must not look like the end of the game.
        leaf.passes = 0
        for age in range(RECENT_MOVES):
            if leaf.recent[age] == PASS:
                leaf.recent[age] = NOWHERE


@kernel
def steer(paths: Structs, leaves: Structs, notes: Structs, all_terms: Structs) -> None:
    terms = all_terms[0]
    for index in range(len(leaves)):
        leaf, path = leaves[index], paths[index]
        note = notes[path.nodes[path.depth]]
        if not note.decided and path.depth:
            _decide(leaf, path.ends_game, terms, note)
        path.ends_game = note.decided
        value = note.value if note.decided else _expected(leaf, terms)
        gain = value if note.decided else math.tanh(path.sums[SCORE] / SCORE_SCALE)
        utility = (1 - SCORE_UTILITY) * value + SCORE_UTILITY * gain
        path.sums[OUTCOME], path.sums[UTILITY] = value, utility
        path.sums[UTILITY_SQUARED] = utility * utility
        _confine(path, terms)


@kernel
def _decide(leaf: Leaf, both_passed: bool, terms: Terms, note: Note) -> None:
    """The fight ends when a side's stones are all captured, all are safe, or nobody plays on."""
    grid, standing_value, sure_value, is_open = leaf.grid, 0.0, 0.0, False
    for player in (BLACK, WHITE):
        sign, staked, standing = 1.0 if player == BLACK else -1.0, 0.0, 0.0
        for point in range(POINTS):
            if terms.holder[point] == player:
                staked += terms.stakes[point]
                standing += terms.stakes[point] * (grid.colour[point] == player)
        if staked > DECISIVE_SHARE and not standing:
            note.decided, note.value = True, np.float32(-sign)
            return
        standing_value += sign * (2 * standing - staked)
        if staked and not is_open:
            solve(grid, player, leaf.suicide, terms.regions)
            for point in range(POINTS):
                if terms.holder[point] == player:
                    is_alive = terms.regions.alive[grid.chain[point]]
                    is_open |= not (is_alive or holds(terms.regions, terms.regions.region[point]))
            sure_value += sign * staked
    note.decided = both_passed or not is_open
    note.value = np.float32(standing_value if is_open else sure_value)


@kernel
def _expected(leaf: Leaf, terms: Terms) -> float:
    value = 0.0
    for point in range(POINTS):
        if terms.stakes[point] and not math.isnan(leaf.ownership[point]):
            value += terms.stakes[point] * min(max(leaf.ownership[point], -1.0), 1.0)
    return value if leaf.grid.to_move == BLACK else -value


@kernel
def _confine(path: Path, terms: Terms) -> None:
    """The fight follows its own moves, as a ladder or a running group does."""
    for point in range(POINTS):
        terms.near[point] = terms.focus[point]
    for ply in range(path.depth):
        move = path.moves[ply]
        if move != PASS:
            reach = terms.near[move]
            for step in AROUND:
                terms.near[move + step] = max(terms.near[move + step], reach)
            for step in STEPS:
                if 0 <= move + 2 * step < POINTS:
                    terms.near[move + 2 * step] = max(terms.near[move + 2 * step], reach / 2)
    total = path.priors[PASS] = 0.0
    for point in range(POINTS):
        if path.priors[point] and terms.near[point]:
            path.priors[point] = terms.near[point] * path.priors[point] ** FLATTENING
            total += path.priors[point]
        else:
            path.priors[point] = 0.0
    if total:
        for point in range(POINTS):
            path.priors[point] *= (1 - PASS_PRIOR) / total
    path.priors[PASS] = PASS_PRIOR if total else 1.0


@kernel
def settle(tree: Tree, paths: Structs, count: int, notes: Structs) -> None:
    """A node is decided by a move that wins everything, or once all its moves are decided."""
    for index in range(count):
        path = paths[index]
        for ply in range(path.depth - 1, 0, -1):
            node, note = tree.nodes[path.nodes[ply]], notes[path.nodes[ply]]
            last = notes[path.nodes[ply + 1]]
            if note.decided or not last.decided:
                break
            best, all_decided = -1.0, True
            for place in range(node.first_edge, node.first_edge + node.edge_count):
                child = tree.edges[place].child
                if child != UNVISITED and notes[child].decided:
                    best = max(best, node.sign * notes[child].value)
                else:
                    all_decided = False
            if all_decided or best >= FULL_VALUE:
                _close(node, note, node.sign * best)


@kernel
def _close(node: Node, note: Note, value: float) -> None:
    """It becomes a leaf, so that no more visits are spent beneath it."""
    note.decided, note.value = True, np.float32(value)
    note.edge_count, node.edge_count = node.edge_count, np.int16(0)
    node.pattern, weight = 0, node.total[WEIGHT]
    node.total[OUTCOME] = node.total[UTILITY] = value * weight
    node.total[UTILITY_SQUARED] = value * value * weight
    for kind in range(len(node.own)):
        node.own[kind] = node.total[kind]
