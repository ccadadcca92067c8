"""The end of a game, where the solver takes over from the search."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from moyo.blackboard.effort import Effort
from moyo.blackboard.types import helper_type
from moyo.games.othello import Board
from moyo.games.othello.bitboards import START_BLACK, START_WHITE
from moyo.games.othello.discs import DISC
from moyo_helpers.alpha_beta.player import Sequel
from moyo_helpers.alpha_beta.searcher import MEGABYTE, Found, Line
from moyo_helpers.alpha_beta.table import KeptTable
from moyo_helpers.othello.endgame.guessing import EXACT
from moyo_helpers.othello.endgame.solver import Estimate, Solver

# Until it is within REACH plies of the end, the search picks better moves than the solver's
# selective passes do in the same time. Only the last of those passes is surer than it.
REACH, BELIEVED = 5, EXACT - 1
FEW_EMPTIES = 16  # that are solved in less time than the search would take


@helper_type(name="finisher", game="othello")
class Finisher:
    """Solves the end of the game for `move`, and keeps its table from one move to the next."""

    def __init__(self, megabytes: int, guesses: bool) -> None:
        self.guesses = guesses  # whether a selective pass is believed, or only proofs
        self._solver, self._table = Solver(0), KeptTable(megabytes * MEGABYTE)
        self._lock = threading.Lock()
        self._solver.begin(nodes=1)
        list(self._solver.deepen(START_BLACK, START_WHITE))  # so that it compiles off the clock

    def sequel(
        self, board: Board, effort: Effort, pool: Executor, depth: int | None
    ) -> Sequel | None:
        """None if the game is over, or the search may not go so deep as its end."""
        if board.over or (depth or board.empties) < board.empties:
            return None
        near = board.empties - REACH if board.empties > FEW_EMPTIES else 0
        deepen = partial(self._deepen, board, effort, pool)
        return Sequel(lambda found: found.depth >= near, deepen, self._solver.stop)

    def forget(self) -> None:
        self._table.clear()

    def _deepen(
        self,
        board: Board,
        effort: Effort,
        pool: Executor,
        moves: Sequence[int],
        lines: int,
        found: Found,
    ) -> Iterator[Found]:
        """Whatever improves on what the search has found: selective scores, and then exact ones."""
        solver, searched = self._solver, found.nodes
        nodes = effort.visits and effort.visits - searched
        if nodes is not None and nodes <= 0:
            return
        with self._lock:
            solver.table = self._table.under(effort)
            solver.begin(nodes, effort.threads, pool)
            believed: list[Estimate] = []
            for estimates in self._estimates(board, moves, lines):
                if all(map(self._is_believed, estimates)):
                    believed = estimates[:lines]
                    found = _as_found(board, believed, [(each.move,) for each in believed])
                yield found._replace(nodes=searched + solver.nodes)
            if believed:
                play = [solver.line(board.mover, board.other, each) for each in believed]
                yield _as_found(board, believed, play)._replace(nodes=searched + solver.nodes)

    def _estimates(
        self, board: Board, moves: Sequence[int], lines: int
    ) -> Iterator[list[Estimate]]:
        if min(lines, len(moves)) > 1 or len(moves) < len(board.legal_moves()):
            return self._solver.value_moves(board.mover, board.other, moves)
        return ([each] for each in self._solver.deepen(board.mover, board.other))

    def _is_believed(self, estimate: Estimate) -> bool:
        is_likely = self.guesses and estimate.certainty >= BELIEVED
        return is_likely or estimate.is_exact or estimate.least > 0


def _as_found(board: Board, estimates: list[Estimate], play: list[tuple[Any, ...]]) -> Found:
    lines = (
        Line(moves, DISC * each.score, board.empties, is_solved=each.is_exact)
        for each, moves in zip(estimates, play, strict=True)
    )
    return Found(tuple(lines), board.empties, 0)
