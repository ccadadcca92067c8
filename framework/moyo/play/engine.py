"""A line-up at work: its blackboard, how hard it thinks, and what happens when a module fails."""

import logging
import math
import os
import random
import re
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Protocol

from moyo.blackboard.analysis import Analysis
from moyo.blackboard.blackboard import DEFAULT_EFFORT, Blackboard
from moyo.blackboard.choice import Choice
from moyo.blackboard.codec import pack
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.explanation import Explanation, explain
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import Question
from moyo.blackboard.replies import from_text
from moyo.blackboard.warm_up import warm_up
from moyo.closing import Closing
from moyo.errors import IllegalMove, ModuleFault, MoyoError, unknown
from moyo.folders import data_folder
from moyo.games.base import RESIGN, Position, Turn
from moyo.play.clocks import Clock
from moyo.play.time_use import longest_for_move, seconds_for_move
from moyo.play.tree import GameTree, record_of
from moyo.storage.game_file import SUFFIX, GameFile

MOST_THREADS = 256
_DEFAULT_THREADS = 8  # at most


class Partner(Protocol):
    """Shares an engine's searches, as `moyo.lab.spreading.Spread` does."""

    def prepare(self) -> None: ...
    def choose(
        self, position: Position, effort: Effort, here: Callable[[Effort], Choice]
    ) -> Choice: ...
    def close(self) -> None: ...


