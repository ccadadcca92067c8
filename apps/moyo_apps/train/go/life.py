"""Fit the judge of life and death, by self-play on the groups of professional games."""

import logging
import math
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import opponent
from moyo.games.go import BLACK, WHITE
from moyo.kernels import allocate, allocate_many, kernel
from moyo.kernels.rows import WIDTH, Row, blank, dot, load, store, where_positive
from moyo_apps.train.go.library import Game, games_to_learn_from
from moyo_apps.train.go.life_games import (
    GOOD_MOVES,
    LONGEST_GAME,
    Lesson,
    Player,
    chance_of,
    play_game,
)
from moyo_helpers.go.life_and_death import judge as judging
from moyo_helpers.go.life_and_death.features import (
    LIBERTY_ROWS,
    MOST_THREATS,
    ROWS_PER_POINT,
    shape_numbers,
)
from moyo_helpers.go.life_and_death.frame import RADIUS, Frame, frame_in
from moyo_helpers.go.life_and_death.judge import (
    CONTEXT,
    MIXING,
    MOVE_SCORE,
    ODDS,
    PASS_SCORE,
    POOLED,
    POOLING,
    ROWS,
    SUMMARY,
    SUMMED,
    Judge,
    appraise,
    list_moves,
)
from moyo_helpers.go.life_and_death.layout import Layout
from moyo_helpers.go.life_and_death.rules import FOE, KO, OWN
from moyo_helpers.go.point_sets.sets import load as load_set

_POSITIONS_PER_GAME, _GROUPS_PER_POSITION = 8, 4
_OPENING = 8  # divides a game's moves, for those that are skipped
_MOST_ROOM, _MOST_EMPTY = 18, 70  # points, of a group and of a zone that are worth playing out
_WORTH_A_GAME = 18  # stones and room; a smaller group is played out less often
_SEALED, _WITH_THREATS = 0.25, 0.4  # shares of the games
_DEPTHS = (1.0, 4.0)  # of the search, at the start and at the end

_MEMORY = 400_000  # lessons
_BATCH, _REUSE = 256, 10  # each lesson is studied this often, on average
_RATES = (0.003, 0.0002)  # Adam's step, at the start and at the end
_MOMENTUM, _SMOOTHING, _DAMPING, _DECAY = 0.9, 0.999, 0.02, 0.02
_PULL = 0.02  # of a score towards its label, where both are so sure that the odds say little
_MOVES_WEIGHT, _MOVES_IF_DECIDED = 0.5, 0.3
_FIRST_LIBERTY_WEIGHTS = (0.05, 0.15)  # their mean and deviation
_REPORTS = 20

log = logging.getLogger("moyo")


class _Fit:
    gradient: Annotated[NDArray[np.float32], 2 * ROWS, WIDTH]
    mean: Annotated[NDArray[np.float32], 2 * ROWS, WIDTH]
    square: Annotated[NDArray[np.float32], 2 * ROWS, WIDTH]
    pooled: Annotated[NDArray[np.float32], 1, WIDTH]  # the gradient of `Judge.sums[POOLED]`
    error: Annotated[NDArray[np.float64], SUMMED + 1]  # of each move's score, by place
    seen: int
    agreed: int  # on the winner
    guessed: int  # the best move


def train_life(folder: Path, out: Path, games_per_file: int, lessons: int, seed: int) -> None:
    games = games_to_learn_from(folder, games_per_file)
    judging.save_weights(out, fit_judge(games, lessons, seed))


