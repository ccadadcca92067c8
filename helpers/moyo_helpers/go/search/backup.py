"""Step 5: grow the tree at each leaf, and carry what was found there up to the root."""

import math

from moyo.games.go.leaf import Leaf
from moyo.games.go.points import BLACK, PASS, POINTS, WHITE
from moyo.kernels import kernel
from moyo_helpers.go.search.descent import Path
from moyo_helpers.go.search.tree import (
    SUMS,
    UNVISITED,
    UTILITY,
    UTILITY_SQUARED,
    WEIGHT,
    Node,
    Structs,
    Tree,
    pattern_slot,
)

LEAST_PRIOR = 1e-4  # below the root, less likely moves get no edge

# KataGo's two corrections to a plain average, with its constants.
BIAS_SHARE, BIAS_WEIGHT_POWER = 0.45, 0.85
DISCOUNT_POWER, DISCOUNT_PRECISION = 0.25, 1.5
_LOGISTIC_SLOPE = 1.4  # which matches a t distribution with three degrees of freedom


@kernel
def back_up(tree: Tree, paths: Structs, leaves: Structs) -> None:
    header = tree.headers[0]
    for index in range(len(leaves)):
        leaf, path = leaves[index], paths[index]
        header.rave |= leaf.has_played
        last = tree.nodes[path.nodes[path.depth]]
        if last.visits == 0:
            last.pattern = path.pattern
        for kind in range(SUMS):
            last.own[kind] += path.sums[kind]
        if path.expands and last.edge_count == 0 and not path.ends_game:
            _expand(tree, last, path)
        for ply in range(path.depth, -1, -1):
            node = tree.nodes[path.nodes[ply]]
            node.visits += 1
            node.pending -= 1
            if header.rave:
                _credit_playout(tree, node, leaf, path, ply)
            else:
                _reassess(tree, node)


@kernel
def _expand(tree: Tree, node: Node, path: Path) -> None:
    header = tree.headers[0]
    if header.edge_count + POINTS > len(tree.edges):
        return
    node.first_edge = header.edge_count
    for move in range(POINTS):
        if path.priors[move] > LEAST_PRIOR:
            edge = tree.edges[header.edge_count]
            edge.move, edge.prior = move, path.priors[move]
            header.edge_count += 1
    node.edge_count = header.edge_count - node.first_edge
    for index in range(node.first_edge, header.edge_count):
        tree.edges[index].log_odds = math.log(tree.edges[index].prior * node.edge_count)


@kernel
def _credit_playout(tree: Tree, node: Node, leaf: Leaf, path: Path, ply: int) -> None:
    """Every move that this node's player made first, here or later, shares in the result."""
    for kind in range(SUMS):
        node.total[kind] += path.sums[kind]
    player = BLACK if node.sign > 0 else WHITE
    if ply < path.depth:
        leaf.played[path.moves[ply]] = player
    leaf.played[PASS] = 0  # when to pass is the whole question
    utility = node.sign * path.sums[UTILITY]
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = tree.edges[index]
        was_played = leaf.played[edge.move] == player
        edge.rave_count += was_played
        edge.rave_sum += was_played * utility


@kernel
def _reassess(tree: Tree, node: Node) -> None:
    """Add up a node afresh from its children and its own evaluation."""
    first, end = node.first_edge, node.first_edge + node.edge_count
    weight = utility = 0.0
    for index in range(first, end):
        if tree.edges[index].child != UNVISITED and tree.edges[index].prior >= 0:
            child = tree.nodes[tree.edges[index].child]
            weight += child.total[WEIGHT]
            utility += child.total[UTILITY]

    # 1. Children that are clearly worse than the rest count less: they were only being explored.
    node.total[:] = 0.0
    for index in range(first, end):
        child = tree.nodes[tree.edges[index].child]
        if tree.edges[index].child != UNVISITED and tree.edges[index].prior >= 0 and child.visits:
            lead = node.sign * (child.total[UTILITY] / child.total[WEIGHT] - utility / weight)
            lead *= math.sqrt(DISCOUNT_PRECISION * math.sqrt(child.total[WEIGHT]))
            share = (1 + math.exp(-_LOGISTIC_SLOPE * lead)) ** -DISCOUNT_POWER
            for kind in range(SUMS):
                node.total[kind] += share * child.total[kind]
    restored = weight / node.total[WEIGHT] if weight else 0.0
    for kind in range(SUMS):
        node.total[kind] *= restored

    # 2. The evaluator tends to err alike wherever the same shape is played. Learn by how much.
    impression, bias = node.own[UTILITY] / node.own[WEIGHT], 0.0
    slot = pattern_slot(tree, node.pattern)
    if slot >= 0:
        pattern = tree.patterns[slot]
        if weight:
            pattern.error -= node.error
            pattern.weight -= node.error_weight
            node.error_weight = weight**BIAS_WEIGHT_POWER
            node.error = (node.total[UTILITY] / weight - impression) * node.error_weight
            pattern.error += node.error
            pattern.weight += node.error_weight
        bias = BIAS_SHARE * pattern.error / max(pattern.weight, 1.0)

    # 3. Add the node's own evaluation, corrected for that.
    for kind in range(SUMS):
        node.total[kind] += node.own[kind]
    node.total[UTILITY] += bias * node.own[WEIGHT]
    node.total[UTILITY_SQUARED] += bias * (2 * impression + bias) * node.own[WEIGHT]
