"""Fill in a search's leaves from a network, remembering recent answers."""

import functools
import hashlib
import math
import threading
from collections import OrderedDict

import numpy as np
from numpy.typing import NDArray

from moyo.errors import unknown
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import PASS, POINTS, point_at
from moyo.games.go.rules import Ko
from moyo.kernels import kernel
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.network.sessions import Network

SYMMETRIES = 8
FLIP_ROWS, FLIP_COLUMNS, TRANSPOSE = 1, 2, 4  # the bits of a symmetry, as KataGo numbers them
REMEMBERED = 50_000  # positions, at 3.2 kB each on 19x19

# An answer is one row: these six numbers, then the policy's logits, then the ownership.
WIN, LOSS, NO_RESULT, LEAD, SCORE_MEAN, SCORE_DEVIATION, POLICY = range(7)


class Evaluation:
    """An evaluator's batch function. Any number of threads may call it at once.

    A position is known by a digest of its features. That digest also picks the way round in which
    the network sees it, unless `symmetry` does, so an answer depends on the position alone.
    """

    def __init__(
        self, network: Network, symmetry: int | None = None, remembered: int = REMEMBERED
    ) -> None:
        if symmetry not in (None, *range(SYMMETRIES)):
            raise unknown("symmetry", symmetry, range(SYMMETRIES))
        self.network = network
        self.symmetry = symmetry
        self.remembered = remembered
        self._answers: OrderedDict[bytes, Floats] = OrderedDict()  # least recently used first
        self._lock = threading.Lock()

    def __call__(self, leaves: Leaves) -> None:
        spatial, global_features = encode(leaves)
        count, _, height, width = spatial.shape
        bits = np.packbits((spatial > 0).reshape(count, -1), axis=1)
        keys = [
            hashlib.sha256(b"".join((bytes([width]), planes, rest))).digest()
            for planes, rest in zip(bits, global_features, strict=True)
        ]
        cells, points = orientations(height, width)
        turns = [(key[0] if self.symmetry is None else self.symmetry) % len(cells) for key in keys]
        answers = self._recall(keys)
        if new := {key: at for at, key in enumerate(keys) if key not in answers}:
            planes = spatial.reshape(count, -1, height * width)
            turned = np.array([planes[at].take(cells[turns[at]], axis=1) for at in new.values()])
            policy, value, score, ownership = self.network.run(
                turned.reshape(len(new), -1, height, width), global_features[list(new.values())]
            )
            rows = np.hstack([value, score, policy, ownership.reshape(len(new), -1)])
            fresh = {key: row.copy() for key, row in zip(new, rows, strict=True)}
            self._remember(fresh)
            answers |= fresh
        _fill_all(np.asarray(leaves), np.array([answers[key] for key in keys]), points[turns])

    def forget(self) -> None:
        with self._lock:
            self._answers.clear()

    def _recall(self, keys: list[bytes]) -> dict[bytes, Floats]:
        with self._lock:
            known = {key: self._answers[key] for key in keys if key in self._answers}
            for key in known:
                self._answers.move_to_end(key)
        return known

    def _remember(self, fresh: dict[bytes, Floats]) -> None:
        with self._lock:
            self._answers.update(fresh)
            while len(self._answers) > self.remembered:
                self._answers.popitem(last=False)


@functools.cache
def orientations(height: int, width: int) -> tuple[NDArray[np.intp], NDArray[np.int16]]:
    """By symmetry and place in the network's board: the unturned place there, and its move.

    The moves end with PASS, as the policy does. Only square boards are transposed.
    """
    upright, turned = np.arange(height * width).reshape(height, width), []
    for symmetry in range(SYMMETRIES if height == width else TRANSPOSE):
        board = upright[::-1] if symmetry & FLIP_ROWS else upright
        board = board[:, ::-1] if symmetry & FLIP_COLUMNS else board
        turned.append((board.T if symmetry & TRANSPOSE else board).ravel())
    rows = range(height)[::-1]
    points = np.array([point_at(column, row) for row in rows for column in range(width)])
    return np.array(turned), np.array([[*points[cells], PASS] for cells in turned], np.int16)


@kernel
def _fill_all(leaves: NDArray[np.void], answers: Floats, moves: NDArray[np.int16]) -> None:
    for index in range(len(leaves)):
        _fill_outcome(leaves[index], answers[index])
        _fill_points(leaves[index], answers[index], moves[index])


@kernel
def _fill_outcome(leaf: Leaf, answer: Floats) -> None:
    """A game with no result counts as a draw. Superko with area scoring rules one out."""
    may_be_void = leaf.ko_rule == Ko.SIMPLE or leaf.territory
    void_logit = answer[NO_RESULT] if may_be_void else -math.inf
    top = max(answer[WIN], answer[LOSS], void_logit)
    win, loss = math.exp(answer[WIN] - top), math.exp(answer[LOSS] - top)
    void = math.exp(void_logit - top)
    total = win + loss + void
    leaf.win_rate = (win + void / 2) / total
    leaf.score = answer[LEAD] * (1 - void / total)
    leaf.score_spread = abs(answer[SCORE_DEVIATION])
    leaf.has_played = False


@kernel
def _fill_points(leaf: Leaf, answer: Floats, moves: NDArray[np.int16]) -> None:
    """The policy is a softmax over the legal moves alone."""
    for point in range(POINTS):
        leaf.policy[point] = leaf.ownership[point] = 0
    top = answer[POLICY + len(moves) - 1]  # passing is always legal
    for place in range(len(moves) - 1):
        leaf.ownership[moves[place]] = min(max(answer[POLICY + len(moves) + place], -1), 1)
        if leaf.legal[moves[place]]:
            top = max(top, answer[POLICY + place])
    total = 0.0
    for place in range(len(moves)):
        if leaf.legal[moves[place]]:
            leaf.policy[moves[place]] = math.exp(answer[POLICY + place] - top)
            total += leaf.policy[moves[place]]
    for move in moves:
        leaf.policy[move] /= total
