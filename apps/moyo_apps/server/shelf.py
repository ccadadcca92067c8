"""The saved games: listing them, making new ones, and keeping a few of them open."""

import asyncio
import functools
import re
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from moyo import Game, Lineup
from moyo.blackboard.blackboard import DEFAULT_EFFORT
from moyo.blackboard.registry import load_registry
from moyo.errors import BadRecord, MoyoError, unknown
from moyo.games.base import Step, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.language import _
from moyo.play.clocks import TimeControl
from moyo.play.game import games_folder, new_game_file
from moyo.play.players import PERSON, LineupPlayer
from moyo.play.tree import record_of
from moyo.storage.game_file import SUFFIX, read_game_file
from moyo.storage.lock import WriterLock
from moyo_apps.server import views
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.calls import STRICT, Word
from moyo_apps.server.inspection import Choices, checked_change
from moyo_apps.server.limits import (
    MOVE_SECONDS,
    MOVE_VISITS,
    OPEN_GAMES,
    RECORD_NODES,
    Busy,
    NotFound,
)
from moyo_apps.server.sitting import Sitting

_NAME = re.compile(r"\w[\w .-]{0,99}")
_IDLE_SECONDS = 30  # after which a game that nobody watches is closed, for other programs to open
_LISTINGS_KEPT = 1024

Seat = Literal["person", "moyo"]


@dataclass(frozen=True)
class House:
    """What the server was started with. Requests choose among these, and add nothing."""

    lineup: Lineup
    time: float | None = None
    visits: int | None = None
    threads: int | None = None
    seed: int | None = None
    language: str | None = None  # for viewers who have not chosen one
    lab_folders: tuple[Path, ...] = ()

    def game_type(self, name: str | None) -> GameType:
        return load_registry(name or self.lineup.game, self.lineup.plugins).game

    def lineup_named(self, name: str | None, game: str) -> Lineup:
        if name is None and game == self.lineup.game:
            return self.lineup
        named = load_registry(game, self.lineup.plugins).lineups
        if name is not None and name not in named:
            raise unknown("line-up", name, named)
        return Lineup.load(name or "default", game, self.lineup.plugins)


class NewGame(BaseModel):
    model_config = STRICT

    game: Word | None = None
    size: Word | int | None = None
    rules: Word | None = None
    komi: float | None = None
    handicap: int | None = None
    seats: tuple[Seat, Seat] | None = None
    clock: Word | None = None
    lineup: Word | None = None
    use: dict[Word, Word] = {}
    options: Choices = {}
    time: Annotated[float, Field(gt=0, le=MOVE_SECONDS)] | None = None
    visits: Annotated[int, Field(ge=1, le=MOVE_VISITS)] | None = None
    seed: int | None = None
    after: Word | None = None  # a game, from whose current position this one goes on


class Shelf:
    def __init__(self, house: House) -> None:
        self.house = house
        self.sittings: dict[str, Sitting] = {}
        self._door = asyncio.Lock()  # games open and close one at a time

    async def open(self, name: str) -> Sitting:
        if name not in self.sittings:
            async with self._door:
                if name not in self.sittings:
                    path, plugins = _path(name), self.house.lineup.plugins
                    await self._make_room()
                    opening = functools.partial(Game, threads=self.house.threads, plugins=plugins)
                    self.sittings[name] = Sitting(name, await in_thread(lambda: opening(file=path)))
        sitting = self.sittings[name]
        sitting.last_used = time.monotonic()
        return sitting

    async def start(
        self, wish: NewGame, record: Record | None = None, like: Game | None = None
    ) -> Sitting:
        """With the line-up and effort of the game that it is `like`, or else the house's."""
        house = self.house
        if like:
            seconds, visits, *_rest = like.engine.effort
            house = replace(house, lineup=like.engine.lineup, time=seconds, visits=visits)
        if wish.after is not None:
            position = (await self.open(wish.after)).game.position
            record = record_of(position.setup, position.steps())
        async with self._door:
            await self._make_room()
            path = new_game_file()
            game = await in_thread(lambda: _new_game(house, path, wish, record))
            sitting = self.sittings[path.stem] = Sitting(path.stem, game)
        with sitting.changing():
            return sitting

    async def delete(self, name: str) -> None:
        async with self._door:
            path = _path(name)
            await self._close(name)
            lock = WriterLock(path)
            try:
                for suffix in ("", "-wal", "-shm"):
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
            finally:
                lock.release()

    def listing(self, start: int, count: int) -> dict[str, Any]:
        """The latest first."""
        paths = (path for path in games_folder().glob(f"*{SUFFIX}") if _NAME.fullmatch(path.stem))
        stamped = sorted(((_changed(path), path) for path in paths), reverse=True)
        games = [self._entry(path, changed) for changed, path in stamped[start : start + count]]
        return {"total": len(stamped), "games": games}

    async def tidy(self) -> None:
        """Close idle games, for ever."""
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 2)
            async with self._door:
                for sitting in list(self.sittings.values()):
                    if _is_idle(sitting) and time.monotonic() - sitting.last_used > _IDLE_SECONDS:
                        await self._close(sitting.name)

    def close(self) -> None:
        """As the server stops. It waits for no engine, since one may be compiling."""
        for sitting in self.sittings.values():
            sitting.stop()
            sitting.release()

    async def _make_room(self) -> None:
        if len(self.sittings) >= OPEN_GAMES:
            idle = [sitting for sitting in self.sittings.values() if _is_idle(sitting)]
            if not idle:
                raise Busy(f"{OPEN_GAMES} games are open; close one of their pages")
            await self._close(min(idle, key=lambda sitting: sitting.last_used).name)

    async def _close(self, name: str) -> None:
        if sitting := self.sittings.pop(name, None):
            sitting.stop()
            await sitting.analyst.run(sitting.release)

    def _entry(self, path: Path, changed: float) -> dict[str, Any]:
        entry = {"id": path.stem, "changed": changed}
        try:
            record, is_study, steps = _glance(path, changed)
            game = self.house.game_type(record.setup.game)
            position = game.skim(record.setup, steps)
        except MoyoError as error:
            return entry | {"error": str(error)}
        return (entry | views.header(game, record)) | {
            "study": is_study,
            "moves": sum(isinstance(step, Turn) for step in steps),
            "pieces": views.pieces(game, position),
            "result": views.result(game, record.result),
        }


