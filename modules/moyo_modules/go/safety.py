"""Dead stones and the score, by playouts or by the line-up's evaluator."""

from typing import Annotated

from annotated_types import Interval

from moyo import Point, Seed, implements
from moyo.games.go import Board, Evaluator, Safety
from moyo.games.go.types.safety import FinalStatus, Unconditional
from moyo_helpers.go.playouts.helper import Playouts
from moyo_helpers.go.playouts.judgement import glance, verdict
from moyo_helpers.go.playouts.unconditional import sure_points

Samples = Annotated[int, Interval(ge=2, le=100_000)]
Chains = tuple[tuple[Point, ...], ...]

_QUICK, _FINAL = 100, 2000  # playouts


@implements(Safety, name="playouts", default=True, warm_up=True)
def by_playouts(board: Board, playouts: Playouts, seed: Seed, samples: Samples = _QUICK) -> Safety:
    """Unconditional life, and who owns each point at the end of playouts."""
    return glance(board, playouts.evaluate, seed, samples)


@by_playouts.answers(Safety.final_status_list)
def statuses_by_playouts(
    status: FinalStatus,
    board: Board,
    playouts: Playouts,
    seed: Seed,
    final_samples: Samples = _FINAL,
) -> Chains:
    return verdict(board, playouts.evaluate, seed, final_samples).final_status_list(status)


@by_playouts.answers(Safety.final_score)
def score_by_playouts(
    board: Board, playouts: Playouts, seed: Seed, final_samples: Samples = _FINAL
) -> str:
    return verdict(board, playouts.evaluate, seed, final_samples).final_score()


@implements(Safety, name="evaluator", warm_up=True)
def by_evaluator(
    board: Board, evaluator: Evaluator, seed: Seed, samples: Samples = _QUICK
) -> Safety:
    """Unconditional life, and who the line-up's evaluator expects to own each point."""
    return glance(board, evaluator.evaluate, seed, samples)


@by_evaluator.answers(Safety.final_status_list)
def statuses_by_evaluator(
    status: FinalStatus,
    board: Board,
    evaluator: Evaluator,
    seed: Seed,
    final_samples: Samples = _FINAL,
) -> Chains:
    return verdict(board, evaluator.evaluate, seed, final_samples).final_status_list(status)


@by_evaluator.answers(Safety.final_score)
def score_by_evaluator(
    board: Board, evaluator: Evaluator, seed: Seed, final_samples: Samples = _FINAL
) -> str:
    return verdict(board, evaluator.evaluate, seed, final_samples).final_score()


@by_playouts.answers(Safety.unconditional_status)
@by_evaluator.answers(Safety.unconditional_status)
def unconditional_status(point: Point, board: Board) -> Unconditional:
    return Unconditional.of(board[point], sure_points(board).get(point))
