"""The value of one boundary, and who has sente there.

The right tax is the one at which moving first gains nothing: the boundary's temperature. At that
tax, a move that is answered is sente. The value of a move is the difference between where its
line ends and where the opponent's best line ends, taxes apart.
"""

import functools
from itertools import takewhile
from typing import Any, NamedTuple, cast

from moyo.games.base import Point
from moyo.games.go import BLACK, WHITE, Board, Initiative, Play
from moyo.games.go.bearings import steps
from moyo.kernels import allocate, allocate_many
from moyo_helpers.go.board_patches.graph import WALLS
from moyo_helpers.go.board_patches.patch import NO_PATCH
from moyo_helpers.go.endgame.estimate import POINT
from moyo_helpers.go.endgame.gaps import Site
from moyo_helpers.go.endgame.search import BOUND, DEEPEST, TALLY, Node, Search, value

_FIRST_TAX = 2  # quarters
_EASED = 0.7  # of the tax, when the first moves are ranked
_LEAST_VALUE, _MOST_VALUE = 0.5, 16.0  # points; more is a fight, not a boundary play
_FARTHEST_ANSWER = 3  # steps
_PLAYS = 5  # the most that are valued for each side
_ANY_MOVE = -1
_INITIATIVES = {  # by whether the move is answered, and whether the opponent's would be
    (False, False): Initiative.GOTE,
    (True, False): Initiative.SENTE,
    (False, True): Initiative.REVERSE_SENTE,
    (True, True): Initiative.DOUBLE_SENTE,
}


class Plays(NamedTuple):
    """Both are empty if there is nothing to gain."""

    black: tuple[Play, ...]
    white: tuple[Play, ...]


class _Ending(NamedTuple):
    lead: float  # in quarters, for the side that began
    extra_moves: int  # how many more it played than the opponent
    line: tuple[Point, ...]

    @property
    def is_local(self) -> bool:
        """False if it is sente only by something else that is going on nearby."""
        if self.extra_moves > 0 or len(self.line) < 2:
            return self.extra_moves > 0
        return steps(*self.line[:2]) <= _FARTHEST_ANSWER


class _Counter:
    def __init__(self, site: Site, nodes: int) -> None:
        self.patch = site.patch
        self.search = cast(Any, allocate(Search))
        self.nodes = allocate_many(Node, 2 << (nodes + DEEPEST).bit_length())
        ground = self.search["ground"]
        site.patch.load(ground["graph"])
        ground["rooted"], ground["rim"] = site.rooted, site.rim
        ground["dead"] = (site.patch.black | site.patch.white) & ~site.rooted
        ground["home"][BLACK], ground["home"][WHITE] = site.black_home, site.white_home
        self.search["nodes_left"], self.tax = nodes, _FIRST_TAX
        self.means: dict[tuple[int, int], float] = {}

    def play(self, own: int, enemy: int, tax: int, only: int = 0) -> tuple[int, int] | None:
        """The lead of `own` and its extra moves, beginning with one of `only` if given.

        None if there is no such move, or the budget is spent.
        """
        self.search["tax"] = tax
        terms = (int(not only), -BOUND, BOUND, only or _ANY_MOVE)
        taxed = value(self.search, self.nodes, own, enemy, 0, False, *terms)
        if taxed == -BOUND or self.search["nodes_left"] < 0:
            return None
        lead = round(taxed / TALLY)
        extra_moves = lead * TALLY - taxed
        return lead + extra_moves * tax, extra_moves

    def ending(self, first: int, only: int) -> _Ending | None:
        sides, sign = (self.patch.black, self.patch.white), 1 if first == BLACK else -1
        own, enemy = sides[::sign]
        if not (played := self.play(own, enemy, self.tax, only)):
            return None
        line = takewhile(lambda vertex: vertex > 0, self.search["line"][0].tolist())
        points = tuple(self.patch.points[vertex] for vertex in line)
        estimate, black, white = self.search["end"][0].tolist()
        lead = played[0] + sign * (self.mean(black, white) - estimate)
        return _Ending(lead, played[1], points)

    def mean(self, black: int, white: int) -> float:
        """Black's lead once the small moves are played out, whoever starts on them."""
        if (black, white) not in self.means:
            one, other = self.play(black, white, _FIRST_TAX), self.play(white, black, _FIRST_TAX)
            self.means[black, white] = (one[0] - other[0]) / 2 if one and other else 0.0
        return self.means[black, white]

    def endings(self, first: int) -> list[_Ending]:
        """Those of the best moves. Where the tax makes them equal, the greater gain comes first."""
        found: list[_Ending] = []
        untried = _ANY_MOVE
        while len(found) < _PLAYS and (ending := self.ending(first, untried)):
            found.append(ending)
            untried ^= 1 << self.patch.points.index(ending.line[0])
        found.sort(key=lambda each: -len(each.line))  # a line that settles the shape says more
        return sorted(found, key=lambda each: _EASED * self.tax * each.extra_moves - each.lead)


def read_boundary(_board: Board, site: Site, nodes: int) -> Plays | None:
    """A reader for the memo. None if the boundary cannot be counted."""
    counter, found = _Counter(site, nodes), None
    while True:
        black, white = counter.endings(BLACK), counter.endings(WHITE)
        if not black or not white or counter.search["nodes_left"] < 0:
            return None
        swing, moves = black[0].lead + white[0].lead, black[0].extra_moves + white[0].extra_moves
        temperature = int(swing / (moves if moves > 0 else 2))
        if swing > _MOST_VALUE * POINT:
            return None
        if found and temperature < _EASED * counter.tax:  # too high a tax leaves shapes unsettled
            return found
        is_local = black[0].is_local and white[0].is_local
        found = Plays(_plays(black, white[0]), _plays(white, black[0])) if is_local else None
        if temperature <= counter.tax:
            return found
        counter.tax = min(temperature, 2 * counter.tax)


@functools.cache
def rehearse() -> None:
    """Compile the kernels, which most positions would not call."""
    _Counter(Site(NO_PATCH, WALLS, 0, 0, 0), 1).endings(BLACK)


def _plays(endings: list[_Ending], rival: _Ending) -> tuple[Play, ...]:
    plays = []
    for ending in endings:
        moves = ending.extra_moves + rival.extra_moves
        points = (ending.lead + rival.lead) / POINT * min(2 / max(moves, 1), 1)
        initiative = _INITIATIVES[ending.extra_moves <= 0, rival.extra_moves <= 0]
        if points >= _LEAST_VALUE and ending.is_local:
            plays.append(Play(ending.line, points, initiative))
    return tuple(plays)
