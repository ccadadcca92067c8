"""Fit classical `safety` to a teacher's ownership, and `attack` to the professionals' moves."""

import json
import logging
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.go import Board
from moyo_apps.train.go.library import games_to_learn_from
from moyo_helpers.go.territory import strength, trials
from moyo_helpers.go.territory.influence import field_around

Floats = NDArray[np.floating[Any]]

_TYPES = ("groups", "tactics", "life_and_death", "safety", "attack")
_EVERY = 5  # moves; an odd number, so that both sides are seen
_PASSES = 3  # since a group's features depend on its neighbours' strength
_NEWTON_STEPS = 8
_RIDGE = 1.0

log = logging.getLogger("moyo")


class _Moment(NamedTuple):
    board: Board
    played: int | None
    found: dict[str, Any]  # by module type


class _Choice(NamedTuple):
    features: Floats  # by option and feature
    shares: Floats  # by option: its chance of being right


def train_safety(teacher: Path, folder: Path, out: Path, games_per_file: int) -> None:
    games = games_to_learn_from(folder, games_per_file)
    lineup = Lineup.load("classic", use={"safety": "neural"}, options={"network.file": teacher})
    moments = []
    with Blackboard(lineup, threads=1) as blackboard:
        for number, game in enumerate(games, 1):
            for board, later in islice(pairwise(game.replay("japanese")), _EVERY, None, _EVERY):
                sheet = blackboard.analyse(board, _TYPES)
                moments.append(_Moment(board, later.last_move, {t: sheet[t] for t in _TYPES}))
            blackboard.forget()
            log.info("%d of %d games", number, len(games))
    weights: Floats = np.zeros(len(strength.FEATURES), np.float32)
    for _ in range(_PASSES):
        weights = _fitted([choice for moment in moments for choice in _fates(moment, weights)])
    tables = {"strength": _named(strength.FEATURES, weights)}
    for defends, role in enumerate(trials.ROLES):
        choices = [choice for moment in moments for choice in _moves(moment, bool(defends))]
        tables[role] = _named(trials.FEATURES, _fitted(choices))
    write_atomically(out, (json.dumps(tables, indent=2) + "\n").encode())


def _fates(moment: _Moment, weights: Floats) -> Iterator[_Choice]:
    """Life or death, for each group."""
    board, _, found = moment
    groups = found["groups"].groups
    rows = strength.features(board, groups, found["tactics"], found["life_and_death"], weights)
    for group, row in zip(groups, rows, strict=True):
        lives = found["safety"].at(group.stones[0]).strength
        yield _Choice(np.array([row, 0 * row]), np.array([lives, 1 - lives]))


def _moves(moment: _Moment, defends: bool) -> Iterator[_Choice]:
    """The points near each weak group that the professional played near."""
    board, played, found = moment
    field = field_around(board, found["safety"])
    for weak in found["attack"].weak:
        if (weak.colour == board.to_move) == defends:
            number = strength.numbered([weak.stones])
            before = strength.measured(field, number)[1]
            moves, _, rows = trials.tried(field, number, weak.stones[0], before, board.to_move)
            if played in moves:
                yield _Choice(rows, np.equal(moves, played).astype(np.float32))


def _fitted(choices: Sequence[_Choice]) -> Floats:
    """A softmax over each choice's options, by Newton's method."""
    if not choices:
        raise MoyoError("the games have too few weak groups to learn from")
    rows, shares = (np.concatenate(each, dtype=np.float64) for each in zip(*choices, strict=True))
    owners = np.repeat(np.arange(len(choices)), [len(choice.shares) for choice in choices])
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    weights = np.zeros(rows.shape[1])
    for _ in range(_NEWTON_STEPS):
        odds = rows @ weights
        chances = np.exp(odds - np.logaddexp.reduceat(odds, starts)[owners])
        centred = rows - np.add.reduceat(rows * chances[:, None], starts)[owners]
        curve = centred.T * chances @ centred + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, shares @ centred - _RIDGE * weights)
    return weights.astype(np.float32)


def _named(features: Sequence[str], weights: Floats) -> dict[str, float]:
    return {name: round(weight, 2) for name, weight in zip(features, weights.tolist(), strict=True)}
