"""Teach a reading guide from nothing, by letting the search fight itself.

A fight starts from a professional game. The side that is clearly losing is given extra stones, so
that most fights are close. The guide learns what the search concluded at its well-read nodes.
"""

import logging
import math
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from moyo.errors import IllegalMove
from moyo.games.base import opponent
from moyo.games.go import BLACK, EMPTY, PASS, WHITE, Board
from moyo.games.go.types.connection import gaps_between
from moyo_apps.train.go.guide_fitting import Fitting, Lessons
from moyo_apps.train.go.library import Game, games_to_learn_from
from moyo_helpers.go.connection import cuts
from moyo_helpers.go.connection.joining import Joining
from moyo_helpers.go.tactics import capture
from moyo_helpers.go.tactics.capturing import PLENTY, Capture
from moyo_helpers.go.tactics.chains import find_chains
from moyo_helpers.go.tactics.guide import MOST_KEPT
from moyo_helpers.go.tactics.ko import ENDLESS_THREATS
from moyo_helpers.go.tactics.reader import Reader, Terms
from moyo_helpers.go.tactics.tree import ROOT
from moyo_helpers.go.tactics.weights import Weights

Goal = Literal["capture", "connection"]

# Each stage has so many rounds, the nodes of a reading, and the rate of learning.
_STAGES = (
    (5, 60, 0.01),
    (10, 200, 0.008),
    (60, 500, 0.005),
    (50, 600, 0.003),
    (25, 700, 0.0015),
    (8, 700, 0.0005),
)
_KEPT_SHARE, _MOST_KEPT_ROUNDS = 0.5, 30  # of the rounds so far; early lessons are soon outgrown
_STUDIES = 2.3  # of each lesson, on average
_OPENING, _POSITIONS_PER_GAME = 10, 25
_MOST_LIBERTIES = 4  # of a target
_AMPLE_SIZE = 3  # stones: a smaller target is chosen less often, as its fights are simpler
_FARTHER_SHARE, _IN_PLAY_SHARE, _KO_SHARE = 0.35, 0.15, 0.25  # of the fights
_THREATS = (1, 2, *[ENDLESS_THREATS] * 3)  # of a ko master, each as likely
_HASTE, _CLEAR_LEAN = 0.15, 3.0
_MOST_TURNS, _MOST_CLEAR_TURNS = 16, 4
_LEAST_WORK, _AMPLE_WORK = 5, 30  # a node is learned from never, and always
_REFUTED_SHARE, _EVEN_SHARE = 0.05, 0.03  # of the promise that is taught
_SIDE_TRUST, _HALF_TRUST_VISITS = 0.25, 4  # in the chance of a move that is not the best

log = logging.getLogger("moyo")


def train_reading(
    goal: Goal, folder: Path, out: Path, games_per_file: int, readings: int, seed: int
) -> None:
    chance, numbers = random.Random(seed), np.random.default_rng(seed)
    fights = _fights(goal, games_to_learn_from(folder, games_per_file), chance)
    fitting, kept, done = Fitting(numbers), list[Lessons](), 0
    for stage, (rounds, nodes, rate) in enumerate(_STAGES, 1):
        log.info("stage %d of %d: readings of %d nodes", stage, len(_STAGES), nodes)
        for _ in range(rounds):
            weights = fitting.weights()
            read = (
                each for fight in fights for each in _play(*fight, weights, nodes, chance, numbers)
            )
            counts, *columns = map(np.concatenate, zip(*islice(read, readings), strict=True))
            kept.append(Lessons(np.append(0, counts.cumsum()), *columns))
            done += 1
            del kept[: -min(math.ceil(_KEPT_SHARE * done), _MOST_KEPT_ROUNDS)]
            errors = fitting.study(kept, int(_STUDIES * len(counts)), rate)
        log.info("errors: %.3f in the chances, squared, and %.2f bits in the promise", *errors)
    fitting.weights().save(out)


def _fights(
    goal: Goal, games: list[Game], chance: random.Random
) -> Iterator[tuple[Board, tuple[int, ...]]]:
    """Positions, each with the stone to capture or the two to connect."""
    while True:
        boards = list(chance.choice(games).replay("chinese"))
        boards = boards[_OPENING:] or boards
        for board in chance.sample(boards, min(len(boards), _POSITIONS_PER_GAME)):
            chains = find_chains(board)
            if goal == "capture":
                weak = [chain for chain in chains if len(chain.liberties) <= _MOST_LIBERTIES]
                if weak:
                    sizes = [min(len(chain.stones), _AMPLE_SIZE) for chain in weak]
                    yield board, (chance.choices(weak, sizes)[0].anchor,)
            elif pairs := list(gaps_between(chains)):
                one, other = chance.choice(pairs)
                beyond = [sum(pair) - other for pair in pairs if other in pair and one not in pair]
                is_farther = beyond and chance.random() < _FARTHER_SHARE
                yield board, (one, chance.choice(beyond) if is_farther else other)


