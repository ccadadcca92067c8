"""Inside a worker: put cases to one line-up, each from scratch, and measure what it costs."""

import dataclasses
import enum
import functools
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from moyo.blackboard.advice import Advice
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.choice import Choice
from moyo.blackboard.codec import pack
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.effort import Effort
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import ToMove
from moyo.blackboard.replies import parse_arguments, spoken_fields, to_text
from moyo.blackboard.types import ModuleType
from moyo.errors import ModuleFault, MoyoError, Unanswered
from moyo.games.base import Move, Position
from moyo.games.problem import Brief, Problem, Solution
from moyo.kernels import compile_seconds, working_time
from moyo.lab.comparison.cases import BEST_MOVE, WHOLE_RESULT, Expected, Line, Outcome, Status
from moyo.lab.comparison.entrants import MOVE_QUESTIONS, Judges, reached_by
from moyo.lab.comparison.memory import Gauge

_NO_MOVE = "none"
_DIGEST_BYTES = 4


class Terms(NamedTuple):
    lineup: Lineup
    compared: str
    judges: tuple[str, ...]
    effort: Effort
    seed: int
    time_limit: float


class Reply(NamedTuple):
    text: str
    nodes: int | None = None
    drawing: Drawing | None = None


Work = Callable[[], Callable[[], Reply]]  # what is timed, and then how to put it into words


class Asker:
    def __init__(self, terms: Terms) -> None:
        # Hangs are left to the worker's supervisor, which alone can end an endless kernel.
        modules = terms.lineup.graph.numbered
        patient = {f"{module.name}.time_limit": 2 * terms.time_limit + 1 for module in modules}
        lineup = terms.lineup.changed(options=patient)
        self._game, self._effort = lineup.registry.game, terms.effort
        self._judges = Judges(lineup, terms.judges)
        self._blackboard = Blackboard(lineup, threads=terms.effort.threads, seed=terms.seed)
        self._path: list[Position] = []  # to the latest position, which the next often shares
        self._warm: set[str] = set()
        charged = reached_by(lineup, terms.compared) | set(terms.judges)
        self._dependencies = {
            judge: [m.name for m in lineup.graph.plan((judge,)).modules if m.name not in charged]
            for judge in terms.judges
        }
        self._game.rehearsal()  # the game's own kernels are part of no implementation's memory
        self.gauge = Gauge()
        for module in lineup.graph.plan(terms.judges[:1]).modules:
            for helper in module.helpers:
                self._blackboard.helpers.get(lineup.graph, helper)
        self._compared = lineup.graph.modules.get(terms.compared)
        if self._compared and self._compared.implementation.set_up:  # refuse one that cannot start
            self._compared.implementation.set_up(self._game.start(self._game.setup()), 0, 0)

    def ask(
        self, line: Line, question: str, expected: Expected | None, again: Callable[[], None]
    ) -> Outcome:
        """A run that compiled, or was the first of its kind, is made again for its figures."""
        name, *words = question.split()
        try:
            position, compiled = self._reach(line), compile_seconds()
            outcome = self._attempt(position, line, name, words, expected)
            if name not in self._warm or compile_seconds() > compiled:
                self._warm.add(name)
                again()
                outcome = self._attempt(position, line, name, words, expected)
        except Unanswered as error:
            return Outcome("unanswered", str(error))
        except ModuleFault as fault:
            return Outcome("timeout" if fault.hung else "error", str(fault))
        except MoyoError as error:
            return Outcome("invalid", str(error))
        except Exception as error:  # or it would take the rest of the batch with it
            return Outcome("error", f"{type(error).__name__}: {error}")
        return outcome

    def close(self) -> None:
        self._blackboard.close()

    def _reach(self, line: Line) -> Position:
        if not self._path or self._path[0].setup != line.setup:
            self._path = [self._game.start(line.setup)]
        shared = 0
        for position, step in zip(self._path[1:], line.steps, strict=False):
            if position.step != step:
                break
            shared += 1
        del self._path[1 + shared :]
        for step in line.steps[shared:]:
            self._path.append(self._game.advance(self._path[-1], step))
        return self._path[-1]

    def _attempt(
        self,
        position: Position,
        line: Line,
        name: str,
        words: Sequence[str],
        expected: Expected | None,
    ) -> Outcome:
        judge = self._judges.of(name)
        assert judge is not None
        if name == WHOLE_RESULT:
            work = self._whole(judge, position)
        elif name == BEST_MOVE or name in MOVE_QUESTIONS:
            position = position.with_turn(self._game.parse_side(words[0])) if words else position
            work, line = self._move(judge, position, words[1:]), line._replace(tried=0)
            if line.brief is not None and judge.name == self._game.solving_type:
                work = self._solve(position, line.brief)
        else:
            position, work = self._declared(judge, position, name, words)
        self._blackboard.forget()
        began = working_time()
        self._set_up(position, line)
        self._blackboard.analyse(position, self._dependencies[judge.name], self._effort)
        ready = working_time()
        put_into_words = work()
        seconds = max(working_time() - ready, 0.0)
        try:
            reply = put_into_words()
        except Exception as error:
            problem = f"gave a reply that its type does not allow: {type(error).__name__}: {error}"
            raise ModuleFault(self._blackboard.graph.modules[judge.name].label, problem) from error
        status: Status = "answered"
        if expected:
            status = "solved" if expected.accepts(reply.text) else "wrong"
        return Outcome(status, reply.text, seconds, max(ready - began, 0.0), *reply[1:])

    def _set_up(self, position: Position, line: Line) -> None:
        """Sending a game to an outside engine is a dependency, as our own board is."""
        if (module := self._compared) and module.implementation.set_up:
            try:
                module.implementation.set_up(position, line.tried, line.deeper)
            except MoyoError as error:
                raise ModuleFault(module.label, f"failed: {error}") from error

    def _declared(
        self, judge: ModuleType, position: Position, name: str, words: Sequence[str]
    ) -> tuple[Position, Work]:
        question = judge.questions[name]
        arguments = parse_arguments(question, words, self._game)
        for value, hint in zip(arguments, question.arguments.values(), strict=True):
            position = position.with_turn(value) if hint is ToMove else position

        def work() -> Callable[[], Reply]:
            found = self._blackboard.ask(question, position, *arguments, effort=self._effort)
            return lambda: Reply(to_text(found, question.reply, self._game), _nodes(found))

        return position, work

    def _move(self, judge: ModuleType, position: Position, among: Sequence[str]) -> Work:
        allowed = {self._game.parse_move(word) for word in among}
        avoid = frozenset(position.legal_moves()) - allowed if allowed else frozenset()
        effort = self._effort._replace(avoid=avoid, may_resign=False)

        def words(result: Any) -> Reply:
            move = _favourite(judge, result, avoid)
            text = _NO_MOVE if move is None else to_text(move, Move, self._game)
            return Reply(text, _nodes(result))

        def work() -> Callable[[], Reply]:
            answerers = self._blackboard.graph.modules[judge.name].implementation.answerers
            if judge.result is Choice and "reg_genmove" in answerers and not avoid:
                with suppress(Unanswered):  # an outside engine's `genmove` might resign
                    asked = (Choice.reg_genmove, position, position.to_move)
                    return functools.partial(
                        words, Choice(self._blackboard.ask(*asked, effort=effort))
                    )
            return functools.partial(words, self._blackboard.get(judge.name, position, effort))

        return work

    def _solve(self, position: Position, brief: Brief) -> Work:
        def words(solution: Solution) -> Reply:
            move = solution.move
            text = _NO_MOVE if move is None else to_text(move, Move, self._game)
            return Reply(text, _nodes(solution))

        problem = Problem(position, brief, self._effort, with_tree=False)
        return lambda: functools.partial(words, self._game.solve(self._blackboard, problem))

    def _whole(self, judge: ModuleType, position: Position) -> Work:
        def words(result: Any) -> Reply:
            return Reply(_summary(result), _nodes(result), judge.draw(result))

        get = self._blackboard.get
        return lambda: functools.partial(words, get(judge.name, position, self._effort))


