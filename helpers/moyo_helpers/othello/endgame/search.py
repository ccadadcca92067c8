"""The search to the end of the game. It asks one thing: whether the score is over a bar.

Scores are even and bars are odd, so none ties. The answer is a bound: the score is at least that
if it is over the bar, and otherwise at most that.
"""

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, moves
from moyo.kernels import kernel
from moyo.kernels.bits import count
from moyo_helpers.alpha_beta.table import Table
from moyo_helpers.othello.endgame.bounds import fetch, key_of, recall, remember
from moyo_helpers.othello.endgame.children import NO_MOVE, best_rated, list_moves
from moyo_helpers.othello.endgame.crew import (
    SHARED_EMPTIES,
    Crew,
    is_busy,
    must_leave,
    recall_from,
    show,
)
from moyo_helpers.othello.endgame.guessing import likely_side, rate_by_value
from moyo_helpers.othello.endgame.last_few import ceiling, last_few
from moyo_helpers.othello.endgame.reader import Reader
from moyo_helpers.othello.patterns.tables import Tables

_ETC_EMPTIES = 11
_FEW = 8
_ELDERS = 1
_FIRST = 1 << 30  # added to the rating of the table's move
_LAST = 1 << 30  # taken from that of a move that is put off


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
    is_shared = empties >= SHARED_EMPTIES
    if is_shared and must_leave(reader, crew, empties):
        return 0

    # 1. Stable discs, the table or a shallow search may answer at once.
    lower, upper, hint = recall(reader, table, mover, other, empties)
    if empties < reader.root:
        if lower > bar:
            return lower
        upper = min(upper, ceiling(mover, other, empties, bar))
        if upper < bar:
            return upper
        side = likely_side(reader, tables, mover, other, legal, bar)
        if side:
            return bar + side

    # 2. So may the table, by what it knows of a position that a move leads to.
    start, end = list_moves(reader, mover, other, legal)
    has_hint = False
    for place in range(start, end):
        if empties > _FEW + 1:
            fetch(table, reader.replier[place], reader.played[place])
        if reader.square[place] == hint:
            reader.rating[place] += _FIRST
            has_hint = True
    best, left = -SQUARES, end - start
    if _ETC_EMPTIES <= empties < reader.root:
        for place in range(start, end):
            least, most, _ = recall(
                reader, table, reader.replier[place], reader.played[place], empties - 1
            )
            if -most > bar:
                reader.move = reader.square[place]
                return -most
            if -least < bar:
                best, left = max(best, -least), left - 1
                reader.rating[place] = NO_MOVE
                has_hint &= reader.square[place] != hint

    # 3. Try the moves, most promising first.
    key = key_of(mover, other)
    if is_shared:
        show(reader, crew, empties, key)
    tried, is_rated = 0, False
    while left and best < bar:
        if not is_rated and left > 1 and (tried or not has_hint):
            rate_by_value(reader, tables, start, end, empties, bar)
            is_rated = True
        place = best_rated(reader, start, end)
        replier, played, replies = (
            reader.replier[place],
            reader.played[place],
            reader.replies[place],
        )
        if empties > SHARED_EMPTIES and tried >= _ELDERS and reader.rating[place] > -_LAST // 2:
            if is_busy(crew, empties - 1, key_of(replier, played)):
                reader.rating[place] -= _LAST
                continue
        if 4 < empties <= _FEW + 1:
            score = -last_few(reader, replier, played, replies, -bar)
        else:
            score = -search(reader, crew, table, tables, replier, played, replies, -bar)
        if reader.leaving >= empties:
            show(reader, crew, empties, 0)
            return 0
        if reader.leaving:
            reader.leaving = 0
            continue
        reader.rating[place] = NO_MOVE
        tried, left, best = tried + 1, left - 1, max(best, score)
        if score > bar:
            reader.move = hint = reader.square[place]

    # 4. Tell the table, and any thread that is still here.
    lower, upper = (best, SQUARES) if best > bar else (-SQUARES, best)
    remember(reader, table, mover, other, empties, lower, upper, hint)
    if is_shared:
        show(reader, crew, empties, 0)
        recall_from(crew, empties, key)
    return best
