"""The two halves of a batch: `gather` finds new positions, and `absorb` takes in their evaluations.

A ko threat and its answer change nothing in the fight, so a side with threats just retakes. Either
side may claim to have them, but then the other has none, and a win is worth less than an even
result to the claimant. So one search prefers a clean win to a ko, and a ko to a loss.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.benson import Regions, holds, solve
from moyo.games.go.grid import ZOBRIST, is_legal
from moyo.games.go.leaf import EARLIER_BOARDS, RECENT_MOVES, Leaf
from moyo.games.go.points import AROUND, BLACK, EMPTY, NOWHERE, PASS, POINTS, STEPS, WHITE
from moyo.kernels import kernel
from moyo_helpers.go.guided_search.graph import (
    BY_THREATS,
    MEASURES,
    ROOT,
    STAKES,
    UNTRIED,
    UTILITY,
    Graph,
    Node,
    Structs,
    most_promising,
    node_for,
    reassess,
)
from moyo_helpers.go.search.replay import advance

DEEPEST = 60  # moves
WALKS_PER_LEAF = 4  # at most, since many end in a position that is known
MOST_THREATS = 2  # enough to win a ko in two steps
KO_WORTH = 0.475  # of a win, to the side that needs threats for it

FLATTENING = 0.6  # the power of a prior: vital points are often moves that the policy dislikes
LEAST_POLICY, RETAKING_POLICY, PASS_PRIOR = 1e-9, 0.5, 0.02
SHARPNESS = 1.75  # an evaluator is seldom quite sure even of a dead group
SCORE_UTILITY, SCORE_SCALE = 0.07, 10.0  # so that of two moves that work, the cleaner is played
MOST_EXPECTED = 0.98  # the utility of an evaluation, which is less than that of a decided win
DECISIVE_SHARE = 0.49  # of the stakes: a side that holds less may sacrifice it all
ROUNDING = 0.001


class Goal:
    stakes: Annotated[NDArray[np.float32], POINTS]  # they sum to 1
    holder: Annotated[NDArray[np.int8], POINTS]  # whose stone is at stake here, or EMPTY
    focus: Annotated[NDArray[np.float32], POINTS]  # the part of its prior that a move keeps
    near: Annotated[NDArray[np.float32], POINTS]  # at one leaf: the focus, widened by the path
    regions: Regions
    par: float  # the stakes, from -1 to 1, that the first side counts as no gain and no loss


class Path:
    depth: int
    nodes: Annotated[NDArray[np.int32], DEEPEST + 1]
    edges: Annotated[NDArray[np.int32], DEEPEST]


@kernel
def gather(graph: Graph, goals: Structs, root: Structs, paths: Structs, leaves: Structs) -> int:
    """Fill up to all of `leaves` with positions to be evaluated, and say how many."""
    count = 0
    for _ in range(WALKS_PER_LEAF * len(leaves)):
        if count == len(leaves) or graph.nodes[ROOT].is_decided or not _walk(graph, paths[count]):
            break
        path, known = paths[count], graph.counts[0].nodes
        if path.nodes[path.depth] == UNTRIED:
            leaves[count] = root[0]
            _arrive(graph, goals[0], path, leaves[count])
        if graph.counts[0].nodes > known and not graph.nodes[known].is_decided:
            count += 1
        else:
            _back_up(graph, path)
    return count


@kernel
def absorb(graph: Graph, goals: Structs, paths: Structs, leaves: Structs) -> None:
    goal = goals[0]
    for index in range(len(leaves)):
        leaf, path, stakes = leaves[index], paths[index], 0.0
        for point in range(POINTS):
            if goal.stakes[point] and not math.isnan(leaf.ownership[point]):
                stakes += goal.stakes[point] * min(max(leaf.ownership[point], -1.0), 1.0)
        gain = 0.0 if math.isnan(leaf.score) else math.tanh(leaf.score / SCORE_SCALE)
        par = -goal.par if path.depth % 2 else goal.par
        sharpened = math.tanh(SHARPNESS * (stakes - par)) / math.tanh(SHARPNESS * (1 + abs(par)))
        utility = (1 - SCORE_UTILITY) * sharpened + SCORE_UTILITY * gain
        node = graph.nodes[path.nodes[path.depth]]
        _value(node, MOST_EXPECTED * utility, stakes)
        _follow(graph, goal, path)
        _expand(graph, goal, node, leaf)
        _back_up(graph, path)


@kernel
def _walk(graph: Graph, path: Path) -> bool:
    """Down to an untried move. False if it meets a position that awaits the evaluator."""
    path.depth, path.nodes[0] = 0, ROOT
    while graph.counts[0].nodes and (not path.depth or path.nodes[path.depth] != UNTRIED):
        node = graph.nodes[path.nodes[path.depth]]
        if not node.is_ready:
            return False
        edge = most_promising(graph, node)
        if edge < 0:  # they were decided by way of other lines
            break
        path.edges[path.depth], path.nodes[path.depth + 1] = edge, graph.edges[edge].child
        path.depth += 1
    for ply in range(path.depth):
        graph.edges[path.edges[ply]].visits += 1
    return True


@kernel
def _arrive(graph: Graph, goal: Goal, path: Path, leaf: Leaf) -> None:
    """Play the path out, and join its end to a node, which may be new."""
    grid, threats = leaf.grid, 0  # those used by the side to move, or less those of the other
    for ply in range(path.depth):
        move = graph.edges[path.edges[ply]].move
        threats = -threats - (move == grid.ko)
        advance(leaf, move, path.depth - ply <= EARLIER_BOARDS)
    state = ((path.depth * POINTS + threats) * POINTS + leaf.passes) * POINTS + grid.ko
    known = graph.counts[0].nodes
    number = path.nodes[path.depth] = node_for(graph, grid.hash + state * ZOBRIST[BLACK, PASS])
    if path.depth:
        graph.edges[path.edges[path.depth - 1]].child = number
    if number < known:
        return
    node = graph.nodes[number]
    node.has_threats = (threats > 0) - (threats < 0)
    node.best_possible = (2 * KO_WORTH - 1 if threats > 0 else 1.0) - ROUNDING
    node.ko = grid.ko if 0 <= threats < MOST_THREATS else NOWHERE
    if path.depth:
        _decide(goal, node, leaf, leaf.passes > 1 or path.depth == DEEPEST)
    if threats and node.ko != NOWHERE:
        grid.ko = leaf.recent[0] = NOWHERE
    for point in range(POINTS):
        leaf.legal[point] = point == PASS or is_legal(grid, point, grid.to_move, leaf.suicide)
    # A pass stands for a move elsewhere, and must not look like the end of the game.
    leaf.passes, leaf.seed = 0, number
    for age in range(RECENT_MOVES):
        if leaf.recent[age] == PASS:
            leaf.recent[age] = NOWHERE


@kernel
def _decide(goal: Goal, node: Node, leaf: Leaf, is_over: bool) -> None:
    """The fight ends when a side's stones are all captured, all are safe, or nobody plays on."""
    grid, standing_value, sure_value, is_open = leaf.grid, 0.0, 0.0, False
    for player in (BLACK, WHITE):
        sign, staked, standing = 1.0 if player == grid.to_move else -1.0, 0.0, 0.0
        for point in range(POINTS):
            if goal.holder[point] == player:
                staked += goal.stakes[point]
                standing += goal.stakes[point] * (grid.colour[point] == player)
        if staked > DECISIVE_SHARE and not standing:
            sure_value, is_open = -sign, False
            break
        standing_value += sign * (2 * standing - staked)
        if staked and not is_open:
            solve(grid, player, leaf.suicide, goal.regions)
            for point in range(POINTS):
                if goal.holder[point] == player:
                    is_alive = goal.regions.alive[grid.chain[point]]
                    is_open |= not (is_alive or holds(goal.regions, goal.regions.region[point]))
            sure_value += sign * staked
    node.is_decided = is_over or not is_open
    if node.is_decided:
        stakes = standing_value if is_open else sure_value
        _value(node, stakes, stakes)


