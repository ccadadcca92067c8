"""How a result looks on the board, in terms that any front end can show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Mark = Literal["circle", "square", "triangle", "cross"]


@dataclass(frozen=True)
class Drawing:
    marks: Mapping[Any, Mark] = field(default_factory=dict)  # by point
    labels: Mapping[Any, str] = field(default_factory=dict)  # by point: three characters or fewer
    heat: Mapping[Any, float] = field(default_factory=dict)  # by point: 1 first side, -1 second
    lines: tuple[tuple[int, ...], ...] = ()  # sequences of moves
    text: str = ""  # a caption
