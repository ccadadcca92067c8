"""The solver's findings as the `endgame` type states them."""

from collections.abc import Callable

from moyo.blackboard.effort import Effort
from moyo.blackboard.pool import DaemonPool
from moyo.games.base import Move
from moyo.games.othello.bitboards import SQUARES
from moyo.games.othello.board import Board
from moyo.games.othello.types.endgame import Endgame, Ending, Outcome
from moyo.kernels.stopwatch import compiling
from moyo_helpers.alpha_beta.pace import supervise
from moyo_helpers.alpha_beta.searcher import MEGABYTE
from moyo_helpers.othello.endgame.solver import Estimate, Solver
from moyo_helpers.othello.patterns.files import shipped_tables

EXACTLY, OUTCOME_ONLY = SQUARES, 2  # how far from zero scores are told apart

_TABLE_BYTES = 4  # times two for each empty square


def survey(board: Board, reach: int, megabytes: float) -> Endgame:
    """Every move, on one thread and with an empty table, so that the result is repeatable."""
    solver = _solver_for(board, megabytes)
    *_, found = solver.value_moves(board.mover, board.other, board.legal_moves(), reach)
    return Endgame.of(_ending(solver, board, each, reach) for each in found)


def solve(
    board: Board, reach: int, megabytes: float, effort: Effort, is_over: Callable[[], bool]
) -> Ending:
    """Until it is proved or over, or has used the effort's visits as nodes."""
    solver, pool = _solver_for(board, megabytes), DaemonPool()
    solver.begin(effort.visits, effort.threads, pool)

    def work() -> Ending:
        *_, found = solver.deepen(board.mover, board.other, reach)
        return _ending(solver, board, found, reach)._replace(nodes=solver.nodes)

    with pool:
        return supervise(pool, work, is_over, solver.stop)


def _solver_for(board: Board, megabytes: float) -> Solver:
    with compiling():  # the first reading of the patterns is off the clock, as compiling is
        shipped_tables()
    return Solver(min(_TABLE_BYTES << board.empties, int(megabytes * MEGABYTE)))


def _ending(solver: Solver, board: Board, found: Estimate, reach: int) -> Ending:
    move = None if found.move is None else Move(found.move)
    outcome = Outcome.between(found.least, found.most)
    if reach == EXACTLY and found.is_exact:
        line = solver.line(board.mover, board.other, found)
        return Ending(move, outcome, found.score, line=line)
    estimate = found.score if reach == EXACTLY else None
    return Ending(move, outcome, None, estimate, () if move is None else (move,))
