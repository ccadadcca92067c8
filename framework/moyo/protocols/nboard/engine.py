"""Moyo as an engine for NBoard. Unknown commands are ignored, as the protocol asks."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.hooks import Connection
from moyo.errors import MoyoError
from moyo.games.base import FIRST, RESIGN, Position, Turn
from moyo.games.othello.bitboards import SQUARES
from moyo.games.othello.records import ggf
from moyo.games.othello.squares import PASS
from moyo.play.clocks import TimeControl
from moyo.play.game import Game
from moyo.protocols.nboard.inbox import Inbox
from moyo.protocols.preparation import Preparation
from moyo.protocols.streams import silenced_afterwards

DEEPEST = 60
_LONGEST_MOVE = 30.0  # seconds, for a game that has a depth and no clock
_SOLVED_BEYOND = 8  # empties beyond the depth
_REPORT_SECONDS = 0.25

log = logging.getLogger("moyo")


def serve(game: Game, connection: Connection) -> None:
    def say(line: str) -> None:
        connection.sink.write(f"{line}\n".encode(errors="replace"))
        connection.sink.flush()

    inbox = Inbox(connection.source)
    session = Session(game, say, inbox.stop_signal)
    session.preparation.start()
    with suppress(BrokenPipeError):
        for line in inbox:
            session.obey(line)


class Session:
    """Obeys one command at a time. It reads and writes no stream itself."""

    def __init__(
        self,
        game: Game,
        say: Callable[[str], None],
        stop_signal: Callable[[], threading.Event] = threading.Event,
    ) -> None:
        self.game, self.say, self.stop_signal = game, say, stop_signal
        self.preparation = Preparation(game)
        self._depth: int | None = None
        self._times: dict[int, float] = {}  # left, by side; empty if there is no clock
        self._increment = 0.0
        self._commands: dict[str, Callable[[str], None]] = {
            "nboard": lambda version: say("set myname Moyo"),
            "set depth": self._set_depth,
            "set game": self._set_game,
            "move": self._move,
            "go": self._go,
            "hint": self._hint,
            "analyze": self._analyse,
            "ping": lambda number: say(f"pong {number}".strip()),
            "learn": lambda _: say("learned"),  # the book is fixed
        }

    def obey(self, line: str) -> None:
        """The protocol has no refusal, so a failure goes to the status line, and to the log."""
        words = line.split()
        length = 2 if line.lower().split()[:1] == ["set"] else 1
        if not (command := self._commands.get(name := " ".join(words[:length]).lower())):
            return
        if name != "nboard":
            self.preparation.wait()  # so that a `pong` means that no clock will pay for compiling
        try:
            command(" ".join(words[length:]))
        except MoyoError as error:
            problem = f"{name} failed: {' '.join(str(error).split())}"
            log.warning("%s", problem)
            self.say(f"status {problem}")

    def _set_depth(self, text: str) -> None:
        depth = min(_count(text), DEEPEST)
        if "depth" not in self.game.engine.blackboard.graph.module("move").options:
            log.warning("this line-up's move has no depth, and keeps its own pace")
            return
        self._depth = depth

    def _set_game(self, text: str) -> None:
        if not (properties := next(ggf.split_games(text), None)):
            raise MoyoError("a game in GGF starts with '(;'")
        record = ggf.build(properties, lambda notice: log.warning("%s", notice))
        self.game.start(record)
        self._times, self._increment = ggf.starting_times(dict(properties))
        for node in record.line():
            if isinstance(node.step, Turn) and node.time_left:
                self._times[node.step.side] = node.time_left[0]

    def _move(self, text: str) -> None:
        (move, _, seconds), position = ggf.parse_move(text), self.game.position
        if move == PASS and position.over:
            return
        self.game.play(move)
        step = self.game.position.step
        if isinstance(step, Turn) and step.side in self._times:
            self._times[step.side] = max(self._times[step.side] - seconds, 0.0) + self._increment

    def _go(self, _: str) -> None:
        """The board stays as it is, until the controller sends the move back."""
        engine, position, began = self.game.engine, self.game.position, time.monotonic()
        if position.over:
            self.say(f"=== {ggf.move_text(PASS)}")
            return
        if (left := self._times.get(position.to_move)) is not None:
            effort = engine.effort_under(TimeControl(left, self._increment).start(), position)
        else:
            effort = self._to_depth(_LONGEST_MOVE)
        choice = self._think(position, effort._replace(may_resign=False), 1)
        if choice.move == RESIGN:
            raise MoyoError("the line-up resigned, which this protocol cannot say")
        self.say(f"=== {ggf.move_text(choice.move, choice.score, time.monotonic() - began)}")

    def _hint(self, text: str) -> None:
        lines = min(_count(text or "1"), SQUARES)
        self.say("status Analysing")
        if not self.game.position.over:
            effort = self._to_depth(None)._replace(analyses=True, lines=lines, may_resign=False)
            self._think(self.game.position, effort, lines)
        self.say("status")

    def _analyse(self, _: str) -> None:
        """Black's lead, which is what NBoard plots, from the end backwards."""
        engine, stop = self.game.engine, self.stop_signal()
        effort = engine.effort._replace(analyses=True, lines=1, may_resign=False)
        self.say("status Analysing the game")
        positions = [*self.game.position.history()]
        for position, later in zip(positions, [None, *positions], strict=False):
            if stop.is_set() or (later and not isinstance(later.step, Turn)):
                break
            if position.over:
                side, lead, _how = position.result()
            else:
                side = position.to_move
                lead = self._choose(position, effort, Watcher(stop=stop)).score
            if lead is not None:
                self.say(f"analysis {position.move_number} {lead if side == FIRST else -lead:z.2f}")
        self.say("status")

    def _to_depth(self, longest: float | None) -> Effort:
        """A depth takes the place of the usual time, but not of a limit that the user gave."""
        engine = self.game.engine
        goes_by_depth = self._depth and not engine.is_limited
        return engine.effort._replace(seconds=longest) if goes_by_depth else engine.effort

    def _choose(self, position: Position, effort: Effort, watcher: Watcher) -> Choice:
        """The depth is for the middle game. An ending that costs about as much is solved."""
        engine = self.game.engine
        if depth := self._depth:
            is_solved = SQUARES - len(position.pieces()) <= depth + min(depth, _SOLVED_BEYOND)
            depth = DEEPEST if is_solved else depth
            if engine.lineup.options.get("move", {}).get("depth") != depth:
                engine.blackboard.use(engine.lineup.changed({}, {"move.depth": depth}))
        return engine.think(position, effort, watcher)[Choice]

    def _think(self, position: Position, effort: Effort, lines: int) -> Choice:
        began = time.monotonic()

        def tell(choice: Choice) -> None:
            for candidate in choice.weighed[:lines]:
                self.say(_search_line(candidate, choice.depth))
            self.say(f"nodestats {choice.visits} {time.monotonic() - began:.3f}")

        with silenced_afterwards(tell) as report:
            watcher = Watcher(report, _REPORT_SECONDS, self.stop_signal())
            report(choice := self._choose(position, effort, watcher))
        return choice


def _search_line(candidate: Candidate, depth: int) -> str:
    line = "".join(map(ggf.move_text, candidate.line or [candidate.move]))
    return f"search {line} {candidate.score:.2f} 0 {'100%' if candidate.exact else depth}"


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text)):
        raise MoyoError(f"{text[:20]!r} is not a number from 1 upwards")
    return int(text)
