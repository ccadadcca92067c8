"""What a selective search leaves out. Each of these is a bet, and a full search makes none."""

import math
from collections.abc import Callable

import numpy as np

from moyo.kernels import kernel
from moyo_helpers.alpha_beta.context import OFFSET, PROBCUT_DEPTHS, SLOPE, SPREAD, Context, recurse
from moyo_helpers.alpha_beta.game import INFINITY, NO_MOVE, PROVEN, UNFINISHED, GameKernels, Style
from moyo_helpers.alpha_beta.ordering import KILLER_MOVES
from moyo_helpers.alpha_beta.stepping import Steps

ENDLESS = 2**30  # patience
NEAR_HORIZON = 3  # plies
LEAST_DEPTH = 3  # for ProbCut and reductions
SKIP_DEPTH = 2  # the least, for a null move
PLIES_PER_SKIP_REDUCTION = 4
GLANCE, PROBE = range(2)  # ProbCut's checks: the evaluation, and a shallow search
GLANCE_SLACK = 0.5  # probe only if the glance is no more standard deviations than this off a cut
_LOGARITHMS = np.log(np.arange(1, 65, dtype=np.float32))


@kernel(inline=True)
def probe_depth(depth: int) -> int:
    """About half as deep, and with the same side moving last."""
    return depth // 4 * 2 + depth % 2


@kernel(inline=True)
def reduction(context: Context, ply: int, depth: int, tried: int) -> int:
    """By how many plies a move that comes late in the order is first searched less deeply."""
    terms, frame = context.terms, context.frames[ply]
    if not terms.style.reduction or depth < LEAST_DEPTH or frame.stage <= KILLER_MOVES:
        return 0
    if not terms.is_selective or frame.is_in_danger or context.frames[ply + 1].flags:
        return 0
    last = len(_LOGARITHMS) - 1
    lateness = _LOGARITHMS[min(depth - 1, last)] * _LOGARITHMS[min(tried, last)]
    return min(int(terms.style.reduction * lateness), depth - 2)


@kernel(inline=True)
def has_bets(style: Style, depth: int) -> bool:
    """Whether any `shortcut` at this depth rests on the evaluation."""
    tries_probcut = style.confidence > 0 and depth >= LEAST_DEPTH
    return tries_probcut or style.futility > 0 or style.skip_reduction > 0


def shortcut_for(game: GameKernels, steps: Steps) -> Callable[..., int]:
    stage, skip, descend = game.stage, steps.skip, steps.descend

    @kernel(inline=True)
    def probcut(context: Context, ply: int, depth: int, alpha: int, beta: int, static: int) -> int:
        """Multi-ProbCut: a bound on the deep value, if a shallower one makes it likely enough."""
        terms, position = context.terms, context.frames[ply].position
        checks = terms.probcut[stage(position), min(depth, PROBCUT_DEPTHS - 1)]
        guess = checks[GLANCE, SLOPE] * static + checks[GLANCE, OFFSET]
        doubt = checks[GLANCE, SPREAD]
        if not doubt:  # nothing was fitted
            return UNFINISHED
        is_high = guess - beta > alpha - guess
        bound, sign = (beta, 1) if is_high else (alpha, -1)
        margin = terms.style.confidence * checks[PROBE, SPREAD]
        lead = sign * (guess - bound)
        if lead >= terms.style.confidence * doubt + margin:
            return bound
        if lead < margin - GLANCE_SLACK * doubt:
            return UNFINISHED
        needed = math.ceil((bound + sign * margin - checks[PROBE, OFFSET]) / checks[PROBE, SLOPE])
        value = recurse(context, ply, probe_depth(depth), needed - 1, needed)
        return bound if (value >= needed) == is_high else UNFINISHED

    @kernel(inline=True)
    def shortcut(context: Context, ply: int, depth: int, alpha: int, beta: int, static: int) -> int:
        """A value that spares the search of a node, or UNFINISHED. It may lower its patience."""
        style, frame = context.terms.style, context.frames[ply]
        if alpha >= PROVEN - 1 or beta <= 1 - PROVEN:
            return UNFINISHED  # only the distance of a win is in question
        tries_probcut = style.confidence > 0 and depth >= LEAST_DEPTH
        swing = style.futility * depth if style.futility and depth <= NEAR_HORIZON else 2 * INFINITY
        if static - swing >= beta:
            return beta

        may_skip = style.skip_reduction > 0 and depth >= SKIP_DEPTH and frame.move != NO_MOVE
        if may_skip and static >= beta and skip(context, ply):
            rest = max(depth - 1 - style.skip_reduction - depth // PLIES_PER_SKIP_REDUCTION, 0)
            if descend(context, ply, rest, beta - 1, beta) >= beta:
                return beta

        value = probcut(context, ply, depth, alpha, beta, static) if tries_probcut else UNFINISHED
        frame.patience = ENDLESS  # the probe has used this frame
        if static + swing <= alpha:
            frame.patience = 0
        elif style.late_moves and depth <= NEAR_HORIZON:
            frame.patience = style.late_moves * depth * depth
        return value

    return shortcut
