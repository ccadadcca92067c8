"""Analysis on demand: bring the graph up to date at a position, reusing all that still holds."""

import functools
import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar, overload

from moyo.blackboard.analysis import Analysis, How
from moyo.blackboard.call import Call
from moyo.blackboard.codec import pack
from moyo.blackboard.effort import Budget, Effort, Watcher
from moyo.blackboard.faults import misfit
from moyo.blackboard.findings import Finding, Findings, Store
from moyo.blackboard.graph import Module
from moyo.blackboard.helpers import Helpers
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.memo import Memo
from moyo.blackboard.pool import DaemonPool, interrupt
from moyo.blackboard.replies import command_text, is_spoken, to_text
from moyo.blackboard.scheduler import Pass, Task
from moyo.blackboard.stragglers import Stragglers
from moyo.blackboard.workers import Worker
from moyo.closing import Closing
from moyo.errors import ModuleFault, MoyoError
from moyo.games.base import Position

T = TypeVar("T")

DEFAULT_EFFORT = Effort(seconds=1.0)

log = logging.getLogger("moyo")


class Blackboard(Closing):
    """Use it from one thread at a time."""

    def __init__(
        self,
        lineup: Lineup,
        *,
        threads: int = os.cpu_count() or 1,
        seed: int = 0,
        on_fault: Callable[[ModuleFault, Position], None] | None = None,
        helpers: Helpers | None = None,
        is_playing: bool = False,  # the moves that `move` chooses are made, as a rule
    ) -> None:
        self.lineup, self.graph = lineup, lineup.graph
        self.threads, self.seed, self.is_playing = threads, seed, is_playing
        self.helpers = helpers or Helpers()
        self._owns_helpers = helpers is None
        self._findings = Findings(None)
        self._on_fault = on_fault
        self._abandoned = threading.Event()
        self._pool = DaemonPool()
        self._workers: dict[str, Worker] = {}  # by type
        self._costs: dict[str, float] = {}  # by module key: seconds, last time
        self._stragglers = Stragglers(self._stop, self._note)

    def keep_in(self, store: Store) -> None:
        """Save findings there from now on, and look there for them."""
        self._findings.store = store

    def forget(self) -> None:
        """Drop the findings in memory, carried state included. Helpers forget, and stay loaded."""
        self._findings = Findings(self._findings.store)
        self.helpers.forget()

    @contextmanager
    def until(self, stop: threading.Event) -> Iterator[None]:
        """Around work of many steps. After `stop`, a search ends and no further step begins."""
        self._abandoned = stop
        try:
            yield
        finally:
            self._abandoned = threading.Event()

    def start_workers(self) -> None:
        for module in self.graph.modules.values():
            if worker := self._worker(module):
                worker.start()

    def use(self, lineup: Lineup) -> None:
        """Change line-up. Only the modules that changed, and those above them, will run again."""
        old, self.graph, self.lineup = self.graph, lineup.graph, lineup
        self._release(old.modules.values(), {module.key for module in self.graph.modules.values()})

    @overload
    def get(self, which: type[T], position: Position, effort: Effort = ...) -> T: ...
    @overload
    def get(self, which: str, position: Position, effort: Effort = ...) -> Any: ...
    def get(self, which: Any, position: Position, effort: Effort = DEFAULT_EFFORT) -> Any:
        """One module's result."""
        name = self.graph.module(which).name
        if self.graph.modules[name].type.is_helper:
            return self.helpers.get(self.graph, name)
        return self.analyse(position, (name,), effort).findings[name].result

    def recall(self, which: type[T], position: Position) -> T | None:
        """The result that a module last gave here, with whatever effort. Nothing is run."""
        module = self.graph.module(which)
        finding = self._findings.sheet(position).get(module.key)
        finding = finding or self._findings.restore(position, module)
        return finding.result if finding else None

    def analyse(
        self,
        position: Position,
        goals: Iterable[object] | None = None,
        effort: Effort = DEFAULT_EFFORT,
        watcher: Watcher | None = None,
    ) -> Analysis:
        """The results of these types and of all beneath them; by default, of every module."""
        graph = self.graph
        if goals is None:
            names = tuple(module.name for module in graph.numbered)
        else:
            names = tuple([graph.module(goal).name for goal in goals])
        excused = graph.modules["move"].excuses(effort) if "move" in names else frozenset()
        plan, sheet = graph.plan(names, excused), self._findings.sheet(position)
        analysis = Analysis(position, graph, {}, {}, self._guard)
        budget, stale = None, []
        for module in plan.modules:
            finding = sheet.get(module.key)
            how: How = "kept"
            if finding is None and (finding := self._findings.restore(position, module)):
                budget, how = budget or Budget(effort, watcher), "restored"
                self._bind(self._call(module, analysis, budget), finding)
                sheet[module.key] = finding
            if finding and finding.complete and finding.terms == self._terms(module, effort):
                analysis.findings[module.name], analysis.how[module.name] = finding, how
            else:
                stale.append(module)
        if stale:
            self._update(analysis, stale, plan.essential, budget or Budget(effort, watcher))
        analysis.missing += tuple(sorted(excused - {module.name for module in plan.modules}))
        return analysis

    def ask(
        self,
        question: Any,
        position: Position,
        *args: Any,
        effort: Effort = DEFAULT_EFFORT,
        watcher: Watcher | None = None,
    ) -> Any:
        """Put a question, running only the modules that its answer needs."""
        module, game = self.graph.module(question.owner), self.lineup.registry.game
        position = question.setting(position, args, game)
        own = question.name in module.implementation.answerers
        goals = module.needs + module.advisers if own else (module.name,)
        analysis, budget = self.analyse(position, goals, effort), Budget(effort, watcher)

        def answer(task: Task) -> Any:
            if not own:
                return getattr(analysis.findings[module.name].result, question.name)(*args)
            call = self._call(module, analysis, budget, task)
            if worker := self._worker(module):
                return worker.answer(call, question, args, task.show_life)
            return call.ask(question, args)

        try:
            reply = self._guard(module, position, answer, budget)
        except ModuleFault as fault:
            if is_spoken(question):  # the saved position alone would not bring it back
                fault.problem += f" when asked {command_text(question, args, game)}"
            raise
        try:
            if is_spoken(question):
                to_text(reply, question.reply, game)
        except (TypeError, ValueError, AttributeError) as error:
            raise misfit(module, f"an answer to {question.name}", error) from error
        return reply

    def close(self) -> None:
        """End threads, worker processes, helpers and outside engines."""
        self._stragglers.close()
        self._pool.shutdown()
        self._release(self.graph.modules.values(), set())

    def _terms(self, module: Module, effort: Effort) -> bytes:
        seed = self.seed if module.takes_seed else None
        return _packed_terms(seed, effort if module.takes_effort else None)

    def _update(
        self, analysis: Analysis, stale: list[Module], essential: frozenset[str], budget: Budget
    ) -> None:
        position, sheet = analysis.position, self._findings.sheet(analysis.position)
        live = replace(analysis)  # late advisers go on writing to this one

        def work(task: Task) -> None:
            module, terms = task.module, self._terms(task.module, budget.effort)
            call, worker = self._call(module, live, budget, task), self._worker(module)
            finding = worker.compute(call, terms, task.show_life) if worker else call.compute(terms)
            live.findings[module.name], live.how[module.name] = finding, "computed"
            cut_short = budget.effort.is_open_ended or budget.watcher.stop.is_set()
            if not (module.takes_effort and cut_short):
                sheet[module.key] = finding
                self._findings.save(position, module, finding)

        self._stragglers.review()
        in_haste = budget.effort.seconds is not None
        if to_run := self._stragglers.spare(stale, essential) if in_haste else stale:
            self._run(Pass(to_run, essential, work, budget, self._costs), position)
        analysis.findings, analysis.how = dict(live.findings), dict(live.how)
        missing = [module for module in stale if module.name not in analysis.findings]
        analysis.missing = tuple(module.name for module in missing)
        if missing and not budget.watcher.stop.is_set():
            labels = ", ".join(module.label for module in missing)
            log.warning("move %d goes on without %s: out of time", position.move_number + 1, labels)

    def _guard(
        self,
        module: Module,
        position: Position,
        work: Callable[[Task], T],
        budget: Budget | None = None,
    ) -> T:
        """Run some of a module's code by itself, under the watch."""
        done: list[T] = []
        budget, alone = budget or Budget(DEFAULT_EFFORT), frozenset({module.name})
        self._run(Pass([module], alone, lambda task: done.append(work(task)), budget, {}), position)
        return done[0]

    def _run(self, work: Pass, position: Position) -> None:
        if self._abandoned.is_set():
            raise MoyoError("nobody is waiting for the answer")
        try:
            work.run(self._pool, self.threads, self._abandoned)
        except ModuleFault as fault:
            if work.culprit:
                self._stop(work.culprit)
            self._note(fault, position)
            raise
        finally:
            behind = [*work.left, *work.running]
            self._stragglers.add((task for task in behind if task is not work.culprit), position)

    def _note(self, fault: ModuleFault, position: Position) -> None:
        if self._on_fault and fault.saved is None:
            self._on_fault(fault, position)

    def _stop(self, task: Task) -> None:
        if task.module.name in self._workers:
            self._workers[task.module.name].kill()
        elif not task.done:
            for thread in (task.thread, *task.borrowed):
                interrupt(thread)
            if task.module.implementation.close:
                task.module.implementation.close()

    def _call(
        self, module: Module, analysis: Analysis, budget: Budget, task: Task | None = None
    ) -> Call:
        graph, position, findings = analysis.graph, analysis.position, analysis.findings
        call = Call(graph, module, position, findings, self.helpers, self.seed, budget)
        if task and module.remembers:
            call.share = functools.partial(task.share, task)
            # For play to be repeatable, a search whose move was taken back must leave no trace.
            if_played = self.is_playing and module.name == "move" and budget.effort.is_fixed
            call.earlier = self._findings.nearest(position, module, if_played)
        return call

    def _bind(self, call: Call, finding: Finding) -> None:
        """Give a restored result its questions again."""
        if worker := self._worker(call.module):
            worker.bind(call, finding)
        else:
            call.bind(finding.result, Memo(finding.readings))

    def _worker(self, module: Module) -> Worker | None:
        if module.options.get("run") != "process" or module.type.is_board:
            return None
        known = self._workers.get(module.name)
        return known or self._workers.setdefault(module.name, Worker(self.lineup, module.name))

    def _release(self, modules: Iterable[Module], keep: set[str]) -> None:
        while self._workers:
            self._workers.popitem()[1].kill()
        for module in modules:
            if module.implementation.close:
                module.implementation.close()
        if self._owns_helpers:
            self.helpers.keep_only(keep)


@functools.lru_cache(maxsize=64)
def _packed_terms(seed: int | None, effort: Effort | None) -> bytes:
    return pack((seed, effort))
