"""The search for a forced win. Every reply of the loser is tried, so what it proves is true.

Only the winner's moves are chosen among. In a search of *order* 0 each must threaten to win at
once. In a higher order it may be quiet, but must threaten a win of the order below. An *exhaustive*
search has no such limit. A proof always plays towards a quicker win, so it repeats no position:
repetition matters only for the positions that the game has already seen twice.
"""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from moyo.games.tafl.captures import captures
from moyo.games.tafl.moves import can_move, generate
from moyo.games.tafl.play import advance
from moyo.games.tafl.squares import (
    ATTACKERS,
    COLUMN,
    DEFENDERS,
    MAX_MOVES,
    ROW_SHIFT,
    destination,
    origin,
)
from moyo.games.tafl.state import State, pass_turn
from moyo.games.tafl.tables import RIM, Tables
from moyo.kernels import kernel
from moyo_helpers.tafl.dangers import NO_MOVE, blocks, escape, king_capture

MOST_TURNS = 30
MOST_PLIES = 3 * MOST_TURNS  # with room for berserk turns
EXHAUSTIVE = 127  # as an order
# A search gives the number of the winner's turns, or else why it has failed.
OUT_OF_TURNS, NEVER, OUT_OF_NODES = range(MOST_TURNS + 1, MOST_TURNS + 4)
MOST_BARRED = 256

_SLOTS = 4093  # a prime
_CAPTURE_HINT, _KING_HINT = 2**12, 2**10
_SORTED = 12  # moves; the order of the rest hardly matters


class Frame:
    state: State
    move: int  # the one that decided the latest search at this ply
    killer: int
    moves: Annotated[NDArray[np.int32], MAX_MOVES]
    hints: Annotated[NDArray[np.int32], MAX_MOVES]


class Known:
    key: int
    move: np.int32
    found: np.int8
    turns: np.int8  # that the search had
    order: np.int8


class Quest:
    tables: Tables
    winner: int
    nodes: int
    node_limit: int
    is_plain: bool  # whether nothing jumps, goes berserk or is about to repeat
    barred_count: int
    barred: Annotated[NDArray[np.int64], MOST_BARRED]  # the hashes that would be a repetition
    history: Annotated[NDArray[np.int32], 3, _SLOTS]  # by side and move


@kernel
def search(quest: Quest, frames: Any, table: Any, ply: int, turns: int, order: int) -> int:
    """In how many turns, this one included, the winner is sure to win from an unfinished game."""
    frame = frames[ply]
    state, is_winner = frame.state, frame.state.to_move == quest.winner
    if not turns or ply + 1 == MOST_PLIES:
        return OUT_OF_TURNS
    if quest.nodes >= quest.node_limit:
        return OUT_OF_NODES

    # 1. A win at once, or the threat of one.
    win = NO_MOVE if state.berserker else _winning_move(quest, frame)
    if win and is_winner:
        frame.move = win
        return 1
    if is_winner and turns == 1 and not order:
        return OUT_OF_TURNS
    is_quiet = not (is_winner or win or state.berserker or order == EXHAUSTIVE) and ply > 0
    if is_quiet and not order:
        return NEVER

    # 2. An earlier search may have settled it.
    known = table[state.hash & len(table) - 1]
    hint = known.move if known.key == state.hash else NO_MOVE
    if known.key == state.hash and ply > 0:
        if known.found <= turns:
            return int(known.found)
        if known.order >= order and (known.found == NEVER or known.turns >= turns):
            return max(int(known.found), OUT_OF_TURNS)

    # 3. A quiet move must win if it is ignored, and most replies do no better than that.
    found = likely = 0
    if is_quiet:
        frames[ply + 1].state = state
        pass_turn(frames[ply + 1].state, quest.tables)
        found = likely = search(quest, frames, table, ply + 1, turns, order - 1)

    # 4. The winner needs one move that wins, and the loser one that does not lose.
    if found < OUT_OF_TURNS:
        found = NEVER if is_winner else 0
        count = _list_moves(quest, frame, win, hint, is_winner and not order)
        for index in range(count):
            move = _take(frame, index, count)
            result = _play(quest, frames, ply, move)
            cost = is_winner and (result == 0 or not frames[ply + 1].state.berserker)
            if result == OUT_OF_TURNS and 0 < likely < turns:
                result = min(search(quest, frames, table, ply + 1, likely, order), OUT_OF_TURNS)
            if result == OUT_OF_TURNS:
                result = search(quest, frames, table, ply + 1, turns - cost, order)
            if result == OUT_OF_NODES:
                return result
            result += cost and result < OUT_OF_TURNS
            if not index or (result < found if is_winner else result > found):
                found, frame.move = result, move
            if (result < OUT_OF_TURNS) == is_winner:
                frame.killer = move
                quest.history[state.to_move, move % _SLOTS] += turns
                break

    is_known_better = known.key == state.hash and known.found < min(found, OUT_OF_TURNS)
    if found != OUT_OF_NODES and not is_known_better:
        known.key, known.move, known.found = state.hash, frame.move, found
        known.turns, known.order = turns, order
    return found


