"""Which move to try next. Moves are listed in stages, since an early one often ends the node."""

from collections.abc import Callable
from typing import Any

import numpy as np

from moyo.kernels import kernel
from moyo_helpers.alpha_beta.context import CLAIMS, KILLERS, MOVE_SLOTS, Context, Frame, Terms
from moyo_helpers.alpha_beta.game import NO_MOVE, GameKernels

TABLE_MOVE, FORCING_MOVES, KILLER_MOVES, ALL_MOVES, POSTPONED_MOVES = range(5)
MOST_HISTORY = 2**14
HISTORY_STEP = 32  # times depth squared ...
LARGEST_STEP = 2**11  # ... up to this
SORTED_PER_PLY = 8  # if this many moves for each ply of depth have failed, the rest will too


@kernel(inline=True)
def slot_of(move: int) -> Any:
    return np.uint32(move) % np.uint32(MOVE_SLOTS)


@kernel(inline=True)
def open_list(frame: Frame, table_move: int) -> None:
    frame.stage, frame.cursor, frame.early, frame.postponed_count = TABLE_MOVE, 0, 0, 0
    frame.moves[0], frame.count = table_move, table_move != NO_MOVE


@kernel(inline=True)
def take(frame: Frame, sorted_moves: int) -> int:
    """The best move of this stage that no earlier one had, or NO_MOVE."""
    moves, hints = frame.moves, frame.hints
    while frame.cursor < frame.count:
        cursor = best = frame.cursor
        frame.cursor += 1
        if cursor < sorted_moves:
            highest = hints[cursor]
            for index in range(cursor + 1, frame.count):
                if hints[index] > highest:
                    best, highest = index, hints[index]
        move: int = moves[best]
        moves[best], hints[best], moves[cursor] = moves[cursor], hints[cursor], move
        is_new = True
        for index in range(frame.early):
            is_new &= moves[index] != move
        if is_new:
            return move
    return NO_MOVE


def lister_for(game: GameKernels) -> Callable[[Context, int, int, bool], None]:
    generate, is_legal = game.generate, game.is_legal
    forcing: Any = game.forcing
    has_forcing = forcing is not None

    @kernel(inline=True)
    def list_more(context: Context, ply: int, depth: int, is_weary: bool) -> None:
        """Go on to the next stage that has any moves, or else to the last."""
        frame, rules, worker = context.frames[ply], context.rules, context.worker
        early = frame.early = frame.count
        moves, hints = frame.moves[early:], frame.hints[early:]
        count, stage = 0, frame.stage + 1
        if stage == FORCING_MOVES:
            if has_forcing:
                count = forcing(rules, frame.position, -1, moves, hints)
            stage += not count
        if stage == KILLER_MOVES:
            counter = worker.counters[frame.side, slot_of(frame.move)]
            for move in (frame.killers[0], frame.killers[1], counter):
                is_listed = move == NO_MOVE or (count and move in (moves[0], moves[count - 1]))
                if not is_listed and is_legal(rules, frame.position, move):
                    moves[count], hints[count] = move, -count
                    count += 1
            stage += not count
        if stage == ALL_MOVES and not is_weary:
            count = generate(rules, frame.position, depth, moves, hints)
            for index in range(count):
                hints[index] += worker.history[frame.side, slot_of(moves[index])]
        frame.stage, frame.count = stage, early + count

    return list_more


@kernel(inline=True)
def remember(context: Context, ply: int, depth: int) -> None:
    """The move just taken refutes the position: try it sooner, and those before it later."""
    frame, worker = context.frames[ply], context.worker
    if frame.stage in (FORCING_MOVES, POSTPONED_MOVES):
        return
    move = frame.best_move
    if move != frame.killers[0]:
        frame.killers[KILLERS - 1], frame.killers[0] = frame.killers[0], move
    worker.counters[frame.side, slot_of(frame.move)] = move
    step = min(HISTORY_STEP * depth * depth, LARGEST_STEP)
    for index in range(frame.cursor):
        slot = slot_of(frame.moves[index])
        history = worker.history[frame.side, slot]
        change = step if frame.moves[index] == move else -step
        worker.history[frame.side, slot] = history + change - history * step // MOST_HISTORY


# Threads search the same tree, and each leaves until last the moves that another is busy with.


@kernel(inline=True)
def claim(terms: Terms, frame: Frame, move: int, key: int) -> bool:
    """Take on the position after a move or, if another thread has, postpone the move."""
    if terms.claims[key & CLAIMS - 1] == key:
        frame.postponed[frame.postponed_count] = move
        frame.postponed_count += 1
        return False
    terms.claims[key & CLAIMS - 1] = key
    return True


@kernel(inline=True)
def release(terms: Terms, key: int) -> None:
    if terms.claims[key & CLAIMS - 1] == key:
        terms.claims[key & CLAIMS - 1] = 0


@kernel(inline=True)
def list_postponed(frame: Frame) -> None:
    frame.stage, frame.cursor, frame.early = POSTPONED_MOVES, 0, 0
    frame.count = frame.postponed_count
    for index in range(frame.count):
        frame.moves[index], frame.hints[index] = frame.postponed[index], -index
