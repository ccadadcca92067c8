"""A group's status: the readers' word where they have one, and otherwise by its strength."""

from collections.abc import Sequence

from moyo.games.go import Board, Chain, Group, Safety, Tactics
from moyo.games.go.types.safety import Standing
from moyo_helpers.go.judgement.unconditional import sure_points


def diagnosed(
    board: Board,
    groups: Sequence[Group | Chain],
    strengths: Sequence[float],
    tactics: Tactics | None,
) -> Safety:
    found = (
        Standing.estimated(group.colour, group.stones, strength)
        for group, strength in zip(groups, strengths, strict=True)
    )
    return Safety.of(board, found, sure_points(board))
