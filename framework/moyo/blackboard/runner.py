"""Calling one implementation: gathering what it needs, and checking what it returns."""

import functools
import hashlib
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from moyo.blackboard.advice import Advice, RatedMove
from moyo.blackboard.codec import SERIALIZABLE, pack, unpack
from moyo.blackboard.effort import Budget, Seed
from moyo.blackboard.findings import Finding
from moyo.blackboard.graph import Graph, Module
from moyo.blackboard.implementations import Wiring
from moyo.blackboard.memo import Memo
from moyo.blackboard.questions import ASK, Question
from moyo.blackboard.state import State
from moyo.errors import ModuleFault, MoyoError, Unanswered
from moyo.games.base import Position
from moyo.kernels.stopwatch import compile_seconds, compiling

Earlier = tuple[Position, Finding] | None


class Helpers:
    """Each helper is made when it is first needed, and lasts while it is in the line-up."""

    def __init__(self) -> None:
        self._made: dict[str, Any] = {}
        self._lock = threading.RLock()

    def get(self, graph: Graph, name: str) -> Any:
        module = graph.modules[name]
        if module.key not in self._made:
            with self._lock, compiling():
                if module.key not in self._made:
                    self._made[module.key] = self._make(graph, module)
        return self._made[module.key]

    def forget(self) -> None:
        """Ask each helper that remembers positions, as a search tree does, to drop them."""
        with self._lock:
            for helper in self._made.values():
                getattr(helper, "forget", lambda: None)()

    def keep_only(self, keys: set[str]) -> None:
        with self._lock:
            for key in self._made.keys() - keys:
                getattr(self._made.pop(key), "close", lambda: None)()

    def _make(self, graph: Graph, module: Module) -> Any:
        wiring = module.implementation.main
        arguments = {name: module.options[name] for name in wiring.options}
        for parameter, source, _ in wiring.needs:
            present = source.name in module.helpers
            arguments[parameter] = self.get(graph, source.name) if present else None
        try:
            return wiring.function(**arguments)
        except MoyoError:
            raise
        except Exception as error:
            raise fault(module, error) from error


