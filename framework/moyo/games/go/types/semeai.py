"""Semeai: capturing races, in which each side can be saved only by taking the other."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import Stone, checked_question
from moyo.blackboard.replies import Unspoken
from moyo.blackboard.types import module_type
from moyo.games.base import Move, Point, opponent
from moyo.games.go.arguments import two_colours
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, PASS, STEPS, WHITE
from moyo.games.go.readings import POINTS_PER_STONE, Certainty, Outcome, playable_advice
from moyo.games.go.types.chains import Chain, Chains
from moyo.language import N_, _

_SURVEYED_STONES, _SURVEYED_LIBERTIES = 3, 5  # the least and the most, for each side
_CAPTURES = ("tactics.captures", "tactics.threatens", "life_and_death.kills")
_WHOLE = Outcome.WORKS.thirds


class RaceReading(NamedTuple):
    """The answer to `analyze_semeai`: `1 1 D4` wins, `1 0 PASS` is seki and `0 0 PASS` loses."""

    defence: Outcome  # of the side that moves first
    attack: Outcome  # on the other side
    move: Move = Move(PASS)  # PASS if waiting does as well, or if nothing helps
    line: Unspoken[tuple[Move, ...]] = ()  # the moves that the reader expects, in turn
    nodes: Unspoken[int] = 0
    certainty: Unspoken[Certainty] = Certainty.ESTIMATED

    @property
    def thirds(self) -> int:
        """Its worth to the side that moves first: 0 for a loss, 3 for seki and 6 for a win."""
        return self.defence.thirds + self.attack.thirds


class Race(NamedTuple):
    black: tuple[Point, ...]
    white: tuple[Point, ...]
    black_first: RaceReading
    white_first: RaceReading

    def stones(self, colour: int) -> tuple[Point, ...]:
        return self.black if colour == BLACK else self.white

    def reading(self, first: int) -> RaceReading:
        return self.black_first if first == BLACK else self.white_first

    def winner(self, first: int) -> int | None:
        """Who captures without a ko, if this side moves first. None for seki or ko."""
        return {2 * _WHOLE: first, 0: opponent(first)}.get(self.reading(first).thirds)

    @property
    def stake(self) -> float:
        """The points that hang on who moves first."""
        thirds = 0
        for colour in (BLACK, WHITE):
            saved, taken = self.reading(colour).defence, self.reading(opponent(colour)).attack
            thirds += len(self.stones(colour)) * max(saved.thirds + taken.thirds - _WHOLE, 0)
        return POINTS_PER_STONE * thirds / _WHOLE

    @property
    def certainty(self) -> Certainty:
        return min(self.black_first.certainty, self.white_first.certainty)


@module_type(1000, game="go")
class Semeai:
    """The capturing races, and who wins each."""

    races: tuple[Race, ...]  # by their stones
    advice: tuple[RatedMove, ...]
    reasons: ClassVar = {
        "wins_race": N_("wins the capturing race against {stones}"),
        "races_in_ko": N_("makes a ko of the capturing race against {stones}"),
        "makes_seki": N_("makes seki in the capturing race against {stones}"),
        "threatens_race": N_("threatens to turn the capturing race against {stones}"),
    }
    implies: ClassVar = {"wins_race": _CAPTURES, "makes_seki": ("life_and_death.lives_in_seki",)}

    @checked_question(two_colours)
    def analyze_semeai(self, stone: Stone, other: Stone) -> RaceReading:
        """Can the first chain be saved and the second captured, if the first moves first?"""
        raise NotImplementedError

    def survey(self, board: Board, chains: Chains) -> "Semeai":
        """Ask about the touching chains that are too large to give up and short of liberties."""
        races = []
        for black, white in _rivals(chains):
            one, other = Stone(black.anchor), Stone(white.anchor)
            readings = self.analyze_semeai(one, other), self.analyze_semeai(other, one)
            races.append(Race(black.stones, white.stones, *readings))
        return Semeai.of(races, board)

    @staticmethod
    def of(races: Iterable[Race], board: Board) -> "Semeai":
        """The whole result, with its advice."""
        found, player = tuple(sorted(races)), board.to_move
        rated = (
            _rate(race, player, race.reading(player).line or (race.reading(player).move,))
            for race in found
            if race.stake and race.certainty is not Certainty.UNKNOWN
        )
        return Semeai(found, playable_advice(rated, board))

    def at(self, stone: int) -> Race | None:
        """A race that this stone is in."""
        return next((race for race in self.races if stone in race.black + race.white), None)

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        player, rival = board.to_move, opponent(board.to_move)
        for race in self.races:
            later = next((each for each in after.races if _grew_into(race, each)), None)
            if later is None or min(race.certainty, later.certainty) is Certainty.UNKNOWN:
                continue
            reply = later.reading(rival)
            if race.stake and reply.thirds + race.reading(player).thirds == 2 * _WHOLE:
                yield _rate(race, player, (move, *reply.line))
            elif not race.stake and later.reading(player).thirds > race.reading(player).thirds:
                reason = Reason("threatens_race", race.stones(rival), (move,))
                yield RatedMove(move, later.stake / 2, later.certainty.confidence, (reason,))

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {}
        labels = {rated.move: f"{rated.value:.0f}" for rated in self.advice}
        for race in self.races:
            winner = race.winner(BLACK)
            if race.certainty is Certainty.UNKNOWN:
                labels |= dict.fromkeys((race.black[0], race.white[0]), "?")
            elif race.stake or not winner:
                mark: Mark = "triangle" if race.stake else "square"
                marks |= dict.fromkeys(race.black + race.white, mark)
            else:
                marks |= dict.fromkeys(race.stones(winner), "circle")
                marks |= dict.fromkeys(race.stones(opponent(winner)), "cross")
        return Drawing(
            marks=marks,
            labels=labels,
            lines=tuple(reason.line for rated in self.advice for reason in rated.reasons),
            text=_(
                "circles win their race and crosses lose; triangles depend on who moves first; "
                "squares are seki or ko"
            ),
        )


def _rivals(chains: Chains) -> Iterator[tuple[Chain, Chain]]:
    short = [
        chain
        for chain in chains
        if len(chain.stones) >= _SURVEYED_STONES and len(chain.liberties) <= _SURVEYED_LIBERTIES
    ]
    for black in (chain for chain in short if chain.colour == BLACK):
        around = {stone + step for stone in black.stones for step in STEPS}
        for white in short:
            if white.colour == WHITE and not around.isdisjoint(white.stones):
                yield black, white


def _grew_into(race: Race, later: Race) -> bool:
    return race.black[0] in later.black and race.white[0] in later.white


def _rate(race: Race, player: int, line: tuple[int, ...]) -> RatedMove:
    reading = race.reading(player)
    if reading.attack is Outcome.WORKS:
        kind = "wins_race"
    elif (reading.defence, reading.attack) == (Outcome.WORKS, Outcome.FAILS):
        kind = "makes_seki"
    else:
        kind = "races_in_ko"
    reason = Reason(kind, race.stones(opponent(player)), line)
    return RatedMove(line[0], race.stake, race.certainty.confidence, (reason,))
