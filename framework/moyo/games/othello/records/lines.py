"""Files with a game on each line, as a transcript, or a position, in OBF."""

import logging
import re
from collections.abc import Iterator

from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Turn
from moyo.games.collection import Notify
from moyo.games.othello.game_type import OTHELLO, SETUP
from moyo.games.othello.records import trees
from moyo.games.othello.records.transcript import Transcript, moves_among, transcript_of
from moyo.games.othello.squares import BLACK, NAMES, PASS, parse_square
from moyo.games.record import Record
from moyo.games.sgf.values import number

THOR_EMPTIES = 24  # from which a listing's second score is solved

_PASSES = "(?a:pass|pa|ps|--)"
_NUMBER = r"[0-9]{1,3}\.++(?![0-9])"
_MOVES = rf"(?:{_NUMBER}\s*+)?(?:[a-h][1-8])++(?:[a-h][1-8]|{_NUMBER}|{_PASSES}|[\s,-])*+"
# It may follow a name, in another column. There it must start as a game does.
TRANSCRIPT = re.compile(
    rf"""(?:^\s*+["']?|[\t,;:] {{0,9}}+["']?(?=f5|e6|d3|c4))({_MOVES})""", re.IGNORECASE
)
OBF = re.compile(r"""\s*+["']?([-.XO*]{8}[-.*\w]{48,72}+)\s*+([A-Z*]?)""", re.IGNORECASE)
_RULE = re.compile(r"[-.*,;\s]*+")
_NOISE = re.compile(rf"(?<![a-h]){_NUMBER}|[\s,-]")
_PASS = re.compile(_PASSES)
_LIKE_A_MOVE = re.compile(r"(?<![a-z])[a-z][0-9](?![0-9])", re.IGNORECASE)
_THOR_COLUMNS = re.compile(r"""[\s;"']*+([0-9]{1,2})[\s,;]++([0-9]{1,2}|-)[\s,;]++([0-9]{4})\s*""")
_SCORED_MOVE = re.compile(r"(\w+)\s*:\s*(\S+)")
_REMARKS = ("#", "%", "//")

# A square's name becomes two hexadecimal digits, and those its number.
_DIGITS = str.maketrans("abcdefgh", "12345678")
_SQUARES = bytes.maketrans(
    bytes.fromhex("".join(NAMES[:PASS]).translate(_DIGITS) + "00"), bytes(range(PASS + 1))
)

Line = tuple[int, str, re.Match[str] | None]  # its number, its text, and its board or its moves


def split_lines(text: str, source: str) -> Iterator[Line]:
    """Those that hold a game or a position. Titles and remarks are passed over."""
    has_begun = has_complained = False
    for at, line in enumerate(text.splitlines(), 1):
        if line.lstrip().startswith(_REMARKS) or _RULE.fullmatch(line):
            continue
        found = OBF.match(line) or TRANSCRIPT.search(line)
        if found or len(_LIKE_A_MOVE.findall(line)) > 2:
            has_begun = True
            yield at, line, found
        elif has_begun and not has_complained:
            has_complained = True
            problem = "is no transcript and no position; such lines are skipped"
            logging.getLogger("moyo").warning("%s: line %d %s", source, at, problem)


def build(line: Line, notify: Notify) -> Record:
    at, text, found = line
    try:
        if not found:
            raise BadRecord(f"a transcript cannot start with {text.strip()[:20]!r}")
        return (_position if found.re is OBF else _game)(found, text[found.end() :])
    except MoyoError as error:
        raise BadRecord(f"line {at}: {error}") from error


def squares_in(moves: str) -> bytes:
    """From text that holds only squares, passes, move numbers and separators."""
    moves = moves.lower()
    if not moves.isalnum() or "p" in moves:
        moves = _NOISE.sub("", _PASS.sub(" 00 ", moves))
    return bytes.fromhex(moves.translate(_DIGITS)).translate(_SQUARES)


def _game(found: re.Match[str], rest: str) -> Record:
    moves = found[1].rstrip(" \t,")
    if rest[:1].isalnum() and moves[-1].isalnum() and moves == found[1]:
        raise BadRecord(f"expected a square from a1 to h8, but found {rest[:20]!r}")
    if columns := _THOR_COLUMNS.fullmatch(rest):
        score, perfect, year = columns.groups()
        information = {trees.DATE: [year]}
        if perfect != "-":
            information[trees.PERFECT_SCORE] = [perfect, str(THOR_EMPTIES)]
        return Transcript.of(
            squares_in(moves), ("", ""), trees.result_from(int(score)), information
        )
    if not rest.startswith(_REMARKS) and _LIKE_A_MOVE.search(rest):
        raise BadRecord(f"expected a square from a1 to h8, but found {rest[:20]!r}")
    return Transcript.of(squares_in(moves))


def _position(found: re.Match[str], rest: str) -> Record:
    """Its scored moves become variations, the best first, and the record stands before them."""
    record, edit = Record(SETUP), trees.setup_from(found[1] + found[2])
    record.current = node = record.root.add(edit) if edit else record.root
    side = edit.to_move if edit and edit.to_move else BLACK
    remarks = []
    for item in (item.strip(" \t\"'") for item in rest.split(";")):
        if (scored := _SCORED_MOVE.fullmatch(item)) and (score := number(scored[2])) is not None:
            trees.note_lead(node.add(Turn(side, parse_square(scored[1]))), score)
        else:
            remarks.append(item)
    record.root.comment = "; ".join(filter(None, remarks))
    return record


def write_transcript(record: Record) -> str:
    nodes = trees.moves_from_start(record, "a transcript")
    return transcript_of(moves_among(node.step for node in nodes)) + "\n"


def write_obf(record: Record) -> str:
    """The position where the record stands, and those moves from it that have a value."""
    line = record.line()
    board = OTHELLO.position_text(OTHELLO.replay(SETUP, (node.step for node in line)))
    items = [
        f"{'PS' if move == PASS else NAMES[move].upper()}:{score:+g}"
        for move, score in trees.scored_moves(line[-1]).items()
    ]
    return "; ".join([board, *items]) + ";\n"
