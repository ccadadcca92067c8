"""Tafl as the alpha-beta search sees it. Its `rules` are a `Terrain`, and its positions `State`s."""

import random

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import NOBODY
from moyo.games.tafl import moves as rules
from moyo.games.tafl.board import Board
from moyo.games.tafl.captures import captures
from moyo.games.tafl.play import advance
from moyo.games.tafl.squares import (
    ATTACKERS,
    DEFENDERS,
    DESTINATION,
    MAX_MOVES,
    RANK,
    STRIDE,
    ends_of,
    line_and_place,
    move_between,
    square_on,
)
from moyo.games.tafl.state import State, pass_turn
from moyo.games.tafl.tables import IGNORED
from moyo.kernels import kernel
from moyo.kernels.bits import lowest
from moyo.kernels.vectors import flags
from moyo_helpers.alpha_beta.game import (
    AGAIN,
    EXTENDS,
    FORCING,
    UNFINISHED,
    WIN,
    GameKernels,
    Root,
    Style,
)
from moyo_helpers.tafl.areas import Area, across, area_in, beside, men_of, only, slides
from moyo_helpers.tafl.dangers import escape, king_capture, slides_to
from moyo_helpers.tafl.terms import anvils_against, reach_of
from moyo_helpers.tafl.terrain import (
    EXITS,
    HIS_MAJESTY,
    WHOLE_BOARD,
    Terrain,
    symmetries_of,
    terrain_of,
)

Moves = NDArray[np.int32]

WITHIN_HORIZON = -1
ONLY_RECAPTURES = 2  # plies past the horizon, from which other captures are left alone
LAST_KING_THREAT = 0  # the last ply past the horizon at which the king's threats are tried


def root_of(board: Board, avoid: frozenset[int] = frozenset(), seed: int = 0) -> Root:
    """Of the moves that are mirror images of one another, the seed picks one."""
    legal, history = board.legal_moves(), board.hashes()
    moves = [move for move in legal if move not in avoid] or legal
    random.Random(seed).shuffle(moves)
    if len(set(history)) == len(history) and not board.berserker:
        moves = _distinct(board, moves)
    return Root(TAFL_KERNELS, terrain_of(board.rules), board.state(), moves, history)


def _distinct(board: Board, moves: list[int]) -> list[int]:
    squares, images = np.frombuffer(board.squares, np.uint8), symmetries_of(board.rules)
    mirrors = images[(squares[images] == squares).all(axis=1)]
    if len(mirrors) == 1:
        return moves
    alike = (mirrors[:, ends_of(move)].tolist() for move in moves)
    kinds = [min(move_between(*ends) for ends in twins) for twins in alike]
    return list(dict(zip(kinds, moves, strict=True)).values())


@kernel(inline=True)
def _play(terrain: Terrain, state: State, move: int) -> int:
    advance(state, terrain.tables, move)
    if state.berserker:
        return AGAIN
    if not state.ending and _in_danger(terrain, state):
        return FORCING | EXTENDS
    return FORCING if state.taken else 0


@kernel(inline=True)
def _key(state: State) -> int:
    return state.hash


@kernel(inline=True)
def _outcome(terrain: Terrain, state: State, is_stuck: bool) -> int:
    if not (state.ending or is_stuck):
        return UNFINISHED
    return WIN if state.winner == state.to_move else -WIN


@kernel(inline=True)
def _repeated(terrain: Terrain, state: State) -> int:
    winner = terrain.tables.repetition_winner[ATTACKERS + DEFENDERS - state.to_move]
    if winner == IGNORED or winner == NOBODY:
        return 0  # going round for ever is a draw too
    return WIN if winner == state.to_move else -WIN


@kernel(inline=True)
def _in_danger(terrain: Terrain, state: State) -> bool:
    return state.to_move == ATTACKERS and escape(state, terrain.tables) != 0