class Engine(Closing):
    """Analyses any position that it is given; it holds no game of its own."""

    def __init__(
        self,
        lineup: Lineup | str = "default",
        *,
        time: float | None = None,
        visits: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> None:
        check_effort(time, visits, threads, seed)
        lineup = lineup if isinstance(lineup, Lineup) else Lineup.load(lineup)
        cores = threads or default_threads()
        self.game = lineup.registry.game
        self.is_limited = time is not None or visits is not None  # by the user
        # A fixed number of visits is asked for to make play repeatable, which takes one thread.
        searchers = 1 if visits is not None and threads is None else cores
        self.effort = Effort(time if self.is_limited else DEFAULT_EFFORT.seconds, visits, searchers)
        self.blackboard = Blackboard(
            lineup,
            threads=cores,
            seed=fresh_seed() if seed is None else seed,
            on_fault=self._save_fault,
            is_playing=True,
        )
        self.partner: Partner | None = None
        self._prepared: Lineup | None = None

    @property
    def lineup(self) -> Lineup:
        return self.blackboard.lineup

    @property
    def questions(self) -> dict[str, Question]:
        """By name: all that the line-up's types declare. The higher number wins a shared name."""
        modules = self.blackboard.graph.modules.values()
        return {name: asked for module in modules for name, asked in module.type.questions.items()}

    def prepare(self) -> None:
        """Compile and load now, so that no clock pays for it."""
        if (lineup := self.lineup) is not self._prepared:
            warm_up(lineup, self.blackboard.helpers)
            self.blackboard.start_workers()
            if self.partner:
                self.partner.prepare()
            self._prepared = lineup

    def effort_under(self, clock: Clock | None, position: Position) -> Effort:
        """The effort for one move: what the clock allows, within any limit that the user set."""
        if clock is None:
            return self.effort
        usual = seconds_for_move(clock, position.moves_left, position.time_weight)
        longest = longest_for_move(clock, position.moves_left, usual)
        ceiling = self.effort.seconds if self.is_limited and self.effort.seconds else math.inf
        return self.effort._replace(seconds=usual, longest=longest).within(ceiling)

    def analyse(
        self,
        position: Position,
        goals: Sequence[object] | None = None,
        effort: Effort | None = None,
        watcher: Watcher | None = None,
    ) -> Analysis:
        """As the blackboard does it, but with the partner's help in choosing a move."""
        if goals is None and position.has_no_move:
            goals = [each.name for each in self.blackboard.graph.numbered if each.name != "move"]
        analyse = partial(self.blackboard.analyse, position, goals, watcher=watcher)
        names = (self.blackboard.graph.module(goal).name for goal in goals or ("move",))
        if (is_choosing := "move" in names) and position.has_no_move:
            raise MoyoError("the game is over, so there is no move to choose")
        if not (self.partner and is_choosing):
            return analyse(effort or self.effort)
        own: list[Analysis] = []

        def here(part: Effort) -> Choice:
            own.append(analyse(part))
            return own[0][Choice]

        choice = self.partner.choose(position, effort or self.effort, here)
        finding = own[0].findings["move"]  # the blackboard's own, which explanations recall
        finding.result, finding.packed = choice, pack(choice)
        return own[0]

    def think(
        self, position: Position, effort: Effort | None = None, watcher: Watcher | None = None
    ) -> Analysis:
        """Run the graph for a move, which is `analysis[Choice]` and has been checked."""
        analysis = self.analyse(position, ("move",), effort, watcher)
        try:
            move = analysis[Choice].move
            if not hasattr(move, "__index__"):
                raise IllegalMove(f"{move!r} is not a move")
            if move != RESIGN:
                position.check(move)
        except IllegalMove as error:
            fault = ModuleFault(
                analysis.graph.modules["move"].label, f"chose an illegal move: {error}"
            )
            self._save_fault(fault, position)
            raise fault from error
        return analysis

    def ask(self, question: Any, position: Position, *args: Any) -> Any:
        """Put a question, given by name or as `Tactics.attack`. Arguments may be text."""
        if not isinstance(question, Question):
            if question not in self.questions:
                raise unknown("question", question, self.questions)
            question = self.questions[question]
        hints = [*question.arguments.values(), *[str] * len(args)]
        values = [
            from_text(value, hint, self.game) if isinstance(value, str) else value
            for value, hint in zip(args, hints, strict=False)
        ]
        return self.blackboard.ask(question, position, *values, effort=self.effort)

    def why(self, position: Position, move: int | None = None) -> Explanation:
        """Explain a move for the side to move or, with none named, the move that led here."""
        if move is None:
            chosen = (
                p for p in position.history() if p.previous and p.previous.forced_move is None
            )
            played = next((p for p in chosen if isinstance(p.step, Turn)), None)
            if not (played and played.previous and isinstance(played.step, Turn)):
                raise MoyoError("no move has been played; name one")
            position, move = played.previous.with_turn(played.step.side), played.step.move
        choice = self.blackboard.recall(Choice, position)
        return explain(self.blackboard, position, move, self.effort, choice)

    def dead_pieces(self, position: Position) -> frozenset[int]:
        if not position.needs_agreement:
            return frozenset()
        return self.game.dead_pieces(self.blackboard, position)

    def close(self) -> None:
        self.blackboard.close()
        if self.partner:
            self.partner.close()

    def _save_fault(self, fault: ModuleFault, position: Position) -> None:
        """Keep the position, line-up and seed, so that `moyo analyze` meets the same fault."""
        name = re.sub(r"\W+", "-", fault.module)[:40]
        path = data_folder() / "faults" / f"{name}-{position.key.hex()[:8]}{SUFFIX}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            with closing(GameFile(path)) as file:
                GameTree(self.game, record_of(position.setup, position.steps()), file)
                file.remember(lineup=self.lineup.to_data(), seed=self.blackboard.seed)
            path.with_suffix(".txt").write_text(f"{fault}\n\n{fault.details}", "utf-8")
            fault.saved = path
        except (OSError, MoyoError) as error:
            logging.getLogger("moyo").warning("cannot save the position of the fault: %s", error)


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(31)


def default_threads() -> int:
    return min(usable_cores(), _DEFAULT_THREADS)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_effort(
    time: float | None, visits: int | None, threads: int | None, seed: int | None
) -> None:
    if time is not None and not 0 < time < math.inf:
        raise MoyoError(f"the time for a move must be more than 0 seconds, not {time}")
    if visits is not None and not 1 <= visits < 2**31:
        raise MoyoError(f"visits must be from 1 to {2**31 - 1}, not {visits}")
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise MoyoError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    if seed is not None and not abs(seed) < 2**63:
        raise MoyoError(f"the seed must fit in 64 bits, and {seed} does not")
