from moyo import Memo, implements
from moyo.games.go import Board, Eyes, Outcome, Tactics
from moyo_helpers.go.life_and_death.eye_spaces import spaces_on
from moyo_helpers.go.point_sets.sets import set_of


@implements(Eyes, default=True, warm_up=True)
def spaces(board: Board, tactics: Tactics | None, memo: Memo) -> Eyes:
    """Play out the game inside each eye space, counting lost stones as part of the space."""
    fights = tactics.fights if tactics else ()
    lost = (fight for fight in fights if not fight.defence.outcome)
    dead = set_of(
        s for fight in lost if fight.attack.outcome == Outcome.WORKS for s in fight.stones
    )
    in_danger = set_of(stone for fight in fights for stone in fight.stones) & ~dead
    return Eyes(tuple(spaces_on(board, dead, in_danger, memo)))
