"""The council: what each piece of advice adds to a move's log odds.

A rated move speaks on several topics: its adviser's type, the kind of each of its reasons, and
`proved` if its confidence is 1. Each topic has two weights, one for having spoken for or against
the move at all, and one for the square root of the points, times the confidence.
"""

import json
import math
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from annotated_types import Interval

from moyo import Advice, RatedMove, helper_type
from moyo.errors import MoyoError
from moyo.folders import write_atomically

Pair = tuple[float, float]

STRANGER: Pair = (0.0, 1.0)  # for an adviser that has not been fitted
SILENT: Pair = (0.0, 0.0)
READ_OUT = 0.8  # the confidence of a reading that went to its end
LARGEST_VALUE = 1e4  # points
LARGEST_WEIGHT = 100.0
_FILE_LIMIT = 2**20  # bytes


@helper_type()
@dataclass(frozen=True)
class Council:
    """The weight of each adviser's word, for any module that takes advice."""

    weights: Mapping[str, Pair]  # by topic, such as `tactics` or `tactics.captures`

    @classmethod
    def load(cls, path: Path) -> Self:
        from pydantic import TypeAdapter, ValidationError

        weight = Annotated[float, Interval(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)]
        try:
            if path.stat().st_size > _FILE_LIMIT:
                raise ValueError(f"it is over {_FILE_LIMIT:,} bytes")
            data = json.loads(path.read_bytes())
            return cls(TypeAdapter(dict[str, tuple[weight, weight]]).validate_python(data))
        except ValidationError as error:
            raise MoyoError(
                f"{path} should give each topic two weights, no further than "
                f"{LARGEST_WEIGHT:g} from 0, as `moyo train council` does"
            ) from error
        except (OSError, ValueError, RecursionError) as error:
            raise MoyoError(f"cannot read the council's weights in {path}: {error}") from error

    def save(self, path: Path) -> None:
        lines = (
            f"  {json.dumps(topic)}: {[round(weight, 3) for weight in pair]}"
            for topic, pair in sorted(self.weights.items())
        )
        write_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())

    def lifts(self, advice: Advice, legal: Container[int]) -> dict[int, float]:
        """By move: what the advice adds to its log odds."""
        lifts: dict[int, float] = defaultdict(float)
        for move, topic, (side, size) in votes(advice, legal):
            for_side, for_size = self.weights.get(topic) or unfitted(topic)
            lifts[move] += for_side * side + for_size * size
        return dict(lifts)

    def stakes(self, advice: Advice, legal: Container[int]) -> dict[int, float]:
        """By move: the points, won or lost, that count whatever the weights say.

        Good players seldom face a position in which a blunder looks natural, so their games cannot
        show what a reading is worth. This is the largest gain, less the largest loss, that has
        been read out. A gain that is claimed by an adviser with no record yet counts too.
        """
        claims: dict[int, list[float]] = defaultdict(lambda: [0.0])
        for adviser, (move, value, confidence, _) in _heard(advice, legal):
            if confidence >= READ_OUT or (value > 0 and adviser not in self.weights):
                claims[move].append(value * confidence)
        return {move: max(points) + min(points) for move, points in claims.items()}


def unfitted(topic: str) -> Pair:
    return SILENT if "." in topic else STRANGER


def votes(advice: Advice, legal: Container[int]) -> Iterator[tuple[int, str, Pair]]:
    """The move, the topic, and the two numbers that the topic's weights multiply."""
    for adviser, rated in _heard(advice, legal):
        side = math.copysign(1, rated.value)
        numbers = side, side * rated.confidence * math.sqrt(abs(rated.value))
        kinds = {reason.kind for reason in rated.reasons}
        if rated.confidence == 1:
            kinds.add("proved")
        yield rated.move, adviser, numbers
        for kind in sorted(kinds):
            yield rated.move, f"{adviser}.{kind}", numbers


def _heard(advice: Advice, legal: Container[int]) -> Iterator[tuple[str, RatedMove]]:
    """The advice that says something about a legal move, with its figures brought into range."""
    for adviser, moves in advice.by_type.items():
        for move, value, confidence, reasons in moves:
            if move in legal and abs(value) > 0 and confidence > 0:
                value = min(max(value, -LARGEST_VALUE), LARGEST_VALUE)
                yield adviser, RatedMove(move, value, min(confidence, 1.0), reasons)
