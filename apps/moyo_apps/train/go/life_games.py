"""Self-play in framed fights, which gives the judge of life and death its lessons.

Each position is labelled by a short alpha-beta search that uses the judge as it stands, and by how
the game went on. The side that is well ahead often wastes a move, so that many positions hang in
the balance.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.points import PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.life_and_death.alpha_beta import (
    SURE,
    WON,
    Position,
    Searcher,
    after,
    begin,
    search,
)
from moyo_helpers.go.life_and_death.judge import appraise, list_moves
from moyo_helpers.go.life_and_death.rules import (
    ATTACKER,
    DIES,
    FOE,
    KO,
    OWN,
    SETS,
    UNDECIDED,
    verdict,
)
from moyo_helpers.go.point_sets.sets import WORDS, load, store

GOOD_MOVES = 8  # that a lesson keeps
LONGEST_GAME = 90
_NODES = 4000  # at most, for one position
_MARGIN = 1.6  # moves that score within this of the best are read in full
_TEMPERATURE = 0.45  # of the scores, in the probabilities that the judge is taught
_REDUCTION = 0.8  # of depth, for each unit of a move's surprise
_LONGEST_HANDICAP = 14  # turns at the start, in which a side that is well ahead only passes
_AHEAD, _WASTING = 2.5, 0.5  # the score at which a side may waste a move, and how often it does
_WANDERING, _WILDNESS = 0.1, 0.6  # how often a move is drawn from the priors, flattened by a power
_DECIDED, _RESIGNING = 6.0, 0.08
_HINDSIGHT = 0.65  # the weight of what happened next, against the search's own score
_DISCOUNT = 0.985  # for each move, so that a quick win looks better than a slow one


class Lesson:
    frame: Annotated[NDArray[np.uint64], SETS, WORDS]
    side: int
    threats: int
    score: float
    is_followed: bool  # whether the game went on with a good move
    move: Annotated[NDArray[np.int16], GOOD_MOVES]
    share: Annotated[NDArray[np.float32], GOOD_MOVES]


class Player:
    searcher: Searcher
    move: Annotated[NDArray[np.int16], POINTS]
    prior: Annotated[NDArray[np.float64], POINTS]


@kernel(inline=True)
def chance_of(score: float) -> float:
    return 1 / (1 + math.exp(-score))


@kernel
def play_game(
    player: Player,
    side: int,
    threats: int,
    depth: float,
    dice: NDArray[np.float64],
    lessons: NDArray[np.void],
) -> int:
    """Play out the searcher's frame, with three dice a move. Returns how many lessons it wrote."""
    searcher, frame, judge = player.searcher, player.searcher.frame, player.searcher.judge
    position = (load(frame, OWN), load(frame, FOE), load(frame, KO), side, threats)
    length, turn, result = 0, 0, 0.0  # for the side to move
    while True:
        own, foe, ko, side, threats = position
        end, moves, odds = verdict(frame, own, foe), 0, 0.0
        if end == UNDECIDED and turn < LONGEST_GAME:
            odds = appraise(judge, frame, own, foe, ko, side, threats)
            list_moves(judge, ko, side, threats)
            moves = judge.moves
        for index in range(moves):
            player.move[index], player.prior[index] = judge.move[index], judge.prior[index]
        if not moves:
            result = SURE if (end == DIES) == (side == ATTACKER) else -SURE
            break
        lesson, habit, pick, patience = lessons[length], dice[turn, 0], dice[turn, 1], dice[turn, 2]
        turn += 1
        if not length and turn < _LONGEST_HANDICAP and abs(odds) > _AHEAD:
            position = after(
                searcher, position, PASS if odds > 0 else _draw(player, moves, pick, 1.0)
            )
            continue
        for index in range(SETS):
            store(lesson.frame, index, load(frame, index))
        store(lesson.frame, OWN, own)
        store(lesson.frame, FOE, foe)
        store(lesson.frame, KO, ko)
        lesson.side, lesson.threats = side, threats
        _ponder(player, position, moves, depth, lesson)
        length += 1
        if abs(lesson.score) > _DECIDED and patience < _RESIGNING:
            lesson.is_followed = False
            break
        wastes = lesson.score > _AHEAD and habit > 1 - _WASTING
        lesson.is_followed = not wastes and habit > _WANDERING
        move = lesson.move[0]
        if wastes and habit > 1 - _WASTING / 2:
            move = PASS
        elif not lesson.is_followed:
            move = _draw(player, moves, pick, _WILDNESS)
        position = after(searcher, position, move)
    _look_back(lessons, length, result)
    return length


@kernel
def _ponder(player: Player, position: Position, moves: int, depth: float, lesson: Lesson) -> None:
    """Give a lesson the best score, and the good moves with the best first."""
    searcher = player.searcher
    begin(searcher, _NODES)
    for slot in range(GOOD_MOVES):
        lesson.move[slot], lesson.share[slot] = player.move[0], -2 * WON
    rereads = GOOD_MOVES
    for index in range(moves):
        child = after(searcher, position, player.move[index])
        best = max(float(lesson.share[0]), -WON)
        floor = max(best - (_MARGIN if rereads > 0 else 0.0), -WON)
        reduced = depth - _REDUCTION * (player.prior[0] - player.prior[index])
        score = WON if not index else -search(searcher, child, reduced, -floor - 0.01, -floor, 1)
        if score > floor:
            rereads -= 1
            score = -search(searcher, child, depth, -WON, -floor, 1)
        if searcher.nodes >= _NODES and index:
            break
        slot = GOOD_MOVES - 1
        if (score > floor or not index) and score > lesson.share[slot]:
            while slot and lesson.share[slot - 1] < score:
                lesson.move[slot], lesson.share[slot] = (
                    lesson.move[slot - 1],
                    lesson.share[slot - 1],
                )
                slot -= 1
            lesson.move[slot], lesson.share[slot] = player.move[index], score
    lesson.score, total = lesson.share[0], 0.0
    for slot in range(GOOD_MOVES):
        lesson.share[slot] = math.exp((lesson.share[slot] - lesson.score) / _TEMPERATURE)
        total += lesson.share[slot]
    for slot in range(GOOD_MOVES):
        lesson.share[slot] /= total


@kernel
def _draw(player: Player, moves: int, die: float, power: float) -> int:
    total = 0.0
    for index in range(moves):
        total += math.exp(power * player.prior[index])
    total *= die
    for index in range(moves):
        total -= math.exp(power * player.prior[index])
        if total <= 0:
            break
    return int(player.move[index])


@kernel
def _look_back(lessons: NDArray[np.void], length: int, result: float) -> None:
    for index in range(length - 1, -1, -1):
        lesson = lessons[index]
        chance = chance_of(min(max(lesson.score, -SURE), SURE))
        if lesson.is_followed and abs(lesson.score) <= SURE:
            chance += _HINDSIGHT * (chance_of(-result) - chance)
        result = lesson.score = _DISCOUNT * math.log(chance / (1 - chance))
