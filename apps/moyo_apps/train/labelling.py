"""Fill a folder with shards. Each depends only on the seed and its number, so work can resume."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from moyo.games.go.board import Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import MAX_SIZE
from moyo_apps.train import positions
from moyo_apps.train.library import Library
from moyo_apps.train.positions import Advice, Line, Size, Source
from moyo_apps.train.shards import Rows, pack, save_shard
from moyo_apps.train.teacher import Teacher
from moyo_helpers.go.network.features import encode

# One round of shards, which cost about the same each. None is an odd size, drawn at random.
ROUND = (19, 9, 19, 13, 19, None, 19, 13, 19, 9, 19, 19)
ODD_SIDES = (5, 6, 7, 7, 8, 10, 11, 11, 12, 14, 15, 16, 17)
SHAPES_PER_ODD_SHARD = 4
SMALLEST_SHRUNK = 7
LINES_AT_ONCE = 16
SHORT_LINES = (positions.professional, positions.shrunk)  # many whole games would overshoot a quota

# The share of the labels that each source of lines gets.
LARGE_BOARD_MIX: dict[Source, float] = {
    positions.professional: 0.66,
    positions.ending: 0.1,
    positions.weak_play: 0.12,
    positions.self_play: 0.04,
    positions.handicap: 0.08,
}
SMALL_BOARD_MIX: dict[Source, float] = {
    positions.professional: 0.1,
    positions.shrunk: 0.35,
    positions.self_play: 0.35,
    positions.weak_play: 0.16,
    positions.handicap: 0.04,
}

log = logging.getLogger("moyo")


def label(
    folder: Path,
    teacher: Teacher,
    library: Library,
    shards: int,
    points: int,
    seed: tuple[int, ...],
) -> list[Path]:
    """Make the first `shards` shards, of about `points` board points each, unless they exist."""
    paths = []
    for number in range(shards):
        sizes = _sizes(number, np.random.default_rng([*seed, number]))
        for part, size in enumerate(sizes):
            path = folder / f"{number:05}-{part}-{size[0]}x{size[1]}.npy"
            paths.append(path)
            if path.exists():
                continue
            started = time.process_time()
            random = np.random.default_rng([*seed, number, part + 1])
            count = max(1, points // len(sizes) // (size[0] * size[1]))
            rows = np.concatenate(list(_label_lines(teacher, library, size, count, random)))
            save_shard(path, rows)
            seconds = time.process_time() - started
            log.info("labelled %s: %d positions in %.1f CPU s", path.stem, len(rows), seconds)
    return paths


def _sizes(number: int, random: np.random.Generator) -> list[Size]:
    if side := ROUND[number % len(ROUND)]:
        return [(side, side)]
    pairs = random.choice(ODD_SIDES, (SHAPES_PER_ODD_SHARD, 2)).tolist()
    return [(width, height if at % 2 else width) for at, (width, height) in enumerate(pairs)]


def _label_lines(
    teacher: Teacher, library: Library, size: Size, count: int, random: np.random.Generator
) -> Iterator[Rows]:
    """Run lines side by side. Lines once begun are finished, or openings would be too common."""
    mix = _mix(size, library)
    streams = []
    for source, share in mix.items():
        copies = max(1, round(share * LINES_AT_ONCE)) if source in SHORT_LINES else 1
        quota = count * share / sum(mix.values()) / copies
        streams += [_stream(source, size, library, quota, random) for _ in range(copies)]
    waiting: dict[Line, tuple[Board, float]] = {line: next(line) for line in streams}
    while waiting:
        boards, komis = zip(*waiting.values(), strict=True)
        leaves = leaves_of(boards)
        leaves.komi[:] = komis
        features = encode(leaves)
        labels = teacher.label(*features)
        yield pack(*features, labels)
        for line, policy, score in zip(list(waiting), labels.policy, labels.score, strict=True):
            try:
                waiting[line] = line.send(Advice(policy, float(score[0])))
            except StopIteration:
                del waiting[line]


def _stream(
    source: Source, size: Size, library: Library, quota: float, random: np.random.Generator
) -> Line:
    """One line after another, until they have given `quota` positions."""
    while quota > 0:
        line = source(size, library, random)
        try:
            question = next(line)
            while True:
                quota -= 1
                question = line.send((yield question))
        except StopIteration:
            pass


def _mix(size: Size, library: Library) -> dict[Source, float]:
    mix = dict(LARGE_BOARD_MIX if size == (MAX_SIZE, MAX_SIZE) else SMALL_BOARD_MIX)
    if size[0] != size[1] or size[0] not in library:
        mix.pop(positions.professional)
        mix.pop(positions.ending, None)
    if min(size) < SMALLEST_SHRUNK or MAX_SIZE not in library:
        mix.pop(positions.shrunk, None)
    return mix
