"""One search for one goal."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate
from moyo.games.base import opponent
from moyo.games.go.leaf import Leaves, leaves_of
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, POINTS
from moyo.games.go.rules import Ko
from moyo.kernels import dtype_of
from moyo_helpers.go.guided.arena import Arena
from moyo_helpers.go.guided.focus import focus_on
from moyo_helpers.go.guided.steering import Note, Terms, present, settle, steer
from moyo_helpers.go.search.backup import back_up
from moyo_helpers.go.search.descent import descend
from moyo_helpers.go.search.replay import replay
from moyo_helpers.go.search.root import ranked
from moyo_helpers.go.search.searching import Desk
from moyo_helpers.go.search.tree import EDGE_BYTES, ROOT, new_tree
from moyo_helpers.go.search.valuation import appraise

Evaluate = Callable[[Leaves], None]
Stakes = Mapping[int, float]

BATCH = 8
VISITS_PER_LEAF = 16
P = dict(
    flat=0.8,
    pass_prior=0.02,
    score_utility=0.1,
    scale=0.9,
    history=5,
    threats=2,
    win_utility=0.0,
    territory=True,
    swing=1.0,
)


class FightSearch:
    def __init__(
        self,
        arena: Arena,
        evaluate: Evaluate,
        stakes: Stakes,
        most_visits: int,
        ko_master: int = EMPTY,
    ) -> None:
        board = arena.board
        self.arena, self._evaluate, self.visits = arena, evaluate, 0
        self._sign = 1 if board.to_move == BLACK else -1
        self._terms = np.zeros(1, dtype_of(Terms))
        terms = self._terms[0]
        for stone, weight in stakes.items():
            terms["stakes"][stone - arena.shift] = weight / sum(stakes.values())
            terms["holder"][stone - arena.shift] = board[stone - arena.shift]
        terms["focus"] = focus_on(board, (stone - arena.shift for stone in stakes))
        terms["focus"][list(arena.frame)] = 0
        terms["ko_master"] = ko_master
        for name in P:
            if name in terms.dtype.names:
                terms[name] = P[name]
        both = leaves_of([board, board.with_turn(opponent(board.to_move))])
        both.ko_rule, both.territory, both.removes_dead = Ko.SIMPLE, P["territory"], True
        both.passes, both.suicide = 0, False
        both.recent = NOWHERE
        for _ in range(2):
            evaluate(both)
            lead = self._sign * (both.score[0] - both.score[1]) / 2
            held = self._sign * (both.ownership[0] - both.ownership[1]) @ terms["stakes"] / 2
            lead -= P["swing"] * held * (2 + min(len(stakes), 12))
            both.komi += np.round(np.nan_to_num(lead))
        self._root = np.asarray(both[:1])
        self._desk = Desk(board, BATCH, 0.0, True)
        self.tree = new_tree((most_visits + POINTS) * POINTS * EDGE_BYTES // 2, 0.0)
        self.tree.nodes["sign"][ROOT] = self._sign
        self._notes = np.zeros(len(self.tree.nodes), dtype_of(Note))

    def run(self, visits: int) -> "FightSearch":
        desk, tree = self._desk, self.tree
        while self.visits < visits:
            wanted = min(1 + self.visits // VISITS_PER_LEAF, BATCH, visits - self.visits)
            if not (count := descend(tree, desk.paths, wanted)):
                break
            leaves = desk.arrays[count]
            replay(self._root, desk.history, desk.seen, desk.paths, leaves, self.visits)
            present(desk.paths, leaves, self._notes, self._terms)
            self._evaluate(desk.batches[count])
            appraise(leaves, desk.paths, desk.ledger)
            steer(desk.paths, leaves, self._notes, self._terms)
            back_up(tree, desk.paths, leaves)
            settle(tree, desk.paths, count, self._notes)
            self.visits += count
        return self

    @property
    def ko_share(self) -> float:
        """Of the visits, those that went through a ko capture."""
        count = self.tree.headers["node_count"][0]
        return (
            float(self.tree.nodes["visits"][:count] @ (self._notes["ko"][:count] > NOWHERE))
            / self.visits
        )

    def ownership(self) -> NDArray[np.float64]:
        ledger = self._desk.ledger[0]
        return np.roll(ledger["ownership"] / ledger["samples"], self.arena.shift)

    def candidates(self) -> list[Candidate]:
        outside = self.arena.outside
        return [
            each._replace(move=outside(each.move), line=tuple(map(outside, each.line)))
            for each in ranked(self.tree, np.zeros(POINTS))
        ]
