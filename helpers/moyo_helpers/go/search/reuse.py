"""Carrying a tree to a later position, in one of two ways.

Play that must be repeatable keeps a small part of the tree in the game file, as `Saved`. All other
searches leave the whole tree in the `Grove`.
"""

import logging
import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from moyo.blackboard.pool import DaemonPool
from moyo.blackboard.types import helper_type
from moyo.games.base import Step, Turn, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import POINTS
from moyo.kernels import dtype_of
from moyo_helpers.go.search.tree import (
    ROOT,
    UNVISITED,
    WEIGHT,
    Edge,
    Node,
    Tree,
    child_by,
    subtree,
    tree_of,
)

SAVED_BYTES = 64_000  # at most; trees fill either their nodes or their edges first
MOST_VISITS = 2**40  # more than any search makes
COPIED_BYTES_A_SECOND = 500e6  # on a slow machine
COPYING_TIME_SHARE = 0.1  # of the time that is left
ALWAYS_COPIED_BYTES = 250_000  # enough for the root and all its children


class Saved(NamedTuple):
    """The top of the tree below the move that was chosen."""

    move: int
    nodes: bytes
    edges: bytes
    rave: bool
    centre: float
    clean_up: bool


class Branch(NamedTuple):
    tree: Tree
    top: int


@helper_type(name="grove", game="go")
class Grove:
    """Keeps the search's tree, and its threads, from one move to the next."""

    def __init__(self) -> None:
        self.pool = DaemonPool()
        self._kept: tuple[object, Board, Tree] | None = None
        self._lock = threading.Lock()

    def take(self, terms: object, board: Board) -> Branch | None:
        """The tree goes with its search, so one that fails or hangs leaves nothing behind."""
        with self._lock:
            kept, self._kept = self._kept, None
        if kept is None or kept[0] != terms:
            return None
        _, root, tree = kept
        steps: list[Step] = []
        for later in board.history():
            if later == root:
                return _follow(tree, root.to_move, steps[::-1], board)
            steps += [later.step] if later.step else []
        return None

    def leave(self, terms: object, board: Board, tree: Tree) -> None:
        """`terms` must be equal for the tree to be taken again."""
        with self._lock:
            self._kept = terms, board, tree

    def forget(self) -> None:
        self._kept = None

    def close(self) -> None:
        self.forget()
        self.pool.shutdown()


def save(tree: Tree, move: int, clean_up: bool) -> Saved:
    top = child_by(tree, ROOT, move)
    small = subtree(tree, top, SAVED_BYTES, share=top != UNVISITED)
    node_count, edge_count, rave, centre = small.headers[0].item()
    nodes = small.nodes[: node_count if top != UNVISITED else 0]
    return Saved(move, _bytes(nodes), _bytes(small.edges[:edge_count]), rave, centre, clean_up)


def restore(saved: Saved, steps: Sequence[Step], board: Board, clean_up: bool) -> Branch | None:
    mover = board.to_move if len(steps) % 2 == 0 else opponent(board.to_move)
    if not saved.nodes or steps[:1] != (Turn(mover, saved.move),) or saved.clean_up != clean_up:
        return None
    if (tree := _checked(saved)) is None:
        logging.getLogger("moyo").warning("the saved search tree is damaged; it starts afresh")
        return None
    return _follow(tree, opponent(mover), steps[1:], board)


def copying_share(size: int, share: float, seconds_left: float) -> float:
    """How much of a tree of this size there is time to copy, up to `share`."""
    affordable = seconds_left * COPYING_TIME_SHARE * COPIED_BYTES_A_SECOND
    return min(share, max(affordable, ALWAYS_COPIED_BYTES) / size)


def _follow(tree: Tree, side: int, steps: Sequence[Step], board: Board) -> Branch | None:
    node = ROOT
    for step in steps:
        if not isinstance(step, Turn) or step.side != side:
            return None
        node, side = child_by(tree, node, step.move), opponent(side)
        if node == UNVISITED:
            return None
    # A node after two passes holds the count, which says nothing about playing on.
    is_usable = side == board.to_move and not (steps and board.over)
    return Branch(tree, node) if is_usable and tree.nodes["visits"][node] else None


def _bytes(structs: np.ndarray) -> bytes:
    """With the gaps between fields zeroed, so that equal trees give equal bytes."""
    clean = np.zeros(len(structs), structs.dtype)
    for name in structs.dtype.names or ():
        clean[name] = structs[name]
    return clean.tobytes()


def _checked(saved: Saved) -> Tree | None:
    """A file may hold anything, and kernels follow indices without looking."""
    node_type, edge_type = dtype_of(Node), dtype_of(Edge)
    if len(saved.nodes) % node_type.itemsize or len(saved.edges) % edge_type.itemsize:
        return None
    nodes = np.frombuffer(bytearray(saved.nodes), node_type)
    edges = np.frombuffer(bytearray(saved.edges), edge_type)
    first, count = nodes["first_edge"].astype(np.int64), nodes["edge_count"]
    children = edges["child"][edges["child"] != UNVISITED]
    is_sound = (
        math.isfinite(saved.centre)
        and ((first >= 0) & (count >= 0) & (count <= POINTS) & (first + count <= len(edges))).all()
        and count.sum() == len(edges)
        and ((edges["move"] >= 0) & (edges["move"] < POINTS) & (edges["prior"] > 0)).all()
        and np.array_equal(children, np.arange(1, len(nodes)))
        and ((nodes["visits"] > 0) & (nodes["visits"] < MOST_VISITS)).all()
        and not nodes["pending"].any()
        and (np.isfinite(nodes["total"]) & np.isfinite(nodes["own"])).all()
        and ((nodes["total"][:, WEIGHT] > 0) & (nodes["own"][:, WEIGHT] > 0)).all()
    )
    header = len(nodes), len(edges), saved.rave, saved.centre
    return tree_of(nodes, edges, header) if is_sound else None
