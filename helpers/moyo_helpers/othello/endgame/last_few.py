"""The last eight empty squares, where a table would cost more than it saves."""

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, flips, moves, stable
from moyo.kernels import kernel
from moyo.kernels.bits import bit, count, lowest
from moyo.kernels.vectors import greatest, load, where
from moyo_helpers.othello.endgame.children import (
    LANE_NUMBERS,
    NO_MOVE,
    children,
    first_squares,
    odd_quadrants,
)
from moyo_helpers.othello.endgame.last_three import LANES, last_three
from moyo_helpers.othello.endgame.reader import Reader

FEW = 8  # so that every move has a lane

_STABLE_SLACK = 0
_STABLE_BAR = 0
_STABLE_PER = 2


@kernel(inline=True)
def ceiling(mover: Bitboard, other: Bitboard, empties: int, bar: int) -> int:
    """The most that the mover can score, if the other's stable discs may keep it under the bar."""
    if (
        bar < _STABLE_BAR + _STABLE_PER * empties
        or SQUARES - 2 * count(other) + _STABLE_SLACK > bar
    ):
        return SQUARES
    return SQUARES - 2 * count(stable(other, mover))


@kernel(inline=True)
def _last_four(reader: Reader, mover: Bitboard, other: Bitboard, legal: Bitboard, bar: int) -> int:
    odd, best = odd_quadrants(~(mover | other)), -SQUARES
    while legal and best < bar:
        square = lowest(legal & odd or legal)
        legal ^= bit(square)
        flipped = flips(mover, other, square)
        reader.nodes += 1
        best = max(best, -last_three(other ^ flipped, mover ^ flipped ^ bit(square)))
    return best


@kernel
def last_few(reader: Reader, mover: Bitboard, other: Bitboard, legal: Bitboard, bar: int) -> int:
    """A bound on the score: at least this if it is over the bar, and otherwise at most this."""
    reader.nodes += 1
    if not legal:
        legal = moves(other, mover)
        if not legal:
            return final_score(mover, other)
        return -last_few(reader, other, mover, legal, -bar)
    empties = count(~(mover | other))
    most = ceiling(mover, other, empties, bar)
    if most < bar:
        return most
    if empties == 4:
        return _last_four(reader, mover, other, legal, bar)
    replier, played, replies, ratings = children(mover, other, first_squares(legal)[0])
    lanes = load(LANE_NUMBERS, 0, LANES)
    ranks = ratings * LANES + lanes
    best = -SQUARES
    for _ in range(count(legal)):
        lane = greatest(ranks) & LANES - 1
        ranks = where(lanes != lane, ranks, NO_MOVE)
        best = max(best, -last_few(reader, replier[lane], played[lane], replies[lane], -bar))
        if best > bar:
            break
    return best
