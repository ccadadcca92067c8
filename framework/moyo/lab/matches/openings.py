"""Where games start, and how to tell that two of them went the same way."""

import hashlib
import itertools
import logging
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import Position, Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Record

Opening = tuple[Step, ...]

MOST_OPENINGS = 20_000  # taken from a file, or remembered so as not to be drawn twice
_FEW_MOVES, _USUAL_MOVES = 2, 4
_SMALL_AREA = 64
_ATTEMPTS = 10  # at an opening not yet used; then they grow longer, if they may
_SAMPLES = 16  # positions, evenly spaced, that stand for a game


def usual_length(setup: Setup) -> int:
    return _FEW_MOVES if setup.width * setup.height < _SMALL_AREA else _USUAL_MOVES


def random_openings(
    game: GameType, setup: Setup, seed: int, moves: int | None
) -> Iterator[Opening]:
    """One for each round, without end: all different, for as long as the board allows."""
    chance, seen = random.Random(seed), set[int]()
    start = game.replay(setup, game.opening(setup))
    length = usual_length(setup) if moves is None else moves
    longest = max(length, setup.width * setup.height // 4) if moves is None else moves
    while True:
        for _ in range(_ATTEMPTS):
            position = start
            while position.move_number < length:
                if (after := position.play(game.opening_move(position, chance))).over:
                    break
                position = after
            if (mark := fingerprint(game, [position])) not in seen:
                break
        else:
            length = min(length + 2, longest)
        if len(seen) < MOST_OPENINGS:
            seen.add(mark)
        yield tuple(position.steps())


def recorded_openings(game: GameType, setup: Setup, moves: int | None, path: Path) -> list[Opening]:
    """The different ways in which the file's games on this board begin."""
    length = 2 * usual_length(setup) if moves is None else moves
    found: dict[int, Opening] = {}
    read, tried = 0, set[object]()
    for record in itertools.islice(game.read(path), MOST_OPENINGS):
        read += 1
        if record.is_bare:  # most games of a collection begin as an earlier one did
            if (start := (record.setup, *record.steps()[:length])) in tried:
                continue
            tried.add(start)
        if position := _beginning(game, setup, record, length, whole=moves is None):
            found.setdefault(fingerprint(game, [position]), tuple(position.steps()))
    if not found:
        raise MoyoError(
            f"{path} has no openings for this match: it needs legal games of at least "
            f"{moves or 1} moves on {setup.width}x{setup.height}, with handicap {setup.handicap}"
        )
    logging.getLogger("moyo").info("%s: %d different openings in %d games", path, len(found), read)
    return list(found.values())


def _beginning(
    game: GameType, setup: Setup, record: Record, length: int, whole: bool
) -> Position | None:
    """With `whole`, a game shorter than `length` will do, as in a book of openings."""
    theirs = record.setup
    if (theirs.width, theirs.height, theirs.handicap) != (
        setup.width,
        setup.height,
        setup.handicap,
    ):
        return None
    position = game.start(setup)
    with suppress(IllegalMove):
        for step in record.steps():
            if isinstance(step, Turn):
                if position.move_number == length:
                    break
                position.with_turn(step.side).check(step.move)
            position = position.after(step)
        enough = position.move_number == length or (whole and position.previous is not None)
        return position if enough and not position.over else None
    return None


def game_fingerprint(game: GameType, end: Position, opening_steps: int, *others: object) -> int:
    """Equal for games that went the same way from the end of their openings."""
    line = list(end.history())[::-1][opening_steps:]
    stride = len(line) // _SAMPLES + 1
    return fingerprint(game, line[::-stride], len(line), *others)


def fingerprint(game: GameType, positions: Iterable[Position], *others: object) -> int:
    """The same however the board is turned or reflected."""
    positions = list(positions)
    rows = np.array(game.rows(positions[0].setup))
    by_point = np.zeros((len(positions), rows.max() + 1), np.uint8)
    for index, position in enumerate(positions):
        pieces = position.occupants()
        by_point[index, list(pieces)] = list(pieces.values())
    frames = (rows, rows.T) if rows.shape[0] == rows.shape[1] else (rows,)
    views = (frame[::down, ::across] for frame in frames for down in (1, -1) for across in (1, -1))
    least = min(by_point[:, view].tobytes() for view in views)
    digest = hashlib.blake2b(least + repr((positions[0].to_move, others)).encode(), digest_size=8)
    return int.from_bytes(digest.digest(), signed=True)
