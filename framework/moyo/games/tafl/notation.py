"""Squares, positions and moves in OpenTafl's notation."""

import re

from moyo.errors import MoyoError
from moyo.games.base import RESIGN, Point
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    COLUMN,
    COMMANDER,
    DEFENDERS,
    EMPTY,
    GUARD,
    KIND,
    KING,
    KNIGHT,
    MAX_SIZE,
    MERCENARY,
    ROW_SHIFT,
    SOLDIER,
    SQUARES,
    ends_of,
    move_between,
    square_at,
    squares_of,
)
from moyo.language import N_

KINDS = (SOLDIER, COMMANDER, KNIGHT, KING, MERCENARY, GUARD)
PIECE_OF = dict(
    zip("tcnkmgTCNKMG", (s | k for s in (ATTACKERS, DEFENDERS) for k in KINDS), strict=True)
)
LETTERS = {piece: letter for letter, piece in PIECE_OF.items()}
KIND_NAMES = {
    COMMANDER: N_("commander"),
    KNIGHT: N_("knight"),
    KING: N_("king"),
    MERCENARY: N_("mercenary"),
    GUARD: N_("guard"),
}
RESIGNATION = "---"

_FILES = "abcdefghijklmnopqrs"
_SQUARE = r"[a-z][0-9]{1,2}"
_MOVE = re.compile(
    rf"[tcnkmg]?({_SQUARE}) ?[-^=]{{0,2}} ?({_SQUARE})(?:[x/][tcnkmg]?{_SQUARE})*+[-+]{{0,3}}"
)
_CAPTURE = re.compile(r"[x/][tcnkmg]?([a-s](?:1[0-9]|[1-9]))")


def square_name(square: int) -> str:
    file, rank = (square & COLUMN) - 1, square >> ROW_SHIFT
    return f"{_FILES[file]}{rank}" if 0 <= file < MAX_SIZE and 1 <= rank <= MAX_SIZE else "?"


def parse_square(text: str) -> Point:
    match = re.fullmatch(r"([a-s])([1-9]|1[0-9])", text.strip().lower())
    if not match:
        raise MoyoError(f"{text[:20]!r} is not a square, such as d4")
    return square_at(_FILES.index(match[1]), int(match[2]) - 1)


def move_name(move: int) -> str:
    return RESIGNATION if move == RESIGN else "-".join(map(square_name, ends_of(move)))


def parse_move(text: str) -> int:
    """Bare or in full. Only the two squares count: the rules say what the move takes."""
    if text.strip() == RESIGNATION:
        return RESIGN
    match = _MOVE.fullmatch(text.strip().lower().replace("\N{EN DASH}", "-"))
    if not match:
        raise MoyoError(f"{text[:40]!r} is not a move; give two squares, such as d1-d3")
    return move_between(parse_square(match[1]), parse_square(match[2]))


def listed_captures(text: str) -> set[Point]:
    """Those that a move in full says that it makes. OpenTafl leaves some out."""
    return {parse_square(square) for square in _CAPTURE.findall(text.lower())}


def placed_name(piece: int, square: int) -> str:
    """As in Kf6. An ordinary piece has no letter."""
    return ("" if piece & KIND == SOLDIER else LETTERS[piece]) + square_name(square)


def position_text(squares: bytes, size: int) -> str:
    ranks = (squares[square_at(0, rank) :][:size] for rank in range(size))
    text = "/".join("".join(LETTERS.get(piece, ".") for piece in rank) for rank in ranks)
    return "/" + re.sub(r"\.+", lambda run: str(len(run[0])), text) + "/"


def parse_position(text: str, size: int, top_first: bool = False) -> bytes:
    """The piece on each square, with BORDER around the board."""
    ranks = text.strip().strip("/").split("/")
    if len(ranks) != size:
        raise MoyoError(f"the position has {len(ranks)} ranks, and the board has {size}")
    pieces = []
    for number, rank in enumerate(ranks[::-1] if top_first else ranks, 1):
        if stray := re.search(r"[^tcnkmgTCNKMG0-9]|[0-9]{3}", rank):
            raise MoyoError(
                f"rank {number} of the position has {stray[0]!r}, which is neither a piece "
                f"({''.join(PIECE_OF)}) nor a run of empty squares"
            )
        spelt = re.sub(r"[0-9]+", lambda run: "." * int(run[0]), rank)
        if len(spelt) != size:
            raise MoyoError(f"rank {number} of the position has {len(spelt)} squares, not {size}")
        pieces += [PIECE_OF.get(letter, EMPTY) for letter in spelt]
    squares = bytearray([BORDER]) * SQUARES
    for square, piece in zip(squares_of(size), pieces, strict=True):
        squares[square] = piece
    return bytes(squares)
