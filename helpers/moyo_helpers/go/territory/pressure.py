"""The weak groups, and the likeliest moves that press them or look after them."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from moyo import RatedMove
from moyo.games.go import Board, Safety
from moyo.games.go.readings import playable_advice
from moyo.games.go.types.attack import Attack, Footing
from moyo.games.go.types.safety import WEAK, Status, stake_of
from moyo_helpers.go.territory.influence import field_around
from moyo_helpers.go.territory.strength import log_odds, measured, numbered
from moyo_helpers.go.territory.surroundings import AIR, BASE, FRIENDS, LIBERTIES
from moyo_helpers.go.territory.trials import Trial, trials

_LIKELY, _LOOKED_AT = 2, 6  # moves for each group
_PLAIN = ("presses", "reinforces")  # reasons that advise only the likely moves
_FEWEST_LIBERTIES = 4  # with fewer, a group's fate is a matter of tactics
_LEAST_CONFIDENCE, _MOST_CONFIDENCE = 0.15, 0.6


def survey(board: Board, safety: Safety, targets: int) -> Attack:
    groups = [group for group in safety if group.status != Status.DEAD]
    field, number = field_around(board, safety), numbered([group.stones for group in groups])
    measures = measured(field, number)
    footings = []
    for group, row in zip(groups, measures[1:].tolist(), strict=True):
        is_weak = group.is_weak and group.strength < WEAK and row[LIBERTIES] >= _FEWEST_LIBERTIES
        room = (row[BASE], row[AIR], row[FRIENDS])
        footings.append(Footing(group.colour, group.stones, is_weak, group.strength, *room))
    found = Attack(tuple(footings))
    largest = sorted(found.weak, key=lambda weak: (weak.strength - 1) * stake_of(weak.stones))
    before = {weak: measures[number[weak.stones[0]]] for weak in largest[:targets]}
    tried = {
        weak: trials(field, number, weak.stones[0], row, board.to_move)
        for weak, row in before.items()
    }
    return Attack(found.footings, playable_advice(_advice(board, found, before, tried), board))


def _advice(
    board: Board,
    found: Attack,
    before: dict[Footing, NDArray[np.float32]],
    tried: dict[Footing, dict[int, Trial]],
) -> Iterator[RatedMove]:
    looked_at = sorted({move for moves in tried.values() for move in islice(moves, _LOOKED_AT)})
    chances = {
        move: max(moves[move].chance for moves in tried.values() if move in moves)
        for move in looked_at
    }
    advised: Counter[tuple[int, ...]] = Counter()  # by a group's stones
    for move in sorted(looked_at, key=lambda move: -chances[move]):
        near = {weak: moves[move] for weak, moves in tried.items() if move in moves}
        changes = [(weak, _changed(weak, before[weak], near[weak].measures)) for weak in near]
        confidence = min(_LEAST_CONFIDENCE + chances[move], _MOST_CONFIDENCE)
        for value, reason in found.achievements(board, move, changes):
            advised[reason.stones] += 1
            if advised[reason.stones] <= _LIKELY or reason.kind not in _PLAIN:
                yield RatedMove(move, value, confidence, (reason,))


def _changed(group: Footing, before: NDArray[np.float32], after: NDArray[np.float32]) -> Footing:
    gain = math.exp(log_odds(after) - log_odds(before))
    strength = group.strength * gain / (group.strength * gain + 1 - group.strength)
    row = after.tolist()
    return group._replace(strength=strength, base=row[BASE], air=row[AIR], friends=row[FRIENDS])
