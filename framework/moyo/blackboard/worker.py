"""Running a module in a process of its own, clear of the GIL and sure to stop when told.

The worker loads the same line-up. Each request brings the position and the findings that the
module needs, so the worker holds nothing that would be missed if it were killed.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import IO, Any, NamedTuple

import numpy as np

from moyo.blackboard.effort import Budget, Effort
from moyo.blackboard.findings import Finding
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.memo import Memo
from moyo.blackboard.runner import Call, Helpers
from moyo.errors import ModuleFault, MoyoError
from moyo.games.base import Setup, Step
from moyo.kernels.stopwatch import compile_seconds, compiling

_PULSE_SECONDS = 0.05
_OPEN_ENDED_SECONDS = 1.0  # a worker cannot be watched, so it thinks for this long


class Request(NamedTuple):
    name: str
    setup: Setup
    steps: list[Step]
    findings: dict[str, bytes]
    earlier: tuple[int, bytes] | None  # how many steps ago, and the finding
    seed: int
    effort: Effort
    terms: bytes
    question: tuple[str, tuple[Any, ...]] | None


class Worker:
    def __init__(self, lineup: Lineup) -> None:
        if not all(isinstance(plugin, str | os.PathLike) for plugin in lineup.plugins):
            raise MoyoError("a module can run in a process only if every plugin is given as a file")
        self._lineup = replace(lineup, plugins=tuple(map(os.path.abspath, lineup.plugins)))  # type: ignore[arg-type]
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def compute(self, call: Call, terms: bytes, pulse: Callable[[], None]) -> Finding:
        content = self._exchange(call, _request(call, terms, None), pulse)
        try:
            return Finding.from_bytes(content, call.module)
        except ValueError as error:
            raise ModuleFault(
                call.module.label, f"returned a result that does not fit its type: {error}"
            ) from error

    def answer(
        self, call: Call, question: str, args: tuple[Any, ...], pulse: Callable[[], None]
    ) -> Any:
        reply, filled = self._exchange(call, _request(call, b"", (question, args)), pulse)
        for own, theirs in zip(args, filled, strict=True):
            if isinstance(own, np.ndarray):
                own[...] = theirs
        return reply

    def kill(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _exchange(self, call: Call, request: Request, pulse: Callable[[], None]) -> Any:
        with self._lock:
            try:
                if self._process is None or self._process.poll() is not None:
                    self._start()
                return self._ask(request, pulse)
            except (OSError, EOFError, pickle.UnpicklingError):
                assert self._process is not None
                self.kill()
                problem = f"ended its process with exit code {self._process.returncode}"
                raise ModuleFault(call.module.label, problem) from None

    def _start(self) -> None:
        with compiling():
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            self._ask(self._lineup, lambda: None)

    def _ask(self, message: object, pulse: Callable[[], None]) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        _send(self._process.stdin, message)
        while (reply := pickle.load(self._process.stdout)) == "compiling":
            pulse()
        if isinstance(reply, MoyoError):
            raise reply
        return reply


def _request(call: Call, terms: bytes, question: tuple[str, tuple[Any, ...]] | None) -> Request:
    steps, earlier = call.position.steps(), None
    if call.earlier:
        earlier = (len(steps) - len(call.earlier[0].steps()), call.earlier[1].to_bytes())
    plan = call.graph.plan((call.module.name,)).modules
    wanted = (m.name for m in plan if not m.type.is_board and m.name in call.findings)
    findings = {name: call.findings[name].to_bytes() for name in wanted}
    effort = call.budget.effort
    if effort.is_open_ended:
        effort = effort._replace(seconds=_OPEN_ENDED_SECONDS)
    elif effort.seconds is not None:
        effort = effort._replace(seconds=call.budget.seconds_left)
    return Request(
        call.module.name,
        call.position.setup,
        steps,
        findings,
        earlier,
        call.seed,
        effort,
        terms,
        question,
    )


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve(request: Request, lineup: Lineup, helpers: Helpers) -> Any:
    graph = lineup.graph
    line = [lineup.registry.game.start(request.setup)]
    for step in request.steps:
        line.append(line[-1].after(step))
    findings: dict[str, Finding] = {}

    def call_of(name: str) -> Call:
        return Call(
            graph,
            graph.modules[name],
            line[-1],
            findings,
            helpers,
            request.seed,
            Budget(request.effort),
            None,
        )

    for module in graph.plan((request.name,)).modules:
        if module.type.is_board:
            findings[module.name] = call_of(module.name).compute(b"")
        elif module.name in request.findings:
            finding = findings[module.name] = Finding.from_bytes(
                request.findings[module.name], module
            )
            call_of(module.name).bind(finding.result, Memo(finding.readings))
    call = call_of(request.name)
    if request.earlier:
        age, content = request.earlier
        call.earlier = (line[-1 - age], Finding.from_bytes(content, call.module))
    if request.question is None:
        return call.compute(request.terms).to_bytes()
    name, args = request.question
    return call.answer(None, call.memo(), {}, call.module.type.questions[name], *args), args


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the module prints is not a reply
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    sending, serving = threading.Lock(), threading.Event()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # the parent has gone, so even a hung module must

    def show_life() -> None:
        while serving.wait():
            before = compile_seconds()
            time.sleep(_PULSE_SECONDS)
            with sending:
                if serving.is_set() and compile_seconds() > before:
                    _send(replies, "compiling")

    for watch in (listen, show_life):
        threading.Thread(target=watch, daemon=True).start()
    lineup, helpers = requests.get(), Helpers()
    request = None
    reply: object
    while True:
        try:
            reply = _serve(request, lineup, helpers) if request else len(lineup.graph.modules)
        except MoyoError as error:
            reply = error
        with sending:
            serving.clear()
            _send(replies, reply)
        request = requests.get()
        serving.set()


if __name__ == "__main__":
    main()
