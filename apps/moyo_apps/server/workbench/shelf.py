"""The few games that are open. One that nobody uses is closed, for other programs to open."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from moyo import Game, Lineup
from moyo.errors import MoyoError
from moyo.games.record import Record
from moyo.play.clocks import TimeControl
from moyo.play.files import new_game_file
from moyo.play.recorded_time import control_of
from moyo.storage.game_file import read_setup
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.house import House, NewGame, load_rules, new_game, warm_up
from moyo_apps.server.limits import IDLE_SECONDS, OPEN_GAMES
from moyo_apps.server.replies import Busy, log
from moyo_apps.server.workbench.saved import erase, path_of
from moyo_apps.server.workbench.sitting import Sitting


class Shelf:
    def __init__(self, house: House) -> None:
        self.house = house
        self.sittings: dict[str, Sitting] = {}
        self._warmed: set[tuple[str, str]] = set()  # games, and their line-ups
        self._door = asyncio.Lock()  # games open and close one at a time

    async def open(self, name: str) -> Sitting:
        if name not in self.sittings:
            await self._load(await in_thread(lambda: read_setup(path_of(name)).game))
            async with self._door:
                if name not in self.sittings:
                    threads, plugins = self.house.threads, self.house.lineup.plugins
                    opening = partial(Game, file=path_of(name), threads=threads, plugins=plugins)
                    await self._seat(name, opening)
        sitting = self.sittings[name]
        sitting.check_open()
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
        origin = None
        if wish.after is not None:
            earlier = await self.open(wish.after)
            record = _played_so_far(earlier.game, wish.clock)
            origin = {"game": earlier.name, "node": earlier.file.ids[earlier.tree.node]}
        await self._load(record.setup.game if record else wish.game)
        path = new_game_file()
        async with self._door:
            sitting = await self._seat(path.stem, partial(new_game, house, path, wish, record))
        with sitting.changing():
            if origin:
                sitting.file.remember(origin=origin)
            if puzzle := sitting.game.type.puzzle(sitting.game.record):
                # Nodes are numbered as they are made, so later ones are the solver's own tries.
                ids = sitting.file.ids
                terms = {"start": ids[puzzle.start], "is_strict": puzzle.is_strict}
                sitting.file.remember(puzzle=terms | {"nodes": len(ids)})
            return sitting

    async def delete(self, name: str) -> None:
        path = path_of(name)
        if ending := name in self.sittings and self.sittings[name].stop():
            await asyncio.wait(ending)  # not in the doorway, since a module may be slow to stop
        async with self._door:
            await self._close(name)
            erase(path)

    async def tidy(self) -> None:
        """Close idle games, for ever."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 2)
            async with self._door:
                for sitting in list(self.sittings.values()):
                    if sitting.is_idle and time.monotonic() - sitting.last_used > IDLE_SECONDS:
                        await self._close(sitting.name)

    def close(self) -> None:
        """As the server stops. It waits for no engine, since one may be compiling."""
        for sitting in self.sittings.values():
            sitting.stop()
            _release(sitting)

    async def _load(self, name: str | None) -> None:
        """Outside the doorway, so that the other games are not kept waiting while this compiles."""
        await in_thread(lambda: load_rules(self.house.game_type(name)))

    def _warm_up(self, lineup: Lineup) -> None:
        if (names := (lineup.game, lineup.name)) not in self._warmed:
            self._warmed.add(names)
            warm_up(lineup)

    async def _seat(self, name: str, make: Callable[[], Game]) -> Sitting:
        def work() -> Sitting:
            game = make()
            try:
                return Sitting(name, game)
            except BaseException:
                game.close()
                raise

        if len(self.sittings) >= OPEN_GAMES:
            idle = [sitting for sitting in self.sittings.values() if sitting.is_idle]
            if not idle:
                raise Busy(f"{OPEN_GAMES} games are open; close one of their pages")
            await self._close(min(idle, key=lambda sitting: sitting.last_used).name)
        sitting = self.sittings[name] = await in_thread(work)
        self._warm_up(sitting.game.engine.lineup)
        return sitting

    async def _close(self, name: str) -> None:
        if sitting := self.sittings.pop(name, None):
            sitting.stop()
            await sitting.analyst.run(partial(_release, sitting))


def _played_so_far(game: Game, clock: str | None) -> Record:
    """Under the time control that it was played with, the clocks go on from where they stood."""
    keeps_time = clock and TimeControl.parse(clock) == control_of(game.record)
    record = Record(game.record.setup)
    node = record.root
    for played in game.tree.node.path():
        if played.step:
            node = node.add(played.step)
            node.time_left = played.time_left if keeps_time else None
    return record


def _release(sitting: Sitting) -> None:
    """A full disk costs only its chart, and the other games must still be closed."""
    try:
        sitting.release()
    except MoyoError as error:
        log.warning("%s", error)
