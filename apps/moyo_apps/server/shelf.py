"""The few games that are open. One that nobody uses is closed, for other programs to open."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from moyo import Game
from moyo.errors import MoyoError
from moyo.games.record import Record
from moyo.play.files import new_game_file
from moyo.play.tree import record_of
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.house import House, NewGame, load_rules, new_game
from moyo_apps.server.limits import IDLE_SECONDS, OPEN_GAMES
from moyo_apps.server.replies import Busy, log
from moyo_apps.server.saved import erase, path_of
from moyo_apps.server.sitting import Sitting


class Shelf:
    def __init__(self, house: House) -> None:
        self.house = house
        self.sittings: dict[str, Sitting] = {}
        self._door = asyncio.Lock()  # games open and close one at a time

    async def open(self, name: str) -> Sitting:
        if name not in self.sittings:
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
        if wish.after is not None:
            position = (await self.open(wish.after)).game.position
            record = record_of(position.setup, position.steps())
        path = new_game_file()
        async with self._door:
            sitting = await self._seat(path.stem, partial(new_game, house, path, wish, record))
        with sitting.changing():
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

    async def _seat(self, name: str, make: Callable[[], Game]) -> Sitting:
        def work() -> Sitting:
            game = make()
            try:
                load_rules(game.type)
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
        return sitting

    async def _close(self, name: str) -> None:
        if sitting := self.sittings.pop(name, None):
            sitting.stop()
            await sitting.analyst.run(partial(_release, sitting))


def _release(sitting: Sitting) -> None:
    """A full disk costs only its chart, and the other games must still be closed."""
    try:
        sitting.release()
    except MoyoError as error:
        log.warning("%s", error)
