"""Fitting the council: a conditional logit over the advice, on top of an evaluator's policy."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo import Advice
from moyo_helpers.council.weighing import Council, unfitted, votes

Floats = NDArray[np.float64]

_LEAST_CHANCE = 1e-9
_RIDGE, _KIND_RIDGE = 4.0, 80.0  # pull towards an unfitted adviser's weights, and towards 0
_NEWTON_STEPS, _HALVINGS, _SETTLED = 30, 20, 1e-3
_BLOCK = 200  # examples in one matrix


class Example(NamedTuple):
    policy: NDArray[np.float32]  # by move; 0 unless it is legal
    advice: Advice
    played: int


class Record(NamedTuple):
    """How well some moves were predicted."""

    guessed: float  # the share that were first choices
    surprise: float  # the mean of minus the log of their chances


class _Block(NamedTuple):
    """A row for each move that is advised or played, and one for all others of an example."""

    starts: NDArray[np.int64]  # by example: its first row, which is the move played
    owners: NDArray[np.int64]  # by row: its example
    log_priors: Floats
    rivals: Floats  # the same, but for the others together it is that of the best of them
    numbers: NDArray[np.float32]  # by row and weight


class Fit:
    def __init__(self, examples: Sequence[Example]) -> None:
        cast = [
            list(votes(each.advice, frozenset(np.flatnonzero(each.policy).tolist())))
            for each in examples
        ]
        self.topics = sorted({topic for some in cast for _, topic, _ in some})
        self._size = len(examples)
        columns = {topic: 2 * index for index, topic in enumerate(self.topics)}
        pairs = zip(examples, cast, strict=True)
        self._blocks = list(_blocks(pairs, columns))
        self._start = np.array([unfitted(topic) for topic in self.topics]).ravel()
        self._ridge = np.repeat([_KIND_RIDGE if "." in t else _RIDGE for t in self.topics], 2)
        self.weights = self._solved()

    @property
    def council(self) -> Council:
        pairs = self.weights.reshape(-1, 2).tolist()
        return Council({t: (a, b) for t, (a, b) in zip(self.topics, pairs, strict=True)})

    def record(self, without: Sequence[str] = ()) -> Record:
        """On the examples, if these advisers say nothing."""
        heard = np.repeat([topic.partition(".")[0] not in without for topic in self.topics], 2)
        weights, guessed = self.weights * heard, 0
        for block in self._blocks:
            odds = block.rivals + block.numbers @ weights
            odds[block.starts] -= _LEAST_CHANCE  # so that a tie is not a right guess
            guessed += (odds[block.starts] == np.maximum.reduceat(odds, block.starts)).sum()
        return Record(float(guessed / self._size), self._surprise(weights) / self._size)

    def _solved(self) -> Floats:
        """By Newton's method; the cost is convex."""
        weights, cost = self._start, self._cost(self._start)
        for _ in range(_NEWTON_STEPS):
            slope, curve = self._ridge * (weights - self._start), np.diag(self._ridge)
            for block in self._blocks:
                weighted = block.numbers * np.exp(_log_chances(block, weights))[:, None]
                expected = np.add.reduceat(weighted, block.starts)
                slope += (expected - block.numbers[block.starts]).sum(axis=0)
                curve += block.numbers.T @ weighted - expected.T @ expected
            step = np.linalg.solve(curve, slope)
            trials = (weights - step / 2**halvings for halvings in range(_HALVINGS))
            weights = next((trial for trial in trials if self._cost(trial) < cost), weights)
            before, cost = cost, self._cost(weights)
            if before - cost < _SETTLED:
                break
        return weights

    def _cost(self, weights: Floats) -> float:
        return self._surprise(weights) + float(self._ridge @ (weights - self._start) ** 2) / 2

    def _surprise(self, weights: Floats) -> float:
        return -float(sum(_log_chances(b, weights)[b.starts].sum() for b in self._blocks))


def _log_chances(block: _Block, weights: Floats) -> Floats:
    odds = block.log_priors + block.numbers @ weights
    return np.asarray(odds - np.logaddexp.reduceat(odds, block.starts)[block.owners])


def _blocks(
    pairs: Iterator[tuple[Example, list[tuple[int, str, tuple[float, float]]]]],
    columns: dict[str, int],
) -> Iterator[_Block]:
    while some := list(islice(pairs, _BLOCK)):
        priors, rivals, matrices = [], [], []
        for (policy, _, played), cast in some:
            moves = list(dict.fromkeys([played, *(move for move, _, _ in cast)]))
            rows = {move: row for row, move in enumerate(moves)}
            matrix = np.zeros((len(moves) + 1, 2 * len(columns)), np.float32)
            for move, topic, numbers in cast:
                matrix[rows[move], columns[topic] : columns[topic] + 2] += numbers
            others = np.delete(policy, moves)
            priors.append(np.append(policy[moves], others.sum()))
            rivals.append(np.append(policy[moves], others.max(initial=0)))
            matrices.append(matrix)
        lengths = np.array([len(matrix) for matrix in matrices])
        yield _Block(
            lengths.cumsum() - lengths,
            np.repeat(np.arange(len(some)), lengths),
            np.log(np.concatenate(priors, dtype=np.float64) + _LEAST_CHANCE),
            np.log(np.concatenate(rivals, dtype=np.float64) + _LEAST_CHANCE),
            np.concatenate(matrices),
        )
