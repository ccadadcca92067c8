"""From eight empty squares down to four, where a table would cost more than it saves."""

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, flips, moves, stable
from moyo.kernels import kernel
from moyo.kernels.bits import bit, count, lowest
from moyo.kernels.vectors import greatest, load, where
from moyo_helpers.othello.endgame.children import (
    LANE_NUMBERS,
    LANES,
    NO_MOVE,
    children,
    first_squares,
    odd_quadrants,
)
from moyo_helpers.othello.endgame.last_three import last_three
from moyo_helpers.othello.endgame.reader import Reader

FEWEST, FEW = 4, LANES  # so that every move has a lane

_PARITY_EMPTIES = 5  # with so few, counting replies costs more than it saves
# Stable discs are counted only against a bar this high, since they seldom reach a lower one.
_STABLE_BAR = -8
_STABLE_BAR_PER_EMPTY = 2


@kernel(inline=True)
def ceiling(mover: Bitboard, other: Bitboard, empties: int, bar: int) -> int:
    """The most that the mover can score, if the other's stable discs may keep it under the bar."""
    if bar < max(_STABLE_BAR + _STABLE_BAR_PER_EMPTY * empties, SQUARES - 2 * count(other)):
        return SQUARES
    return SQUARES - 2 * count(stable(other, mover))


@kernel
def last_few(reader: Reader, mover: Bitboard, other: Bitboard, legal: Bitboard, bar: int) -> int:
    """A bound on the score, as `search` gives."""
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

    best = -SQUARES
    if empties <= _PARITY_EMPTIES or count(legal) == 1:
        odd = odd_quadrants(~(mover | other))
        while legal and best < bar:
            square = lowest(legal & odd or legal)
            legal ^= bit(square)
            flipped = flips(mover, other, square)
            replier, played = other ^ flipped, mover ^ flipped ^ bit(square)
            if empties == FEWEST:
                reader.nodes += 1
                best = max(best, -last_three(replier, played, -bar))
            else:
                best = max(best, -last_few(reader, replier, played, moves(replier, played), -bar))
        return best

    theirs, ours, replies, ratings = children(mover, other, first_squares(legal)[0])
    lanes = load(LANE_NUMBERS, 0, LANES)
    ranks = ratings * LANES + lanes
    for _ in range(count(legal)):
        lane = greatest(ranks) & LANES - 1
        ranks = where(lanes != lane, ranks, NO_MOVE)
        best = max(best, -last_few(reader, theirs[lane], ours[lane], replies[lane], -bar))
        if best > bar:
            break
    return best
