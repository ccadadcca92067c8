"""Connection: which neighbouring chains can be cut apart, and where."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, checked_question
from moyo.blackboard.types import module_type
from moyo.games.base import Point
from moyo.games.go.arguments import one_colour
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, PASS, STEPS, STRIDE, distance
from moyo.games.go.readings import Certainty, Outcome, Reading, playable_advice
from moyo.games.go.types.chains import Chains
from moyo.language import N_, _

_NEAR = 2  # lines from both chains, for a move to be about their connection
_WORTH_OF_A_CUT = 2.0  # points; whether a cut matters is for the readers of groups to say
_WORTH_OF_A_THREAT = 0.5
_WEAK_CUTTER = 3  # liberties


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
        "connects": N_("connects {stones} to {point}"),
        "connects_in_ko": N_("fights a ko to connect {stones} to {point}"),
        "cuts": N_("cuts {stones} off from {point}"),
        "cuts_in_ko": N_("fights a ko to cut {stones} off from {point}"),
        "peeps": N_("peeps at {point}, where {stones} can then be cut off"),
        "threatens": N_("threatens to cut {stones} off with {point}"),
    }
    implies: ClassVar = {
        "connects": (
            *("connection.connects", "attack.links", "attack.reinforces", "safety.strengthens"),
            *("shape.solid_connection", "shape.empty_triangle"),
        ),
        "cuts": ("connection.cuts", "attack.separates", "shape.cut"),
        "peeps": ("connection.peeps", "connection.threatens", "shape.peep"),
        "threatens": ("connection.threatens",),
    }

    @checked_question(one_colour)
    def connect(self, stone: Stone, other: Stone) -> Reading:
        """Can the two chains be connected, if their owner moves first?"""
        raise NotImplementedError

    @checked_question(one_colour)
    def disconnect(self, stone: Stone, other: Stone) -> Reading:
        """Can the two chains be cut apart, if the opponent moves first?"""
        raise NotImplementedError

    def survey(self, board: Board, chains: Chains) -> "Connection":
        links = []
        for ends in gaps_between(chains):
            cut = self.disconnect(*map(Stone, ends))
            join = self.connect(*map(Stone, ends)) if cut.outcome else None
            links.append(Link(board[ends[0]], ends, cut, join))
        return Connection.of(links, board, chains)

    @staticmethod
    def of(links: Sequence[Link], board: Board, chains: Chains) -> "Connection":
        """The whole result, with its advice. A cut is idle if the chains connect another way."""
        stones = {chain.anchor: chain.stones for chain in chains}
        sets = joined_sets(stones, (link.ends for link in links if link.join is None))
        rated: dict[tuple[int, ...], RatedMove] = {}  # one for each move and two sides of a gap
        for link in links:
            one, other = link.ends
            if link.join and link.join.outcome and sets[one] is not sets[other]:
                ours = link.colour == board.to_move
                reading, kind = (link.join, "connects") if ours else (link.cut, "cuts")
                kind += "" if reading.outcome == Outcome.WORKS else "_in_ko"
                line = reading.line or (reading.move or PASS,)
                said = _said(kind, stones[one], stones[other], line, reading.certainty)
                rated.setdefault((said.move, *sorted((sets[one][0], sets[other][0]))), said)
        return Connection(tuple(links), playable_advice(rated.values(), board))

    def effects(self, after: "Connection", board: Board, move: int) -> Iterator[RatedMove]:
        if move == PASS:
            return
        played = board.play(move)
        later = {link.ends: link for link in after.links}
        safe = [link.ends for link in after.links if link.join is None]
        merged = played.chain(move)
        ends = (end for link in self.links for end in link.ends)
        anchors = {end: min(merged) if end in merged else end for end in ends}
        sets = joined_sets([*anchors.values(), *itertools.chain(*later)], safe)
        were = joined_sets(anchors, (link.ends for link in self.links if link.join is None))
        for link in self.links:
            one, other = link.ends
            if played[one] != link.colour or played[other] != link.colour:
                continue
            was_joined = were[one] is were[other]
            now = min(anchors[one], anchors[other]), max(anchors[one], anchors[other])
            is_solid, is_joined = now[0] == now[1], sets[now[0]] is sets[now[1]]
            if link.colour == board.to_move:
                kind = "connects" if (is_solid or now in safe) and not was_joined else ""
            else:
                kind = "" if is_joined else _harm(link, later.get(link.ends), board, move)
            if kind:
                chains = [tuple(sorted(board.chain(end))) for end in link.ends]
                if any(min(distance(move, stone) for stone in each) > _NEAR for each in chains):
                    continue  # a side effect, or a change in what the reader saw
                certainty = Certainty.PROVED if is_solid else Certainty.ESTIMATED
                cut = later[link.ends].cut.move if kind in ("peeps", "threatens") else None
                yield _said(kind, chains[0], chains[1], (move,), certainty, cut)

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {}
        for link in self.links:
            if link.status is Bond.CUTTABLE and link.cut.move:
                marks[link.cut.move] = "cross"
        return Drawing(marks=marks, text=_("crosses are cutting points"))


def gaps_between(chains: Chains) -> dict[tuple[Point, Point], tuple[Point, ...]]:
    """The pairs of neighbouring chains, by their anchors, with the points that part them.

    Those are one or two empty points, or a stone of an enemy chain that is short of liberties.
    """
    beside: dict[int, list[Point]] = {}  # by point, negative for White's: the chains next to it
    for colour, stones, liberties in chains:
        sign = 1 if colour == BLACK else -1
        for liberty in liberties:
            beside.setdefault(sign * liberty, []).append(stones[0])
    gaps: dict[tuple[Point, Point], set[int]] = {}
    for point, near in beside.items():
        for step in (0, 1, STRIDE):
            for other in beside.get(point + step, ()):
                for one in near:
                    if one != other:
                        ends = (one, other) if one < other else (other, one)
                        gaps.setdefault(ends, set()).update((abs(point), abs(point + step)))
    for colour, stones, liberties in chains:
        for stone in stones if len(liberties) <= _WEAK_CUTTER else ():
            around = (chains.at(stone + step) for step in STEPS)
            parted = {chain.anchor for chain in around if chain and chain.colour != colour}
            for ends in itertools.combinations(sorted(parted), 2):
                gaps.setdefault(ends, set()).add(stone)
    return {ends: tuple(map(Point, sorted(gaps[ends]))) for ends in sorted(gaps)}


def joined_sets(anchors: Iterable[int], pairs: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    """By anchor: those that the pairs join it to, as one list that they all share."""
    sets = {anchor: [anchor] for anchor in anchors}
    for one, other in pairs:
        kept, joined = sets[one], sets[other]
        if kept is not joined:
            kept += joined
            for anchor in joined:
                sets[anchor] = kept
    return sets


def _harm(before: Link, after: Link | None, board: Board, move: int) -> str:
    """The kind of reason for what a move did to an enemy link, if anything."""
    if after is None:
        is_the_cut = before.cut[:2] == (Outcome.WORKS, move)
        return "cuts" if is_the_cut and before.status is Bond.CUTTABLE else ""
    if after.status is Bond.CUT:
        return "cuts" if before.status is not Bond.CUT else ""
    if before.status is not Bond.CONNECTED or after.cut.outcome != Outcome.WORKS:
        return ""
    around = board.neighbours(move)
    touches = any(board[point] == before.colour for point in around)
    return "peeps" if (after.cut.move or PASS) in around and not touches else "threatens"


def _said(
    kind: str,
    one: tuple[Point, ...],
    other: tuple[Point, ...],
    line: tuple[int, ...],
    certainty: Certainty,
    point: int | None = None,
) -> RatedMove:
    """It names the smaller chain, and `point` or else the other's nearest stone."""
    smaller, larger = (one, other) if len(one) <= len(other) else (other, one)
    worth = _WORTH_OF_A_CUT if point is None else _WORTH_OF_A_THREAT
    if point is None:
        point = min(larger, key=lambda stone: distance(stone, line[0]))
    return RatedMove(line[0], worth, certainty.confidence, (Reason(kind, smaller, line, point),))
