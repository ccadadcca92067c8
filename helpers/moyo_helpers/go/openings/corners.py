"""A board's corners, looked up in a joseki dictionary."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from moyo.games.base import Point
from moyo.games.go import EMPTY, Board
from moyo.games.go.points import coordinates, distance
from moyo.games.go.types.joseki import Corner, JosekiMove, Match, is_spoilt
from moyo_helpers.go.openings.book import BookMove, Entry, Stones
from moyo_helpers.go.openings.dictionary import (
    LAST_STONE,
    Frame,
    JosekiDictionary,
    frames,
    joseki_stones,
)
from moyo_helpers.go.openings.ladders import outcome

# Given a corner that is out of book, the sets of stones that might be ignored, the best first.
Leniency = Callable[[Stones, Stones], Iterable[Stones]]

_APART = 4  # lines between stones that are not in the same fight
_NEAR = 2  # lines between the stones of an exchange
_MOST_STONES = 24  # in a corner in which another position is looked for
_LINE = 8  # moves
_FOLLOWED = 3  # moves in each corner whose main line is shown
_EAGERNESS = (0.8, 0.05)  # to answer and to come back, where a dictionary has no figures


def outlying_stones(own: Stones, theirs: Stones) -> Iterator[Stones]:
    """The stones furthest from the corner, if they stand well apart from the rest."""
    stones = sorted(own + theirs, key=lambda stone: -max(coordinates(stone)))
    for count in range(1, len(stones)):
        outer, inner = stones[:count], stones[count:]
        if all(distance(one, other) >= _APART for one in reversed(outer) for other in inner):
            yield tuple(outer)


def stray_stones(own: Stones, theirs: Stones) -> Iterator[Stones]:
    """Any one stone, the outermost first, and then any exchange."""
    yield from ((stone,) for stone in sorted(own + theirs, key=lambda p: -max(coordinates(p))))
    yield from (pair for pair in itertools.product(own, theirs) if distance(*pair) <= _NEAR)


def find_corners(
    board: Board, dictionary: JosekiDictionary, leniency: Leniency, match: Match
) -> tuple[Corner, ...]:
    stones = len(board.points) - board.stones.count(EMPTY)
    if stones > LAST_STONE or min(board.width, board.height) < dictionary.smallest_board:
        return ()
    found = []
    for frame in frames(board.width, board.height):
        own, theirs = frame.stones(board, board.to_move)
        others = leniency(own, theirs) if len(own + theirs) <= _MOST_STONES else ()
        for ignored in itertools.chain([()], others):
            kept = _without(own, ignored), _without(theirs, ignored)
            if (any(kept) or not ignored) and (entry := dictionary.look_up(*kept)):
                corner = _corner(board, frame, dictionary, entry, kept, ignored)
                found.append(corner._replace(match=match) if ignored else corner)
                break
    return tuple(found)


def _without(stones: Stones, ignored: Stones) -> Stones:
    return tuple(sorted(stone for stone in stones if stone not in ignored))


def _corner(
    board: Board,
    frame: Frame,
    dictionary: JosekiDictionary,
    entry: Entry,
    kept: tuple[Stones, Stones],
    ignored: Stones,
) -> Corner:
    def placed(points: Iterable[int]) -> tuple[Point, ...]:
        return tuple(frame.turn[point] for point in points)

    def is_free(point: int) -> bool:
        return board[frame.turn[point]] == EMPTY

    moves = []
    for rank, known in enumerate(entry.moves):
        if is_free(known.move) and not is_spoilt(known.move, ignored):
            line = dictionary.main_line(*kept, known.move, _LINE if rank < _FOLLOWED else 1)
            shown = placed(itertools.takewhile(is_free, line))
            moves.append(_heeding_ladders(board, known.turned(frame.turn), shown))
    linked = joseki_stones(kept[0] + kept[1])
    is_asked = board.last_move in placed(stone for stone in kept[1] if stone in linked)
    played, chances = (
        (entry.asked - entry.tenukis, entry.asked) if is_asked else (entry.later, entry.turns)
    )
    return Corner(
        point=frame.corner,
        stones=tuple(sorted(placed(kept[0] + kept[1]))),
        moves=tuple(moves),
        games=entry.games,
        urgency=played / chances if chances else _EAGERNESS[not is_asked],
        awaits_answer=is_asked and any(stone in linked for stone in kept[0]),
        answers=entry.asked,
        tenukis=entry.tenukis,
        allows_tenuki=bool(entry.allows_tenuki),
        ignored=tuple(sorted(placed(ignored))),
    )


def _heeding_ladders(board: Board, known: BookMove, line: tuple[Point, ...]) -> JosekiMove:
    move = JosekiMove(Point(known.move), known.games, line)
    for ladder in known.ladders:
        if found := outcome(board, ladder):
            move = move._replace(ladder=found.line, is_sound=found.is_favourable)
            if not found.is_favourable:
                break
    return move
