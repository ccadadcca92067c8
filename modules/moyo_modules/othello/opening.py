import random
from pathlib import Path
from typing import Annotated

from annotated_types import Ge

from moyo import RatedMove, Reason, Seed, implements
from moyo.games.othello import Board, Opening
from moyo.games.othello.names import opening_name
from moyo.games.othello.types.opening import CONFIDENCE
from moyo_helpers.othello.book import SHIPPED, open_book

_INFERIOR = 2.0  # discs behind the book's best move, beyond the error of its values
_KNOWN = 2.0  # what a move is worth, in discs, for being sound and known


@implements(Opening, warm_up=True)
def thor(
    board: Board, seed: Seed, book: Path = SHIPPED, margin: Annotated[float, Ge(0)] = 1.0
) -> Opening:
    """Tournament moves within `margin` discs of the best, chosen as often as they are played."""
    page, advice = open_book(book).page(board), []
    best = max(page.moves, key=lambda each: each.score, default=None)
    kind = "mirrored" if page.is_symmetric else "book"
    for each in page.moves:
        assert best is not None
        if (loss := best.score - each.score) >= _INFERIOR:
            value, why = -loss, Reason("inferior", point=best.move, amount=round(loss))
        else:
            value, why = _KNOWN, Reason(kind, amount=page.games, share=each.games / page.games)
        advice.append(RatedMove(each.move, value, CONFIDENCE, (why,)))
    sound = {each.move: each.games for each in page.moves if each.score >= page.best - margin}
    choice = random.Random(seed).choices([*sound], [*sound.values()])[0] if sound else None
    return Opening(opening_name(board), page.moves, choice, tuple(advice))