@dataclass(slots=True)
class Call:
    """One module at one position."""

    graph: Graph
    module: Module
    position: Position
    findings: Mapping[str, Finding]  # by type: those of the modules beneath it
    helpers: Helpers
    seed: int
    budget: Budget
    earlier: Earlier

    def compute(self, terms: bytes) -> Finding:
        module, main = self.module, self.module.implementation.main
        memo = self.memo()
        state = self._state() if main.state is not None else None
        try:
            arguments = self._arguments(main, memo, state)
            compiled, began = compile_seconds(), time.perf_counter()
            if module.implementation.function:
                result = main.function(**arguments)
            else:
                unfilled: Any = object.__new__(module.type.result)
                result = main.function(self.bind(unfilled, memo), **arguments)
            seconds = time.perf_counter() - began - (compile_seconds() - compiled)
        except ModuleFault:
            raise
        except (Exception, SystemExit) as error:
            raise fault(module, error) from error
        packed = self._checked(result)
        readings = dict(memo.readings)  # later questions are not this position's analysis
        kept = state.packed if state else None
        return Finding(
            self.bind(result, memo),
            packed,
            readings,
            kept,
            terms,
            self.is_complete(),
            max(seconds, 0.0),
            memo.reused,
            memo.fresh,
        )

    def is_complete(self) -> bool:
        beneath = map(self.findings.get, self.module.needs + self.module.advisers)
        return all(finding is not None and finding.complete for finding in beneath)

    def memo(self) -> Memo:
        return Memo(self.earlier[1].readings if self.earlier else None)

    def bind(self, result: Any, memo: Memo) -> Any:
        """Let a result's questions reach this implementation."""
        if self.module.type.questions:
            # A copy that leaves out `earlier`, or each finding would keep all before it alive.
            call = Call(
                self.graph,
                self.module,
                self.position,
                self.findings,
                self.helpers,
                self.seed,
                self.budget,
                None,
            )
            vars(result)[ASK] = functools.partial(call.answer, result, memo, {})
        return result

    def answer(
        self,
        result: Any,
        memo: Memo,
        ready: dict[str, Callable[..., Any]],
        question: Question,
        *args: Any,
    ) -> Any:
        try:
            if question.name not in ready:
                wiring = self.module.implementation.replies.get(question.name)
                ready[question.name] = (
                    functools.partial(wiring.function, **self._arguments(wiring, memo, State()))
                    if wiring
                    else functools.partial(question.default, result)
                )
            return ready[question.name](*args)
        except NotImplementedError:
            raise Unanswered(f"{self.module.label} does not answer {question.name}") from None
        except (ModuleFault, Unanswered):
            raise
        except (Exception, SystemExit) as error:
            raise fault(self.module, error) from error

    def _arguments(self, wiring: Wiring, memo: Memo, state: State[Any] | None) -> dict[str, Any]:
        module = self.module
        arguments = {name: module.options[name] for name in wiring.options}
        for parameter, source, _ in wiring.needs:
            value: Any
            if source is Memo:
                value = memo
            elif source is Position:
                value = self.position
            elif source is Advice:
                value = self._advice()
            elif source is Budget:
                value = self.budget
            elif source is State:
                value = state
            elif source is Seed:
                mixed = f"{self.seed} {module.name}".encode() + self.position.key
                value = int.from_bytes(hashlib.blake2b(mixed, digest_size=4).digest()) >> 1
            elif source.name in module.needs:
                value = self.findings[source.name].result
            else:
                present = source.name in module.helpers
                value = self.helpers.get(self.graph, source.name) if present else None
            arguments[parameter] = value
        return arguments

    def _advice(self) -> Advice:
        heard = {name: self.findings.get(name) for name in self.module.advisers}
        moves = {name: tuple(finding.result.advice) for name, finding in heard.items() if finding}
        return Advice(moves, tuple(name for name in heard if name not in moves))

    def _state(self) -> State[Any]:
        if not self.earlier or self.earlier[1].state is None:
            return State(key=self.module.key)
        steps, later = [], self.position
        while later != self.earlier[0] and later.previous and later.step:
            steps.append(later.step)
            later = later.previous
        try:
            with compiling():  # the first use of an annotation builds its validator
                value = unpack(self.earlier[1].state, self.module.implementation.main.state)
        except ValueError as error:
            raise ModuleFault(
                self.module.label, f"kept state that does not fit its annotation: {error}"
            ) from error
        return State(value, tuple(steps[::-1]), self.module.key)

    def _checked(self, result: Any) -> bytes:
        declared, label = self.module.type, self.module.label
        if not isinstance(result, declared.result):
            raise ModuleFault(
                label, f"returned {type(result).__name__}, not {declared.result.__name__}"
            )
        if isinstance(result, Position):
            return result.key + result.facts() if result is not self.position else result.key
        if "advise" in self.module.options and not _is_advice(result.advice):  # type: ignore[attr-defined]
            raise ModuleFault(
                label, "returned advice that is not a tuple of RatedMove with whole-number moves"
            )
        try:
            return pack(result)
        except TypeError as error:
            problem = f"returned an unserializable result: {error}; results may hold {SERIALIZABLE}"
            raise ModuleFault(label, problem) from error


def _is_advice(advice: Any) -> bool:
    return isinstance(advice, tuple | list) and all(
        isinstance(rated, RatedMove) and hasattr(rated.move, "__index__") for rated in advice
    )


def fault(module: Module, error: BaseException) -> ModuleFault:
    if isinstance(error, MoyoError):
        problem = f"failed: {error}"
    else:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            frame
            for frame in frames
            if frame.filename == module.implementation.written.__code__.co_filename
        ]
        frame = (own or frames)[-1]
        where = f"{Path(frame.filename).name}, line {frame.lineno}"
        problem = f"raised {type(error).__name__}: {error} ({where})"
    return ModuleFault(module.label, problem, "".join(traceback.format_exception(error)))
