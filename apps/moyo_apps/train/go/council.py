"""Fit the council to professional games that the advisers have not learned from."""

import logging
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo import Advice, Effort, Lineup, RatedMove
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.codec import pack, unpack
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.go import PASS, Board
from moyo_apps.train.go.library import HELD_OUT_EVERY, Game, games_in
from moyo_helpers.council.fitting import Example, Fit

_GAMES_PER_FILE = 100 * HELD_OUT_EVERY
_EFFORT = Effort(visits=1)
_POLICY = "evaluator"

log = logging.getLogger("moyo")


class _Heard(NamedTuple):
    """What one module said at each position of a game."""

    seconds: float
    advice: tuple[tuple[RatedMove, ...], ...]
    policies: NDArray[np.float32]  # empty, unless it is the evaluator


def train_council(
    lineup: Lineup, folder: Path, out: Path, positions: int, work: Path
) -> dict[str, Any]:
    """Returns how well the moves are predicted, and what each adviser adds and costs."""
    lineup = lineup.changed({"move": "council"})
    advisers = lineup.graph.modules["move"].advisers
    examples: list[Example] = []
    seconds = dict.fromkeys(advisers, 0.0)
    with Blackboard(lineup, threads=1) as blackboard:
        for game in _games(folder):
            if len(examples) >= positions:
                break
            heard = _listen(blackboard, game, (_POLICY, *advisers), work)
            examples += _examples(game, heard)
            seconds = {name: seconds[name] + heard[name].seconds for name in advisers}
            log.info("%d of %d positions", len(examples), positions)
    if not examples:
        raise MoyoError(f"{folder} holds no games to fit the council to")
    fit = Fit(examples)
    fit.council.save(out)
    together = fit.record()
    return {
        "positions": len(examples),
        "evaluator": fit.record(without=advisers)._asdict(),
        "council": together._asdict(),
        "advisers": {
            name: {
                "surprise_saved": fit.record(without=[name]).surprise - together.surprise,
                "milliseconds": 1000 * seconds[name] / len(examples),
            }
            for name in advisers
        },
    }


def _games(folder: Path) -> list[Game]:
    """Those kept aside on the largest board, in an order that mixes the collections."""
    games = list(games_in(folder, _GAMES_PER_FILE, held_out=True))
    random.Random(0).shuffle(games)
    return sorted(games, key=lambda game: -game.size)


def _listen(
    blackboard: Blackboard, game: Game, names: tuple[str, ...], work: Path
) -> dict[str, _Heard]:
    """Each module's part is kept in a file of its own, so only what has changed runs again."""
    boards = list(game.replay("japanese"))
    paths = {
        name: work / f"{name}-{blackboard.graph.modules[name].key}-{boards[-1].key.hex()}"
        for name in names
    }
    heard = {name: kept for name in names if (kept := _kept(paths[name]))}
    if missing := [name for name in names if name not in heard]:
        for name, said in _asked(blackboard, boards[:-1], missing):
            write_atomically(paths[name], pack(said))
            heard[name] = said
    return heard


def _kept(path: Path) -> _Heard | None:
    try:
        kept: _Heard = unpack(path.read_bytes(), _Heard)
    except (OSError, ValueError):
        return None
    return kept


def _asked(
    blackboard: Blackboard, boards: list[Board], names: list[str]
) -> Iterator[tuple[str, _Heard]]:
    sheets = [blackboard.analyse(board, names, _EFFORT).findings for board in boards]
    blackboard.forget()
    for name in names:
        results = [sheet[name].result for sheet in sheets]
        advice = tuple(map(blackboard.graph.modules[name].type.advice, results))
        policies = np.array([each.policy for each in results if name == _POLICY], np.float32)
        yield name, _Heard(sum(sheet[name].seconds for sheet in sheets), advice, policies)


def _examples(game: Game, heard: dict[str, _Heard]) -> Iterator[Example]:
    sides = [board.to_move for board in game.replay("japanese")]
    for number, (side, move) in enumerate(game.turns):
        if move != PASS and side == sides[number]:
            advice = {name: said.advice[number] for name, said in heard.items()}
            yield Example(heard[_POLICY].policies[number], Advice(advice), move)
