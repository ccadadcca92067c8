"""The loop of the search, on one thread or several.

Threads share the tree under one lock. They hold it only to choose paths and to back up results;
replaying, evaluating and checking, which take nearly all the time, go on side by side.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Executor
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Budget
from moyo.games.go import BLACK, Board, Evaluator
from moyo.games.go.leaf import Leaf, Leaves, leaves_of
from moyo.games.go.points import POINTS
from moyo.kernels import allocate_many, dtype_of, working_time
from moyo_helpers.go.search.backup import back_up
from moyo_helpers.go.search.descent import Path, descend
from moyo_helpers.go.search.ending import Ending
from moyo_helpers.go.search.replay import history_of, replay
from moyo_helpers.go.search.reuse import copying_share
from moyo_helpers.go.search.root import (
    Advised,
    open_root,
    ranked,
    set_priors,
    without,
)
from moyo_helpers.go.search.transpositions import PASTS, Past, share_pasts
from moyo_helpers.go.search.tree import ROOT, Tree, is_full, subtree
from moyo_helpers.go.search.valuation import Ledger, appraise

VISITS_PER_LEAF = 32  # a batch grows with the tree, so that virtual losses mislead little
BATCH_SECONDS = 0.01  # under a clock or a watcher; one leaf may take longer
PACE_MEMORY = 0.9  # a batch of cached answers does not make the next one quick
REVIEW_GROWTH = 4  # the root is looked at again each time that visits have grown so many times
PRUNED_SHARE = 0.25  # of a full tree
PRIOR_NOISE = 0.05  # so that games differ with the seed, even with an evaluator that has no dice


class Limits(NamedTuple):
    tree_bytes: int
    batch: int  # the most leaves in one


class Desk:
    """One thread's arrays."""

    def __init__(self, board: Board, batch: int, centre: float, removes_dead: bool) -> None:
        self.history, self.seen = history_of(board)
        self.paths = np.zeros(batch, dtype_of(Path))
        leaves = allocate_many(Leaf, batch)
        self.batches = [cast(Leaves, leaves[:count]) for count in range(batch + 1)]
        self.arrays = [np.asarray(batch) for batch in self.batches]  # kernels take these faster
        self.ledger = np.zeros(1, dtype_of(Ledger))
        self.ledger["centre"], self.ledger["removes_dead"] = centre, removes_dead
        self.pace = 0.0  # seconds for a leaf; 0 until it is known


