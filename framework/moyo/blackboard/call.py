"""Calling one implementation: gathering what it needs, and binding its questions."""

import copy
import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from moyo.blackboard.advice import Advice
from moyo.blackboard.codec import unpack
from moyo.blackboard.effort import Budget, Seed
from moyo.blackboard.faults import fault, packed_result
from moyo.blackboard.findings import Finding
from moyo.blackboard.graph import Graph, Module
from moyo.blackboard.helpers import Helpers
from moyo.blackboard.implementations import Wiring
from moyo.blackboard.memo import Memo, Share
from moyo.blackboard.questions import ASK, Question
from moyo.blackboard.state import State
from moyo.errors import ModuleFault, Unanswered
from moyo.games.base import Position
from moyo.kernels import working_time
from moyo.kernels.stopwatch import compiling

Earlier = tuple[Position, Finding] | None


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
    earlier: Earlier = None  # its finding at the nearest earlier position
    share: Share | None = None

    def compute(self, terms: bytes) -> Finding:
        module, main = self.module, self.module.implementation.main
        memo = self._memo()
        state = self._state() if main.state is not None else None
        arguments = self._arguments(main, memo, state)  # a helper may refuse a user's file
        try:
            began = working_time()
            if module.implementation.function:
                result = main.function(**arguments)
            else:
                unfilled: Any = object.__new__(module.type.result)
                result = main.function(self.bind(unfilled, memo), **arguments)
            seconds = working_time() - began
        except ModuleFault:
            raise
        except (Exception, SystemExit) as error:
            raise fault(module, error) from error
        memo.share = None  # it outlives the pass
        packed = packed_result(module, result)
        if module.type.questions:
            result = self.bind(copy.copy(result), memo)  # it may hand out the same object again
        readings = dict(memo.readings)  # later questions are not this position's analysis
        awaited = {*module.needs, *module.advisers} - module.excuses(self.budget.effort)
        beneath = map(self.findings.get, awaited)
        complete = all(finding is not None and finding.complete for finding in beneath)
        figures = (max(seconds, 0.0), memo.reused, memo.fresh)
        kept = state.packed if state else None
        return Finding(result, packed, readings, kept, terms, complete, *figures)

    def ask(self, question: Question, args: tuple[Any, ...]) -> Any:
        """A question that the implementation answers itself, and so needs no result for."""
        return self._answer(None, self._memo(), {}, question, *args)

    def bind(self, result: Any, memo: Memo) -> Any:
        """Let a result's questions reach this implementation."""
        if self.module.type.questions:
            # Or each finding would keep alive all before it, and the pass.
            call = replace(self, earlier=None, share=None)
            vars(result)[ASK] = functools.partial(call._answer, result, memo, {})
        return result

    def _memo(self) -> Memo:
        return Memo(self.earlier[1].readings if self.earlier else None, self.share)

    def _answer(
        self, result: Any, memo: Memo, ready: dict[str, Any], question: Question, *args: Any
    ) -> Any:
        args = question.plain(args)
        question.setting(self.position, args, self.graph.registry.game)  # the asker's fault
        if question.name not in ready:
            wiring = self.module.implementation.replies.get(question.name)
            ready[question.name] = (
                functools.partial(wiring.function, **self._arguments(wiring, memo, State()))
                if wiring
                else functools.partial(question.default, result)
            )
        try:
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
