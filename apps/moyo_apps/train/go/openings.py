"""Mine the joseki dictionary and the fuseki book from professional games."""

import itertools
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.go import Board
from moyo.games.go.points import MAX_SIZE, PASS
from moyo.games.go.types.joseki import is_local
from moyo_apps.train.go.library import Game, games_in
from moyo_apps.train.go.sightings import Sightings, sight
from moyo_helpers.go.openings.book import BookMove, Entry, Kind, Ladder, Stones, save_book
from moyo_helpers.go.openings.dictionary import (
    LAST_STONE,
    JosekiDictionary,
    corner_keys,
    dictionary_of,
    frames,
    is_in_corner,
    joseki_stones,
)
from moyo_helpers.go.openings.ladders import outcome, suspects
from moyo_helpers.go.openings.whole_board import LAST_MOVE, board_keys

_FEWEST_GAMES = 10  # for a position
_FEWEST_ON_SMALL_BOARDS = 5
_FEWEST_FOR_MOVE = 3
_RARE_SHARE, _MANY_GAMES = 0.01, 50  # a rarer move needs this many games
_TENUKI_SHARE = 0.1  # above which playing elsewhere is joseki too
_SAMPLE = 80  # games in which a ladder is read
# Shares of the games in which a ladder is against the player. By chance it is in about half.
_HEEDED = 0.25  # at most, for those who choose a line in which it is played
_HEEDED_UNPLAYED = 0.1  # at most, for those who choose a line in which it only might be
_MATTERS = 0.35  # and then at least, for those who choose another

log = logging.getLogger("moyo")


class _Position(NamedTuple):
    """A corner position, turned as it is stored."""

    own: Stones
    theirs: Stones
    rows: NDArray[np.intp]  # of the sightings: one for each game that went on from it


def train_fuseki(folder: Path, out: Path, games_per_file: int) -> None:
    entries = {}
    for size, games in _library(folder, games_per_file).items():
        keys = board_keys(size)
        seen = sight(games, keys, [keys.symmetries[0]], LAST_MOVE)
        fewest = _FEWEST_GAMES if size == MAX_SIZE else _FEWEST_ON_SMALL_BOARDS
        for key, rows in seen.continued(fewest):
            if moves := _usual(seen.move[rows]):
                entries[key] = Entry(moves, len(rows))
    _save(out, "fuseki", entries)


def train_joseki(folder: Path, out: Path, games_per_file: int) -> None:
    games = _library(folder, games_per_file).get(MAX_SIZE)
    if not games:
        raise MoyoError(f"{folder} holds too few games on {MAX_SIZE}x{MAX_SIZE}")
    corners = [
        [image if is_in_corner(image) else PASS for image in frame.turn]
        for frame in frames(MAX_SIZE, MAX_SIZE)
    ]
    seen = sight(games, corner_keys(), corners, LAST_STONE)
    positions = dict(_corner_positions(games, seen))
    entries = {}
    for key, rows in seen.grouped(positions):
        if moves := _usual(seen.move[positions[key].rows]):
            entries[key] = _entry(seen, moves, positions[key].rows, rows)
    log.info("reading the ladders of %d positions", len(entries))
    dictionary = dictionary_of(entries.get)
    _save(
        out,
        "joseki",
        {
            key: _with_ladders(dictionary, games, seen, positions[key], entry)
            for key, entry in entries.items()
        },
    )


def _library(folder: Path, games_per_file: int) -> dict[int, list[Game]]:
    """By board size."""
    library: dict[int, list[Game]] = {}
    for game in games_in(folder, games_per_file, held_out=False):
        library.setdefault(game.size, []).append(game._replace(turns=game.turns[:LAST_STONE]))
    return library


def _save(out: Path, kind: Kind, entries: dict[int, Entry]) -> None:
    save_book(out, kind, entries)
    moves = [known for entry in entries.values() for known in entry.moves]
    ladders = sum(bool(known.ladders) for known in moves)
    log.info("%d positions, %d moves, %d with ladders", len(entries), len(moves), ladders)


