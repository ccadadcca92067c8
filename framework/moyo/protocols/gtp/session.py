"""What a GTP engine holds between commands: the game, the clocks, and work in the background."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from moyo.blackboard.analysis import Analysis
from moyo.blackboard.as_data import move_as_text
from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import Question
from moyo.blackboard.replies import is_spoken, parse_arguments, to_text
from moyo.errors import IllegalMove, MoyoError, StorageError
from moyo.games.base import RESIGN, Position, Result, Setup, Step, Turn, opponent
from moyo.games.record import Record
from moyo.play.clocks import Clock, TimeControl
from moyo.play.game import Game
from moyo.play.time_use import seconds_for_move
from moyo.protocols.gtp.commands import Handler, syntax_error
from moyo.protocols.gtp.wire import Refusal, Stream
from moyo.protocols.preparation import Preparation


class Session:
    """Answers commands about one game after another. It reads and writes no stream itself."""

    def __init__(
        self,
        game: Game,
        commands: Mapping[str, Handler],
        *,
        ponders: bool = False,
        cleans_up: bool = False,
        folder: Path = Path(),
    ) -> None:
        self.game, self.ponders, self.cleans_up = game, ponders, cleans_up
        self.folder = folder  # where relative file names start
        self.has_quit = False
        self.on_search: Callable[[threading.Event], None] = lambda stop: None
        self.on_change: Callable[[Position], None] = lambda before: None  # by a move or a takeback
        self.rules = game.position.setup.rules  # as last asked for, whatever a record has said
        self.trials: list[Position] = []  # of `trymove`, which are not part of the game
        self.last_thought: Analysis | None = None
        self.control: TimeControl | None = None
        self.clocks: dict[int, Clock] = {}
        self.longest_move = math.inf  # seconds, whatever is on the clock
        self.is_untimed = False  # the controller has said that there is no limit
        self._fixed = commands
        self._known: tuple[Lineup | None, dict[str, Handler]] = (None, {})
        self._played_under: Setup | None = None  # the terms before a change that no move followed
        self._unsent: set[bytes] = set()  # the positions after passes that the controller left out
        self._pondered: Position | None = None
        self.preparation = Preparation(game)

    @property
    def position(self) -> Position:
        return self.trials[-1] if self.trials else self.game.position

    @property
    def questions(self) -> dict[str, Question]:
        """Those that can be asked in text, and that the implementation in use can answer."""
        graph = self.game.engine.blackboard.graph
        return {
            name: question
            for name, question in self.game.engine.questions.items()
            if is_spoken(question)
            and (
                name in graph.module(question.owner).implementation.answerers
                or "NotImplementedError" not in question.default.__code__.co_names
            )
        }

    @property
    def commands(self) -> dict[str, Handler]:
        if self._known[0] is not (lineup := self.game.engine.lineup):
            asked = {name: _asker(question) for name, question in self.questions.items()}
            self._known = (lineup, asked | dict(self._fixed))
        return self._known[1]

    def answer(self, name: str, words: Sequence[str] = ()) -> str | Stream:
        """The text of a successful reply. A failure raises MoyoError."""
        if name not in self.commands:
            raise Refusal("unknown command")
        return self.commands[name](self, words)

    # Changing the game

    def add(self, step: Step, time_left: tuple[float, int] | None = None) -> None:
        self._refuse_in_trial()
        before = self.position
        *implied, _ = before.turns_for(step) if isinstance(step, Turn) else [step]
        try:
            for forced in implied:
                (passed := before.after(forced)).after(step)
                self.game.tree.add(forced)
                self._unsent.add(passed.key)
            self.game.tree.add(step, time_left=time_left)
        except IllegalMove as error:
            raise Refusal("illegal move", error) from None
        self._unsent.discard(self.position.key)
        self._changed(before)

    def resign(self, side: int) -> None:
        self._refuse_in_trial()
        self.game.tree.finish(Result(opponent(side), how="resignation"))

    def undo(self, moves: int) -> None:
        self._refuse_in_trial()
        before = self.position
        sent = (
            p for p in before.history() if isinstance(p.step, Turn) and p.key not in self._unsent
        )
        latest = islice(sent, min(moves, before.move_number) + 1)
        kept = [*(position.move_number for position in latest), 0]
        if moves >= len(kept):
            raise Refusal("cannot undo")
        self.game.tree.undo(before.move_number - kept[moves])
        self._changed(before)

    def amend(self, setup: Setup) -> None:
        """Change the komi or the rules of this game."""
        self._refuse_in_trial()
        if setup != (old := self.position.setup):
            self.game.tree.amend(setup)
            if self.game.record.root.children:
                self._played_under = self._played_under or old

    def start(self, record: Record, moves: int | None = None) -> None:
        """Start another game, with fresh clocks."""
        tree, told = self.game.tree, self.game.position.setup
        if self._played_under and tree.file:
            # Controllers send the next game's komi before they clear the board.
            self.game.type.replay(record.setup, record.steps(moves))
            tree.amend(self._played_under)
        try:
            self.game.start(record, moves)
        except StorageError:
            with suppress(StorageError):
                tree.amend(told)
            raise
        self.trials, self.clocks, self._unsent = [], {}, set()
        self.last_thought = self._played_under = None

    def _changed(self, before: Position) -> None:
        self._played_under = None
        self.on_change(before)

    def _refuse_in_trial(self) -> None:
        if self.trials:
            raise MoyoError("a move of trymove is still on the board; popgo first")

    # Thinking

    def think(self, side: int, effort: Effort, watcher: Watcher | None = None) -> Analysis:
        if watcher is None:
            self.on_search((watcher := Watcher()).stop)
        self.preparation.wait()
        return self.game.engine.think(self._with_turn(side), effort, watcher)

    def _with_turn(self, side: int) -> Position:
        position = self.position
        if side != position.to_move and position.forced_move is not None:
            return position.play(position.forced_move)
        return position.with_turn(side)

    def move(self, side: int, watcher: Watcher | None = None, **wishes: Any) -> Choice:
        """Choose a move on this side's clock, and make it. `wishes` are fields of `Effort`."""
        self._refuse_in_trial()
        began = time.monotonic()  # the controller's clock does not stop for compiling
        self.preparation.wait()
        clock = self.clock(side)
        waited = clock and clock.running(time.monotonic() - began)
        effort = self.game.engine.effort_under(waited, self.position)
        if clock and effort.seconds and self.longest_move < math.inf:
            limit = TimeControl(0, period=self.longest_move, periods=1).start()
            effort = effort.within(seconds_for_move(limit, 1))
        effort = effort._replace(clean_up=self.cleans_up)._replace(**wishes)
        analysis = self.think(side, effort, watcher)
        choice, clock = analysis[Choice], clock and _after_move(clock, time.monotonic() - began)
        if choice.move == RESIGN:
            self.resign(side)
        else:
            self.add(Turn(side, int(choice.move)), clock and clock.time_left)
            self._pondered = self.position
        if clock:
            self.clocks[side] = clock
        self.last_thought = analysis
        return choice

    def clock(self, side: int) -> Clock | None:
        return self.clocks.get(side) or (self.control and self.control.start())

    def move_text(self, move: int) -> str:
        return move_as_text(self.game.type, move)

    @property
    def wants_to_ponder(self) -> bool:
        """Whether the opponent is thinking over a move of ours."""
        waiting = self.ponders and self.position is self._pondered
        return waiting and not (self.has_quit or self.game.over or self.preparation.is_running)

    def ponder(self, stop: threading.Event) -> None:
        if not stop.is_set():
            position, self._pondered = self.position, None  # a fault is not met twice
            self.think(position.to_move, self.open_ended(), Watcher(stop=stop))
            self._pondered = position

    def stop_pondering(self) -> None:
        self._pondered = None

    def open_ended(self) -> Effort:
        return Effort(threads=self.game.engine.blackboard.threads, may_resign=False)


def _asker(question: Question) -> Handler:
    def ask(session: Session, words: Sequence[str]) -> str:
        game = session.game
        try:
            arguments = parse_arguments(question, words, game.type)
        except MoyoError as error:
            raise syntax_error(error) from None
        session.preparation.wait()
        answer = game.engine.ask(question, session.position, *arguments)
        return to_text(answer, question.reply, game.type)

    return ask


def _after_move(clock: Clock, seconds: float) -> Clock:
    """Only the controller can call a flag; if play goes on, so does overtime."""
    later = clock.after(seconds)
    if later.flagged:
        return clock.control.start()._replace(main=clock.control.increment)
    return later
