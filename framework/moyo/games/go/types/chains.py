"""Chains: the stones that are solidly connected, and so are captured together."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.language import _


class Chain(NamedTuple):
    colour: int
    stones: tuple[Point, ...]  # sorted
    liberties: tuple[Point, ...]  # sorted

    @property
    def anchor(self) -> Point:
        """The lowest point, which names the chain."""
        return self.stones[0]


@module_type(300, game="go")
class Chains:
    """Every chain of stones, with its liberties."""

    chains: tuple[Chain, ...]  # by anchor

    def __iter__(self) -> Iterator[Chain]:
        return iter(self.chains)

    def __len__(self) -> int:
        return len(self.chains)

    def at(self, point: int) -> Chain | None:
        """The chain with a stone on this point."""
        return self._by_stone.get(point)

    @functools.cached_property
    def _by_stone(self) -> dict[int, Chain]:
        return {stone: chain for chain in self for stone in chain.stones}

    def draw(self) -> Drawing:
        labels = {chain.anchor: str(len(chain.liberties)) for chain in self}
        return Drawing(labels=labels, text=_("labels count each chain's liberties"))
