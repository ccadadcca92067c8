"""The board that the evaluator is shown."""

from typing import NamedTuple

from moyo.games.base import Edit
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, PASS, WHITE, coordinates, point_at

P = dict(margin=2, frame=2, rules="japanese", crop=True)


class Arena(NamedTuple):
    board: Board
    shift: int  # add it to a point here to get the point of the real board
    frame: frozenset[int] = frozenset()

    def outside(self, move: int) -> int:
        return move if move == PASS else move + self.shift


def arena_for(board: Board, first: int) -> Arena:
    pieces = board.pieces()
    columns, rows = zip(*map(coordinates, pieces), strict=True)
    left, right = _span(columns, board.width)
    bottom, top = _span(rows, board.height)
    width, height = right - left, top - bottom
    if (width, height) == (board.width, board.height) or board.ko or not P["crop"]:
        return Arena(board.with_turn(first), 0)
    shift = point_at(left, bottom) - point_at(0, 0)
    stones = {point - shift: colour for point, colour in pieces.items()}
    opened = (left > 0, right < board.width, bottom > 0, top < board.height)
    outer = _outer_side(pieces, opened)
    frame = set()
    for column in range(width):
        for row in range(height):
            gaps = (column, width - 1 - column, row, height - 1 - row)
            depth = min(gap for gap, is_open in zip(gaps, opened, strict=True) if is_open)
            if depth < P["frame"]:
                frame.add(point_at(column, row))
                if depth == P["frame"] - 1 or (column + row) % 3 == 0:
                    stones[point_at(column, row)] = outer
    empty = Board.empty(board.setup._replace(width=width, height=height, handicap=0))
    return Arena(empty.after(Edit(tuple(stones.items()), first)), shift, frozenset(frame))


def _span(lines, size):
    room = P["margin"] + P["frame"]
    low, high = min(lines) - room, max(lines) + room + 1
    return (low if low > 0 else 0), (high if high < size else size)


def _outer_side(pieces, opened):
    """The side whose stones are seen first from the open sides."""
    votes = {BLACK: 0, WHITE: 0}
    for (axis, sign), is_open in zip(((0, 1), (0, -1), (1, 1), (1, -1)), opened, strict=True):
        if is_open:
            seen = set()
            for point in sorted(pieces, key=lambda point: sign * coordinates(point)[axis]):
                line = coordinates(point)[1 - axis]
                votes[pieces[point]] += line not in seen
                seen.add(line)
    return max(votes, key=votes.get)
