"""Iterative deepening, for use with or without a blackboard."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple

from moyo.games.evaluation import Evaluation
from moyo_helpers.alpha_beta.context import biased
from moyo_helpers.alpha_beta.crew import Crew
from moyo_helpers.alpha_beta.game import INFINITY, MOST_PLIES, PROVEN, WIN, GameKernels, Root
from moyo_helpers.alpha_beta.table import new_table
from moyo_helpers.alpha_beta.windows import METHODS

MEGABYTE = 2**20
MOST_DEPTH = MOST_PLIES // 2
ASPIRATION_DEPTH = 3  # shallower values say too little about the next


class Line(NamedTuple):
    """A move of the root, valued."""

    moves: tuple[int, ...]  # that move, and best play after it
    value: int
    depth: int
    nodes: int = 1  # spent on it, and on ruling out the moves below it
    is_solved: bool = False  # whether the value is that of perfect play to the end

    @property
    def is_proven(self) -> bool:
        """Whether it is a win or a loss that lies within the depth searched."""
        return abs(self.value) >= max(PROVEN, WIN - self.depth)


class Found(NamedTuple):
    lines: tuple[Line, ...]  # best first
    depth: int  # to which every move has been searched; some lines may be deeper
    nodes: int  # positions made, counting each as often as it was made

    @property
    def move(self) -> int:
        return self.lines[0].moves[0]

    @property
    def value(self) -> int:
        return self.lines[0].value

    @property
    def line(self) -> tuple[int, ...]:
        return self.lines[0].moves


class Searcher:
    """Searches one game with one evaluator, and keeps its table from one position to the next."""

    def __init__(
        self,
        game: GameKernels,
        evaluation: Evaluation,
        megabytes: float = 16,
        selective: bool = True,
        method: str = "negascout",
    ) -> None:
        self._method = METHODS[method]
        self._style = game.style
        self.ceiling = INFINITY  # the most that the root can be worth, at the depth in hand
        self.crew = Crew(game, evaluation, new_table(int(megabytes * MEGABYTE)))
        terms = self.crew.terms
        terms["style"] = tuple(game.style)
        terms["is_selective"], terms["scouts"] = selective, self._method.scouts
        if evaluation.probcut is not None:
            terms["probcut"] = evaluation.probcut

    def clear(self) -> None:
        self.crew.table[:] = 0

    def search(
        self, root: Root, depth: int = MOST_DEPTH, nodes: int | None = None, lines: int = 1
    ) -> Found:
        self.begin(root, nodes)
        *_, found = self.deepen(root, depth, lines)
        return found

    def begin(
        self, root: Root, nodes: int | None = None, threads: int = 1, pool: Executor | None = None
    ) -> None:
        self.crew.begin(root, threads if pool else 1, pool, nodes)

    def deepen(self, root: Root, depth: int = MOST_DEPTH, lines: int = 1) -> Iterator[Found]:
        """What is known after each depth, and once more if the search is stopped within one.

        The best `lines` moves get values. The others are only shown to be no better.
        """
        moves, known = list(root.moves), dict[int, Line]()
        lines = min(max(lines, 1), len(moves))
        alive = len(moves)  # the moves after these are proved to lose
        for ply in range(1, max(min(depth, root.horizon, MOST_DEPTH), 1) + 1):
            is_finished, self.ceiling = True, INFINITY
            for rank in range(min(lines, alive)):
                rivals = moves[rank : rank + 1 if lines >= alive else alive]
                is_finished = self._find_best(root, rivals, ply, known)
                moves[rank : rank + len(rivals)] = rivals
                if not is_finished:
                    break
            best = sorted(moves[:lines], key=lambda move: -self._appeal(known[move]))
            moves[:lines] = best
            found = Found(tuple(known[m] for m in best), ply - (not is_finished), self.crew.nodes)
            yield found
            if self.crew.is_stopped or all(line.is_proven for line in found.lines):
                return
            if lost := sum(line.is_proven and line.value < 0 for line in found.lines):
                alive = lines - lost

    def _appeal(self, line: Line) -> int:
        return biased(line.value, self.crew.biases.get(line.moves[0], 0))

    def _find_best(self, root: Root, moves: list[int], depth: int, known: dict[int, Line]) -> bool:
        """Bring the best move to the front, note its line, and say whether that was finished."""
        crew, before = self.crew, known.get(moves[0])
        guess = self._appeal(before) if before and depth >= ASPIRATION_DEPTH else None
        windows = self._method.windows(guess, self._style.aspiration)
        alpha, beta = next(windows)
        start = crew.nodes - (before.nodes if before else 0)
        with contextlib.suppress(StopIteration):
            while True:
                move, value, is_finished = crew.search(moves, depth, alpha, beta)
                if value > alpha:  # so at least as good as those before it, finished or not
                    moves.insert(0, moves.pop(moves.index(move)))
                    line = crew.line_from(move)[: depth + 1]
                    plain = biased(value, -crew.biases.get(move, 0))
                    known[move] = Line(line, plain, depth, max(crew.nodes - start, 1))
                if not is_finished:
                    return False
                if value <= alpha and len(moves) == len(root.moves):
                    self.ceiling = value
                alpha, beta = windows.send(value)
        if depth >= root.horizon and not crew.terms["is_selective"]:
            known[moves[0]] = known[moves[0]]._replace(is_solved=True)
        return True
