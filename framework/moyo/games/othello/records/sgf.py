"""SGF's GM[2]: the first discs stand in the root, and passes are left out."""

from moyo.errors import BadRecord
from moyo.games.base import Edit, Turn
from moyo.games.collection import Notify
from moyo.games.othello.game_type import OTHELLO, SETUP
from moyo.games.othello.records.trees import START, complete, setup_of
from moyo.games.othello.squares import BLACK, PASS
from moyo.games.record import Node, Record
from moyo.games.sgf.reading import Builder, take_header
from moyo.games.sgf.syntax import Item
from moyo.games.sgf.values import result_in
from moyo.games.sgf.writing import plain_opening, write_game

_HEADER = ("GM", "FF", "CA", "AP", "SZ", "PB", "PW", "RE")
_OTHELLO = "2"


def build(items: list[Item], notify: Notify) -> Record:
    given = {name: values[0].strip() for name, values in take_header(items, _HEADER).items()}
    if given.get("GM", "1") != _OTHELLO:
        raise BadRecord(f"GM[{given.get('GM', '1')[:20]}] is not a game of Othello, which is GM[2]")
    OTHELLO.setup(given.get("SZ") or None)
    record = Record(SETUP, players=(given.get("PB", ""), given.get("PW", "")))
    record.result = result_in(given.get("RE", ""))
    lists_discs = isinstance(items[0], dict) and not items[0].keys().isdisjoint(("AB", "AW"))
    Builder(OTHELLO, record).build(items, notify)
    if lists_discs and record.root.children:
        _start_from_setup(record.root)
    return complete(record)


def _start_from_setup(root: Node) -> None:
    """The root lists every disc. Without PL, the first move says who starts."""
    node = root.children[0]
    if not isinstance(edit := node.step, Edit):
        return
    turns = (later.step for later in node.main_line() if isinstance(later.step, Turn))
    to_move = edit.to_move or next((turn.side for turn in turns), BLACK)
    node.step = setup_of({square: side for square, side in edit.pieces if side}, to_move)
    if node.step is None:
        root.children = node.children
        for child in node.children:
            child.parent = root


def write_sgf(record: Record) -> str:
    board = OTHELLO.advance(START, plain_opening(record.root))
    opening = Edit(tuple(board.pieces().items()), board.to_move)
    return write_game(OTHELLO, record, {"GM": _OTHELLO}, opening, _is_plain_pass)


def _is_plain_pass(node: Node) -> bool:
    """One that the next move implies, and that has nothing noted."""
    if not (isinstance(node.step, Turn) and node.step.move == PASS and node.parent):
        return False
    is_alone = len(node.parent.children) == len(node.children) == 1
    is_noted = node.comment or node.extras or node.time_left
    return is_alone and isinstance(node.children[0].step, Turn) and not is_noted
