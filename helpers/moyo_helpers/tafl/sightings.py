"""What can be seen on a board without search: captures, and the king's routes."""

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Move
from moyo.games.tafl.board import Board
from moyo.games.tafl.captures import captures
from moyo.games.tafl.moves import generate, moves_of
from moyo.games.tafl.squares import EMPTY, MAX_MOVES, SQUARES, THE_KING, destination, ends_of
from moyo.games.tafl.state import State, toggle
from moyo.games.tafl.tables import GOAL, Tables
from moyo.kernels import kernel


def capturing_moves(board: Board, side: int) -> dict[Move, Board]:
    """The moves that would take something if it were this side's turn, and what each leads to."""
    if board.over or (turned := board.with_turn(side)).over:
        return {}
    moves = np.empty(MAX_MOVES, np.int32)
    count = _list_captures(turned.state(), board.rules.tables, moves)
    return {move: turned.play(move) for move in moves[:count].tolist()}


def shortest_routes(board: Board) -> tuple[tuple[Move, ...], ...]:
    """A route to each of the exits that the king is fewest moves from, if nothing else moves."""
    arrivals, tables = np.zeros(SQUARES, np.int32), board.rules.tables
    _explore(board.state(), tables, arrivals, np.empty(SQUARES + MAX_MOVES, np.int32))
    routes = []
    for square in np.flatnonzero((arrivals != 0) & (tables.marks & GOAL != 0)).tolist():
        route: tuple[Move, ...] = ()
        while square != board.king:
            route = (Move(int(arrivals[square])), *route)
            square = ends_of(route[0])[0]
        routes.append(route)
    return tuple(route for route in routes if len(route) == min(map(len, routes)))


@kernel
def _list_captures(state: State, tables: Tables, moves: NDArray[np.int32]) -> int:
    count = 0
    for index in range(generate(state, tables, moves, 0)):
        moves[count] = moves[index]
        count += captures(state, tables, moves[index]) > 0
    return count


@kernel
def _explore(
    state: State, tables: Tables, arrivals: NDArray[np.int32], queue: NDArray[np.int32]
) -> None:
    """Note for each square the last move of a quickest way there."""
    home = square = state.king
    head = tail = 0
    while True:
        for index in range(tail, moves_of(state, tables, square, queue, tail)):
            move = queue[index]
            if not arrivals[destination(move)] and destination(move) != home:
                arrivals[destination(move)] = queue[tail] = move
                tail += 1
        if head == tail:
            return
        toggle(state, tables, square, THE_KING)
        state.board[square] = EMPTY
        square = destination(queue[head])
        head += 1
        toggle(state, tables, square, THE_KING)
        state.board[square] = THE_KING
