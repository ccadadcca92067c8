"""The search of a tree to a fixed depth: fail-soft alpha-beta, compiled for a game and evaluator.

Read `search`, `try_moves` and `try_move`, in that order. A depth of 0 is the horizon, and
beyond it the depth is negative. After a stop, values mean nothing and are not stored.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.evaluation import Evaluation
from moyo.kernels import kernel
from moyo.kernels.callbacks import address_of
from moyo_helpers.alpha_beta import ordering
from moyo_helpers.alpha_beta.context import Context, bias_of, biased, is_stopped, recurse
from moyo_helpers.alpha_beta.game import (
    AGAIN,
    EXTENDS,
    INFINITY,
    MOST_PLIES,
    NO_MOVE,
    PROVEN,
    UNFINISHED,
    WIN,
    GameKernels,
    Style,
)
from moyo_helpers.alpha_beta.ordering import ALL_MOVES, POSTPONED_MOVES, SORTED_PER_PLY
from moyo_helpers.alpha_beta.pruning import ENDLESS, has_bets, reduction, shortcut_for
from moyo_helpers.alpha_beta.stepping import by_distance, steps_for
from moyo_helpers.alpha_beta.table import NOTHING, bounds_in, depth_in, look_up, move_in, store

SHARING_DEPTH = 4  # shallower nodes are not worth dividing between threads
PLIES_PER_SORTING_PLY = 5


class Tree(NamedTuple):
    # (context, moves, depth, alpha, beta) -> whether it finished. Either way, the root's frame
    # has the `best` value so far and its `best_move`.
    search_root: Callable[[Context, NDArray[np.int32], int, int, int], bool]
    # (context, move) -> the plies of best play from this move on, which are left in the frames
    follow: Callable[[Context, int], int]


def tree_for(game: GameKernels, evaluation: Evaluation) -> Tree:
    kernels: Any = Evaluation(
        evaluation.evaluate, refresh=evaluation.refresh, update=evaluation.update
    )
    return _tree_for(game._replace(style=Style()), kernels)


@functools.cache
def _tree_for(game: GameKernels, evaluation: Evaluation) -> Tree:
    steps = steps_for(game, evaluation)
    begin, advance, estimate, descend = steps.begin, steps.advance, steps.estimate, steps.descend
    outcome, in_danger, list_more = game.outcome, game.in_danger, ordering.lister_for(game)
    forcing: Any = game.forcing
    has_quiescence = forcing is not None
    shortcut = shortcut_for(game, steps)

    @kernel
    def search(context: Context, ply: int, depth: int, alpha: int, beta: int) -> int:
        frame, terms = context.frames[ply], context.terms
        if is_stopped(context.worker):
            return 0
        frame.is_in_danger = in_danger(context.rules, frame.position)

        # 1. At the horizon, follow only forcing moves.
        if has_quiescence:  # noqa: SIM102 (numba leaves out a branch only if its test is one constant)
            if depth <= 0:
                return quiesce(context, ply, depth, alpha, beta)

        # 2. Evaluate now if a bet will need it, while the table's entry is on its way from memory.
        is_aside = ply > 0 and (beta - alpha == 1 or not terms.scouts)
        may_bet = terms.is_selective and is_aside and not frame.is_in_danger
        static = estimate(context, ply) if may_bet and has_bets(terms.style, depth) else 0

        # 3. The table may know enough. A full search takes no deeper value, so that it is minimax.
        uses_table = ply > 0 and depth >= terms.style.table_depth
        known = look_up(context.table, frame.key) if uses_table else NOTHING
        if depth_in(known) == depth or (depth_in(known) > depth and terms.is_selective):
            lower, upper = bounds_in(known, ply)
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper

        # 4. Off the main line, a selective search may bet on the result.
        frame.patience = ENDLESS
        if may_bet:
            value = shortcut(context, ply, depth, alpha, beta, static)
            if value != UNFINISHED:
                return value
            if uses_table and known == NOTHING:  # a shallower search may have left a move
                known = look_up(context.table, frame.key)

        # 5. Try the moves. The root's are listed already.
        if ply > 0:
            ordering.open_list(frame, move_in(known))
        value = try_moves(context, ply, depth, alpha, beta)
        if value == -INFINITY:
            return by_distance(outcome(context.rules, frame.position, True), ply)

        # 6. Keep what was learned.
        if uses_table and not is_stopped(context.worker):
            lower = value if value > alpha else -INFINITY
            upper = value if value < beta else INFINITY
            move = frame.best_move if value > alpha or known == NOTHING else move_in(known)
            store(context.table, frame.key, terms.age, ply, depth, lower, upper, move)
        return value

    @kernel(inline=True)
    def try_moves(context: Context, ply: int, depth: int, alpha: int, beta: int) -> int:
        """The best value, which is -INFINITY if there is no move."""
        frame, child, terms = context.frames[ply], context.frames[ply + 1], context.terms
        frame.best, frame.best_move = -INFINITY, NO_MOVE
        is_shared = terms.has_company and depth >= SHARING_DEPTH
        tried = 0
        while True:
            is_weary = tried >= frame.patience and frame.best > -PROVEN
            move = next_move(context, ply, depth, is_weary)
            if is_weary and frame.stage >= ALL_MOVES:
                return max(frame.best, alpha)
            if move == NO_MOVE:
                break
            advance(context, ply, move, depth - 1)
            claims = is_shared and tried > 0 and frame.stage != POSTPONED_MOVES
            if claims and not ordering.claim(terms, frame, move, child.key):
                continue
            bias = bias_of(terms, move) if ply == 0 else 0
            low, high = biased(alpha, -bias), biased(beta, -bias)
            value = biased(try_move(context, ply, depth, low, high, tried), bias)
            if claims:
                ordering.release(terms, child.key)
            if is_stopped(context.worker):
                return 0
            tried += 1
            if value > frame.best:
                frame.best, frame.best_move, alpha = value, move, max(alpha, value)
                if value >= beta:
                    ordering.remember(context, ply, depth)
                    break
        return int(frame.best)

    @kernel(inline=True)
    def try_move(context: Context, ply: int, depth: int, alpha: int, beta: int, tried: int) -> int:
        """The value of the move just made.

        Later moves are expected to fail, which is cheaper to show with less depth and a null
        window. One that does not is searched again with the full depth, and then the full window.
        """
        flags = context.frames[ply + 1].flags
        is_free = flags & AGAIN != 0 or (flags & EXTENDS != 0 and ply < 2 * context.worker.depth)
        rest = depth if is_free else depth - 1
        reduced = reduction(context, ply, depth, tried)
        high = alpha + 1 if tried > 0 and rest > 0 and context.terms.scouts else beta
        while True:
            value = descend(context, ply, rest - reduced, alpha, high)
            if value <= alpha or (not reduced and (high == beta or value >= beta)):
                return value
            if not reduced:
                high = beta
            reduced = 0

    @kernel(inline=True)
    def next_move(context: Context, ply: int, depth: int, is_weary: bool) -> int:
        """A weary node tries no more quiet moves, so they are not listed."""
        frame = context.frames[ply]
        while True:
            move = ordering.take(frame, SORTED_PER_PLY * depth if ply else 0)
            if move != NO_MOVE or frame.stage == POSTPONED_MOVES:
                return move
            if frame.stage == ALL_MOVES:
                ordering.list_postponed(frame)
                continue
            list_more(context, ply, depth, is_weary)
            if frame.stage == ALL_MOVES and depth >= context.terms.style.sorting_depth:
                rate_moves(context, ply, depth)

    @kernel
    def rate_moves(context: Context, ply: int, depth: int) -> None:
        """Far from the horizon, a good order is worth a shallow search of each move."""
        frame, style = context.frames[ply], context.terms.style
        shallow = (depth - style.sorting_depth) // PLIES_PER_SORTING_PLY
        for index in range(frame.early, frame.count):
            advance(context, ply, frame.moves[index], shallow)
            value = descend(context, ply, shallow, -INFINITY, INFINITY)
            frame.hints[index] += style.sorting_weight * value

    @kernel(inline=True)
    def quiesce(context: Context, ply: int, depth: int, alpha: int, beta: int) -> int:
        frame = context.frames[ply]
        best = min(ply + 2, MOST_PLIES) - WIN if frame.is_in_danger else estimate(context, ply)
        if best >= beta:
            return best
        ordering.open_list(frame, NO_MOVE)
        frame.count = forcing(context.rules, frame.position, -depth, frame.moves, frame.hints)
        while best < beta and frame.cursor < frame.count:
            advance(context, ply, ordering.take(frame, ENDLESS), depth - 1)
            best = max(best, descend(context, ply, depth - 1, max(alpha, best), beta))
        return best

    @kernel
    def search_root(
        context: Context, moves: NDArray[np.int32], depth: int, alpha: int, beta: int
    ) -> bool:
        begin(context)
        root = context.frames[0]
        ordering.open_list(root, NO_MOVE)
        root.stage, root.count = ALL_MOVES, len(moves)
        root.best, root.best_move = -INFINITY, NO_MOVE
        for index in range(len(moves)):
            root.moves[index] = moves[index]
        context.worker.depth = depth
        context.worker.search = address_of(search, (context, 0, depth, alpha, beta))
        recurse(context, 0, depth, alpha, beta)
        return not is_stopped(context.worker)

    @kernel
    def follow(context: Context, move: int) -> int:
        begin(context)
        nodes, plies = context.worker.nodes, 0
        while move != NO_MOVE and plies < MOST_PLIES:
            advance(context, plies, move, 0)
            plies += 1
            frame = context.frames[plies]
            known = look_up(context.table, frame.key) if frame.outcome == UNFINISHED else NOTHING
            move = move_in(known)
        context.worker.nodes = nodes
        return plies

    return Tree(search_root, follow)
