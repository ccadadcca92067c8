"""Dead stones and the score, by playouts or by the line-up's evaluator."""

from moyo import Seed, implements
from moyo.games.go import Board, Safety
from moyo_helpers.go.playouts.helper import Playouts
from moyo_helpers.go.playouts.judgement import judge


@implements(Safety, name="playouts", warm_up=True, default=True)
def by_playouts(board: Board, playouts: Playouts, seed: Seed) -> Safety:
    """Unconditional life, and who owns each point at the end of playouts."""
    return judge(board, playouts.evaluate, seed, 200)
