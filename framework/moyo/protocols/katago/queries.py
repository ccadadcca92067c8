"""A query's fields, and the positions that it asks about. All is checked before any search."""

import functools
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import Edit, Position, Turn
from moyo.games.go import BLACK, GO, PASS, WHITE
from moyo.games.go.handicap import opening_stones
from moyo.games.go.points import MAX_SIZE, MIN_SIZE, coordinates, parse_point, point_at
from moyo.protocols.katago.rules import BONUSES, Bonus, Options, options_named

LARGEST_KOMI = 400
_COORDINATES = re.compile(r"\(\s*([0-9]{1,2})\s*,\s*([0-9]{1,2})\s*\)")


class BadQuery(MoyoError):
    def __init__(self, field: str, problem: str) -> None:
        super().__init__(problem)
        self.field = field


def _side(name: object) -> int:
    if not (isinstance(name, str) and name.lower() in ("b", "w", "black", "white")):
        raise ValueError('a player is "B" or "W"')
    return GO.parse_side(name)


def _rules(given: object) -> object:
    try:
        return options_named(given) if isinstance(given, str) else given
    except MoyoError as error:
        raise ValueError(error) from error


Player = Annotated[int, BeforeValidator(_side)]
Placement = Annotated[tuple[Player, str], Field(strict=False)]  # JSON has no tuples
Lines = Annotated[int, Field(ge=MIN_SIZE, le=MAX_SIZE)]
Visits = Annotated[int, Field(ge=1)]
Seconds = Annotated[float, Field(gt=0)]


class Message(BaseModel):
    model_config = ConfigDict(
        strict=True, alias_generator=to_camel, extra="allow", allow_inf_nan=False
    )


M = TypeVar("M", bound=Message)


def checked(kind: type[M], fields: dict[str, Any]) -> M:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        path = [*map(str, first["loc"])] or [""]
        raise BadQuery(path[0], f"{'.'.join(path)[:100]}: {first['msg']}") from None


class Termination(Message):
    terminate_id: str | None = None
    turn_numbers: list[int] | None = None


class Restriction(Message):
    player: Player
    moves: list[str]
    until_depth: Annotated[int, Field(ge=1)]


class Overrides(Message):
    report_analysis_winrates_as: Literal["BLACK", "WHITE", "SIDETOMOVE"] = "BLACK"
    max_visits: Visits | None = None
    max_time: Seconds | None = None


class Query(Message):
    id: str
    moves: list[Placement]
    rules: Annotated[Options, BeforeValidator(_rules)]
    board_x_size: Lines
    board_y_size: Lines
    initial_stones: list[Placement] = Field(default_factory=list)
    initial_player: Player | None = None
    komi: Annotated[float, Field(ge=-LARGEST_KOMI, le=LARGEST_KOMI, multiple_of=0.5)] | None = None
    white_handicap_bonus: Bonus | None = None
    analyze_turns: list[int] | None = None
    priority: int = 0
    priorities: list[int] | None = None
    max_visits: Visits | None = None
    longest_line: Annotated[int, Field(ge=1, alias="analysisPVLen")] = 15
    include_ownership: bool = False
    include_moves_ownership: bool = False
    include_policy: bool = False
    avoid_moves: list[Restriction] = Field(default_factory=list)
    allow_moves: list[Restriction] = Field(default_factory=list)
    override_settings: Overrides = Overrides()
    report_during_search_every: Seconds | None = None

    def warnings(self) -> Iterator[tuple[str, str]]:
        """The field and the words for each thing that will not be done as asked."""
        for name, value in (self.model_extra or {}).items():
            if value is not False:
                yield name, "Moyo does not use this field"
        if unused := self.override_settings.model_extra:
            yield "overrideSettings", f"Moyo does not use: {', '.join(unused)}"
        for name, given in (("avoidMoves", self.avoid_moves), ("allowMoves", self.allow_moves)):
            if any(each.until_depth > 1 for each in given):
                yield name, "Moyo restricts only the first move"
        if unmet := ", ".join(self.rules.unmet()):
            yield "rules", f"Moyo uses {self.rules.nearest().name} rules, which differ in: {unmet}"

    def turns(self) -> dict[int, int]:
        """Each that is to be analysed, with its priority."""
        turns = [len(self.moves)] if self.analyze_turns is None else self.analyze_turns
        for turn in turns:
            if not 0 <= turn <= len(self.moves):
                raise BadQuery("analyzeTurns", f"Invalid turn number: {turn}")
        if self.priorities is None:
            return dict.fromkeys(sorted(turns), self.priority)
        if self.analyze_turns is None or len(self.priorities) != len(turns):
            raise BadQuery("priorities", "give one priority for each of analyzeTurns")
        return dict(sorted(zip(turns, self.priorities, strict=True)))

    def positions(self) -> list[Position]:
        """By turn."""
        stones = [Turn(side, self._move("initialStones", at)) for side, at in self.initial_stones]
        if any(stone.move == PASS for stone in stones):
            raise BadQuery("initialStones", "a stone cannot be a pass")
        moves = [Turn(side, self._move("moves", at)) for side, at in self.moves]
        pieces = {point: side for side, point in stones}
        handicap = 0 if WHITE in pieces.values() else opening_stones([*set(stones), *moves])
        first = self.initial_player or (moves[0].side if moves else WHITE if handicap else BLACK)

        rules, size = self.rules.nearest(), (self.board_x_size, self.board_y_size)
        bonus = BONUSES[self.white_handicap_bonus or self.rules.white_handicap_bonus]
        komi = rules.komi if self.komi is None else self.komi
        komi += rules._replace(compensation=bonus).handicap_points(handicap)
        position: Position = GO.start(GO.setup(size, rules.name, komi))
        line = [position.after(Edit(tuple(pieces.items()))) if pieces else position]
        line[0] = line[0].with_turn(first)
        for number, turn in enumerate(moves):
            try:
                line.append(line[-1].after(turn))
            except IllegalMove as error:  # KaTrain looks for these first words
                raise BadQuery("moves", f"Illegal move {number}: {error}") from None
        return line

    @functools.cached_property
    def restrictions(self) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
        """By side: the moves to avoid, and the only ones to allow."""
        avoided = self._named("avoidMoves", self.avoid_moves)
        return avoided, self._named("allowMoves", self.allow_moves)

    def _named(self, field: str, restrictions: list[Restriction]) -> dict[int, set[int]]:
        moves: dict[int, set[int]] = {}
        for each in restrictions:
            moves.setdefault(each.player, set()).update(self._move(field, at) for at in each.moves)
        return moves

    def _move(self, field: str, name: str) -> int:
        width, height = self.board_x_size, self.board_y_size
        try:
            if counted := _COORDINATES.fullmatch(name):  # from the top left
                column, row = int(counted[1]), height - 1 - int(counted[2])
            elif (move := parse_point(name)) == PASS:
                return PASS
            else:
                column, row = coordinates(move)
        except MoyoError as error:
            raise BadQuery(field, str(error)) from None
        if not (column < width and 0 <= row < height):
            raise BadQuery(field, f"{name[:20]} is off the {width}x{height} board")
        return point_at(column, row)