@kernel
def _value(node: Node, utility: float, stakes: float) -> None:
    side = node.has_threats
    node.own[UTILITY] = KO_WORTH * (utility + side) - side if side else utility
    node.own[STAKES], node.own[BY_THREATS] = stakes, (stakes + side) / 2 if side else 0.0
    for measure in range(MEASURES):
        node.worth[measure] = node.own[measure]
    node.is_ready = True


@kernel
def _follow(graph: Graph, goal: Goal, path: Path) -> None:
    """The fight follows its own moves, as a ladder or a running group does."""
    for point in range(POINTS):
        goal.near[point] = goal.focus[point]
    for ply in range(path.depth):
        move = graph.edges[path.edges[ply]].move
        if move != PASS:
            reach = goal.near[move]
            for step in AROUND:
                goal.near[move + step] = max(goal.near[move + step], reach)
            for step in STEPS:
                if 0 <= move + 2 * step < POINTS:
                    goal.near[move + 2 * step] = max(goal.near[move + 2 * step], reach / 2)


@kernel
def _expand(graph: Graph, goal: Goal, node: Node, leaf: Leaf) -> None:
    counts, total = graph.counts[0], 0.0
    node.first_edge, node.edge_count = counts.edges, 1
    for point in range(POINTS):
        is_allowed = leaf.legal[point] or point == node.ko
        if is_allowed and goal.near[point] and leaf.grid.colour[point] == EMPTY:
            policy = RETAKING_POLICY if point == node.ko else leaf.policy[point]
            policy = policy if LEAST_POLICY < policy < math.inf else LEAST_POLICY
            edge = graph.edges[node.first_edge + node.edge_count]
            edge.move, edge.prior = point, goal.near[point] * policy**FLATTENING
            total += edge.prior
            node.edge_count += 1
    counts.edges += node.edge_count
    graph.edges[node.first_edge].move, graph.edges[node.first_edge].prior = PASS, PASS_PRIOR
    for index in range(node.first_edge + 1, counts.edges):
        graph.edges[index].prior *= (1 - PASS_PRIOR) / total


@kernel
def _back_up(graph: Graph, path: Path) -> None:
    for ply in range(path.depth, -1, -1):
        node = graph.nodes[path.nodes[ply]]
        if node.is_ready and not node.is_decided:
            reassess(graph, node)
