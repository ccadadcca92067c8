"""One search for one goal: the steps of the whole-board search, with `steering` between them."""

from typing import Self

import numpy as np

from moyo.blackboard.choice import Candidate
from moyo.games.go.points import BLACK, EMPTY, NOWHERE, POINTS
from moyo.games.go.solving.enclosure import ByPoint
from moyo.kernels import dtype_of
from moyo_helpers.go.guided_search.arena import Arena
from moyo_helpers.go.guided_search.focus import focus_on
from moyo_helpers.go.guided_search.steering import Note, Terms, present, settle, steer
from moyo_helpers.go.search.backup import back_up
from moyo_helpers.go.search.descent import descend
from moyo_helpers.go.search.replay import replay
from moyo_helpers.go.search.root import ranked
from moyo_helpers.go.search.searching import Desk
from moyo_helpers.go.search.tree import ROOT, Structs, new_tree
from moyo_helpers.go.search.valuation import appraise

MOST_VISITS = 200_000
BATCH, VISITS_PER_LEAF = 8, 16
BYTES_PER_VISIT = 4000  # enough for 140 moves at every node


class FightSearch:
    """The side to move keeps its stones at stake and takes the opponent's, as far as it can.

    `ko_master` may retake a ko at once, `threats` times in each line.
    """

    def __init__(
        self,
        arena: Arena,
        stakes: ByPoint,
        visits: int,
        ko_master: int = EMPTY,
        threats: int = 0,
        is_tight: bool = False,
    ) -> None:
        board, stakes = arena.board, np.roll(stakes / stakes.sum(), -arena.shift)
        self.arena, self.visits = arena, 0
        self._terms = np.zeros(1, dtype_of(Terms))
        terms = self._terms[0]
        terms["stakes"], terms["focus"] = stakes, focus_on(board, stakes, is_tight)
        terms["holder"] = np.frombuffer(board.stones, np.uint8) * (stakes > 0)
        terms["ko_master"], terms["threats"] = ko_master, threats
        self.focus = np.roll(terms["focus"], arena.shift).astype(float)
        self._desk = Desk(board, BATCH, centre=0.0, removes_dead=True)
        self._tree = new_tree((visits + POINTS) * BYTES_PER_VISIT, centre=0.0)
        self._tree.nodes["sign"][ROOT] = _sign(board.to_move)
        self._notes = np.zeros(len(self._tree.nodes), dtype_of(Note))

    def run(self, visits: int) -> Self:
        """Go on until there have been this many."""
        desk, tree, root = self._desk, self._tree, np.asarray(self.arena.root)
        while self.visits < visits:
            wanted = min(1 + self.visits // VISITS_PER_LEAF, BATCH, visits - self.visits)
            if not (count := descend(tree, desk.paths, wanted)):
                break
            leaves = desk.arrays[count]
            replay(root, desk.history, desk.seen, desk.paths, leaves, self.visits)
            present(desk.paths, leaves, self._notes, self._terms)
            self.arena.evaluate(desk.batches[count])
            appraise(leaves, desk.paths, desk.ledger)
            steer(desk.paths, leaves, self._notes, self._terms)
            back_up(tree, desk.paths, leaves)
            settle(tree, desk.paths, count, self._notes)
            self.visits += count
        return self

    def candidates(self) -> list[Candidate]:
        """The most visited first. `win_rate` is the share of the stakes that a move gets."""
        nodes = self._used_nodes().copy()
        nodes["edge_count"] += self._notes["edge_count"][: len(nodes)]  # lines run to their ends
        outside = self.arena.outside
        found = [
            each._replace(move=outside(each.move), line=tuple(map(outside, each.line)))
            for each in ranked(self._tree._replace(nodes=nodes), np.zeros(POINTS))
        ]
        return sorted(found, key=lambda each: -each.visits)

    def ownership(self) -> ByPoint:
        """Black's, averaged over the leaves."""
        ledger = self._desk.ledger[0]
        mean: ByPoint = ledger["ownership"] / ledger["samples"]
        return np.roll(mean, self.arena.shift)

    def ko_share(self, player: int) -> float:
        """For each visit, how often this player faced a ko."""
        nodes = self._used_nodes()
        faces_ko = (self._notes["ko"][: len(nodes)] > NOWHERE) & (nodes["sign"] == _sign(player))
        return float(nodes["visits"][faces_ko].sum() / self.visits)

    def _used_nodes(self) -> Structs:
        return self._tree.nodes[: self._tree.headers["node_count"][0]]


def _sign(player: int) -> int:
    return 1 if player == BLACK else -1
