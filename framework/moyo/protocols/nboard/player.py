"""An outside NBoard engine at the board.

The protocol has no time for a move, and some engines ignore its clocks. So an engine is given the
greatest depth and the clock, and is stopped by a `ping` when its time is up. One that is named as
`nboard:depth=N COMMAND` searches to that depth instead, and is never stopped.
"""

import itertools
import math
import re
from collections.abc import Mapping

from moyo.blackboard.blackboard import DEFAULT_EFFORT
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType
from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Edit, Position, Step
from moyo.games.game_type import GameType
from moyo.games.othello.records.ggf import parse_move, write_ggf
from moyo.play.players import Clocks
from moyo.play.time_use import seconds_for_move
from moyo.play.tree import record_of
from moyo.protocols.conversation import GRACE, TIMEOUT, Conversation, EngineConfused, Nudge
from moyo.protocols.nboard.engine import DEEPEST
from moyo.protocols.outside import OutsidePlayer, mover

_DEPTH = re.compile(r"\s*depth=(\S*)\s*")
_MOST_SHARES = 2  # of its clock's even shares, that an engine may spend on one move ...
_MOST_OF_CLOCK = 0.75  # ... and of all that it has left


class Controller(Conversation):
    name = ""

    def synchronise(self, *lines: str) -> None:
        """Send lines, and wait until the engine has taken them in."""
        pong = f"pong {next(self._pings)}"
        request = "\n".join([*lines, pong.replace("pong", "ping")])
        self.ask(request, lambda line: self._is_pong(line, pong) or None)

    def go(self, seconds: float, timeout: float) -> str:
        """The engine's move. After `seconds` it is stopped, and its best so far is taken."""
        number, best = next(self._pings), list[str]()

        def hear(line: str) -> str | None:
            kind, word, *_ = (*line.split(), "", "")
            if kind in ("search", "book"):
                best[:] = [word[:2]]
            if self._is_pong(line, f"pong {number}"):
                return "".join(best)
            return word if kind == "===" else None

        return self.ask("go", hear, timeout, Nudge(seconds, f"ping {number}"))

    def _is_pong(self, line: str, pong: str) -> bool:
        if line.startswith("set myname "):
            self.name = " ".join(line.split()[2:])[:80]
        return line.split() == pong.split()

    def _greet(self) -> None:
        self._pings = itertools.count(1)
        self.synchronise("nboard 2")

    def _take_leave(self) -> None:
        self.tell("quit")


class NBoardPlayer(OutsidePlayer):
    """The engine starts at once, unless `lazy`. If it dies or hangs, the next call restarts it."""

    def __init__(self, game: GameType, command: str, *, lazy: bool = False) -> None:
        self.depth: int | None = None
        if given := _DEPTH.match(command):
            if not re.fullmatch(r"[1-9][0-9]{0,5}", given[1]):
                raise MoyoError(f"write nboard:depth=12 COMMAND, not depth={given[1][:20]}")
            self.depth, command = int(given[1]), command[given.end() :]
        super().__init__(command)
        self._engine: Controller | None = None
        if not lazy:
            self.prepare()

    def prepare(self) -> None:
        if not (self._engine and self._engine.running):
            engine = Controller(self.command, max(self.timeout, TIMEOUT), on_start=self._adopt)
            engine.synchronise(f"set depth {self.depth or DEEPEST}")
            self.name = engine.name or self.command

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int:
        """An illegal move is returned as it is, for the referee to judge."""
        if position.forced_move is not None:
            return position.forced_move
        self.prepare()
        assert self._engine is not None
        times, seconds, wait = self._allowance(position, clocks)
        self._engine.timeout = self.timeout
        record = record_of(position.setup, _steps_to(position))
        self._engine.synchronise(f"set game {write_ggf(record, times).strip()}")
        reply = self._engine.go(math.inf if self.depth else seconds, wait)
        try:
            return parse_move(reply)[0]
        except MoyoError as error:
            problem = f"answered 'go' with {reply[:60]!r}" if reply else "had no move in its time"
            raise EngineConfused(self._engine.describe(problem)) from error

    def close(self) -> None:
        """May be called from another thread, to end a command that has hung."""
        if self._engine:
            self._engine.close()

    def _adopt(self, engine: Controller) -> None:
        self._engine = engine

    def _allowance(
        self, position: Position, clocks: Clocks
    ) -> tuple[Mapping[int, float], float, float]:
        """The clocks to tell, when to stop the engine, and when it has hung."""
        if clock := clocks.get(position.to_move):
            times = {side: each.until_flag for side, each in clocks.items()}
            seconds = min(
                _MOST_SHARES * seconds_for_move(clock, position.moves_left),
                clock.until_flag * _MOST_OF_CLOCK,
            )
            return times, seconds, clock.until_flag + GRACE
        seconds = self.seconds or DEFAULT_EFFORT.seconds or 0.0
        times = dict.fromkeys((FIRST, SECOND), seconds * position.moves_left)
        return {} if self.depth else times, seconds, seconds + self.timeout


def stand_in(game: GameType, module_type: ModuleType, command: str) -> Implementation:
    return mover(f"nboard:{command}", module_type, NBoardPlayer(game, command, lazy=True))


def _steps_to(position: Position) -> list[Step]:
    """GGF sets up a board only once, so the moves before the last setup are left out."""
    steps = position.steps()
    edited = next((each for each in position.history() if isinstance(each.step, Edit)), None)
    if edited is None:
        return steps
    before = [*edited.history()][-1].pieces()
    pieces = dict.fromkeys(before, 0) | dict(edited.pieces())
    return [Edit(tuple(pieces.items()), edited.to_move), *steps[len(edited.steps()) :]]
