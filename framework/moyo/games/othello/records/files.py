"""From a file to its games, and back. A text format is known by its contents."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from moyo.games.collection import each_record
from moyo.games.files import plain_name, read_text
from moyo.games.othello.records import ggf, lines, pgn, sgf
from moyo.games.othello.records.thor import read_thor
from moyo.games.record import Record
from moyo.games.sgf.syntax import split_games

Writer = Callable[[Record], str]

_OWN_SUFFIXES = (".wtb", ".obf", ".ggf", ".pgn")
_GGF = re.compile(r"\(\s*+;\s*+GM\s*+\[\s*+(?:othello|reversi)|\]\s*+BO\[[0-9]", re.IGNORECASE)
_TREE = re.compile(r"\(\s*+;\s*+[A-Z]{1,2}\s*+\[")
_SGF_OF_OTHELLO = re.compile(r"\bGM\s*+\[\s*+2\s*+\]")
_NUMBERED_LINE = re.compile(r"^ {0,9}[23]\.\s*+[a-h][1-8](?![a-h])", re.IGNORECASE | re.MULTILINE)
_FIRST_MOVE = re.compile(r"(?:1\.\s*)?(?:f5|e6|d3|c4)(?![0-9]|-)", re.IGNORECASE)
_LONGEST_ASIDE = 24  # characters of a list of squares in somebody's prose
_HEAD = 2**14  # characters
_NO_GAME = "no game found; give transcripts such as f5d6c3, OBF, GGF, PGN, SGF or a .wtb file"


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games or positions in a file. Each is parsed when it is asked for."""
    path = Path(path)
    if plain_name(path).endswith(".wtb"):
        return read_thor(path)
    text, source = read_text(path), str(path)
    head = text[:_HEAD]
    if _GGF.search(head) and not _SGF_OF_OTHELLO.search(head):
        return each_record(ggf.split_games(text), ggf.build, source, _NO_GAME)
    if _TREE.search(head):
        return each_record(split_games(text), sgf.build, source, _NO_GAME)
    if pgn.TAG.search(head) or _NUMBERED_LINE.search(head):
        return each_record(pgn.split_games(text), pgn.build, source, _NO_GAME)
    return each_record(lines.split_lines(text, source), lines.build, source, _NO_GAME)


def recognises(name: str, head: str) -> bool:
    if name.endswith(_OWN_SUFFIXES) or _GGF.search(head) or _SGF_OF_OTHELLO.search(head):
        return True
    if _TREE.search(head):
        return False
    found = filter(None, map(lines.TRANSCRIPT.search, head.splitlines()))
    games = (game for game in found if ", " not in game[1] or len(game[1]) > _LONGEST_ASIDE)
    boards = filter(None, map(lines.OBF.match, head.splitlines()))
    return any(_FIRST_MOVE.match(game[1]) for game in games) or any(board[2] for board in boards)


def _lossy(write: Writer, name: str, keeps: str = "") -> Writer:
    def write_and_tell(record: Record) -> str:
        text, nodes = write(record), list(record.root.walk())
        held = {
            "variations": any(len(node.children) > 1 for node in nodes),
            "comments": any(node.comment for node in nodes),
        }
        if lost := " and ".join(what for what in held if held[what] and what != keeps):
            logging.getLogger("moyo").warning("%s leaves out the %s, which SGF keeps", name, lost)
        return text

    return write_and_tell


WRITERS: dict[str, Writer] = {
    ".sgf": sgf.write_sgf,
    ".ggf": _lossy(ggf.write_ggf, "GGF", keeps="comments"),
    ".pgn": _lossy(pgn.write_pgn, "PGN", keeps="comments"),
    ".txt": _lossy(lines.write_transcript, "a transcript"),
    ".obf": _lossy(lines.write_obf, "OBF", keeps="variations"),
}