@kernel(inline=True)
def _winning_move(quest: Quest, frame: Frame) -> int:
    if quest.winner == DEFENDERS:
        return escape(frame.state, quest.tables)
    return king_capture(frame.state, quest.tables, frame.moves)


@kernel
def _play(quest: Quest, frames: Any, ply: int, move: int) -> int:
    """Fill the next frame. Gives 0 for a win, NEVER for any other end, or else OUT_OF_TURNS."""
    mover = frames[ply].state.to_move
    frames[ply + 1].state = frames[ply].state
    state = frames[ply + 1].state
    advance(state, quest.tables, move)
    quest.nodes += 1
    if state.ending:
        return 0 if state.winner == quest.winner else NEVER
    for index in range(quest.barred_count):
        if quest.barred[index] == state.hash:
            return 0 if quest.tables.repetition_winner[mover] == quest.winner else NEVER
    if state.to_move != quest.winner and not can_move(state, quest.tables, state.to_move):
        return 0
    return OUT_OF_TURNS


@kernel
def _list_moves(quest: Quest, frame: Frame, threat: int, first: int, must_threaten: bool) -> int:
    state, tables = frame.state, quest.tables
    count = 0
    must_threaten &= state.to_move == DEFENDERS
    # With the king's way to the edge open, whatever does not take him or block it loses at once.
    is_raichi = quest.winner == DEFENDERS and tables.marks[destination(threat)] & RIM != 0
    if is_raichi and quest.is_plain and not king_capture(state, tables, frame.moves):
        listed = blocks(state, tables, threat, frame.moves)
        listed = listed or min(generate(state, tables, frame.moves, 0), 1)
    else:
        listed = generate(state, tables, frame.moves, 0)
    for index in range(listed):
        move = frame.moves[index]
        taken = captures(state, quest.tables, move)
        if must_threaten and not (taken or _in_line(origin(move), state.king)):
            continue
        hint = quest.history[state.to_move, move % _SLOTS] + taken * _CAPTURE_HINT
        if state.to_move == ATTACKERS:
            hint += _in_line(destination(move), state.king) * _KING_HINT
        else:
            hint += (origin(move) == state.king) * _KING_HINT
        frame.moves[count] = move
        frame.hints[count] = hint + (move == first) * 2**30 + (move == frame.killer) * 2**29
        count += 1
    return count


@kernel(inline=True)
def _in_line(square: int, other: int) -> bool:
    return (square ^ other) >> ROW_SHIFT == 0 or (square ^ other) & COLUMN == 0


@kernel(inline=True)
def _take(frame: Frame, index: int, count: int) -> int:
    best = index
    for other in range(index + 1, count if index < _SORTED else 0):
        if frame.hints[other] > frame.hints[best]:
            best = other
    move: int = frame.moves[best]
    frame.moves[best], frame.hints[best] = frame.moves[index], frame.hints[index]
    return move
