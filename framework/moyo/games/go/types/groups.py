"""Groups: the chains that act as one, and so live or die together."""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moyo.blackboard.drawing import Drawing
from moyo.blackboard.questions import Stone, question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.types.chains import Chain, Chains
from moyo.games.go.types.connection import gaps_between, joined_sets
from moyo.language import _


class Group(NamedTuple):
    colour: int
    stones: tuple[Point, ...]  # sorted
    liberties: tuple[Point, ...]  # sorted: those of all its chains

    @property
    def anchor(self) -> Point:
        """The lowest stone, which names the group."""
        return self.stones[0]


@module_type(700, game="go")
class Groups:
    """The chains that act as one. Every stone is in exactly one group."""

    groups: tuple[Group, ...]  # by anchor

    def __iter__(self) -> Iterator[Group]:
        return iter(self.groups)

    def __len__(self) -> int:
        return len(self.groups)

    def at(self, point: int) -> Group | None:
        """The group with a stone on this point."""
        return self._by_stone.get(point)

    @functools.cached_property
    def _by_stone(self) -> dict[int, Group]:
        return {stone: group for group in self for stone in group.stones}

    @question
    def same_dragon(self, stone: Stone, other: Stone) -> bool:
        """Are the two stones in one group?"""
        return self.at(stone) is self.at(other)

    def survey(self, chains: Chains) -> "Groups":
        pairs = (ends for ends in gaps_between(chains) if self.same_dragon(*map(Stone, ends)))
        return Groups.joining(chains, pairs)

    @staticmethod
    def joining(chains: Chains, pairs: Iterable[tuple[int, int]]) -> "Groups":
        """The groups that result from joining these pairs of chains, named by their anchors."""
        by_anchor: dict[int, Chain] = {chain.anchor: chain for chain in chains}
        sets = {id(each): each for each in joined_sets(by_anchor, pairs).values()}
        return Groups(tuple(_merged([by_anchor[one] for one in each]) for each in sets.values()))

    def draw(self) -> Drawing:
        labels = {stone: str(n) for n, group in enumerate(self, 1) for stone in group.stones}
        return Drawing(labels=labels, text=_("the stones of a group have the same number"))


def _merged(chains: list[Chain]) -> Group:
    if len(chains) == 1:
        return Group(*chains[0])
    stones = [stone for chain in chains for stone in chain.stones]
    liberties = {liberty for chain in chains for liberty in chain.liberties}
    return Group(chains[0].colour, tuple(sorted(stones)), tuple(sorted(liberties)))
