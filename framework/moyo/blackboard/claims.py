"""A claim: one module's reason for a move, which becomes words and a drawing only when shown."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any

from moyo.blackboard.advice import Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.games.base import opponent
from moyo.games.game_type import GameType
from moyo.language import _

Words = str | tuple[str, str]  # a pair is for an {amount} of one, and for any other

_FIELD = re.compile(r"\{(stones|line|point|amount|share|name|player|opponent)\}")
_MOVES_NAMED = 10  # of a line
_EXACT_BELOW = 10  # smaller amounts keep a decimal place


@dataclass(frozen=True)
class Claim:
    game: GameType
    module: str  # the name of its type
    side: int
    move: int
    reason: Reason
    template: Words
    value: float  # roughly the points gained; negative for a warning
    confidence: float
    section: str = ""  # the heading, untranslated, under which a review lists it

    @property
    def weight(self) -> float:
        return abs(self.value) * self.confidence

    @property
    def is_proved(self) -> bool:
        return self.confidence >= 1

    @property
    def is_warning(self) -> bool:
        return self.value < 0

    @property
    def words(self) -> str:
        """In the language being spoken."""
        game, reason = self.game, self.reason
        filled = {
            "stones": game.pieces_in_words(reason.stones) if len(reason.stones) else "",
            "line": line_in_words(game, reason.line),
            "point": "" if reason.point is None else game.point_name(reason.point),
            "amount": _amount(reason.amount),
            "share": _share(reason.share),
            "name": reason.name,
            "player": _(game.side_name(self.side)),
            "opponent": _(game.side_name(opponent(self.side))),
        }
        if reason.point == self.move:
            filled["point"] = _("this point")
        template = self.template
        if not isinstance(template, str):
            template = template[filled["amount"] != "1"]
        # Not `format`, since a plugin's words may hold other braces.
        return _FIELD.sub(lambda field: filled[field[1]], _(template))

    @property
    def drawing(self) -> Drawing:
        """For the board before the move."""
        reason = self.reason
        marks: dict[int, Mark] = dict.fromkeys(reason.stones, "triangle")
        if reason.point is not None:
            marks[reason.point] = "square"
        marks[self.move] = "circle"
        lines = (tuple(reason.line),) if len(reason.line) > 1 else ()
        return Drawing(marks=marks, lines=lines, text=self.words)

    def flat(self) -> tuple[Any, ...]:
        """Plain data: all but the game."""
        return tuple(getattr(self, field.name) for field in fields(self)[1:])

    @classmethod
    def from_flat(cls, game: GameType, flat: tuple[Any, ...]) -> "Claim":
        claim = cls(game, *flat)
        return replace(claim, reason=Reason(*claim.reason))

    def to_data(self) -> dict[str, Any]:
        game, reason = self.game, self.reason
        return {
            "module": self.module,
            "kind": reason.kind,
            "words": self.words,
            "value": self.value,
            "confidence": self.confidence,
            "proved": self.is_proved,
            "stones": [game.point_name(point) for point in reason.stones],
            "line": [game.move_name(move) for move in reason.line],
            "point": None if reason.point is None else game.point_name(reason.point),
        }


def line_in_words(game: GameType, line: tuple[int, ...]) -> str:
    names = [game.move_name(move) for move in line[:_MOVES_NAMED]]
    return " ".join(names + ["..."] * (len(line) > _MOVES_NAMED))


def _amount(amount: float) -> str:
    return f"{amount:,.{int(abs(amount) < _EXACT_BELOW)}f}".removesuffix(".0")


def _share(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 else f"{share:.0%}"