class Search:
    def __init__(
        self,
        board: Board,
        evaluator: Evaluator,
        advised: Advised,
        budget: Budget,
        seed: int,
        tree: Tree,
        limits: Limits,
    ) -> None:
        self.board, self.tree = board, tree
        self._evaluate, self._budget, self._limits = evaluator.evaluate, budget, limits
        self._seed, self._sign = seed, 1 if board.to_move == BLACK else -1
        effort = budget.effort
        self._root = leaves_of([board], seed)
        self._root_array = np.asarray(self._root)
        self._legal = self._root.legal[0].astype(np.bool_)
        self._wanted = without(self._legal, effort.avoid)
        self._advised = advised
        self._noise = np.random.default_rng(seed).lognormal(0, PRIOR_NOISE, POINTS)
        removes_dead = board.rules.removes_dead and not effort.clean_up
        self._desks = [
            Desk(board, limits.batch, tree.headers["centre"][0], removes_dead)
            for _ in range(effort.threads)
        ]
        self._pasts = np.zeros(PASTS, dtype_of(Past))
        self._lock = threading.Lock()
        self._halted = False
        self.visits = self._begun = 1  # the evaluator's own look at the root is the first
        self._inherited = int(tree.nodes["visits"][ROOT])
        self.policy = self._take_first_impression(evaluator)
        open_root(tree, self._legal)
        self._next_review = 0
        self.ending = self.review()

    @property
    def rave(self) -> bool:
        return bool(self.tree.headers["rave"][0])

    @property
    def faults(self) -> int:
        return sum(int(desk.ledger["faults"][0]) for desk in self._desks)

    def run(self, pool: Executor, most_visits: float) -> None:
        """Search until then, or until the budget is spent, pruning the tree when it is full."""
        self._most_visits = most_visits
        while True:
            self._halted = False
            helpers = [pool.submit(self._help, desk) for desk in self._desks[1:]]
            try:
                self._lead(self._desks[0])
            finally:
                self._halted = True
            for helper in helpers:
                helper.result()
            if not is_full(self.tree) or self._budget.spent(self.visits):
                break
            size = self._limits.tree_bytes
            share = copying_share(size, PRUNED_SHARE, self._budget.seconds_left)
            self.tree = subtree(self.tree, ROOT, size, share)
            open_root(self.tree, self._legal)
            self.review()
        self.review()

    def review(self) -> Ending:
        """Decide afresh, from the ownership so far, which moves the root may play."""
        clean_up = self._budget.effort.clean_up
        ending = Ending(self.board, self._root[0], self.ownership(), self._wanted, clean_up)
        priors = self._advised.priors(self.policy * self._noise, self.rave)
        with self._lock:
            set_priors(self.tree, ending.priors(priors), ending.allowed)
        self.ending, self._next_review = ending, 1 + REVIEW_GROWTH * (self.visits - 1)
        return ending

    def ownership(self) -> NDArray[np.float32]:
        """Black's, averaged over the leaves."""
        sums = np.sum([desk.ledger["ownership"][0] for desk in self._desks], axis=0)
        samples = sum(desk.ledger["samples"][0] for desk in self._desks)
        ownership: NDArray[np.float32] = np.clip(sums / samples, -1, 1).astype(np.float32)
        return ownership

    def choice(self, pick: Callable[[list[Candidate]], Candidate] | None = None) -> Choice:
        """The result so far."""
        with self._lock:
            candidates = ranked(self.tree, self.policy)
        chosen = pick(candidates) if pick else self.ending.choose(candidates, self.rave)
        others = (candidate for candidate in candidates if candidate.move != chosen.move)
        ownership = self._sign * self.ownership()
        return Choice(
            chosen.move, (chosen, *others), chosen.win_rate, chosen.score, ownership, self.visits
        )

    def _take_first_impression(self, evaluator: Evaluator) -> NDArray[np.float64]:
        """Check the evaluator's result as a leaf would be checked, and return its policy."""
        desk = self._desks[0]
        desk.arrays[1][:] = self._root_array
        leaf = desk.batches[1][0]
        leaf.policy[:], leaf.ownership[:] = evaluator.policy, evaluator.ownership
        leaf.win_rate, leaf.score = evaluator.win_rate, evaluator.score
        desk.paths["priors"][0] = self._legal
        appraise(desk.arrays[1], desk.paths, desk.ledger)
        if not self._inherited:
            nodes = self.tree.nodes
            nodes["total"][ROOT] = nodes["own"][ROOT] = desk.paths["sums"][0]
            nodes["visits"][ROOT], nodes["sign"][ROOT] = 1, self._sign
        return np.array(desk.paths["priors"][0], np.float64)

    def _lead(self, desk: Desk) -> None:
        budget = self._budget
        while not self._halted and not budget.spent(self.visits) and self._step(desk):
            if self.visits >= self._next_review:
                self.review()
            budget.report(self.choice)

    def _help(self, desk: Desk) -> None:
        try:
            while not self._halted and self._step(desk):
                pass
        except BaseException:
            self._halted = True
            raise

    def _step(self, desk: Desk) -> bool:
        """One batch. False if there is no more time, room or need for one."""
        began, wanted = working_time(), self._batch_size(desk)
        with self._lock:
            wanted = int(min(wanted, self._most_visits - self._begun))
            count = descend(self.tree, desk.paths, wanted)
            seed, self._begun = self._seed + self._begun, self._begun + count
        if not count:
            return False
        leaves = desk.arrays[count]
        replay(self._root_array, desk.history, desk.seen, desk.paths, leaves, seed)
        if not self.rave:
            with self._lock:
                share_pasts(leaves, self._pasts)
        self._evaluate(desk.batches[count])
        appraise(leaves, desk.paths, desk.ledger)
        with self._lock:
            back_up(self.tree, desk.paths, leaves)
            self.visits += count
        seconds = working_time() - began
        desk.pace = max(seconds / count, PACE_MEMORY * desk.pace)
        return True

    def _batch_size(self, desk: Desk) -> int:
        effort = self._budget.effort
        grown = (self._inherited + self.visits) // (VISITS_PER_LEAF * effort.threads)
        size = min(1 + grown, self._limits.batch)
        if effort.is_fixed:
            return size  # repeatable play must not depend on a clock
        left = self._budget.seconds_left
        if desk.pace <= 0:
            return int(left > 0)
        seconds = min(max(left, 0), max(BATCH_SECONDS, desk.pace))
        return min(size, int(seconds / desk.pace))
