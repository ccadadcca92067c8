"""From SGF's nodes to records of Go."""

from collections.abc import Iterable, Iterator, Sequence

from moyo.games.base import Edit, Turn
from moyo.games.collection import Notify, each_record
from moyo.games.go.game_type import GO
from moyo.games.go.points import BLACK, WHITE
from moyo.games.go.records.terms import HEADER, blank_record
from moyo.games.record import Node, Record
from moyo.games.sgf.reading import NO_GAME, Builder, take_header
from moyo.games.sgf.syntax import Item, split_games


def parse_sgf(text: str) -> Iterator[Record]:
    """The games in SGF text. Each is parsed when it is asked for."""
    return records_of(split_games(text))


def records_of(
    games: Iterable[list[Item]], source: str = "", usual_rules: str | None = None
) -> Iterator[Record]:
    def build(items: list[Item], notify: Notify) -> Record:
        record = blank_record(take_header(items, HEADER), notify, usual_rules)
        builder = Builder(GO, record)
        if bare := builder.bare(items):
            return bare
        _settle_first_turn(builder.build(items, notify), notify)
        return record

    return each_record(games, build, source, NO_GAME)


def is_handicap(pieces: Sequence[tuple[int, int]]) -> bool:
    return len(pieces) > 1 and all(colour == BLACK for _, colour in pieces)


def _settle_first_turn(record: Record, notify: Notify) -> None:
    """Without PL, the first move says who starts. With no move either, White follows a handicap."""
    edited, edit, first_side = None, Edit(()), None
    pieces: list[tuple[int, int]] = []
    for node in record.root.main_line():
        if isinstance(node.step, Turn):
            first_side = node.step.side
            break
        if node.step is not None:
            if node.step.to_move:
                return
            edited, edit = node, node.step
            pieces += edit.pieces
    if first_side == BLACK or (first_side is None and not is_handicap(pieces)):
        return
    if edited is None:
        if record.setup.handicap > 1:
            notify(f"the handicap is {record.setup.handicap}, but the record places no stones")
        edited = Node(None, record.root, record.root.children)
        record.root.children = [edited]
        for child in edited.children:
            child.parent = edited
    edited.step = edit._replace(to_move=WHITE)
