"""Connection: which neighbouring chains can be cut apart, and where."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.board import Board
from moyo.games.go.points import PASS, STEPS
from moyo.games.go.types.chains import Chain, Chains
from moyo.games.go.types.tactics import Certainty, Reading, playable_advice
from moyo.language import N_, _

_WORTH_OF_A_CUT = 2.0  # points; whether a cut matters is for the readers of groups to say


class Bond(Enum):
    CONNECTED = "connected"  # even if the opponent moves first
    CUTTABLE = "cuttable"  # it depends on who moves first
    CUT = "cut"  # even if their owner moves first


class Link(NamedTuple):
    """Two neighbouring chains of one colour."""

    colour: int
    ends: tuple[Point, Point]  # their anchors, the lower first
    cut: Reading  # the answer to `disconnect`
    join: Reading | None  # the answer to `connect`, if they can be cut

    @property
    def status(self) -> Bond:
        if self.join is None:
            return Bond.CONNECTED
        return Bond.CUTTABLE if self.join.outcome else Bond.CUT

    @property
    def certainty(self) -> Certainty:
        return min(self.cut.certainty, (self.join or self.cut).certainty)


@module_type(600, game="go")
class Connection:
    """Which neighbouring chains are connected, and where they can be cut."""

    links: tuple[Link, ...]  # by their ends
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "connects": N_("connects {stones}"),
        "cuts": N_("cuts {stones} apart"),
    }

    @question
    def connect(self, stone: Stone, other: Stone) -> Reading:
        """Can the two chains be connected, if their owner moves first?"""
        raise NotImplementedError

    @question
    def disconnect(self, stone: Stone, other: Stone) -> Reading:
        """Can the two chains be cut apart, if the opponent moves first?"""
        raise NotImplementedError

    def survey(self, board: Board, chains: Chains) -> "Connection":
        return Connection.found_by(self.connect, self.disconnect, board, chains)

    @staticmethod
    def found_by(
        connect: Callable[[Stone, Stone], Reading],
        disconnect: Callable[[Stone, Stone], Reading],
        board: Board,
        chains: Chains,
    ) -> "Connection":
        """Ask about each pair of neighbouring chains."""
        links = []
        for one, other in neighbouring(chains):
            ends = (Stone(one.anchor), Stone(other.anchor))
            cut = disconnect(*ends)
            join = connect(*ends) if cut.outcome else None
            links.append(Link(one.colour, (one.anchor, other.anchor), cut, join))
        return Connection(tuple(links), playable_advice(_rate(links, board), board))

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {}
        for link in self.links:
            if link.status is Bond.CUTTABLE and link.cut.move:
                marks[link.cut.move] = "cross"
        return Drawing(marks=marks, text=_("crosses are cutting points"))


def neighbouring(chains: Chains) -> list[tuple[Chain, Chain]]:
    """The pairs of friendly chains with at most two empty points between them, by anchor."""
    owners: dict[tuple[int, int], list[Chain]] = {}
    for chain in chains:
        for liberty in chain.liberties:
            owners.setdefault((chain.colour, liberty), []).append(chain)
    pairs = {
        (one.anchor, other.anchor): (one, other)
        for (colour, liberty), near in owners.items()
        for step in (0, *STEPS)
        for other in owners.get((colour, liberty + step), ())
        for one in near
        if one.anchor < other.anchor
    }
    return [pairs[ends] for ends in sorted(pairs)]


def _rate(links: Iterable[Link], board: Board) -> Iterator[RatedMove]:
    for link in links:
        if link.join and link.status is Bond.CUTTABLE:
            ours = link.colour == board.to_move
            reading, kind = (link.join, "connects") if ours else (link.cut, "cuts")
            move = reading.move or PASS
            reason = Reason(kind, link.ends, reading.line or (move,))
            yield RatedMove(move, _WORTH_OF_A_CUT, link.certainty.confidence, (reason,))