def _nodes(found: Any) -> int | None:
    nodes = found.visits if isinstance(found, Choice) else getattr(found, "nodes", None)
    return int(nodes) if nodes else None


def _favourite(judge: ModuleType, result: Any, avoid: frozenset[int]) -> int | None:
    if isinstance(result, Choice):
        return result.move
    weights: dict[int, float] = {}
    if hasattr(result, "policy"):
        weights = dict(enumerate(result.policy.tolist()))
    elif hasattr(result, "score_after"):
        scores = {move: score for move, score in result.score_after.items() if move not in avoid}
        return max(scores, key=scores.__getitem__, default=None)
    else:
        weights = Advice({judge.name: judge.advice(result)}).totals()
    worthwhile = (move for move, weight in weights.items() if weight > 0 and move not in avoid)
    return max(worthwhile, key=weights.__getitem__, default=None)


def _summary(result: Any) -> str:
    """Each field as its value or its digest, so that two summaries show where results differ."""
    if isinstance(result, Position):
        fields = {"pieces": sorted(result.pieces().items())}
    elif dataclasses.is_dataclass(result):
        fields = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    else:
        fields = result._asdict()
    return " ".join(f"{name}={_brief(value)}" for name, value in fields.items() if name != "nodes")


def _brief(value: Any) -> str:
    if value is None or isinstance(value, int | float | enum.Enum):
        return str(value)
    return "#" + hashlib.blake2b(pack(_spoken(value)), digest_size=_DIGEST_BYTES).hexdigest()


def _spoken(value: Any) -> Any:
    """Without node counts, proofs and the like: two readers may reach one verdict by two ways."""
    if hasattr(value, "_fields"):
        kind: type = type(value)
        names = (name for name in spoken_fields(kind) if name != "reasons")
        return [_spoken(getattr(value, name)) for name in names]
    return [_spoken(item) for item in value] if isinstance(value, tuple | list) else value
