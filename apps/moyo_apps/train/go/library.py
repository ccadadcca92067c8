"""The professional games that training starts from, with a part kept aside."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from moyo.errors import MoyoError
from moyo.games.base import Edit, Setup, Turn
from moyo.games.go.board import Board
from moyo.games.go.records import read_records
from moyo.games.record import Record, steps_of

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


def games_in(folder: Path, games_per_file: int, held_out: bool) -> Iterator[Game]:
    """The first games of each collection: every twentieth if `held_out`, or else the others."""
    for path in collections_in(folder):
        log.info("reading %s", path.name)
        numbered = enumerate(islice(read_records(path), games_per_file))
        yield from ordinary(each for n, each in numbered if (n % HELD_OUT_EVERY == 0) == held_out)


def games_to_learn_from(folder: Path, games_per_file: int) -> list[Game]:
    if not (games := list(games_in(folder, games_per_file, held_out=False))):
        raise MoyoError(f"{folder} holds too few games to learn from")
    return games


def collections_in(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.glob(COLLECTIONS))):
        raise MoyoError(f"{folder} holds no professional games (files named {COLLECTIONS})")
    return paths


def ordinary(records: Iterable[Record]) -> Iterator[Game]:
    return filter(None, map(_game, records))


def _game(record: Record) -> Game | None:
    """None unless it is an ordinary game: a square board, perhaps a handicap, and then moves."""
    steps = steps_of(record.root.main_line())
    turns = tuple(step for step in steps if isinstance(step, Turn))
    edits = [step for step in steps[: len(steps) - len(turns)] if isinstance(step, Edit)]
    if not turns or len(edits) + len(turns) < len(steps):
        return None
    if record.setup.width != record.setup.height:
        return None
    stones = tuple(stone for edit in edits for stone in edit.pieces)
    komi = 0.0 if "komi" in record.assumed else record.setup.komi  # old games had none
    return Game(record.setup.width, komi, stones, turns)
