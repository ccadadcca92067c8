"""One search for one goal."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, POINTS
from moyo.games.go.solving.enclosure import ByPoint
from moyo.kernels import allocate_many, dtype_of
from moyo_helpers.go.guided_search.arena import Arena
from moyo_helpers.go.guided_search.focus import focus_on
from moyo_helpers.go.guided_search.graph import BY_THREATS, ROOT, STAKES, UTILITY, Graph, Structs
from moyo_helpers.go.guided_search.steering import WALKS_PER_LEAF, Goal, Path, absorb, gather

MOST_VISITS = 200_000
BATCH, VISITS_PER_LEAF = 8, 16
CAUTION = 0.6  # taken off the utility of a move with one visit, and less with more
SUGGESTED_PRIOR = 0.15
PROBLEM_PAR = 0.25  # an unclear fight is no solution
_FIRST_VISITS = 2  # the root and one move


class Try(NamedTuple):
    """A first move, and what it gets its player."""

    move: int
    effort: float  # its part of the visits
    merit: float  # its utility, less the doubt of that
    share: float  # of the stakes
    by_threats: float  # the share that is won by ko threats, less the share that is lost by them


class FightSearch:
    """The side to move keeps its stones at stake and takes the opponent's, as far as it can."""

    def __init__(self, arena: Arena, stakes: ByPoint, visits: int, is_problem: bool) -> None:
        board, stakes = arena.board, np.roll(stakes / stakes.sum(), -arena.shift)
        self.arena, self.visits = arena, 0
        self._goal = np.zeros(1, dtype_of(Goal))
        goal = self._goal[0]
        goal["stakes"], goal["focus"] = stakes, focus_on(board, stakes, is_problem)
        goal["holder"] = np.frombuffer(board.stones, np.uint8) * (stakes > 0)
        goal["par"] = PROBLEM_PAR * is_problem
        self.focus = np.roll(goal["focus"], arena.shift).astype(float)
        nodes = visits + _FIRST_VISITS + WALKS_PER_LEAF * BATCH
        self._graph = Graph.with_room_for(nodes, moves=len(board.points) + 1)
        self._paths, self._leaves = np.zeros(BATCH, dtype_of(Path)), allocate_many(Leaf, BATCH)
        self._ownership, self._evaluated = np.zeros(POINTS), 0
        self.run(_FIRST_VISITS)

    @property
    def is_decided(self) -> bool:
        return bool(self._graph.nodes["is_decided"][ROOT])

    def suggest(self, move: int) -> None:
        """Have a first move looked at, whatever the evaluator thinks of it."""
        edges = self._graph.edges[: self._graph.nodes["edge_count"][ROOT]]
        edges["prior"] += SUGGESTED_PRIOR * (edges["move"] + self.arena.shift == move)

    def run(self, visits: int) -> Self:
        """Go on until this many positions have been seen, or the fight is decided."""
        graph, root, leaves = self._graph, np.asarray(self.arena.root), np.asarray(self._leaves)
        while self.visits < visits and not self.is_decided:
            wanted = min(1 + self.visits // VISITS_PER_LEAF, BATCH, visits - self.visits)
            if count := gather(graph, self._goal, root, self._paths, leaves[:wanted]):
                batch = leaves[:count]
                self.arena.evaluate(Leaves(batch.view(np.recarray)))
                absorb(graph, self._goal, self._paths, batch)
                signs = np.where(batch["grid"]["to_move"] == BLACK, 1, -1)
                self._ownership += signs @ np.nan_to_num(batch["ownership"]).clip(-1, 1)
                self._evaluated += count
            self.visits = max(int(graph.counts["nodes"][0]), self.visits + 1)
        return self

    def tries(self) -> list[Try]:
        """The best first."""
        edges = self._graph.tried(ROOT)
        worth = -self._graph.nodes["worth"][edges["child"]]
        columns = (
            np.array([self.arena.outside(move) for move in edges["move"]]),
            edges["visits"] / edges["visits"].sum(),
            self._merits(edges),
            (1 + worth[:, STAKES]) / 2,
            worth[:, BY_THREATS],
        )
        found = map(Try._make, zip(*(column.tolist() for column in columns), strict=True))
        return sorted(found, key=lambda each: -each.merit)

    def line(self, first: int) -> Iterator[int]:
        """Best play, from this move on."""
        edges = self._graph.tried(ROOT)
        edges = edges[[self.arena.outside(move) == first for move in edges["move"]]]
        while len(edges):
            best = edges[self._merits(edges).argmax()]
            yield self.arena.outside(int(best["move"]))
            edges = self._graph.tried(best["child"])

    def ownership(self) -> ByPoint:
        """Black's, averaged over the evaluations."""
        return np.roll(self._ownership / self._evaluated, self.arena.shift)

    def _merits(self, edges: Structs) -> ByPoint:
        children = self._graph.nodes[edges["child"]]
        doubt = CAUTION * ~children["is_decided"] / np.sqrt(edges["visits"])
        merits: ByPoint = -children["worth"][:, UTILITY] - doubt
        return merits
