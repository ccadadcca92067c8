"""State that a module carries from move to move, such as a search tree."""

from typing import Any, Generic, TypeVar

from moyo.blackboard.codec import pack
from moyo.games.base import Step

T = TypeVar("T")

STATE_LIMIT = 2**20  # bytes for each position, once packed


class State(Generic[T]):
    """What this module kept at the nearest earlier position where it ran.

    It always comes from the packed copy, so play is the same with or without a resume.
    """

    def __init__(self, value: T | None = None, steps: tuple[Step, ...] = (), key: str = "") -> None:
        self.value = value  # None at first, and if it was lost
        self.steps = steps  # made since then
        self.key = key  # changes with the module and all beneath it: for state kept in a helper
        self.packed: bytes | None = None

    def keep(self, value: Any) -> None:
        """Leave this for later positions."""
        packed = pack(value)
        if len(packed) > STATE_LIMIT:
            raise ValueError(f"its state is {len(packed):,} bytes; the limit is {STATE_LIMIT:,}")
        self.packed = packed