@kernel(inline=True)
def _is_legal(terrain: Terrain, state: State, move: int) -> bool:
    return rules.is_legal(state, terrain.tables, move)


@kernel(inline=True)
def _skip_turn(terrain: Terrain, state: State) -> bool:
    pass_turn(state, terrain.tables)
    state.taken = 0
    return not state.berserker


@kernel
def _generate(terrain: Terrain, state: State, depth: int, moves: Moves, hints: Moves) -> int:
    count = rules.generate(state, terrain.tables, moves, 0)
    for index in range(count):
        hints[index] = 0
    # The defences have been tried as forcing moves, and any other move loses as soon as the next.
    return min(count, 1) if _in_danger(terrain, state) else count


@kernel
def _forcing(terrain: Terrain, state: State, beyond: int, moves: Moves, hints: Moves) -> int:
    """A win; or the defences against an escape; or captures, and the king's threats to escape."""
    tables, side = terrain.tables, state.to_move
    way_out = escape(state, tables)
    win = king_capture(state, tables, moves) if side == ATTACKERS else way_out
    if state.berserker or (way_out and side == ATTACKERS and terrain.has_leaps):
        count = rules.generate(state, tables, moves, 0)
    elif win:
        moves[0], count = win, 1
    elif way_out:
        count, (king, goal) = 0, (state.king, way_out & DESTINATION)
        step = (STRIDE if abs(goal - king) >= STRIDE else 1) * (1 if goal > king else -1)
        for square in range(king + step, goal + step, step):
            count = slides_to(state, tables, side, square, moves, count)
    else:
        count = _attacks(terrain, state, beyond, moves)
    for index in range(count):
        hints[index] = captures(state, tables, moves[index])
    return count


@kernel(inline=True)
def _attacks(terrain: Terrain, state: State, beyond: int, moves: Moves) -> int:
    board, side = area_in(terrain.places, WHOLE_BOARD), state.to_move
    foe = ATTACKERS + DEFENDERS - side
    ours, theirs, king = (
        men_of(state, side, board),
        men_of(state, foe, board),
        only(state.king, board),
    )
    empty, victims = board & ~(ours | theirs), theirs & ~king
    if beyond >= ONLY_RECAPTURES:
        victims &= beside(only(state.taken_squares[0] if state.taken else 0, board))
    targets = across(victims, anvils_against(terrain, foe, ours, empty))
    targets &= reach_of(terrain, side, ours, empty)
    count = 0
    rows = flags(targets != 0)
    while rows:
        row, rows = lowest(rows), rows & rows - 1
        places = targets[row]
        while places:
            square, places = square_on(RANK, row, lowest(places)), places & places - 1
            end = slides_to(state, terrain.tables, side, square, moves, count)
            count = end if beyond == WITHIN_HORIZON else min(end, count + 1)
    if side == DEFENDERS and beyond <= LAST_KING_THREAT:
        count = _king_threats(terrain, state, empty, targets, moves, count)
    return count


@kernel(inline=True)
def _king_threats(
    terrain: Terrain, state: State, empty: Area, listed: Area, moves: Moves, start: int
) -> int:
    free = empty & area_in(terrain.passable, HIS_MAJESTY)
    lookouts = slides(area_in(terrain.places, EXITS) & empty, free) & ~listed
    count = start
    for index in range(start, rules.moves_of(state, terrain.tables, state.king, moves, start)):
        row, column = line_and_place(moves[index] & DESTINATION, RANK)
        moves[count] = moves[index]
        count += lookouts[row] >> column & 1
    return count


TAFL_KERNELS = GameKernels(
    State,
    MAX_MOVES,
    _generate,
    _play,
    _key,
    _outcome,
    Style(
        even_odds=400, aspiration=40, reduction=0.5, late_moves=8, futility=120, skip_reduction=2
    ),
    forcing=_forcing,
    in_danger=_in_danger,
    is_legal=_is_legal,
    repeated=_repeated,
    skip_turn=_skip_turn,
)
