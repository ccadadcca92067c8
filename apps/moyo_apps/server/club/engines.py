"""The server's own engines. They think in other processes, at low priority, a few at a time."""

import asyncio
import functools
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from moyo import Choice, Position
from moyo.errors import MoyoError
from moyo.games.base import Setup, Step
from moyo.kernels import working_time
from moyo.lab.executor import Failure, Workers, kept, usable_cores
from moyo.lab.matches.entrants import Entrant
from moyo.lab.matches.seats import UNTIMED_PATIENCE, started
from moyo.play.players import Clocks, LineupPlayer, Player
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.club import limits
from moyo_apps.server.club.seats import HouseEngine
from moyo_apps.server.club.table import Table
from moyo_apps.server.house import House, seconds_a_move
from moyo_apps.server.replies import Busy, complaint

_NICENESS = 10
_MOST_PROCESSES = 4


class Job(NamedTuple):
    entrant: Entrant
    seed: int | None
    setup: Setup
    steps: list[Step]
    work: Callable[[LineupPlayer, Position], Any]


class Engines:
    def __init__(self, house: House) -> None:
        self._house = house
        self._processes = house.threads or min(max(usable_cores() - 1, 1), _MOST_PROCESSES)
        self._workers = Workers(self._processes)
        self._turns = asyncio.Semaphore(self._processes)
        self._busy: dict[Table, asyncio.Task[None]] = {}
        self._hints = 0
        self.entrant = functools.cache(self._entrant)

    def prompt(self, table: Table) -> None:
        """If the table is waiting for an engine, set it going."""
        if table not in self._busy and _waiting_side(table):
            self._busy[table] = asyncio.create_task(self._serve(table))

    async def hint(self, position: Position) -> Choice:
        if self._hints >= limits.WAITING_HINTS:
            raise Busy("the engine has too many requests waiting; try again")
        self._hints += 1
        try:
            choice: Choice = await self._run(HouseEngine(), position, _hint)
            return choice
        finally:
            self._hints -= 1

    def close(self) -> None:
        for task in self._busy.values():
            task.cancel()
        self._workers.close()

    def _entrant(self, game: str, engine: HouseEngine) -> Entrant:
        house = self._house
        level = {"move.level": engine.level} if engine.level else {}
        lineup = house.lineup_named(engine.lineup, game).changed(options=level)
        return Entrant(engine.name, lineup, time=seconds_a_move(house), visits=house.visits)

    async def _serve(self, table: Table) -> None:
        try:
            while side := _waiting_side(table):
                await self._take_turn(table, side)
        except MoyoError as error:  # the game waits, and any change at the table tries again
            problem = f"the engine failed: {complaint(error)}"
            table.tell(lambda: {"event": "error", "table": table.number, "error": problem})
        finally:
            del self._busy[table]

    async def _take_turn(self, table: Table, side: int) -> None:
        player, position, phase = table.players[side], table.tree.position, table.phase
        assert player.engine is not None
        if phase == "counting" and player.dead is not None:
            table.propose(side, player.dead, insists=True)
            return
        choose = functools.partial(_choose, table.referee.clocks(), table.referee.is_disputed)
        work = choose if phase == "playing" else LineupPlayer.dead_pieces
        answer = await self._run(player.engine, position, work)
        if table.tree.position is position and table.phase == phase:
            if phase == "playing":
                table.play(side, answer[0], position.move_number + 1, seconds=answer[1])
            else:
                table.propose(side, answer, insists=True)

    async def _run(
        self, engine: HouseEngine, position: Position, work: Callable[[LineupPlayer, Position], Any]
    ) -> Any:
        def call() -> Any:
            entrant = self.entrant(position.setup.game, engine)
            job = Job(entrant, self._house.seed, position.setup, position.steps(), work)
            return self._workers.call(_do, job, UNTIMED_PATIENCE + (entrant.time or 0))

        async with self._turns:
            outcome = await in_thread(call)
        if isinstance(outcome, Failure):
            raise MoyoError(outcome.message)
        return outcome


def _waiting_side(table: Table) -> int | None:
    for side, player in table.players.items():
        to_move = table.phase == "playing" and table.tree.position.to_move == side
        has_answer = all(each.dead is not None for each in table.players.values())
        to_count = table.phase == "counting" and (player.dead is None or has_answer)
        if player.engine and (to_move or to_count) and not table.awaited:
            return side
    return None


# The rest runs in the engines' processes.


def _do(job: Job) -> Any:
    def start() -> Player:
        player = started(job.entrant)
        if job.seed is not None:
            player.new_game(job.seed)
        return player

    os.nice(max(_NICENESS - os.nice(0), 0))
    player = kept(job.entrant.key, start)
    assert isinstance(player, LineupPlayer)
    return job.work(player, player.engine.game.replay(job.setup, job.steps))


def _choose(
    clocks: Clocks, clean_up: bool, player: LineupPlayer, position: Position
) -> tuple[int, float]:
    began = working_time()
    return player.choose(position, clocks, clean_up), working_time() - began


def _hint(player: LineupPlayer, position: Position) -> Choice:
    effort = player.engine.effort._replace(may_resign=False)
    return player.engine.think(position, effort)[Choice]
