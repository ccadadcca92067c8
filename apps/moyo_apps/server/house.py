"""What the server was started with, and the games that a request may start from it."""

import functools
import random
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from moyo import Engine, Game, Lineup
from moyo.blackboard.blackboard import DEFAULT_EFFORT
from moyo.blackboard.hooks import game_types
from moyo.blackboard.registry import load_registry
from moyo.errors import MoyoError, unknown
from moyo.games.base import SECOND
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.language import _
from moyo.play.clocks import TimeControl
from moyo.play.players import PERSON, LineupPlayer
from moyo.play.recorded_time import note_control
from moyo_apps.server import views
from moyo_apps.server.arguments import STRICT, Word
from moyo_apps.server.choices import Choices, checked_change
from moyo_apps.server.limits import MOVE_SECONDS, MOVE_VISITS, RULES_LENGTH
from moyo_apps.server.replies import log

Seat = Literal["person", "moyo"]
RulesText = Annotated[str, Field(max_length=RULES_LENGTH)]


class AskedTerms(BaseModel):
    """A game and its terms, as any request gives them."""

    model_config = STRICT

    game: Word | None = None
    size: Word | int | None = None
    rules: RulesText | None = None
    komi: float | None = None
    handicap: int | None = None
    clock: Word | None = None


class NewGame(AskedTerms):
    seats: tuple[Seat, Seat] | None = None
    lineup: Word | None = None
    use: dict[Word, Word] = {}
    options: Choices = {}
    time: Annotated[float, Field(gt=0, le=MOVE_SECONDS)] | None = None
    visits: Annotated[int, Field(ge=1, le=MOVE_VISITS)] | None = None
    seed: int | None = None
    after: Word | None = None  # a game, from whose current position this one goes on


@dataclass(frozen=True)
class House:
    """Requests choose among these, and add nothing."""

    lineup: Lineup  # for its own game, which is offered first; the others get their defaults
    time: float | None = None
    visits: int | None = None
    threads: int | None = None
    seed: int | None = None
    language: str | None = None  # for viewers who have not chosen one
    lab_folders: tuple[Path, ...] = ()

    @functools.cached_property
    def games(self) -> dict[str, GameType]:
        """By name. The first use imports them all, so it must not be on the event loop."""
        found = {game.name: game for game in game_types(self.lineup.plugins)}
        return {self.lineup.game: found[self.lineup.game]} | found

    def game_type(self, name: str | None) -> GameType:
        name = (name or self.lineup.game).lower()
        if name not in self.games:
            raise unknown("game", name, self.games)
        return self.games[name]

    def lineup_named(self, name: str | None, game: str) -> Lineup:
        if name is None and game == self.lineup.game:
            return self.lineup
        named = load_registry(game, self.lineup.plugins).lineups
        if name is not None and name not in named:
            raise unknown("line-up", name, named)
        return Lineup.load(name or "default", game, self.lineup.plugins)


def seconds_a_move(pace: House | NewGame) -> float | None:
    """The usual time, unless a time or a number of visits was asked for."""
    return pace.time or (None if pace.visits else DEFAULT_EFFORT.seconds)


def warm_up(lineup: Lineup) -> None:
    """Begin to compile and load an engine, ahead of the first request for it."""

    def work() -> None:
        try:
            with Engine(lineup, threads=1) as engine:
                engine.prepare()
        except MoyoError as error:
            log.warning("%s", error)

    threading.Thread(target=work, daemon=True).start()


@functools.cache
def load_rules(game: GameType) -> None:
    """Compile them on this thread: the event loop uses them, and must never wait for that."""
    *_rest, position = game.random_game(game.setup(), random.Random(0), 2)
    views.position_view(game, position)
    position.check(position.legal_moves()[0])
    position.with_turn(SECOND).legal_moves()
    position.result()


def new_game(house: House, path: Path, wish: NewGame, record: Record | None) -> Game:
    kind = house.game_type(record.setup.game if record else wish.game)
    lineup = checked_change(house.lineup_named(wish.lineup, kind.name), wish.use, wish.options)
    control = TimeControl.parse(wish.clock) if wish.clock else None
    pace = wish if wish.time or wish.visits else house
    game = Game(
        kind.name,
        **wish.model_dump(include={"size", "rules", "komi", "handicap"}),
        record=record,
        file=path,
        lineup=lineup,
        time=seconds_a_move(pace),  # also under a clock
        visits=pace.visits,
        threads=house.threads,
        seed=house.seed if wish.seed is None else wish.seed,
    )
    if wish.seats and game.file:
        if control:
            note_control(game.record, control)
            game.tree.annotate(game.record.root, game.record.root.comment)  # which saves the root
        game.file.remember(seats=wish.seats, clock=wish.clock)
        engine = LineupPlayer(game.engine).name
        first, second = (_("You") if seat == PERSON else engine for seat in wish.seats)
        game.tree.amend(players=None if set(wish.seats) == {PERSON} else (first, second))
    return game
