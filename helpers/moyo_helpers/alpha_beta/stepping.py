"""From one ply to the next: where the game's kernels meet the evaluator's."""

from collections.abc import Callable
from typing import Any, NamedTuple

from moyo.games.evaluation import MOST_VALUE, Evaluation
from moyo.kernels import kernel
from moyo_helpers.alpha_beta.context import Context, recurse
from moyo_helpers.alpha_beta.game import AGAIN, MOST_PLIES, NO_MOVE, UNFINISHED, WIN, GameKernels
from moyo_helpers.alpha_beta.table import fetch


class Steps(NamedTuple):
    begin: Callable[[Context], None]
    advance: Callable[[Context, int, int, int], None]
    skip: Callable[[Context, int], bool]
    estimate: Callable[[Context, int], int]
    descend: Callable[[Context, int, int, int, int], int]


@kernel(inline=True)
def by_distance(outcome: int, ply: int) -> int:
    """A quick win is better than a slow one, and a slow loss than a quick one."""
    return outcome - ply if outcome == WIN else outcome + ply if outcome == -WIN else outcome


@kernel(inline=True)
def recurs(context: Context, ply: int) -> bool:
    """Whether the position is there for the third time, or could be by repeating the line."""
    key, terms = context.frames[ply].key, context.terms
    seen = False
    for earlier in range(ply - 1, -1, -1):
        if context.frames[earlier + 1].move == NO_MOVE:  # no real game passes through a null move
            return seen
        seen |= context.frames[earlier].key == key
    for index in range(terms.repeated_count):
        seen |= terms.repeated[index] == key
    return seen


def steps_for(game: GameKernels, evaluation: Evaluation) -> Steps:
    play, key, outcome, skip_turn = game.play, game.key, game.outcome, game.skip_turn
    evaluate, refresh, update = evaluation.evaluate, evaluation.refresh, evaluation.update
    repeated: Any = game.repeated
    can_repeat, has_quiescence = repeated is not None, game.forcing is not None

    @kernel(inline=True)
    def begin(context: Context) -> None:
        root = context.frames[0]
        root.key, root.side, root.move = key(root.position), 0, NO_MOVE
        refresh(context.weights, root.position, root.state)

    @kernel(inline=True)
    def advance(context: Context, ply: int, move: int, depth: int) -> None:
        """Fill the next frame with the position after a move, to be searched about this deep."""
        frame, child = context.frames[ply], context.frames[ply + 1]
        context.worker.nodes += 1
        child.position = frame.position
        flags = play(context.rules, child.position, move)
        child.move, child.flags, child.key = move, flags, key(child.position)
        if depth >= context.terms.style.table_depth:
            fetch(context.table, child.key)
        update(context.weights, frame.position, move, child.position, frame.state, child.state)
        child.side = frame.side if flags & AGAIN else 1 - frame.side
        value = outcome(context.rules, child.position, False)
        if can_repeat:  # noqa: SIM102 (numba leaves out a branch only if its test is one constant)
            if value == UNFINISHED and recurs(context, ply + 1):
                value = repeated(context.rules, child.position)
        child.outcome = by_distance(value, ply + 1)

    @kernel(inline=True)
    def skip(context: Context, ply: int) -> bool:
        """The same for a null move, if the game has one here."""
        frame, child = context.frames[ply], context.frames[ply + 1]
        child.position = frame.position
        if not skip_turn(context.rules, child.position):
            return False
        context.worker.nodes += 1
        refresh(context.weights, child.position, child.state)
        child.move, child.flags, child.key = NO_MOVE, 0, key(child.position)
        child.side, child.outcome = 1 - frame.side, UNFINISHED
        return True

    @kernel(inline=True)
    def estimate(context: Context, ply: int) -> int:
        frame = context.frames[ply]
        value = int(evaluate(context.weights, frame.position, frame.state))
        return max(-MOST_VALUE, min(value, MOST_VALUE))

    @kernel(inline=True)
    def descend(context: Context, ply: int, depth: int, alpha: int, beta: int) -> int:
        """The value of the next frame's position, for the side that moved into it."""
        child = context.frames[ply + 1]
        sign, low, high = (1, alpha, beta) if child.flags & AGAIN else (-1, -beta, -alpha)
        if child.outcome != UNFINISHED:
            return int(sign * child.outcome)
        if (depth <= 0 and not has_quiescence) or ply + 1 == MOST_PLIES:
            return sign * estimate(context, ply + 1)
        return sign * recurse(context, ply + 1, depth, low, high)

    return Steps(begin, advance, skip, estimate, descend)
