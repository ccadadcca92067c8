"""Step 1: walk down from the root to the leaves that are most worth evaluating.

No board is needed on the way, as a node's edges are exactly its legal moves. Each path counts as a
loss until it is backed up, which steers the rest of the batch, and other threads, elsewhere.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import POINTS
from moyo.kernels import kernel
from moyo_helpers.go.search.tree import (
    ROOT,
    SUMS,
    UNVISITED,
    UTILITY,
    UTILITY_SQUARED,
    WEIGHT,
    Node,
    Structs,
    Tree,
    is_full,
)

MAX_DEPTH = 120  # simple ko lets a line go round for ever
LOSS = -1.4  # the least utility

# PUCT, with the constants that KataGo publishes for its networks.
EXPLORATION, EXPLORATION_GROWTH, EXPLORATION_BASE = 1.0, 0.45, 500.0
USUAL_DEVIATION, USUAL_DEVIATION_WEIGHT, DEVIATION_EFFECT = 0.4, 2.0, 0.85
FIRST_PLAY_REDUCTION, ROOT_FIRST_PLAY_REDUCTION = 0.2, 0.1

# RAVE.
PLAYOUTS_TO_EXPAND = 2
RAVE_EQUIVALENCE = 1000.0  # the visits at which a move's own record counts as much as its RAVE one
HUNCH_PLAYOUTS = 20.0  # what the parent's utility is worth as a guess at a child's
HUNCH_REDUCTION = 0.1
RAVE_EXPLORATION = 0.5
PRIOR_BIAS = 0.1  # utility for each unit of log odds, fading with visits
PRIOR_BIAS_PLAYOUTS = 200.0


class Path:
    """The way to one leaf, and what was found there."""

    depth: int
    nodes: Annotated[NDArray[np.int32], MAX_DEPTH + 1]
    moves: Annotated[NDArray[np.int16], MAX_DEPTH]
    pattern: int
    ends_game: bool
    expands: bool  # whether the leaf is to get its moves
    priors: Annotated[NDArray[np.float32], POINTS]  # by move; 0 unless it is legal
    sums: Annotated[NDArray[np.float64], SUMS]


@kernel
def descend(tree: Tree, paths: Structs, wanted: int) -> int:
    """Find up to `wanted` paths, and say how many."""
    for count in range(wanted):
        if is_full(tree):
            return count
        path = paths[count]
        _walk(tree, path)
        leaf = tree.nodes[path.nodes[path.depth]]
        # A network would only repeat itself, and a smaller batch loses less than a worse leaf.
        if count and leaf.pending and not leaf.visits and not tree.headers[0].rave:
            return count
        is_ripe = leaf.visits + leaf.pending + 1 >= PLAYOUTS_TO_EXPAND
        path.expands = is_ripe or not tree.headers[0].rave
        for ply in range(path.depth + 1):
            tree.nodes[path.nodes[ply]].pending += 1
    return wanted


@kernel
def _walk(tree: Tree, path: Path) -> None:
    header, node = tree.headers[0], tree.nodes[ROOT]
    path.depth, path.nodes[0] = 0, ROOT
    while node.edge_count and path.depth < MAX_DEPTH:
        if header.rave:
            edge = tree.edges[_best_by_rave(tree, node)]
        else:
            edge = tree.edges[_best_by_puct(tree, node, path.depth == 0)]
        if edge.child == UNVISITED:
            edge.child = header.node_count
            header.node_count += 1
            tree.nodes[edge.child].sign = -node.sign
        path.moves[path.depth] = edge.move
        path.depth += 1
        path.nodes[path.depth] = edge.child
        node = tree.nodes[edge.child]


@kernel
def _best_by_puct(tree: Tree, node: Node, is_root: bool) -> int:
    first, end = node.first_edge, node.first_edge + node.edge_count
    searched = explored = 0.0
    for index in range(first, end):
        edge = tree.edges[index]
        if edge.child != UNVISITED and edge.prior >= 0:
            searched += tree.nodes[edge.child].total[WEIGHT]
            explored += edge.prior

    # 1. Explore more as visits grow, and where the evaluations disagree.
    exploration = EXPLORATION + EXPLORATION_GROWTH * math.log(1 + searched / EXPLORATION_BASE)
    exploration *= 1 + DEVIATION_EFFECT * (_deviation(node) / USUAL_DEVIATION - 1)
    exploration *= math.sqrt(searched + 0.01)

    # 2. An untried move is taken to be somewhat worse than its parent, whose first impression
    # gives way to its searched utility as the likely moves are tried.
    trust = min(explored * explored, 1.0)
    untried = node.sign * trust * node.total[UTILITY] / node.total[WEIGHT]
    untried += node.sign * (1 - trust) * node.own[UTILITY] / node.own[WEIGHT]
    reduction = ROOT_FIRST_PLAY_REDUCTION if is_root else FIRST_PLAY_REDUCTION
    untried -= reduction * math.sqrt(explored)

    # 3. Take the best sum of utility and promise.
    best, best_value = int(first), -math.inf
    for index in range(first, end):
        edge = tree.edges[index]
        utility, weight = untried, 0.0
        if edge.child != UNVISITED:
            child = tree.nodes[edge.child]
            weight = child.total[WEIGHT] + child.pending
            if weight:
                utility = (node.sign * child.total[UTILITY] + LOSS * child.pending) / weight
        value = utility + exploration * edge.prior / (1 + weight)
        if value > best_value and edge.prior >= 0:
            best, best_value = index, value
    return best


@kernel
def _best_by_rave(tree: Tree, node: Node) -> int:
    """A move's record blends into that of the playouts in which it was played at any time."""
    # Where nearly every playout has the same winner, utilities differ little, so all else shrinks.
    scale = _deviation(node)
    hunch = node.sign * node.total[UTILITY] / node.total[WEIGHT] - scale * HUNCH_REDUCTION
    exploration = scale * RAVE_EXPLORATION * math.sqrt(node.visits)
    best, best_value = int(node.first_edge), -math.inf
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = tree.edges[index]
        samples = edge.rave_count + HUNCH_PLAYOUTS
        value = (edge.rave_sum + HUNCH_PLAYOUTS * hunch) / samples
        promise, bias = exploration * edge.prior, scale * PRIOR_BIAS * edge.log_odds
        if edge.child != UNVISITED:
            child = tree.nodes[edge.child]
            tries = child.visits + child.pending
            borrowed = samples / (1 + samples / RAVE_EQUIVALENCE)
            own = (
                node.sign * child.total[UTILITY]
                + scale * LOSS * child.pending
                + hunch * child.pending
            )
            value = (own + borrowed * value) / (tries + borrowed)
            promise /= 1 + tries
            bias *= PRIOR_BIAS_PLAYOUTS / (PRIOR_BIAS_PLAYOUTS + tries)
        value += promise + bias
        if value > best_value and edge.prior >= 0:
            best, best_value = index, value
    return best


@kernel
def _deviation(node: Node) -> float:
    """Of the utilities below a node; close to the usual one while there are few."""
    weight = node.total[WEIGHT]
    scatter = max(node.total[UTILITY_SQUARED] - node.total[UTILITY] ** 2 / weight, 0.0)
    scatter += USUAL_DEVIATION**2 * USUAL_DEVIATION_WEIGHT
    return math.sqrt(scatter / (weight - 1 + USUAL_DEVIATION_WEIGHT))
