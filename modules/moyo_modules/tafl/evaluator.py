"""The written and the learned evaluator, and the networks behind the learned one."""

from pathlib import Path

from moyo import implements
from moyo.games.evaluation import Evaluation
from moyo.games.tafl import Board, Evaluator
from moyo_helpers.tafl.learned import BUNDLED, Networks, written_evaluation


@implements(Evaluator.evaluation, warm_up=True)
def written(board: Board) -> Evaluation:
    """Pieces, room, the king's routes and his pocket, under any rules."""
    return written_evaluation(board.rules)


@implements(Networks, default=True)
def bundled(file: Path | None = None) -> Networks:
    """Those for Brandub, Tablut and Copenhagen, and one from `moyo train tafl`."""
    return Networks([*sorted(BUNDLED.glob("*.npz")), *([file] if file else [])])


@implements(Evaluator.evaluation, name="network", warm_up=True)
def learned(board: Board, network: Networks) -> Evaluation:
    """The written one as a small network corrects it, under rules that one has learned."""
    return network.evaluation(board.rules)