def fit_judge(
    games: list[Game], lessons: int, seed: int, start: NDArray[np.float32] | None = None
) -> NDArray[np.float32]:
    chance, dice = random.Random(seed), np.random.default_rng(seed)
    player, fit = allocate(Player), allocate(_Fit)
    judge, table = player.searcher.judge, player.searcher.frame
    judge.features.shapes[:] = shape_numbers()
    judge.weights[:] = _first_weights(dice) if start is None else start
    memory = np.asarray(allocate_many(Lesson, min(_MEMORY, lessons) + LONGEST_GAME))
    made = studied = place = filled = reports = 0
    for frame in _frames(games, chance):
        progress = made / lessons
        table[:] = frame.table()
        threats = chance.choice((-1, 1)) * MOST_THREATS * (chance.random() < _WITH_THREATS)
        depth, rolls = np.interp(progress, (0, 1), _DEPTHS), dice.random((LONGEST_GAME, 3))
        length = play_game(player, chance.randrange(2), threats, depth, rolls, memory[place:])
        made, filled = made + length, max(filled, place + length)
        place = place + length if place + length + LONGEST_GAME < len(memory) else 0
        while studied < made * _REUSE:
            # Early lessons come from a poor judge, so only the later half is ever studied.
            ages = dice.integers(min(filled, made // 2 + 1), size=_BATCH)
            rate = np.interp(progress, (0, 1), _RATES)
            _study(fit, judge, memory, (place - 1 - ages) % filled, rate)
            studied += _BATCH
        if fit.seen and progress * _REPORTS >= reports + 1:
            shares = (100 * fit.agreed / fit.seen, 100 * fit.guessed / fit.seen)
            log.info("%d lessons: %.1f%% of winners and %.1f%% of moves guessed", made, *shares)
            reports, fit.seen, fit.agreed, fit.guessed = reports + 1, 0, 0, 0
        if made >= lessons:
            break
    return judge.weights.copy()


def _first_weights(dice: np.random.Generator) -> NDArray[np.float32]:
    """Most rows start at zero, so that rare facts say nothing. Those of liberties always count."""
    weights = np.zeros((2, ROWS, WIDTH), np.float32)
    weights[:, MIXING:] = dice.normal(0, WIDTH**-0.5, (2, ROWS - MIXING, WIDTH))
    weights[:, LIBERTY_ROWS:CONTEXT] = dice.normal(
        *_FIRST_LIBERTY_WEIGHTS, (2, CONTEXT - LIBERTY_ROWS, WIDTH)
    )
    return weights.reshape(2 * ROWS, WIDTH)


def _frames(games: list[Game], chance: random.Random) -> Iterator[Frame]:
    while True:
        game = chance.choice(games)
        boards = list(islice(game.replay("chinese"), len(game.turns) // _OPENING, None))
        for board in chance.choices(boards, k=_POSITIONS_PER_GAME):
            layout, groups = Layout(board.stones), []
            for colour in (BLACK, WHITE):
                own, foe = layout.stones[colour], layout.lively[opponent(colour)]
                for cluster in layout.clusters(own, foe):
                    room = layout.room(cluster, own, foe).bit_count()
                    # Stray stones far outnumber real groups.
                    if (
                        room <= _MOST_ROOM
                        and chance.random() < (cluster.bit_count() + room) / _WORTH_A_GAME
                    ):
                        groups.append((colour, cluster))
            for colour, cluster in chance.sample(groups, min(len(groups), _GROUPS_PER_POSITION)):
                sealed = chance.random() < _SEALED
                radius = RADIUS - (sealed and chance.randrange(2))
                frame = frame_in(layout, colour, cluster, 0, radius)
                if frame.empty.bit_count() <= _MOST_EMPTY:
                    yield frame.sealed() if sealed else frame


@kernel
def _study(
    fit: _Fit, judge: Judge, memory: NDArray[np.void], batch: NDArray[np.int64], rate: float
) -> None:
    for index in batch:
        _add_gradient(fit, judge, memory[index])
    single = np.float32
    for row in range(2 * ROWS):
        for column in range(WIDTH):
            gradient, fit.gradient[row, column] = fit.gradient[row, column], 0
            mean = single(_MOMENTUM) * fit.mean[row, column] + single(1 - _MOMENTUM) * gradient
            square = single(_SMOOTHING) * fit.square[row, column]
            square += single(1 - _SMOOTHING) * gradient * gradient
            # Unused rows would otherwise decay into denormal numbers, which are very slow.
            fit.mean[row, column] = mean if abs(mean) > single(1e-12) else single(0)
            fit.square[row, column] = max(square, single(1e-12))
            step = mean / (np.sqrt(square) + single(_DAMPING))
            judge.weights[row, column] -= single(rate) * (
                step + single(_DECAY) * judge.weights[row, column]
            )


@kernel
def _add_gradient(fit: _Fit, judge: Judge, lesson: Lesson) -> None:
    frame, side, found, weights = lesson.frame, lesson.side, judge.features, judge.weights
    ko, base = load_set(frame, KO), lesson.side * ROWS
    score = appraise(
        judge, frame, load_set(frame, OWN), load_set(frame, FOE), ko, side, lesson.threats
    )
    list_moves(judge, ko, side, lesson.threats)
    fit.seen += 1
    fit.agreed += (score > 0) == (lesson.score > 0)
    fit.guessed += judge.move[0] == lesson.move[0]
    wanted = chance_of(lesson.score)
    error = chance_of(score) - wanted + _PULL * (score - lesson.score)
    weight = _MOVES_WEIGHT * (_MOVES_IF_DECIDED + min(math.sqrt(4 * wanted * (1 - wanted)) * 2, 1))
    fit.error[: found.points] = fit.error[SUMMED] = 0.0
    for index in range(judge.moves):
        surplus = math.exp(judge.prior[index])
        for slot in range(GOOD_MOVES):
            surplus -= lesson.share[slot] * (lesson.move[slot] == judge.move[index])
        fit.error[judge.place[index]] = weight * surplus

    summed = load(judge.sums, SUMMED)
    _add(fit, base + ODDS, summed * error)
    _add(fit, base + PASS_SCORE, summed * fit.error[SUMMED])
    summary = (
        load(weights, base + ODDS) * error + load(weights, base + PASS_SCORE) * fit.error[SUMMED]
    )
    summary = where_positive(summed, summary)
    for column in range(WIDTH):
        _add(fit, base + MIXING + column, summary * float(judge.sums[POOLED, column]))
        fit.pooled[0, column] = POOLING * dot(summary, load(weights, base + MIXING + column))
    context = blank()
    for index in range(found.points):
        sums = load(judge.sums, index)
        _add(fit, base + MOVE_SCORE, sums * fit.error[index])
        total = load(fit.pooled, 0) + load(weights, base + MOVE_SCORE) * fit.error[index]
        total = where_positive(sums, total)
        context += total
        for row in range(ROWS_PER_POINT):
            _add(fit, base + found.point_rows[index, row], total)
    for fact in range(found.facts):
        _add(fit, base + CONTEXT + found.fight_rows[fact], context)
        _add(fit, base + SUMMARY + found.fight_rows[fact], summary)


@kernel(inline=True)
def _add(fit: _Fit, row: int, gradient: Row) -> None:
    store(fit.gradient, row, load(fit.gradient, row) + gradient)
