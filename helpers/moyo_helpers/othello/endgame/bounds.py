"""What is known of positions' scores, kept in the alpha-beta helper's kind of table."""

from moyo.games.othello.bitboards import SQUARES, Bitboard, key_of
from moyo.kernels import kernel
from moyo.kernels.bits import mix, prefetch, signed
from moyo_helpers.alpha_beta.table import (
    BUCKET_WORDS,
    Table,
    bounds_in,
    depth_in,
    look_up,
    move_in,
    store,
)
from moyo_helpers.othello.endgame.guessing import CUT_EMPTIES, EXACT
from moyo_helpers.othello.endgame.reader import Reader

_SALTS = signed(0xA0761D6478BD642F), signed(0xD1B54A32D192ED03)
_WEAK_BITS = 16  # at the low end of one `mix`


@kernel(inline=True)
def _start(table: Table, mover: Bitboard, other: Bitboard) -> int:
    """Of a bucket. A second hash picks it, so that all 64 bits of the key tell entries apart."""
    return mix(mover ^ _SALTS[0], other ^ _SALTS[1]) >> _WEAK_BITS & len(table) - BUCKET_WORDS


@kernel(inline=True)
def fetch(table: Table, mover: Bitboard, other: Bitboard) -> None:
    prefetch(table, _start(table, mover, other))


@kernel(inline=True)
def _depth(reader: Reader, empties: int) -> int:
    """What the table ranks entries by. Small nodes are exact in every search."""
    return empties + (reader.certainty if empties >= CUT_EMPTIES else EXACT)


@kernel(inline=True)
def known(
    reader: Reader, table: Table, mover: Bitboard, other: Bitboard, empties: int
) -> tuple[int, int, int]:
    """The least and the most that the score can be, and the move to try first."""
    start = _start(table, mover, other)
    data = look_up(table[start : start + BUCKET_WORDS], key_of(mover, other))
    lower, upper = bounds_in(data, 0)
    if depth_in(data) < _depth(reader, empties):
        lower, upper = -SQUARES, SQUARES
    return lower, upper, move_in(data)


@kernel(inline=True)
def remember(
    reader: Reader,
    table: Table,
    mover: Bitboard,
    other: Bitboard,
    empties: int,
    lower: int,
    upper: int,
    move: int,
) -> None:
    start, depth = _start(table, mover, other), _depth(reader, empties)
    bucket = table[start : start + BUCKET_WORDS]
    store(bucket, key_of(mover, other), reader.age, 0, depth, lower, upper, move)
