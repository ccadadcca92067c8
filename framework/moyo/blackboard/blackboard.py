"""Analysis on demand: bring the graph up to date at a position, reusing all that still holds."""

import functools
import logging
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self, TypeVar, overload

from moyo.blackboard.analysis import Analysis, How
from moyo.blackboard.codec import pack
from moyo.blackboard.effort import Budget, Effort, Watcher
from moyo.blackboard.findings import Finding, Findings, Store
from moyo.blackboard.graph import Module
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.memo import Memo
from moyo.blackboard.pool import DaemonPool, interrupt
from moyo.blackboard.questions import ASK, Question, Stone, ToMove
from moyo.blackboard.runner import Call, Helpers
from moyo.blackboard.scheduler import Pass, Task, working_time
from moyo.blackboard.worker import Worker
from moyo.errors import ModuleFault, MoyoError
from moyo.games.base import Point, Position

T = TypeVar("T")

DEFAULT_EFFORT = Effort(seconds=1.0)
_PARTING_SECONDS = 0.5  # that closing waits for a late adviser

log = logging.getLogger("moyo")


class Blackboard:
    """Use it from one thread at a time."""

    def __init__(
        self,
        lineup: Lineup,
        *,
        threads: int = os.cpu_count() or 1,
        seed: int = 0,
        on_fault: Callable[[ModuleFault, Position], None] | None = None,
        helpers: Helpers | None = None,
    ) -> None:
        self.lineup, self.graph = lineup, lineup.graph
        self.threads, self.seed = threads, seed
        self.helpers = helpers or Helpers()
        self._owns_helpers = helpers is None
        self._findings = Findings()
        self._on_fault = on_fault
        self._pool = DaemonPool()
        self._workers: dict[str, Worker] = {}  # by type
        self._costs: dict[str, float] = {}  # by module key: seconds, last time
        self._late: dict[Task, Position] = {}  # advisers that a deadline left running
        self._benched: set[str] = set()  # keys of late advisers that never finished

    def keep_in(self, store: Store) -> None:
        """Save findings there from now on, and look there for them."""
        self._findings.store = store

    def start_afresh(self, seed: int) -> None:
        """Forget every finding, carried state included. Helpers stay loaded."""
        self.seed, self._findings, self._benched = seed, Findings(), set()

    def forget(self) -> None:
        """Drop the findings in memory, so that the next analysis starts from scratch."""
        store, self._findings = self._findings.store, Findings()
        self._findings.store = store
        self.helpers.forget()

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
            names = tuple(name for name, m in graph.modules.items() if not m.type.is_helper)
        else:
            names = tuple([graph.module(goal).name for goal in goals])
        plan, sheet = graph.plan(names), self._findings.sheet(position)
        analysis = Analysis(position, graph, {}, {})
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
        return analysis

    def ask(
        self, question: Any, position: Position, *args: Any, effort: Effort = DEFAULT_EFFORT
    ) -> Any:
        """Put a question, running only the modules that its answer needs."""
        module = self.graph.module(question.owner)
        position = _prepared(question, position, args, self.lineup)
        own = question.name in module.implementation.answerers
        goals = module.needs + module.advisers if own else (module.name,)
        analysis, budget, replies = self.analyse(position, goals, effort), Budget(effort), []

        def work(task: Task) -> None:
            if not own:
                replies.append(getattr(analysis.findings[module.name].result, question.name)(*args))
            elif module.options["run"] == "process":
                call = self._call(module, analysis, budget, look_back=True)
                replies.append(self._worker(module).answer(call, question.name, args, _pulse(task)))
            else:
                call = self._call(module, analysis, budget, look_back=True)
                replies.append(call.answer(None, call.memo(), {}, question, *args))

        self._run(Pass([module], frozenset({module.name}), work, budget, {}), position)
        return replies[0]

    def close(self) -> None:
        """End threads, worker processes, helpers and outside engines."""
        parting = time.monotonic() + _PARTING_SECONDS
        while any(not task.done for task in self._late) and time.monotonic() < parting:
            time.sleep(0.005)
        self._review_late(closing=True)
        self._pool.shutdown()
        self._release(self.graph.modules.values(), set())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _terms(self, module: Module, effort: Effort) -> bytes:
        return _terms(
            self.seed if module.takes_seed else None, effort if module.takes_effort else None
        )

    def _update(
        self, analysis: Analysis, stale: list[Module], essential: frozenset[str], budget: Budget
    ) -> None:
        position, wanted = analysis.position, [module.name for module in stale]
        if self._late or self._benched:
            stale = self._without_busy(stale, essential, budget)
        findings, how = analysis.findings, analysis.how
        sheet = self._findings.sheet(position)
        view = replace(analysis)  # late advisers write to this one, after the caller has its own

        def work(task: Task) -> None:
            module = task.module
            call = self._call(module, view, budget, look_back=True)
            terms = self._terms(module, budget.effort)
            if module.options["run"] == "process" and not module.type.is_board:
                finding = self._worker(module).compute(call, terms, _pulse(task))
                self._bind(call, finding)
            else:
                finding = call.compute(terms)
            findings[module.name], how[module.name] = finding, "computed"
            cut_short = budget.effort.is_open_ended or budget.watcher.stop.is_set()
            if not (module.takes_effort and cut_short):
                sheet[module.key] = finding
                self._findings.save(position, module, finding)

        if stale:
            self._run(Pass(stale, essential, work, budget, self._costs), position)
        analysis.findings, analysis.how = dict(findings), dict(how)
        move = analysis.findings.get("move")
        analysis.missing = tuple(name for name in wanted if name not in analysis.findings)
        if analysis.missing and not budget.watcher.stop.is_set() and move:
            labels = ", ".join(self.graph.modules[name].label for name in analysis.missing)
            log.warning(
                "move %d goes on without %s: not finished in time", position.move_number + 1, labels
            )

    def _without_busy(
        self, stale: list[Module], essential: frozenset[str], budget: Budget
    ) -> list[Module]:
        """An adviser still busy with an earlier position sits this one out, with those above it."""
        self._review_late()
        if budget.effort.seconds is None:
            return stale
        busy = self._benched | {task.module.key for task in self._late}
        absent: set[str] = set()
        for module in stale:
            if module.name not in essential and (
                module.key in busy or not absent.isdisjoint(module.needs)
            ):
                absent.add(module.name)
        return [module for module in stale if module.name not in absent]

    def _review_late(self, closing: bool = False) -> None:
        for task, position in list(self._late.items()):
            if not task.done and (closing or task.is_overdue):
                self._benched.add(task.module.key)
                self._stop(task)
                log.warning("%s", self._noted(task.hang(), position))
            elif not task.done:
                continue
            del self._late[task]

    def _run(self, work: Pass, position: Position) -> None:
        try:
            work.run(self._pool, self.threads)
        except ModuleFault as fault:
            if work.culprit:
                self._stop(work.culprit)
            self._noted(fault, position)
            raise
        finally:
            self._late.update(
                (task, position) for task in list(work.running) if task is not work.culprit
            )

    def _noted(self, fault: ModuleFault, position: Position) -> ModuleFault:
        if self._on_fault and fault.saved is None:
            self._on_fault(fault, position)
        return fault

    def _stop(self, task: Task) -> None:
        if task.module.name in self._workers:
            self._workers[task.module.name].kill()
        elif not task.done:
            interrupt(task.thread)
            if task.module.implementation.close:
                task.module.implementation.close()

    def _call(
        self, module: Module, analysis: Analysis, budget: Budget, look_back: bool = False
    ) -> Call:
        position = analysis.position
        earlier = (
            self._findings.nearest(position, module) if look_back and module.remembers else None
        )
        return Call(
            analysis.graph,
            module,
            position,
            analysis.findings,
            self.helpers,
            self.seed,
            budget,
            earlier,
        )

    def _bind(self, call: Call, finding: Finding) -> None:
        """Give a result that came as data its questions again."""
        call.bind(finding.result, Memo(finding.readings))
        module = call.module
        if module.options["run"] == "process" and module.type.questions:
            here, call = vars(finding.result)[ASK], replace(call, earlier=None)

            def ask(question: Question, *args: Any) -> Any:
                if question.name not in module.implementation.answerers:
                    return here(question, *args)
                return self._worker(module).answer(call, question.name, args, lambda: None)

            vars(finding.result)[ASK] = ask

    def _worker(self, module: Module) -> Worker:
        if module.name not in self._workers:
            self._workers.setdefault(module.name, Worker(self.lineup))
        return self._workers[module.name]

    def _release(self, modules: Iterable[Module], keep: set[str]) -> None:
        while self._workers:
            self._workers.popitem()[1].kill()
        for module in modules:
            if module.implementation.close:
                module.implementation.close()
        if self._owns_helpers:
            self.helpers.keep_only(keep)


@functools.lru_cache(maxsize=64)
def _terms(seed: int | None, effort: Effort | None) -> bytes:
    return pack((seed, effort))


def _pulse(task: Task) -> Callable[[], None]:
    return lambda: setattr(task, "pulse", working_time())


def _prepared(
    question: Question, position: Position, args: tuple[Any, ...], lineup: Lineup
) -> Position:
    """Check a question's points against the board, and hand over the turn if it names a side."""
    game = lineup.registry.game
    if len(args) != len(question.arguments):
        raise MoyoError(f"{question.name} takes {', '.join(question.arguments) or 'nothing'}")
    for value, hint in zip(args, question.arguments.values(), strict=True):
        if hint in (Point, Stone) and value not in position:
            raise MoyoError("invalid coordinate: the point is not on the board")
        if hint is Stone and value not in position.pieces():
            raise MoyoError(
                f"vertex must not be empty: there is no stone at {game.point_name(value)}"
            )
        if hint is ToMove:
            position = position.with_turn(value)
    return position
