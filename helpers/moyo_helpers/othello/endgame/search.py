"""The search to the end of the game. It asks one thing: whether the score is over a bar.

Scores are even and bars are odd, so none ties. The answer is a bound: the score is at least that
if it is over the bar, and otherwise at most that.
"""

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, key_of, moves
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo_helpers.alpha_beta.table import Table
from moyo_helpers.othello.endgame.bounds import fetch, known, remember
from moyo_helpers.othello.endgame.children import NO_MOVE, best_rated, list_moves
from moyo_helpers.othello.endgame.crew import (
    SHARED_EMPTIES,
    Crew,
    enter,
    is_busy,
    leave,
    must_leave,
)
from moyo_helpers.othello.endgame.guessing import likely_side, rate_by_value
from moyo_helpers.othello.endgame.last_few import FEW, FEWEST, ceiling, last_few
from moyo_helpers.othello.endgame.reader import Reader
from moyo_helpers.othello.patterns.tables import Tables

_SCREEN_EMPTIES = 12  # from here it pays to look up every move before trying any
_FIRST = 1 << 30  # added to the rating of the table's move, and taken from one that is put off


@kernel
def search(
    reader: Reader,
    crew: Crew,
    table: Table,
    tables: Tables,
    mover: Bitboard,
    other: Bitboard,
    legal: Bitboard,
    bar: int,
) -> int:
    """The answer means nothing if the reader is `leaving`."""
    if not legal:
        legal = moves(other, mover)
        if not legal:
            return final_score(mover, other)
        return -search(reader, crew, table, tables, other, mover, legal, -bar)
    reader.nodes += 1
    empties = count(~(mover | other))
    if must_leave(reader, crew, empties):
        return 0

    # 1. The table, stable discs or a shallow search may answer at once. The root needs a move.
    lower, upper, hint = known(reader, table, mover, other, empties)
    if empties < reader.root:
        if lower > bar:
            return lower
        upper = min(upper, ceiling(mover, other, empties, bar))
        if upper < bar:
            return upper
        side = likely_side(reader, crew, tables, mover, other, legal, bar)
        if side:
            return bar + side

    # 2. So may what the table knows of the positions that the moves lead to.
    start, end = list_moves(reader, mover, other, legal)
    best, left, has_hint = _screen(reader, table, empties, end, hint, bar)
    if best > bar:
        return best

    # 3. Try the moves. The table's goes before the others are rated, since it mostly succeeds.
    key, has_failed, is_rated = key_of(mover, other), False, False
    enter(reader, crew, empties, key)
    while left and best < bar:
        if not is_rated and left > 1 and (has_failed or not has_hint):
            rate_by_value(reader, crew, tables, mover, other, end, bar)
            is_rated = True
        place = best_rated(reader, start, end)
        if has_failed and _put_off(reader, crew, empties, place):
            continue
        replier, played, legal = reader.replier[place], reader.played[place], reader.replies[place]
        if FEWEST <= empties - 1 <= FEW:
            score = -last_few(reader, replier, played, legal, -bar)
        else:
            score = -search(reader, crew, table, tables, replier, played, legal, -bar)
        if reader.leaving >= empties:
            enter(reader, crew, empties, 0)
            return 0
        if reader.leaving:  # another thread has finished that move, so ask again
            reader.leaving = 0
            continue
        reader.rating[place] = NO_MOVE
        best, left, has_failed = max(best, score), left - 1, True
        if score > bar:
            reader.move = hint = reader.square[place]

    # 4. Tell the table, and any thread that is still here.
    lower, upper = (best, SQUARES) if best > bar else (-SQUARES, best)
    remember(reader, table, mover, other, empties, lower, upper, hint)
    leave(reader, crew, empties, key)
    return best


@kernel(inline=True)
def _screen(
    reader: Reader, table: Table, empties: int, end: int, hint: int, bar: int
) -> tuple[int, int, bool]:
    """Strike out the listed moves that are known to fail, and put the table's move first.

    Gives the best bound among the known moves, how many are left, and whether the table's is.
    """
    start = SQUARES * empties
    if empties - 1 > FEW:
        for place in range(start, end):
            fetch(table, reader.replier[place], reader.played[place])
    best, left, has_hint = -SQUARES, end - start, False
    for place in range(start, end):
        if _SCREEN_EMPTIES <= empties < reader.root:
            replier, played = reader.replier[place], reader.played[place]
            lower, upper, _ = known(reader, table, replier, played, empties - 1)
            if -upper > bar:
                return -upper, 0, False
            if -lower < bar:
                reader.rating[place] = NO_MOVE
                best, left = max(best, -lower), left - 1
                continue
        if reader.square[place] == hint:
            reader.rating[place] += _FIRST
            has_hint = True
    return best, left, has_hint


@kernel(inline=True)
def _put_off(reader: Reader, crew: Crew, empties: int, place: int) -> bool:
    """Send a move to the back, once, if another thread is inside it."""
    if empties <= SHARED_EMPTIES or reader.rating[place] < -_FIRST // 2:
        return False
    if not is_busy(crew, empties - 1, key_of(reader.replier[place], reader.played[place])):
        return False
    reader.rating[place] -= _FIRST
    return True
