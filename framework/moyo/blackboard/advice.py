"""How advisers speak: rated moves with reasons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Reason(NamedTuple):
    kind: str  # a key of the module type's `reasons`, which has the words for it
    stones: tuple[int, ...] = ()  # the points concerned
    line: tuple[int, ...] = ()  # the proof: moves in turn, starting with the rated one
    point: int | None = None  # another point that the words name, such as the opponent's key move
    amount: float = 0.0  # a count, or a number of points
    share: float = 0.0  # from 0 to 1
    name: str = ""  # a proper name, such as an opening's


class RatedMove(NamedTuple):
    """A move for the side to move, as one adviser sees it."""

    move: int
    value: float  # roughly the points that it gains; negative to warn against it
    confidence: float = 1.0  # from 0, a guess, to 1, proved
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Advice:
    """The rated moves of every lower-numbered advising type in the line-up."""

    by_type: Mapping[str, tuple[RatedMove, ...]]
    missing: tuple[str, ...] = ()  # the types that there was no time for

    def __iter__(self) -> Iterator[RatedMove]:
        return (rated for moves in self.by_type.values() for rated in moves)

    def totals(self) -> dict[int, float]:
        """By move: the sum of value times confidence."""
        totals: dict[int, float] = {}
        for rated in self:
            totals[rated.move] = totals.get(rated.move, 0.0) + rated.value * rated.confidence
        return totals