def _corner_positions(games: Sequence[Game], seen: Sightings) -> Iterator[tuple[int, _Position]]:
    """Without the moves that only happen to fall within the corner's reach."""
    for key, rows in seen.continued(_FEWEST_GAMES):
        first = rows[seen.number[rows].argmin()]
        board, flip = _board(games, seen, first)[0], corner_keys().symmetries[seen.turn[first]]
        stones = frames(MAX_SIZE, MAX_SIZE)[seen.area[first]].stones(board, board.to_move)
        own, theirs = (tuple(flip[stone] for stone in each) for each in stones)
        linked, played = joseki_stones(own + theirs), np.unique(seen.move[rows]).tolist()
        local = [move for move in played if any(is_local(move, stone) for stone in linked)]
        if len(rows := rows[np.isin(seen.move[rows], local)]) >= _FEWEST_GAMES:
            yield key, _Position(own, theirs, rows)


def _board(games: Sequence[Game], seen: Sightings, row: int) -> tuple[Board, list[int]]:
    """A sighting's board, and where on it each point of the stored position lies."""
    game, number = games[seen.game[row]], seen.number[row]
    board = next(itertools.islice(game.replay("japanese"), number, None))
    frame = frames(MAX_SIZE, MAX_SIZE)[seen.area[row]]
    turn = [int(frame.turn[image]) for image in corner_keys().symmetries[seen.turn[row]]]
    return board.with_turn(game.turns[number][0]), turn


def _usual(played: NDArray[np.int16]) -> tuple[BookMove, ...]:
    moves, counts = np.unique(played, return_counts=True)
    fewest = max(_FEWEST_FOR_MOVE, min(_RARE_SHARE * len(played), _MANY_GAMES))
    usual = (BookMove(int(moves[at]), int(counts[at])) for at in np.argsort(-counts, stable=True))
    return tuple(known for known in usual if known.games >= fewest)


def _entry(
    seen: Sightings,
    moves: tuple[BookMove, ...],
    continued: NDArray[np.intp],
    rows: NDArray[np.intp],
) -> Entry:
    is_asked, is_here = seen.is_asked[rows], np.isin(seen.move[rows], seen.move[continued])
    once_a_game = np.unique(seen.game[rows[is_asked]], return_index=True)[1]
    asked, tenukis = len(once_a_game), int(np.sum(~is_here[is_asked][once_a_game]))
    later, turns = int(is_here[~is_asked].sum()), int(np.sum(~is_asked))
    allows_tenuki = tenukis >= max(_TENUKI_SHARE * asked, _FEWEST_FOR_MOVE)
    return Entry(moves, len(continued), asked, tenukis, later, turns, allows_tenuki)


def _with_ladders(
    dictionary: JosekiDictionary,
    games: Sequence[Game],
    seen: Sightings,
    position: _Position,
    entry: Entry,
) -> Entry:
    """Keep the ladders that the professionals are seen to heed."""
    boards: dict[int, tuple[Board, list[int]]] = {}

    def share_against(ladder: Ladder, rows: NDArray[np.intp]) -> float:
        verdicts = []
        for row in rows[:: len(rows) // _SAMPLE + 1].tolist():
            board, turn = boards.get(row) or boards.setdefault(row, _board(games, seen, row))
            if found := outcome(board, BookMove(PASS, 0, (ladder,)).turned(turn).ladders[0]):
                verdicts.append(not found.is_favourable)
        return sum(verdicts) / max(len(verdicts), 1)

    def heeded(known: BookMove) -> Iterator[Ladder]:
        chose = seen.move[position.rows] == known.move
        choosers, others = position.rows[chose], position.rows[~chose]
        for ladder, is_played in suspects(dictionary, position.own, position.theirs, known.move):
            if is_played:
                is_heeded = share_against(ladder, choosers) <= _HEEDED
            else:
                is_heeded = (
                    min(len(choosers), len(others)) >= _FEWEST_GAMES
                    and share_against(ladder, choosers) <= _HEEDED_UNPLAYED
                    and share_against(ladder, others) >= _MATTERS
                )
            if is_heeded:
                yield ladder

    moves = (known._replace(ladders=tuple(heeded(known))) for known in entry.moves)
    return entry._replace(moves=tuple(moves))
