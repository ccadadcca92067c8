"""Tafl as the alpha-beta search sees it: its rules are a `Terrain`, and a position a `State`."""

import random

import numpy as np

from moyo.games.base import NOBODY
from moyo.games.tafl import moves as rules
from moyo.games.tafl.board import Board
from moyo.games.tafl.play import advance
from moyo.games.tafl.squares import ATTACKERS, DEFENDERS, MAX_MOVES, ends_of, move_between
from moyo.games.tafl.state import State, pass_turn
from moyo.games.tafl.tables import IGNORED
from moyo.games.tafl.types.evaluator import EVEN_ODDS, PIECE
from moyo.kernels import kernel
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
from moyo_helpers.tafl.dangers import escape, has_leaps
from moyo_helpers.tafl.forcing import Moves, list_forcing
from moyo_helpers.tafl.terrain import Terrain, symmetries_of, terrain_of


def root_of(board: Board, avoid: frozenset[int] = frozenset(), seed: int = 0) -> Root:
    """Of the moves that are mirror images of one another, the seed picks one."""
    legal, history = board.legal_moves(), board.hashes()
    moves = [move for move in legal if move not in avoid] or legal
    random.Random(seed).shuffle(moves)
    if len(set(history)) == len(history) and not board.berserker:
        moves = _distinct(board, moves)
    terrain = terrain_of(board.rules, has_leaps(board))
    return Root(TAFL_KERNELS, terrain, board.state(), moves, history)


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
    if winner in (IGNORED, NOBODY):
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


STYLE = Style(
    unit=PIECE,
    even_odds=EVEN_ODDS,
    aspiration=40,
    reduction=0.5,
    late_moves=8,
    futility=120,
    skip_reduction=2,
)
TAFL_KERNELS = GameKernels(
    State,
    MAX_MOVES,
    _generate,
    _play,
    _key,
    _outcome,
    STYLE,
    forcing=list_forcing,
    in_danger=_in_danger,
    is_legal=_is_legal,
    repeated=_repeated,
    skip_turn=_skip_turn,
)
