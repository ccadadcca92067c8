"""What the pattern evaluator says after a few plies: to order moves, and to prune by ProbCut.

The numbers here were chosen for the least time over the endings of tournament games.
"""

import numpy as np

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, moves
from moyo.games.othello.discs import DISC
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo_helpers.othello.endgame.children import NO_MOVE, best_rated, list_moves
from moyo_helpers.othello.endgame.crew import Crew, is_stopped
from moyo_helpers.othello.endgame.reader import Reader
from moyo_helpers.othello.patterns.tables import Tables, value_of

# By certainty: how far from the bar a value must be for a selective pass to believe it.
_MARGINS = DISC * np.array([5, 8, 12, 16])
EXACT = len(_MARGINS)  # the certainty of a pass that believes none

CUT_EMPTIES = 9  # smaller nodes are solved exactly in every pass
_CUT_HALF_EMPTIES_A_PLY = 5  # a cut looks a ply deeper for each two and a half empties more
_MOST_CUT_DEPTH = 8
_PERCENT_OFF_A_PLY = 5  # of the margin, since a deeper value is a better one
_STATIC_MARGIN_A_PLY = 400  # a value this much further out needs no search at all
_PERCENT_TO_LOOK = 50  # of the margin: a nearer value is unlikely to pass it with a search

_ORDER_EMPTIES = 13  # from here, values order the moves
_ORDER_EMPTIES_A_PLY = 4
_ORDER_DELAY = 2  # in empties, for each step of certainty less than exact
_HOPELESS = 14  # discs under the bar, where every move will fail in whatever order
_AMPLE = 24  # discs over the bar, beyond which more is no better
_SAFE = 3  # discs over the bar, short of which a move may well fail
_PER_DISC = 18  # in ratings, as are the next two
_PER_DISC_SHORT = 30
_LOOK_PER_DISC = 32
_LOOK_SORT_DEPTH = 2
_LOOK_STOP_DEPTH = 4


@kernel
def _look_ahead(
    reader: Reader,
    crew: Crew,
    tables: Tables,
    mover: Bitboard,
    other: Bitboard,
    legal: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Plain alpha-beta over the reader's move lists, in the evaluator's units."""
    reader.nodes += 1
    if depth == 0 or (depth >= _LOOK_STOP_DEPTH and is_stopped(reader, crew)):
        return value_of(tables, mover, other)
    if not legal:
        legal = moves(other, mover)
        if not legal:
            return DISC * final_score(mover, other)
        return -_look_ahead(reader, crew, tables, other, mover, legal, depth, -beta, -alpha)
    start, end = list_moves(reader, mover, other, legal)
    if depth >= _LOOK_SORT_DEPTH:
        for place in range(start, end):
            value = value_of(tables, reader.replier[place], reader.played[place])
            reader.rating[place] -= value * _LOOK_PER_DISC // DISC
    best = -DISC * SQUARES
    for _ in range(start, end):
        place = best_rated(reader, start, end)
        reader.rating[place] = NO_MOVE
        replier, played, legal = reader.replier[place], reader.played[place], reader.replies[place]
        value = -_look_ahead(reader, crew, tables, replier, played, legal, depth - 1, -beta, -alpha)
        best, alpha = max(best, value), max(alpha, value)
        if best >= beta:
            break
    return best


@kernel(inline=True)
def rate_by_value(
    reader: Reader, crew: Crew, tables: Tables, mover: Bitboard, other: Bitboard, end: int, bar: int
) -> None:
    """Favour the listed moves that seem to clear the bar. Clearing it by more counts for less."""
    empties = count(~(mover | other))
    low, safe, high = DISC * (bar - _HOPELESS), DISC * (bar + _SAFE), DISC * (bar + _AMPLE)
    if empties < _ORDER_EMPTIES or value_of(tables, mover, other) < low:
        return
    spare = empties - _ORDER_EMPTIES - _ORDER_DELAY * (EXACT - reader.certainty)
    depth = max(spare // _ORDER_EMPTIES_A_PLY, 0)
    for place in range(SQUARES * empties, end):
        if reader.rating[place] == NO_MOVE:
            continue
        replier, played, legal = reader.replier[place], reader.played[place], reader.replies[place]
        value = -_look_ahead(reader, crew, tables, replier, played, legal, depth, -high, -low)
        reader.rating[place] += (_PER_DISC * value + _PER_DISC_SHORT * min(value - safe, 0)) // DISC


@kernel(inline=True)
def likely_side(
    reader: Reader,
    crew: Crew,
    tables: Tables,
    mover: Bitboard,
    other: Bitboard,
    legal: Bitboard,
    bar: int,
) -> int:
    """1 or -1 if this pass may take the score to be over or under the bar, and otherwise 0."""
    empties = count(~(mover | other))
    if reader.certainty == EXACT or empties < CUT_EMPTIES:
        return 0
    depth = min(2 * (empties - CUT_EMPTIES) // _CUT_HALF_EMPTIES_A_PLY, _MOST_CUT_DEPTH)
    margin = _MARGINS[reader.certainty] * (100 - _PERCENT_OFF_A_PLY * depth) // 100
    lead = value_of(tables, mover, other) - DISC * bar
    side = 1 if lead > 0 else -1
    if abs(lead) > margin + _STATIC_MARGIN_A_PLY * depth:
        return side
    if depth == 0 or abs(lead) < margin * _PERCENT_TO_LOOK // 100:
        return 0
    goal = DISC * bar + side * margin
    value = _look_ahead(reader, crew, tables, mover, other, legal, depth, goal - 1, goal + 1)
    return side if side * (value - goal) > 0 else 0
