"""Who plays whom, and with which colour. Players are numbers from 0."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Pairing = tuple[int, int]


class Fixture(NamedTuple):
    """One game of a schedule."""

    number: int  # from 1; it stays the same when the schedule is extended
    pairing: Pairing
    round: int  # from 0; all its games share an opening
    swapped: bool  # the second game of a pair

    @property
    def seating(self) -> Pairing:
        """The player who has the first side, and the one who has the second."""
        return (self.pairing[1], self.pairing[0]) if self.swapped else self.pairing


def round_robin(players: int) -> list[Pairing]:
    return list(itertools.combinations(range(players), 2))


def gauntlet(players: int) -> list[Pairing]:
    """The first player against each of the others."""
    return [(0, rival) for rival in range(1, players)]


def schedule(pairings: Sequence[Pairing], games: int) -> Iterator[Fixture]:
    """So many games for each pairing. In each round, every pairing plays once with each colour."""
    numbers = itertools.count(1)
    for round_ in range((games + 1) // 2):
        for pairing, swapped in itertools.product(pairings, (False, True)):
            fixture = Fixture(next(numbers), pairing, round_, swapped)
            if 2 * round_ + swapped < games:
                yield fixture
