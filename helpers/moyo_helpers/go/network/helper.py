"""The helper type `network`. Importing it does not load onnxruntime."""

from collections.abc import Callable
from dataclasses import dataclass

from moyo import helper_type
from moyo.games.go import Leaves


@helper_type(name="network", game="go")
@dataclass(frozen=True)
class SharedNetwork:
    """A neural network, loaded once, that any module may consult from any thread."""

    evaluate: Callable[[Leaves], None]  # fills in leaves of one board size
    forget: Callable[[], None] = lambda: None  # drops any answers that it remembers
