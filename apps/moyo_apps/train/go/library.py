"""The professional games that training starts from, with a part kept aside."""

import io
import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.base import Edit, Setup, Turn
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, MAX_SIZE, WHITE
from moyo.games.go.records import read_records
from moyo.games.record import Record

COLLECTIONS = "pro-*.sgf*"
HELD_OUT_EVERY = 20

log = logging.getLogger("moyo")


class Game(NamedTuple):
    size: int
    komi: float
    stones: tuple[tuple[int, int], ...]  # set up before the first move
    turns: tuple[tuple[int, int], ...]

    def replay(self, rules: str) -> Iterator[Board]:
        """The board before each move, and after the last."""
        setup = Setup("go", self.size, self.size, rules, self.komi)
        board = Board.empty(setup).after(Edit(self.stones, self.turns[0][0]))
        yield board
        for side, move in self.turns:
            yield (board := board.play(move, side))


Library = dict[int, list[Game]]  # by board size


def load_library(folder: Path, games_per_file: int, cache: Path, held_out: bool) -> Library:
    """The first games of each collection: those for training, or those kept aside."""
    if not cache.exists():
        write_atomically(cache, msgpack.packb(list(_read(folder, games_per_file))))
    library: Library = {}
    for index, fields in enumerate(msgpack.unpackb(cache.read_bytes(), use_list=False)):
        if (index % HELD_OUT_EVERY == 0) == held_out:
            game = Game(*fields)
            library.setdefault(game.size, []).append(game)
    return library


Scores = NDArray[np.int16]  # a row for each game: its size, its length, and then its moves
SIZE, LENGTH, MOVES = range(3)
MOST_MOVES = MAX_SIZE * MAX_SIZE


def load_scores(folder: Path, games_per_file: int, cache: Path) -> tuple[Scores, Scores]:
    """The even games as kernels read them: those for training, and those kept aside."""
    if not cache.exists():
        rows = [_score(game) for game in _read(folder, games_per_file) if _is_even(game)]
        rows.sort(key=lambda row: -row[SIZE])
        if len(rows) < 2 or rows[1][SIZE] != MAX_SIZE:  # one to learn from and one to keep aside
            raise MoyoError(f"{folder} holds too few even games on {MAX_SIZE}x{MAX_SIZE}")
        content = io.BytesIO()
        np.savez_compressed(content, scores=rows)
        write_atomically(cache, content.getvalue())
    with np.load(cache) as stored:
        scores = stored["scores"]
    aside = np.arange(len(scores)) % HELD_OUT_EVERY == 0
    return scores[~aside], scores[aside]


def _is_even(game: Game) -> bool:
    sides = (side == (BLACK, WHITE)[number % 2] for number, (side, _) in enumerate(game.turns))
    return not game.stones and all(sides)


def _score(game: Game) -> Scores:
    moves = [move for _, move in game.turns[:MOST_MOVES]]
    return np.array([game.size, len(moves), *moves] + [0] * (MOST_MOVES - len(moves)), np.int16)


def games_in(folder: Path, games_per_file: int, held_out: bool) -> Iterator[Game]:
    """The first games of each collection: every twentieth if `held_out`, or else the others."""
    for path in collections_in(folder):
        log.info("reading %s", path.name)
        numbered = enumerate(islice(read_records(path), games_per_file))
        wanted = (each for n, each in numbered if (n % HELD_OUT_EVERY == 0) == held_out)
        yield from filter(None, map(_game, wanted))


def collections_in(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.glob(COLLECTIONS))):
        raise MoyoError(f"{folder} holds no professional games (files named {COLLECTIONS})")
    return paths


def _read(folder: Path, games_per_file: int) -> Iterator[Game]:
    for path in collections_in(folder):
        log.info("reading %s", path.name)
        yield from filter(None, map(_game, islice(read_records(path), games_per_file)))


def _game(record: Record) -> Game | None:
    """None unless it is an ordinary game: a square board, perhaps a handicap, and then moves."""
    steps = [node.step for node in record.root.main_line() if node.step is not None]
    turns = tuple(step for step in steps if isinstance(step, Turn))
    edits = [step for step in steps[: len(steps) - len(turns)] if isinstance(step, Edit)]
    if not turns or len(edits) + len(turns) < len(steps):
        return None
    if record.setup.width != record.setup.height:
        return None
    stones = tuple(stone for edit in edits for stone in edit.pieces)
    komi = 0.0 if "komi" in record.assumed else record.setup.komi  # old games had none
    return Game(record.setup.width, komi, stones, turns)
