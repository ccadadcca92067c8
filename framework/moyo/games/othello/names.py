"""The standard names of openings, known under any symmetry and by any order of moves."""

import functools
from pathlib import Path

from moyo.games.othello.bitboards import SYMMETRIES, Bitboard, transformed
from moyo.games.othello.board import Board
from moyo.games.othello.game_type import OTHELLO, SETUP
from moyo.games.othello.squares import parse_square


def opening_name(board: Board) -> str:
    """That of the game's latest named position, or nothing."""
    names = (_names().get((each.mover, each.other)) for each in board.history())
    return next(filter(None, names), "")


@functools.cache
def _names() -> dict[tuple[Bitboard, Bitboard], str]:
    names, boards = {}, [OTHELLO.start(SETUP)]
    for line in Path(__file__).with_name("openings.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            moves, _, name = line.partition(":")
            del boards[1 + (len(line) - len(line.lstrip())) // 2 :]
            boards.append(
                functools.reduce(Board.play, map(parse_square, moves.split()), boards[-1])
            )
            for way in range(SYMMETRIES):
                discs = transformed(boards[-1].mover, way), transformed(boards[-1].other, way)
                names[discs] = name.strip()
    return names
