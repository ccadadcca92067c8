"""A group's status, from what the readers found and from its strength."""

from collections.abc import Sequence

import numpy as np

from moyo.games.base import Move, opponent
from moyo.games.go import (
    BLACK,
    EDGE,
    PASS,
    WHITE,
    Board,
    Certainty,
    Chain,
    Group,
    LifeAndDeath,
    Reading,
    Tactics,
)
from moyo.games.go.bearings import Mask, grown
from moyo.games.go.types.safety import REACH, Diagnosis, Safety, Standing, Status
from moyo_helpers.go.territory.unconditional import sure_points

# A quick reading that is not a proof is believed only of a group whose strength bears it out.
_PLAUSIBLE = {Status.ALIVE: (0.7, 1.0), Status.CRITICAL: (0.1, 0.8), Status.DEAD: (0.0, 0.4)}


def diagnosis(attack: Reading, defence: Reading) -> Diagnosis:
    """A ko counts as a success, for either side."""
    if not attack.outcome:
        return Diagnosis(Status.ALIVE, certainty=attack.certainty)
    certainty = min(attack.certainty, defence.certainty)
    if not defence.outcome:
        return Diagnosis(Status.DEAD, certainty=certainty)
    keys = (attack.move or Move(PASS), defence.move or Move(PASS))
    return Diagnosis(Status.CRITICAL, *keys, certainty)


def diagnosed(
    board: Board,
    groups: Sequence[Group | Chain],
    strengths: Sequence[float],
    tactics: Tactics | None,
    life: LifeAndDeath | None,
) -> Safety:
    fights = {fight.stones: fight for fight in tactics.fights} if tactics else {}
    approached = {colour: _near(board, opponent(colour)) for colour in (BLACK, WHITE)}
    found = []
    for (colour, stones, _), strength in zip(groups, strengths, strict=True):
        readings = []
        if fate := life and life.at(stones[0]):
            readings.append(diagnosis(fate.attack, fate.defence))
        if fight := fights.get(stones):
            # To escape capture is not yet to live, so nothing is proved by it.
            read = diagnosis(fight.attack, fight.defence)
            readings.append(read._replace(certainty=min(read.certainty, Certainty.ESTIMATED)))
        group = Standing.estimated(colour, stones, strength)
        if group.is_weak and not approached[colour][list(stones)].any():
            group = group._replace(diagnosis=Diagnosis(Status.ALIVE))  # light, but left in peace
        found.append(_believed(group, readings))
    return Safety.of(board, found, sure_points(board))


def _near(board: Board, colour: int) -> Mask:
    stones = np.frombuffer(board.stones, np.uint8)
    near: Mask = stones == colour
    for _ in range(REACH):
        near = grown(near) & (stones != EDGE)
    return near


def _believed(group: Standing, readings: list[Diagnosis]) -> Standing:
    for read in readings:
        least, most = _PLAUSIBLE[read.status]
        if read.certainty == Certainty.PROVED:
            return group.settled_as(read)
        if read.certainty and least <= group.strength <= most:
            return group._replace(diagnosis=read)
    return group
