"""What the pattern evaluator says after a few plies: to order moves, and to prune by ProbCut."""

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, moves
from moyo.games.othello.discs import DISC
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo_helpers.othello.endgame.children import NO_MOVE, best_rated, list_moves
from moyo_helpers.othello.endgame.reader import Reader
from moyo_helpers.othello.patterns.tables import Tables, value_of

CERTAINTIES = (0, 1, 2, 3, 4)
EXACT = 4
_T0 = 60
_T1 = 110
_T2 = 160
_T3 = 230

_LOOK_WEIGHT = 32
_SORT_DEPTH = 2

_ORDER_EMPTIES = 11
_ORDER_FROM = 13
_ORDER_STEP = 6
_ORDER_SELECTIVE = 2
_BELOW = 12
_ABOVE = 24
_KNEE = 6
_PER_DISC = 30
_PER_DISC_SHORT = 30
_PER_DISC_EMPTIES = 0

_CUT_EMPTIES = 11
_CUT_FROM = 11
_CUT_STEP = 5
_SIGMA = 640
_SIGMA_PER_PLY = 30
_STATIC_MARGIN = 200
_GATE = 50


@kernel
def look_ahead(
    reader: Reader,
    tables: Tables,
    mover: Bitboard,
    other: Bitboard,
    legal: Bitboard,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Plain alpha-beta, in the evaluator's units."""
    reader.nodes += 1
    if not legal:
        legal = moves(other, mover)
        if not legal:
            return DISC * final_score(mover, other)
        return -look_ahead(reader, tables, other, mover, legal, depth, -beta, -alpha)
    if depth == 0:
        return value_of(tables, mover, other)
    start, end = list_moves(reader, mover, other, legal)
    if depth >= _SORT_DEPTH:
        for place in range(start, end):
            value = value_of(tables, reader.replier[place], reader.played[place])
            reader.rating[place] -= value * _LOOK_WEIGHT // DISC
    best = -DISC * SQUARES
    for _ in range(start, end):
        place = best_rated(reader, start, end)
        reader.rating[place] = NO_MOVE
        replier, played, replies = (
            reader.replier[place],
            reader.played[place],
            reader.replies[place],
        )
        value = -look_ahead(
            reader, tables, replier, played, replies, depth - 1, -beta, -max(alpha, best)
        )
        best = max(best, value)
        if best >= beta:
            break
    return best


@kernel(inline=True)
def rate_by_value(
    reader: Reader, tables: Tables, start: int, end: int, empties: int, bar: int
) -> None:
    """Favour the listed moves that seem to clear the bar. Clearing it by more counts for less."""
    if empties < _ORDER_EMPTIES:
        return
    depth = max(
        2 * (empties - _ORDER_FROM - _ORDER_SELECTIVE * (EXACT - reader.certainty)) // _ORDER_STEP,
        0,
    )
    low, high, knee = DISC * (bar - _BELOW), DISC * (bar + _ABOVE), DISC * (bar + _KNEE)
    for place in range(start, end):
        if reader.rating[place] != NO_MOVE:
            replier, played, replies = (
                reader.replier[place],
                reader.played[place],
                reader.replies[place],
            )
            value = -look_ahead(reader, tables, replier, played, replies, depth, -high, -low)
            per_disc = _PER_DISC + _PER_DISC_EMPTIES * (empties - 10) // 4
            reader.rating[place] += (
                per_disc * value + _PER_DISC_SHORT * min(value - knee, 0)
            ) // DISC


@kernel(inline=True)
def likely_side(
    reader: Reader, tables: Tables, mover: Bitboard, other: Bitboard, legal: Bitboard, bar: int
) -> int:
    """1 or -1 if the score is very probably over or under the bar, and otherwise 0."""
    empties = count(~(mover | other))
    if reader.certainty == EXACT or empties < _CUT_EMPTIES:
        return 0
    depth = max(2 * (empties - _CUT_FROM) // _CUT_STEP, 0)
    t = (_T0, _T1, _T2, _T3)[reader.certainty]
    margin = t * (_SIGMA - _SIGMA_PER_PLY * depth) // 100
    lead = value_of(tables, mover, other) - DISC * bar
    side = 1 if lead > 0 else -1
    if abs(lead) > margin + _STATIC_MARGIN * depth:
        return side
    if depth == 0 or abs(lead) < margin * _GATE // 100:
        return 0
    goal = DISC * bar + side * margin
    value = look_ahead(reader, tables, mover, other, legal, depth, goal - 1, goal + 1)
    return side if side * (value - goal) > 0 else 0
