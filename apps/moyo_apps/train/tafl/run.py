"""Rounds of self-play, each followed by fitting. Every round is saved, so a run can be resumed."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from moyo.arrays import read_arrays, write_arrays
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, Board
from moyo_apps.train.tafl.fitting import (
    BATCH,
    Fitter,
    Floats,
    Measured,
    first_parameters,
    measured,
    network_of,
)
from moyo_apps.train.tafl.self_play import Lessons, play_games
from moyo_helpers.tafl.learned import essence, write_network, written_evaluation
from moyo_helpers.tafl.network import evaluation_of

RATE = 0.002
REUSE = 12  # how often a position is learned from, on average
FINAL_PASSES = 8  # over all that is remembered, for the network that is written
MEMORY = 0.7  # the share of the rounds so far that is learned from; early play is poor
MOST_ROUND_BYTES = 2**31
_ROUND = "a round of `moyo train tafl` under these rules"


class Plan(NamedTuple):
    rounds: int
    positions: int  # in each round
    nodes: int  # for each move
    seed: int


def train_tafl(rules: str, work: Path, output: Path, plan: Plan) -> Iterator[dict[str, Any]]:
    """Gives each new round's figures. Its error is measured before it is learned from."""
    start = TAFL.start(TAFL.setup(rules=rules))
    _claim(work, start)
    parameters = first_parameters(start.rules, np.random.default_rng(plan.seed))
    remembered: list[Measured] = []
    for number in range(1, plan.rounds + 1):
        path = work / f"round-{number:04}.npz"
        remembered = remembered[-int(MEMORY * number) :]
        if path.exists():
            lessons, parameters = _read_round(path, start, parameters)
            remembered.append(measured(start.rules, lessons))
            continue
        learned = evaluation_of(start.rules, network_of(start.rules, parameters), "")
        evaluation = learned if remembered else written_evaluation(start.rules)
        chance = random.Random(f"{plan.seed} {number}")
        lessons, winners = play_games(start, evaluation, plan.positions, plan.nodes, chance)
        remembered.append(measured(start.rules, lessons))
        if not len(remembered[-1].worth):
            raise MoyoError("games under these rules end too soon to learn from")
        fitter = Fitter(start.rules, parameters, np.random.default_rng([plan.seed, number]))
        error = fitter.error(remembered[-1])
        fitter.fit(_joined(remembered), REUSE * plan.positions // BATCH + 1, RATE)
        write_arrays(path, {"parameters": parameters, **lessons._asdict()})
        wins = {"attackers": winners.count(ATTACKERS), "defenders": winners.count(DEFENDERS)}
        yield {"round": number, "games": len(winners), **wins, "error": round(error, 4)}
    everything = _joined(remembered)
    fitter = Fitter(start.rules, parameters, np.random.default_rng(plan.seed))
    fitter.fit(everything, FINAL_PASSES * len(everything.worth) // BATCH + 1, RATE)
    write_network(output, start.rules, network_of(start.rules, parameters))


def _claim(work: Path, start: Board) -> None:
    label, rules = work / "rules.txt", essence(start.rules).encode()
    try:
        if not label.exists():
            write_atomically(label, rules)
        is_ours = label.read_bytes() == rules
    except OSError as error:
        raise MoyoError(f"cannot work in {work}: {error.strerror}") from error
    if not is_ours:
        raise MoyoError(f"{work} holds games under other rules; use another work folder")


def _read_round(path: Path, start: Board, like: Floats) -> tuple[Lessons, Floats]:
    """Its lessons, and the parameters after them."""
    saved = read_arrays(path, _ROUND, MOST_ROUND_BYTES)
    if saved.keys() == {"parameters", *Lessons._fields}:
        parameters, lessons = saved.pop("parameters"), Lessons(**saved)
        if parameters.shape == like.shape and lessons.are_sound(start.size):
            return lessons, parameters
    raise MoyoError(f"{path} is not {_ROUND}")


def _joined(rounds: list[Measured]) -> Measured:
    return Measured(*map(np.concatenate, zip(*rounds, strict=True)))
