"""An open game: its clocks, its viewers, and what its engine does when nobody asks."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, Protocol

from moyo import Choice, Game, Position
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.effort import Watcher
from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND
from moyo.games.record import Node
from moyo.kernels import working_time
from moyo.play.clocks import Clock, TimeControl
from moyo.play.players import PERSON
from moyo.play.referee import Referee
from moyo.review.review import Outlook, Review
from moyo_apps.server.analyst import Analyst
from moyo_apps.server.limits import ANALYSIS_SECONDS, RECORD_NODES
from moyo_apps.server.replies import NotFound, complaint
from moyo_apps.server.stopwatch import Stopwatch
from moyo_apps.server.workbench import sitting_views

Event = dict[str, Any]
Duty = Callable[[Node], Awaitable[None]]

_REPORT_SECONDS = 0.1


class Audience(Protocol):
    wants_analysis: bool

    def tell(self, event: Callable[[], Event]) -> None:
        """The event is made in this viewer's language."""

    def dismiss(self) -> None: ...


class Sitting:
    """With seats it is a game, in which the engine answers and clocks run; without, a study."""

    def __init__(self, name: str, game: Game) -> None:
        assert game.file is not None
        self.name, self.game, self.tree, self.file = name, game, game.tree, game.file
        settings = self.file.settings
        self.seats = dict(zip((FIRST, SECOND), settings.get("seats") or (), strict=False))
        self.people = {side for side in (FIRST, SECOND) if self.seats.get(side, PERSON) == PERSON}
        clock = settings.get("clock")
        self.referee = Referee(self.tree, {}, TimeControl.parse(clock) if clock else None)
        self.analyst = Analyst()
        self.viewers: set[Audience] = set()
        self.calls: set[asyncio.Task[Any]] = set()  # in progress
        self.last_used = time.monotonic()
        self.rival: Blackboard | None = None  # the other side of a comparison
        self.is_reviewing = False
        self.review: tuple[Review, list[int]] | None = None  # with the node of each move
        # By node: the first side's win rate and lead.
        self.outlooks = {node: (rate, lead) for node, rate, lead in settings.get("outlooks", ())}
        self._is_open = True
        self._prepared: object = None  # the line-up
        self._just_played: Node | None = None
        self._duty: tuple[Duty | None, Node, Position, object] | None = None
        self._task: asyncio.Task[None] | None = None
        self._stopwatch = Stopwatch()

    @property
    def activity(self) -> str:
        duty = self._duty[0] if self._duty and self._task and not self._task.done() else None
        return duty.__name__.lstrip("_") if duty else ""

    @property
    def clocks(self) -> dict[int, Clock]:
        return self.referee.clocks()

    @property
    def seconds_used(self) -> float | None:
        """On this move, if its clock is running."""
        stopwatch = self._stopwatch
        return self.referee.pondered + stopwatch.seconds if stopwatch.is_running else None

    @property
    def is_idle(self) -> bool:
        return not (self.viewers or self.calls) and self.analyst.is_idle

    def check_open(self) -> None:
        if not self._is_open:
            raise NotFound("the game has been closed")

    def check_room(self, nodes: int) -> None:
        if len(self.file.ids) + nodes > RECORD_NODES:
            raise MoyoError(f"a game may have at most {RECORD_NODES:,} nodes")

    def node(self, number: int) -> Node:
        for node, known in self.file.ids.items():
            if known == number:
                return node
        raise MoyoError(f"there is no node {number}")

    def position_at(self, number: int | None) -> Position:
        """At that node, or else where play stands."""
        return self.tree.position_at(self.tree.node if number is None else self.node(number))

    def tell(self, event: Callable[[], Event]) -> None:
        for viewer in list(self.viewers):
            viewer.tell(event)

    @contextmanager
    def changing(self, grows: bool = False) -> Iterator[None]:
        """Around any change. Afterwards the engine, the clocks and the viewers catch up."""
        size = len(self.file.ids)
        try:
            self._stop_clock()
            yield
        finally:
            if self._just_played is not self.tree.node:
                self._just_played = None
            self._take_up_duty()
            self._start_clock()
            if grows or len(self.file.ids) > size:
                self._tell_of_nodes(len(self.file.ids) - size)
            self.tell(lambda: {"event": "state"} | sitting_views.state(self))

    def make(self, move: int, seconds: float = 0.0) -> None:
        """A legal move or a resignation, on the clock. Call it while `changing`."""
        if self.tree.result:
            raise MoyoError("the game is over")
        self.check_room(1)
        self.referee.accept(move, seconds)
        self._just_played = self.tree.node

    async def think(self, may_resign: bool, analyses: bool = False) -> Choice:
        """The engine's choice here, for a caller who asked for it."""
        engine, node, position = self.game.engine, self.tree.node, self.tree.position
        effort, watcher = (
            engine.effort._replace(may_resign=may_resign, analyses=analyses),
            Watcher(),
        )
        analysis = await self.analyst.run(partial(engine.think, position, effort, watcher), watcher)
        self._note(node, analysis[Choice])
        return analysis[Choice]

    def keep_outlook(self, node: int, win_rate: float | None, lead: float | None) -> None:
        if win_rate is not None:
            outlook = self.outlooks[node] = (round(float(win_rate), 4), round(float(lead or 0), 2))
            self.tell(lambda: {"event": "outlook", "node": node, "outlook": outlook})

    def save_outlooks(self) -> None:
        self.file.remember(outlooks=[(node, *outlook) for node, outlook in self.outlooks.items()])

    def stop(self) -> list[asyncio.Task[Any]]:
        """Send the viewers away, and cancel all work. Returns the tasks that have yet to end."""
        self._is_open = False
        while self.viewers:
            self.viewers.pop().dismiss()
        self._stopwatch.stop()
        return [task for task in (self._task, *self.calls) if task and task.cancel()]

    def release(self) -> None:
        try:
            self.save_outlooks()
        finally:
            if self.rival:
                self.rival.close()
            self.game.close()

    def _note(self, node: Node, choice: Choice) -> None:
        side = self.tree.position_at(node).to_move
        self.keep_outlook(
            self.file.ids[node], *Outlook(choice.win_rate, choice.score).seen_by(side)
        )

    def _tell_of_nodes(self, added: int) -> None:
        """The new ones, their parents, and the forks whose main line may have changed."""
        new = list(islice(reversed(self.file.ids), added))
        forks = (node for node in self.tree.node.path() if len(node.children) > 1)
        changed = {*forks, *new, *(node.parent for node in new if node.parent)}
        self.tell(lambda: {"event": "nodes", "nodes": sitting_views.nodes(self, changed)})

    @property
    def _is_live(self) -> bool:
        """Whether a game is going on here, rather than being looked back over."""
        tree = self.tree
        return bool(self.seats and (self._just_played or tree.is_at_end) and not tree.result)

    def _next_duty(self) -> Duty | None:
        position = self.tree.position
        if not (self.viewers or (self._is_open and self.seats and self.people)):
            return None
        if self.seats and self._prepared is not self.game.engine.lineup:
            return self._preparing
        if self._is_live and position.over:
            return self._counting
        if self._is_live and position.to_move not in self.people:
            return self._thinking
        return self._analysing if any(viewer.wants_analysis for viewer in self.viewers) else None

    def _take_up_duty(self) -> None:
        duty = self._next_duty()
        terms = (duty, self.tree.node, self.tree.position, self.game.engine.lineup)
        if terms != self._duty:
            if self._task and self._task is not asyncio.current_task():
                self._task.cancel()
            self._duty = terms
            self._task = asyncio.create_task(self._serve(duty, self.tree.node)) if duty else None

    async def _serve(self, duty: Duty, node: Node) -> None:
        try:
            await duty(node)
        except Exception as error:
            self.tell(partial(dict, event="error", error=complaint(error)))
        if self._task is asyncio.current_task():
            with self.changing():
                self._task = None

    async def _preparing(self, _: Node) -> None:
        engine = self.game.engine
        lineup = engine.lineup
        await self.analyst.run(engine.prepare)
        self._prepared = lineup

    async def _counting(self, node: Node) -> None:
        position = self.tree.position_at(node)
        dead = await self.analyst.run(lambda: self.game.engine.dead_pieces(position))
        with self.changing(grows=True):
            self.game.count(dead)

    async def _thinking(self, node: Node) -> None:
        engine, position, watcher = self.game.engine, self.tree.position_at(node), Watcher()
        effort = engine.effort_under(self.clocks.get(position.to_move), position)

        def think() -> tuple[Choice, float]:
            began = working_time()
            return engine.think(position, effort, watcher)[Choice], working_time() - began

        choice, seconds = await self.analyst.run(think, watcher)
        self._note(node, choice)
        with self.changing(grows=True):
            self.make(choice.move, seconds)

    async def _analysing(self, node: Node) -> None:
        engine, position = self.game.engine, self.tree.position_at(node)
        effort = engine.effort._replace(seconds=None, visits=None, may_resign=False)
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        deadline = loop.time() + ANALYSIS_SECONDS

        def report(choice: Choice) -> None:
            if self._task is task:
                self._note(node, choice)
                self.tell(lambda: {"event": "analysis"} | sitting_views.choice(self, node, choice))

        def hand_over(choice: Choice) -> None:
            loop.call_soon_threadsafe(report, choice)

        while loop.time() < deadline:
            watcher = Watcher(hand_over, _REPORT_SECONDS)
            timer = loop.call_at(deadline, watcher.stop.set)
            try:
                think = partial(engine.think, position, effort, watcher)
                analysis = await self.analyst.run(think, watcher, gives_way=True)
            finally:
                timer.cancel()
            if not watcher.stop.is_set():  # the module had no more to think about
                report(analysis[Choice])
                return

    def _start_clock(self) -> None:
        """A person's clock runs only while somebody is there to see it."""
        position = self.tree.position
        is_waiting = self._is_live and not position.over and self.activity != "preparing"
        if self.referee.control and self.viewers and is_waiting:
            left = self.referee.seconds_to_flag if position.to_move in self.people else None
            self._stopwatch.start(left, self._check_flag)

    def _stop_clock(self) -> None:
        was_running, seconds = self._stopwatch.is_running, self._stopwatch.stop()
        # The engine is charged for its thinking alone, not for waiting behind other requests.
        if was_running and self.tree.position.to_move in self.people:
            self.referee.accept(None, seconds)

    def _check_flag(self) -> None:
        with self.changing(grows=True):
            pass
