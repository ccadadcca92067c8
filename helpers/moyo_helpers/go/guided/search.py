"""One search for one goal."""

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.choice import Candidate
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, POINTS
from moyo.games.go.solving.enclosure import ByPoint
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

BATCH = 8
VISITS_PER_LEAF = 16
P = dict(
    flat=0.6,
    floor=0.0,
    logit=0.0,
    pass_prior=0.02,
    score_utility=0.1,
    scale=0.9,
    history=5,
    win_utility=0.0,
)


class FightSearch:
    def __init__(
        self,
        arena: Arena,
        stakes: ByPoint,
        most_visits: int,
        ko_master: int = EMPTY,
        threats: int = 2,
    ) -> None:
        board, stakes = arena.board, np.roll(stakes / stakes.sum(), -arena.shift)
        self.arena, self.visits = arena, 0
        self._sign = 1 if board.to_move == BLACK else -1
        self._terms = np.zeros(1, dtype_of(Terms))
        terms = self._terms[0]
        terms["stakes"], terms["focus"] = stakes, focus_on(board, stakes)
        terms["holder"] = np.frombuffer(board.stones, np.uint8) * (stakes > 0)
        terms["ko_master"], terms["threats"] = ko_master, threats
        for name in P:
            terms[name] = P[name]
        self._root = np.asarray(arena.root)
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
            self.arena.evaluate(desk.batches[count])
            appraise(leaves, desk.paths, desk.ledger)
            steer(desk.paths, leaves, self._notes, self._terms)
            back_up(tree, desk.paths, leaves)
            settle(tree, desk.paths, count, self._notes)
            self.visits += count
        return self

    def ko_share(self, player: int) -> float:
        """For each visit, how often this player was kept from retaking a ko."""
        nodes = self.tree.nodes[: self.tree.headers["node_count"][0]]
        is_barred = self._notes["ko"][: len(nodes)] > NOWHERE
        is_barred &= nodes["sign"] == (1 if player == BLACK else -1)
        return float(nodes["visits"][is_barred].sum() / self.visits)

    def ownership(self) -> NDArray[np.float64]:
        ledger = self._desk.ledger[0]
        return np.roll(ledger["ownership"] / ledger["samples"], self.arena.shift)

    def candidates(self) -> list[Candidate]:
        outside = self.arena.outside
        return [
            each._replace(move=outside(each.move), line=tuple(map(outside, each.line)))
            for each in ranked(self.tree, np.zeros(POINTS))
        ]