def _play(
    board: Board,
    stones: tuple[int, ...],
    weights: Weights,
    nodes: int,
    chance: random.Random,
    numbers: np.random.Generator,
) -> Iterator[tuple[Any, ...]]:
    """Play one fight on, and give the lessons of each reading."""
    owner, player = board[stones[0]], chance.choice((BLACK, WHITE))
    in_play, clear_turns = chance.random() < _IN_PLAY_SHARE, 0
    master = chance.choice((BLACK, WHITE)) if chance.random() < _KO_SHARE else EMPTY
    threats = chance.choice(_THREATS) * (master != EMPTY)
    for _ in range(_MOST_TURNS):
        terms = Terms(player, nodes, ko_master=master, threats=threats)
        lean, moves, lessons = _read(board, stones, terms, in_play, weights, numbers)
        yield lessons
        clear_turns += abs(lean) > _CLEAR_LEAN
        if not moves or clear_turns > _MOST_CLEAR_TURNS:
            return
        if lean <= _CLEAR_LEAN or chance.getrandbits(1):  # a clear winner passes or plays at random
            odds = None if lean > _CLEAR_LEAN else list(moves.values())
            try:
                board = board.play(chance.choices(list(moves), odds)[0], player)
            except IllegalMove:
                return
        if any(board[stone] != owner for stone in stones):
            return
        if lean >= -_CLEAR_LEAN or chance.getrandbits(1):
            player = opponent(player)


def _read(
    board: Board,
    stones: tuple[int, ...],
    terms: Terms,
    in_play: bool,
    weights: Weights,
    numbers: np.random.Generator,
) -> tuple[float, dict[int, int], tuple[Any, ...]]:
    """The lean, the work spent on each move, and the lessons."""
    owner, is_capture = board[stones[0]], len(stones) == 1
    near = capture.IN_PLAY if in_play else capture.ON_DEMAND
    wide = cuts.IN_PLAY if in_play else cuts.ON_DEMAND
    with Reader(board, (near if is_capture else wide).safe_liberties) as reader:
        if is_capture:
            read = capture.aim(reader, stones[0], owner, near, weights)
            terms = terms._replace(allowance=near.quiet_moves, plenty=PLENTY, favoured=owner)
        else:
            read = cuts.aim(reader, stones, owner, wide, weights)
            terms = terms._replace(allowance=wide.spare_moves, favoured=opponent(owner))
        guide = (reader.goal(Capture) if is_capture else reader.goal(Joining)).guide
        guide.keeps, guide.end, guide.haste = True, 0, _HASTE
        lean = read(terms).lean
        guide.keeps = False
        moves: dict[int, int] = {each.move: each.work + 1 for each in reader.branches()}
        moves.pop(PASS, None)
        return lean, moves, _lessons(reader.search, guide, numbers)


def _lessons(search: Any, guide: Any, numbers: np.random.Generator) -> tuple[Any, ...]:
    """For some nodes: how many items each has, and then the columns of `Lessons`."""
    names = ("win", "loss", "work", "edge_start", "edge_end")
    win, loss, work, start, end = (search[name][: search["nodes"] + 1] for name in names)
    first, last = guide["span"][: len(win)].T
    settled = (win == 0) | (loss == 0)
    worth = (work - _LEAST_WORK * ~settled) / _AMPLE_WORK
    worth[ROOT] = 1
    nodes = np.flatnonzero(
        (numbers.random(len(work)) < worth) & (start < end) & (first < MOST_KEPT)
    )
    counts, sizes = (end - start)[nodes], (last - first)[nodes]
    place, edges = np.repeat(np.arange(len(nodes)), counts), _runs(start[nodes], counts)
    parent, child, visits = nodes[place], search["child"][edges], guide["visits"][edges]
    is_known = (child > 0) & settled[child]
    wins = is_known & (loss[child] == 0)
    share = visits**1.5 * np.where(is_known & ~settled[parent], _REFUTED_SHARE, 1)
    share = np.where(win[parent] == 0, wins, share) + np.finfo(np.float32).eps
    share /= np.bincount(place, share)[place]
    share = (1 - _EVEN_SHARE) * share + _EVEN_SHARE / counts[place]
    sureness = np.where(is_known, 1, visits / (visits + _HALF_TRUST_VISITS))
    trust = (child > 0) * (_SIDE_TRUST * sureness + (1 - _SIDE_TRUST) * share)
    chance = np.where(is_known, wins, 1 - guide["value"][child])
    taught = np.zeros((3, sizes.sum()), np.float32)
    taught[:, (sizes.cumsum() - sizes)[place] + guide["item"][edges]] = chance, trust, share
    return sizes, guide["items"][_runs(first[nodes], sizes)], *taught


def _runs(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[Any]:
    """The numbers from each start on, so many of each."""
    return np.arange(lengths.sum()) + np.repeat(starts - lengths.cumsum() + lengths, lengths)
