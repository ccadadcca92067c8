"""A joseki dictionary from a user's records: every line in them, and no frequencies."""

import functools
import logging
from collections.abc import Iterator
from pathlib import Path

from moyo.errors import BadRecord, IllegalMove
from moyo.games.base import Turn
from moyo.games.go import EMPTY, GO, PASS, Board
from moyo.games.go.points import coordinates
from moyo.games.record import Node
from moyo_helpers.go.openings.book import BookMove, Entry, Stones
from moyo_helpers.go.openings.dictionary import (
    LAST_STONE,
    SMALLEST_BOARD,
    JosekiDictionary,
    corner_keys,
    dictionary_of,
    frames,
)
from moyo_helpers.go.openings.ladders import suspects

_BAD_MOVES = frozenset({"BM", "DO"})  # SGF's marks for bad and doubtful
_CORE = 7  # lines; stones further out belong to a side, and start no joseki
_REMEMBERED = 4096  # positions


def read_dictionary(path: Path) -> JosekiDictionary:
    moves: dict[int, dict[int, None]] = {}  # by key, in the file's order; PASS is tenuki
    smallest = SMALLEST_BOARD
    for record in GO.read(path):
        smallest = min(smallest, record.setup.width, record.setup.height)
        for board, node, turn in _turns(GO.start(record.setup), record.root, path):
            if _BAD_MOVES.isdisjoint(node.extras):
                for key, move in _in_corners(board, turn):
                    moves.setdefault(key, {})[move] = None
    if not any(map(any, moves.values())):
        raise BadRecord(f"{path} holds no joseki: it has no moves in a corner")

    def find(key: int) -> Entry | None:
        if key not in moves:
            return None
        known = tuple(BookMove(move) for move in moves[key] if move != PASS)
        return Entry(known, allows_tenuki=PASS in moves[key])

    plain = dictionary_of(find, smallest)

    @functools.lru_cache(_REMEMBERED)
    def with_ladders(own: Stones, theirs: Stones) -> Entry | None:
        def heeding(known: BookMove) -> BookMove:
            found = suspects(plain, own, theirs, known.move)
            return known._replace(ladders=tuple(each.ladder for each in found if each.is_played))

        entry = plain.look_up(own, theirs)
        return entry and entry._replace(moves=tuple(map(heeding, entry.moves)))

    return JosekiDictionary(with_ladders, smallest)


def _turns(start: Board, root: Node, path: Path) -> Iterator[tuple[Board, Node, Turn]]:
    """Each move with the board before it, main lines first."""
    waiting, refusals = [(start, root)], []
    while waiting:
        board, node = waiting.pop()
        try:
            after = GO.advance(board, node.step)
        except IllegalMove as error:
            refusals.append(str(error))
            continue
        assert isinstance(after, Board)
        if isinstance(node.step, Turn):
            if board.last_move and board.to_move != node.step.side:  # two in a row mean tenuki
                yield board, node, Turn(board.to_move, PASS)
            yield board, node, node.step
        if len(after.points) - after.stones.count(EMPTY) <= LAST_STONE:
            waiting += [(after, child) for child in reversed(node.children)]
    if refusals:
        logging.getLogger("moyo").warning(
            "%s: variations cut short: %d; in the first, %s", path, len(refusals), refusals[0]
        )


def _in_corners(board: Board, turn: Turn) -> Iterator[tuple[int, int]]:
    """The key and the stored move for each corner that the move goes on with or turns away from."""
    keys = corner_keys()
    core = min(_CORE, (min(board.width, board.height) + 1) // 2)
    for frame in frames(board.width, board.height):
        is_here = turn.move in frame.points
        if is_here or board.last_move in frame.points:
            own, theirs = frame.stones(board, turn.side)
            move = frame.turn[turn.move] if is_here else PASS
            if any(max(coordinates(point)) < core for point in own + theirs or (move,)):
                key, turns = keys.of(own, theirs)
                yield key, keys.stored(move, turns)
