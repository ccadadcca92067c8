"""The positions that a search has seen: which move to try next, and what each is worth.

Lines that transpose share a node, but only at the same depth, so the graph has no cycles.
"""

import math
from typing import Annotated, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from moyo.kernels import dtype_of, kernel

Structs = NDArray[np.void]

ROOT = UNTRIED = 0  # no edge leads back to the root

# The measures of a node, from -1 to 1 for the side to move: what it seeks; the stakes that it wins
# less those that it loses; and the same, counting only what either side wins by ko threats.
UTILITY, STAKES, BY_THREATS = range(3)
MEASURES = 3

# A winner needs only one move, but a loser must try them all.
EXPLORATION_IF_LOSING, EXPLORATION_IF_WINNING = 1.5, 0.7
WINNING = 0.5  # a utility
UNTRIED_REDUCTION = 0.2


class Node:
    key: int
    first_edge: int
    edge_count: int
    ko: int  # where the side to move may retake after a threat, or NOWHERE
    has_threats: int  # 1 if the side to move has used ko threats, -1 if the other has, or 0
    best_possible: float  # a utility
    is_ready: bool  # false while it awaits the evaluator
    is_decided: bool
    own: Annotated[NDArray[np.float64], MEASURES]  # as evaluated
    worth: Annotated[NDArray[np.float64], MEASURES]  # as searched


class Edge:
    move: np.int16
    child: np.int32
    visits: np.int32
    prior: np.float32


class Counts:
    nodes: int
    edges: int


class Graph(NamedTuple):
    counts: Structs  # just one
    nodes: Structs
    edges: Structs
    slots: NDArray[np.int32]  # a hash table of the nodes

    @classmethod
    def with_room_for(cls, nodes: int, moves: int) -> Self:
        """The system supplies zeroed pages only once they are written, so room costs nothing."""
        return cls(
            np.zeros(1, dtype_of(Counts)),
            np.zeros(nodes, dtype_of(Node)),
            np.zeros(nodes * moves, dtype_of(Edge)),
            np.zeros(2 * nodes + 1, np.int32),
        )

    def tried(self, node: int) -> Structs:
        first = self.nodes["first_edge"][node]
        edges = self.edges[first : first + self.nodes["edge_count"][node]]
        return np.extract(edges["child"] != UNTRIED, edges)


@kernel
def node_for(graph: Graph, key: int) -> int:
    """Its number. It is added if there is none with this key."""
    counts, slot = graph.counts[0], key % len(graph.slots)
    while graph.slots[slot] != UNTRIED:
        if graph.nodes[graph.slots[slot]].key == key:
            return int(graph.slots[slot])
        slot = (slot + 1) % len(graph.slots)
    graph.slots[slot], graph.nodes[counts.nodes].key = counts.nodes, key
    counts.nodes += 1
    return int(counts.nodes - 1)


@kernel
def most_promising(graph: Graph, node: Node) -> int:
    """The edge with the best sum of utility and promise, or -1 if all are decided."""
    first, end = node.first_edge, node.first_edge + node.edge_count
    visits, explored = 1.0, 0.0
    for index in range(first, end):
        visits += graph.edges[index].visits
        explored += graph.edges[index].prior * (graph.edges[index].visits > 0)
    winning = min(max((node.worth[UTILITY] + WINNING) / (2 * WINNING), 0.0), 1.0)
    exploration = EXPLORATION_IF_LOSING * (1 - winning) + EXPLORATION_IF_WINNING * winning
    untried = node.worth[UTILITY] - UNTRIED_REDUCTION * math.sqrt(explored)
    best, best_value = -1, -math.inf
    for index in range(first, end):
        edge, utility = graph.edges[index], untried
        if edge.child != UNTRIED:
            child = graph.nodes[edge.child]
            if child.is_decided:
                continue
            utility = -child.worth[UTILITY] if child.is_ready else -1.0
        value = utility + exploration * math.sqrt(visits) * edge.prior / (1 + edge.visits)
        if value > best_value:
            best, best_value = index, value
    return best


@kernel
def reassess(graph: Graph, node: Node) -> None:
    """A node is worth the mean of its visits, or its best decided move if that is more.

    A mean, because the evaluator is too noisy for its best-looking move to be trusted.
    """
    weight, surest, sure, all_decided = 1.0, UNTRIED, -math.inf, True
    for measure in range(MEASURES):
        node.worth[measure] = node.own[measure]
    for index in range(node.first_edge, node.first_edge + node.edge_count):
        edge = graph.edges[index]
        child = graph.nodes[edge.child]
        all_decided &= edge.child != UNTRIED and child.is_decided
        if edge.child != UNTRIED and child.is_ready:
            weight += edge.visits
            for measure in range(MEASURES):
                node.worth[measure] -= edge.visits * child.worth[measure]
            if child.is_decided and -child.worth[UTILITY] > sure:
                surest, sure = edge.child, -child.worth[UTILITY]
    node.is_decided = all_decided or sure >= node.best_possible
    takes_surest = node.is_decided or sure > node.worth[UTILITY] / weight
    for measure in range(MEASURES):
        mean = node.worth[measure] / weight
        node.worth[measure] = -graph.nodes[surest].worth[measure] if takes_surest else mean