def _new_game(house: House, path: Path, wish: NewGame, record: Record | None) -> Game:
    kind = house.game_type(record.setup.game if record else wish.game)
    lineup = checked_change(house.lineup_named(wish.lineup, kind.name), wish.use, wish.options)
    if wish.clock:
        TimeControl.parse(wish.clock)
    pace = wish if wish.time or wish.visits else house
    game = Game(
        kind.name,
        **wish.model_dump(include={"size", "rules", "komi", "handicap"}),
        record=record,
        file=path,
        lineup=lineup,
        time=pace.time or (None if pace.visits else DEFAULT_EFFORT.seconds),  # also under a clock
        visits=pace.visits,
        threads=house.threads,
        seed=house.seed if wish.seed is None else wish.seed,
    )
    if wish.seats and game.file:
        game.file.remember(seats=wish.seats, clock=wish.clock)
        engine = LineupPlayer(game.engine).name
        first, second = (_("You") if seat == PERSON else engine for seat in wish.seats)
        game.tree.amend(players=(first, second) if len(set(wish.seats)) > 1 else None)
    return game


def read_upload(game: GameType, name: str, content: bytes) -> tuple[Record, bool]:
    """The first game in a file, and whether there are more. Only the name's suffix is used."""
    suffix = Path(name).suffix.lower() or game.record_suffix
    if suffix not in game.record_suffixes:
        formats = [each for each in game.record_suffixes if each.count(".") == 1]
        raise BadRecord(f"cannot open a {suffix[:20]} file; give one of {', '.join(formats)}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"record{suffix}"
        path.write_bytes(content)
        try:
            records = game.read(path)
            record = next(records, None)
            if record is None:
                raise BadRecord(f"{path} holds no game")
            if sum(1 for _node in record.root.walk()) > RECORD_NODES:
                raise BadRecord(f"{path} has more than {RECORD_NODES:,} nodes")
        except MoyoError as error:
            raise BadRecord(str(error).replace(str(path), name or "the record")) from None
        try:
            return record, next(records, None) is not None
        except MoyoError:
            return record, True


@functools.lru_cache(_LISTINGS_KEPT)
def _glance(path: Path, _changed: float) -> tuple[Record, bool, list[Step | None]]:
    """A record without its tree, whether it is a study, and the steps of its main line."""
    records, settings = read_game_file(path)
    record = records[-1]
    steps = [node.step for node in record.root.main_line()]
    bare = Record(record.setup, players=record.players, result=record.result)
    return bare, not settings.get("seats"), steps


def _changed(path: Path) -> float:
    files = (path, Path(f"{path}-wal"))
    return max((file.stat().st_mtime for file in files if file.exists()), default=0.0)


def _path(name: str) -> Path:
    path = games_folder() / f"{name}{SUFFIX}"
    if not (_NAME.fullmatch(name) and path.is_file()):
        raise NotFound("there is no such game")
    return path


def _is_idle(sitting: Sitting) -> bool:
    return not (sitting.viewers or sitting.calls) and sitting.analyst.is_idle
