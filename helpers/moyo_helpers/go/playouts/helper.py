"""The helper type `playouts`. Importing it loads no weights."""

from collections.abc import Callable
from dataclasses import dataclass

from moyo import helper_type
from moyo.games.go import Leaves


@helper_type(game="go")
@dataclass(frozen=True)
class Playouts:
    """Quick games to the very end, which any module may run from any thread."""

    evaluate: Callable[[Leaves], None]  # plays each leaf out once, as its seed decides
