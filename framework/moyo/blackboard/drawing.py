"""How a result looks on the board, in terms that any front end can show."""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

Mark = Literal["circle", "square", "triangle", "cross"]


@dataclass(frozen=True)
class Drawing:
    marks: Mapping[Any, Mark] = field(default_factory=dict)  # by point
    labels: Mapping[Any, str] = field(default_factory=dict)  # by point: three characters or fewer
    heat: Mapping[Any, float] = field(default_factory=dict)  # by point: 1 first side, -1 second
    lines: tuple[tuple[int, ...], ...] = ()  # sequences of moves
    text: str = ""  # a caption


def checked(drawing: object) -> Drawing:
    """In the plain types that front ends rely on. Raises TypeError or ValueError for junk."""
    if not isinstance(drawing, Drawing):
        raise TypeError(f"draw returned {type(drawing).__name__}, not Drawing")
    if not set(drawing.marks.values()) <= set(get_args(Mark)):
        raise ValueError(f"the marks are {', '.join(get_args(Mark))}")
    if not all(map(math.isfinite, drawing.heat.values())):
        raise ValueError("heat runs from -1 to 1")
    return Drawing(
        drawing.marks,
        {point: str(label) for point, label in drawing.labels.items()},
        drawing.heat,
        tuple(tuple(map(operator.index, line)) for line in drawing.lines),
        str(drawing.text),
    )
