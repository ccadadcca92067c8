"""The threads of a search, and what they work in."""

from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np

from moyo.games.evaluation import Evaluation
from moyo.kernels import dtype_of
from moyo_helpers.alpha_beta.context import (
    MOST_ADVISED,
    MOST_BIAS,
    MOST_REPEATED,
    Context,
    Terms,
    Worker,
    frame_for,
)
from moyo_helpers.alpha_beta.game import MOST_PLIES, NO_MOVE, GameKernels, Root
from moyo_helpers.alpha_beta.table import AGES, Table
from moyo_helpers.alpha_beta.tree import SHARING_DEPTH, tree_for

NO_LIMIT = 2**62  # nodes
LEAST_SHARED_NODES = 20_000  # until a search has taken this many, waking threads does not pay


class Verdict(NamedTuple):
    move: int  # NO_MOVE if it was stopped before any had a value
    value: int
    is_finished: bool


class Crew:
    """Every thread searches the whole tree, and the first to finish ends the others."""

    def __init__(self, game: GameKernels, evaluation: Evaluation, table: Table) -> None:
        self.terms: Any = np.zeros(1, dtype_of(Terms))[0]
        self.table, self.evaluation = table, evaluation
        self.is_stopped = False
        self.biases: dict[int, int] = {}  # the advice on the root's moves, as values
        self._tree = tree_for(game, evaluation)
        self._frame = dtype_of(frame_for(game.position, evaluation.state, game.most_moves))
        self._rooms: list[tuple[Any, Any]] = []  # a worker and its frames, for each thread so far
        self._contexts: list[Any] = []
        self._node_limit, self._depth = NO_LIMIT, 0
        self._pool: Executor | None = None

    def begin(self, root: Root, threads: int, pool: Executor | None, nodes: int | None) -> None:
        """Only the table is left from earlier positions."""
        while len(self._rooms) < threads:
            worker = np.zeros(1, dtype_of(Worker))[0]
            self._rooms.append((worker, np.zeros(MOST_PLIES + 1, self._frame)))
        self._contexts, self._pool, self.is_stopped = [], pool, False
        self._node_limit = nodes or NO_LIMIT
        for worker, frames in self._rooms[:threads]:
            worker["nodes"], worker["history"], worker["counters"] = 0, 0, NO_MOVE
            frames["killers"], frames["position"][0] = NO_MOVE, root.position
            weights = self.evaluation.weights
            self._contexts.append(
                Context(root.rules, weights, self.terms, worker, frames, self.table)
            )
        repeated = _seen_twice(root)[-MOST_REPEATED:]
        self.terms["repeated"][: len(repeated)] = repeated
        self.terms["repeated_count"] = len(repeated)
        self.biases = _biases(root)
        self.terms["advised"][: len(self.biases)] = np.reshape(list(self.biases.items()), (-1, 2))
        self.terms["advised_count"] = len(self.biases)
        self.terms["age"] = (self.terms["age"] + 1) % AGES

    @property
    def nodes(self) -> int:
        return sum(int(context.worker["nodes"]) for context in self._contexts)

    def search(self, moves: list[int], depth: int, alpha: int, beta: int) -> Verdict:
        """The best of these moves. Nothing stops a search of one ply, so there is always a move."""
        self._depth = depth
        is_shared = depth > SHARING_DEPTH and self.nodes >= LEAST_SHARED_NODES
        first, *others = contexts = self._contexts if is_shared else self._contexts[:1]
        allowance = 0 if self.is_stopped else (self._node_limit - self.nodes) // len(contexts)
        for context in contexts:
            worker = context.worker
            worker["node_limit"] = NO_LIMIT if depth == 1 else worker["nodes"] + allowance
        self.terms["has_company"] = bool(others)
        task = (np.array(moves, np.int32), depth, alpha, beta)
        helping = [self._pool.submit(self._run, each, *task) for each in others if self._pool]
        verdicts = [self._run(first, *task), *(future.result() for future in helping)]
        self.evaluation.check()
        verdict = max(verdicts, key=lambda each: (each.is_finished, each.value))
        self.is_stopped |= not verdict.is_finished or self.nodes >= self._node_limit
        return verdict

    def line_from(self, move: int) -> tuple[int, ...]:
        """Best play, as far as the table has it."""
        context = self._contexts[0]
        plies = self._tree.follow(context, move)
        return tuple(context.frames["move"][1 : plies + 1].tolist())

    def stop(self) -> None:
        """From any thread. A search that is just starting may miss it, so say it until it ends."""
        self.is_stopped = True
        self._halt()

    def _halt(self) -> None:
        for context in self._contexts if self._depth > 1 else ():
            context.worker["node_limit"] = 0

    def _run(self, context: Any, moves: Any, depth: int, alpha: int, beta: int) -> Verdict:
        is_finished = self._tree.search_root(context, moves, depth, alpha, beta)
        if self.terms["has_company"]:
            self._halt()
        root = context.frames[0]
        return Verdict(int(root["best_move"]), int(root["best"]), is_finished)


def _seen_twice(root: Root) -> list[int]:
    if root.game.repeated is None:
        return []
    seen: set[int] = set()
    twice = []
    for key in map(int, root.history):
        if key in seen:
            twice.append(key)
        seen.add(key)
    return twice


def _biases(root: Root) -> dict[int, int]:
    advised = (move for move in root.moves if abs(root.advice.get(move, 0.0)) > 0)
    weightiest = sorted(advised, key=lambda move: -abs(root.advice[move]))[:MOST_ADVISED]
    unit = root.game.style.unit
    return {m: round(max(-MOST_BIAS, min(unit * root.advice[m], MOST_BIAS))) for m in weightiest}
