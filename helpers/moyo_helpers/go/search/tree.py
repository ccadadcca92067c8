"""The tree as flat arrays, and the one way in which it is ever rearranged: by copying.

Node 0 is the root, and a node comes after its parent. The arrays are zeroed pages that the system
supplies only once they are written, so a roomy tree costs nothing until it grows.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import POINTS
from moyo.kernels import dtype_of, kernel

Structs = NDArray[np.void]

ROOT = UNVISITED = 0  # no edge leads back to the root
BARRED = -1.0  # the prior of a move that the root may not play

# What evaluations add up to, always from Black's side. An outcome runs from -1, a loss, to 1.
WEIGHT, UTILITY, UTILITY_SQUARED, OUTCOME, SCORE, SCORE_SQUARED = range(6)
SUMS = 6

_PATTERNS = 2**16
_NODE_SHARE = 0.3  # of a tree's bytes


class Node:
    total: Annotated[NDArray[np.float64], SUMS]  # over the subtree
    visits: int
    pending: np.int32  # paths through here that await the evaluator
    first_edge: np.int32
    edge_count: np.int16  # 0 until it is expanded
    sign: np.int16  # 1 if Black is to move, or -1
    source: np.int32  # during a copy: the original, until its edges have been copied too
    own: Annotated[NDArray[np.float64], SUMS]  # over the paths that ended here
    pattern: int  # a hash of the move that led here and the stones around it, or 0
    error: np.float32  # this node's part in its `Pattern`
    error_weight: np.float32


class Edge:
    move: np.int16
    child: np.int32
    prior: np.float32
    log_odds: np.float32  # of the prior against that of an average move
    rave_count: np.float32  # playouts in which the mover played here later on
    rave_sum: np.float32  # their utility to the mover


class Pattern:
    """By how much the evaluator has misjudged the positions that follow one local shape."""

    key: int
    error: float
    weight: float


class Header:
    node_count: int
    edge_count: int
    rave: bool  # the evaluator plays games out
    centre: float  # Black's lead, around which a point matters most


class Tree(NamedTuple):
    headers: Structs  # just one
    nodes: Structs
    edges: Structs
    patterns: Structs


NODE_BYTES, EDGE_BYTES = dtype_of(Node).itemsize, dtype_of(Edge).itemsize


def new_tree(size: int, centre: float) -> Tree:
    """An unvisited root, with room for `size` bytes."""
    nodes = int(size * _NODE_SHARE) // NODE_BYTES
    return tree_of(
        np.zeros(nodes, dtype_of(Node)),
        np.zeros((size - nodes * NODE_BYTES) // EDGE_BYTES, dtype_of(Edge)),
        (1, 0, False, centre),
    )


def tree_of(nodes: Structs, edges: Structs, header: tuple[int, int, bool, float]) -> Tree:
    patterns = np.zeros(_PATTERNS, dtype_of(Pattern))
    return Tree(np.array([header], dtype_of(Header)), nodes, edges, patterns)


def subtree(tree: Tree, top: int, size: int, share: float) -> Tree:
    """A new tree of `size` bytes, at most `share` full, of the most visited nodes below `top`."""
    copy = new_tree(size, tree.headers["centre"][0])
    _copy(tree, top, copy, int(share * len(copy.nodes)), int(share * len(copy.edges)))
    return copy


def edges_of(tree: Tree, node: int) -> Structs:
    first = tree.nodes["first_edge"][node]
    return tree.edges[first : first + tree.nodes["edge_count"][node]]


def child_by(tree: Tree, node: int, move: int) -> int:
    edges = edges_of(tree, node)
    return int(edges["child"][edges["move"] == move].max(initial=UNVISITED))


@kernel
def is_full(tree: Tree) -> bool:
    """Whether one more node and its edges might not fit."""
    header = tree.headers[0]
    return bool(
        header.node_count == len(tree.nodes) or header.edge_count + POINTS > len(tree.edges)
    )


@kernel
def pattern_slot(tree: Tree, key: int) -> int:
    """Where a pattern is kept, or -1 if another came first."""
    slot = key % _PATTERNS
    if key != 0 and tree.patterns[slot].key == 0:
        tree.patterns[slot].key = key
    return slot if key != 0 and tree.patterns[slot].key == key else -1


@kernel
def _copy(tree: Tree, top: int, copy: Tree, most_nodes: int, most_edges: int) -> None:
    header = copy.headers[0]
    header.rave = tree.headers[0].rave
    copy.nodes[ROOT] = tree.nodes[top]
    copy.nodes[ROOT].source = top

    # 1. Copy the edges of ever less visited nodes, for as long as there is room.
    threshold = 2 * tree.nodes[top].visits
    while threshold > 1:
        threshold //= 2
        index = 0
        while index < header.node_count:
            node = copy.nodes[index]
            index += 1
            if node.source < 0 or node.visits < threshold:
                continue
            children = 0
            for offset in range(node.edge_count):
                children += tree.edges[node.first_edge + offset].child != UNVISITED
            fits = header.node_count + children <= most_nodes
            if not fits or header.edge_count + node.edge_count > most_edges:
                threshold = 0
                break
            _copy_edges(tree, node, copy)

    # 2. The other nodes become leaves, which remember what their subtrees found.
    for index in range(header.node_count):
        node = copy.nodes[index]
        if node.source >= 0:
            node.first_edge = np.int32(0)
        if node.source >= 0 and node.edge_count:
            node.edge_count, node.pattern = np.int16(0), 0
            for kind in range(SUMS):
                node.own[kind] = node.total[kind]
        slot = pattern_slot(copy, node.pattern)
        if slot >= 0:
            copy.patterns[slot].error += node.error
            copy.patterns[slot].weight += node.error_weight


@kernel
def _copy_edges(tree: Tree, node: Node, copy: Tree) -> None:
    header = copy.headers[0]
    for offset in range(node.edge_count):
        copy.edges[header.edge_count + offset] = tree.edges[node.first_edge + offset]
        edge = copy.edges[header.edge_count + offset]
        original, edge.child = edge.child, UNVISITED
        if original != UNVISITED:
            edge.child = header.node_count
            copy.nodes[edge.child] = tree.nodes[original]
            copy.nodes[edge.child].source = original
            header.node_count += 1
    node.first_edge, node.source = header.edge_count, np.int32(-1)
    header.edge_count += node.edge_count
