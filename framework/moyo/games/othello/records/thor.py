"""The Thor database: a .wtb file of games, with its names in WTHOR.JOU and WTHOR.TRN beside it."""

import logging
import struct
from collections.abc import Iterator
from pathlib import Path

from moyo.errors import BadRecord
from moyo.games.collection import Notify, each_record
from moyo.games.files import read_bytes
from moyo.games.othello.bitboards import SIDE, SQUARES
from moyo.games.othello.records.transcript import Transcript
from moyo.games.othello.records.trees import DATE, EVENT, PERFECT_SCORE, result_from
from moyo.games.record import Record

_MOST_MOVES = 60
# The day it was made; counts of games and of names; the year; the board's size; the kind of games;
# and the empties at which the perfect scores were solved.
_HEADER = struct.Struct("<4xIHHBBBx")
# The tournament, Black and White; Black's discs, and under perfect play; the moves.
_GAME = struct.Struct(f"<HHHBB{_MOST_MOVES}s")
_PLAYERS, _TOURNAMENTS = ("WTHOR.JOU", 20), ("WTHOR.TRN", 26)  # with the bytes of each name
_ENCODING = "cp1252"

_CODES = bytes(10 * row + column for row in range(1, SIDE + 1) for column in range(1, SIDE + 1))
_SQUARES = bytes.maketrans(_CODES, bytes(range(SQUARES)))

_Game = tuple[int, int, int, int, int, bytes]


def read_thor(path: Path) -> Iterator[Record]:
    data = read_bytes(path)
    if len(data) < _HEADER.size:
        raise BadRecord(f"{path} is too short to be a Thor file")
    count, _, year, size, _, empties = _HEADER.unpack_from(data)
    if size not in (0, SIDE):
        raise BadRecord(f"{path} is not a Thor file of games on 8x8")
    if len(data) != (expected := _HEADER.size + count * _GAME.size):
        raise BadRecord(
            f"{path} is truncated or is not a Thor file: its {count:,} games "
            f"need {expected:,} bytes, and it has {len(data):,}"
        )
    players, tournaments = _Names(path, *_PLAYERS), _Names(path, *_TOURNAMENTS)

    def build(game: _Game, notify: Notify) -> Record:
        tournament, black, white, score, perfect, codes = game
        codes = codes.rstrip(b"\0")
        if odd := codes.translate(None, _CODES):
            raise BadRecord(f"move {codes.index(odd[0]) + 1} is {odd[0]}, which is no square")
        information = {DATE: [str(year)]}
        if event := tournaments.get(tournament, notify):
            information[EVENT] = [event]
        if empties and len(codes) >= _MOST_MOVES - empties:
            information[PERFECT_SCORE] = [str(perfect), str(empties)]
        names = players.get(black, notify), players.get(white, notify)
        return Transcript.of(codes.translate(_SQUARES), names, result_from(score), information)

    games = _GAME.iter_unpack(data[_HEADER.size :])
    return each_record(games, build, str(path), "it holds no game")


class _Names:
    def __init__(self, games: Path, name: str, width: int) -> None:
        self._name, self._names = name, list[str]()
        beside = (file for file in sorted(games.parent.iterdir()) if file.name.upper() == name)
        if not (path := next(beside, None)):
            logging.getLogger("moyo").warning("%s: names are missing without %s", games, name)
            return
        data = read_bytes(path)
        fields = (data[at : at + width] for at in range(_HEADER.size, len(data), width))
        self._names = [f.partition(b"\0")[0].decode(_ENCODING, "replace").strip() for f in fields]

    def get(self, index: int, notify: Notify) -> str:
        if index < len(self._names):
            return self._names[index]
        if self._names:
            notify(f"{self._name} is older than the games: some names are not in it")
        return ""
