"""What the formats share: boards as text, scores, and trees whose passes were left out."""

import re

from moyo.errors import BadRecord, IllegalMove
from moyo.games.base import NOBODY, Edit, Result, Turn
from moyo.games.othello.bitboards import SQUARES
from moyo.games.othello.board import Board, result_of
from moyo.games.othello.game_type import OTHELLO, SETUP
from moyo.games.othello.squares import BLACK, EMPTY, PASS, WHITE
from moyo.games.record import Node, Record
from moyo.games.sgf.values import decimal, number

# Among a node's extras, under SGF's names where it has them.
EVENT, DATE, PLACE = "EV", "DT", "PC"
SECONDS_USED = "USED"
PERFECT_SCORE = "PERFECT"  # Black's discs under perfect play, and from how many empties
_VALUE = "V"  # Black's lead in discs

LONGEST_COMMENT = 100_000  # characters, after which no other is joined to it

START = OTHELLO.start(SETUP)

_COLOURS = {"X": BLACK, "*": BLACK, "B": BLACK, "O": WHITE, "W": WHITE, "-": EMPTY, ".": EMPTY}
_SCORE = re.compile(r"([0-9]{1,2})\s*[-:]\s*([0-9]{1,2})")


def setup_from(letters: str) -> Edit | None:
    """From a letter for each square and one for the side to move. None for the usual start."""
    if odd := set(letters.upper()) - _COLOURS.keys():
        raise BadRecord(f"a board is written with X, O and -, not {min(odd)!r}")
    if len(letters) != SQUARES + 1:
        raise BadRecord(f"a board has 64 squares and the side to move, not {len(letters)} letters")
    *colours, to_move = (_COLOURS[letter] for letter in letters.upper())
    if to_move == EMPTY:
        raise BadRecord("the board does not say who is to move; write X or O after it")
    return setup_of({square: side for square, side in enumerate(colours) if side}, to_move)


def setup_of(discs: dict[int, int], to_move: int) -> Edit | None:
    """What leaves only these discs on the board. None for the usual start."""
    if (discs, to_move) == (START.pieces(), BLACK):
        return None
    cleared: dict[int, int] = dict.fromkeys(START.pieces(), EMPTY)
    return Edit(tuple(sorted((cleared | discs).items())), to_move)


def first_board(record: Record) -> tuple[Board, list[Node]]:
    """Where play starts, and the moves from there, for a format that sets up a board only once."""
    line = list(record.root.main_line())
    last = max((at for at, node in enumerate(line) if isinstance(node.step, Edit)), default=0)
    if any(isinstance(node.step, Turn) for node in line[:last]):
        raise BadRecord("discs are set up in the middle of this game, which only SGF can hold")
    board = OTHELLO.replay(SETUP, (node.step for node in line[: last + 1]))
    assert isinstance(board, Board)
    return board, [node for node in line if isinstance(node.step, Turn)]


def moves_from_start(record: Record, holder: str) -> list[Node]:
    """The main line, for a format that cannot set up a board."""
    board, nodes = first_board(record)
    if (board.black, board.white, board.to_move) != (START.black, START.white, BLACK):
        raise BadRecord(f"{holder} holds only a game from the usual start; write SGF or GGF")
    return nodes


def noted(node: Node, name: str) -> str:
    return next(iter(node.extras.get(name, ())), "")


def lead_at(node: Node) -> float | None:
    """The lead that the record gives the side that made this move."""
    value = number(noted(node, _VALUE))
    return value and value * _sign(node)


def note_lead(node: Node, lead: float) -> None:
    node.extras[_VALUE] = [decimal(lead * _sign(node) or 0.0)]


def scored_moves(node: Node) -> dict[int, float]:
    """The moves from a node that the record values, each with the lead that it gives the mover."""
    return {
        child.step.move: lead
        for child in node.children
        if isinstance(child.step, Turn) and (lead := lead_at(child)) is not None
    }


def _sign(node: Node) -> int:
    return -1 if isinstance(node.step, Turn) and node.step.side == WHITE else 1


def add_comment(node: Node, text: str) -> None:
    if len(node.comment) > LONGEST_COMMENT:
        raise BadRecord(f"the comments on one move have over {LONGEST_COMMENT:,} characters")
    node.comment = "\n".join(filter(None, [node.comment, *text.strip().splitlines()]))


def complete(record: Record) -> Record:
    """Put in the forced passes, the sides that moves do not name, and a counted result.

    Passes after the end are dropped. An illegal move stays, to be refused when it is played.
    """
    waiting, main_line = [(record.root, START)], set(record.root.main_line())
    while waiting:
        node, board = waiting.pop()
        if board.over:
            node.children = [child for child in node.children if not _is_pass(child)]
            if node in main_line and not (node.children or record.result):
                record.result = board.result()
        elif board.must_pass:
            _put_in_pass(node, board.to_move)
        for child in node.children:
            _name_side(child, board.to_move)
            try:
                waiting.append((child, board.after(child.step) if child.step else board))
            except IllegalMove:
                for unreachable in child.walk():
                    _name_side(unreachable, board.to_move)
    return record


def _is_pass(node: Node) -> bool:
    return isinstance(node.step, Turn) and node.step.move == PASS


def _put_in_pass(node: Node, side: int) -> None:
    def skips(child: Node) -> bool:
        return isinstance(child.step, Turn) and child.step.side != side and not _is_pass(child)

    if later := list(filter(skips, node.children)):
        node.children = [child for child in node.children if not skips(child)]
        node.children.insert(0, passing := Node(Turn(side, PASS), node, later))
        for child in later:
            child.parent = passing


def _name_side(node: Node, side: int) -> None:
    if isinstance(node.step, Turn) and node.step.side == NOBODY:
        node.step = Turn(side, node.step.move)


def result_from(black_discs: int) -> Result:
    """From Black's share of the 64 squares."""
    if not 0 <= black_discs <= SQUARES:
        raise BadRecord("its score has more than 64 discs")
    return result_of(2 * black_discs - SQUARES)


def parse_score(text: str) -> Result | None:
    """As in 33-31, with Black's discs first. Empty squares go to the winner."""
    if not (score := _SCORE.fullmatch(text.strip())):
        return None
    black, white = int(score[1]), int(score[2])
    if black + white == 1:  # as in chess, which gives only the winner
        return Result(BLACK if black else WHITE)
    if black == white:
        return result_of(0)
    return result_from(black if black < white else SQUARES - white)
