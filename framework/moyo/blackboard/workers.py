"""Running a module in a process of its own, clear of the GIL and sure to stop when told.

This is the parent's side; `worker_process` is the child's. Each request brings the position and
the findings that the module needs, so a worker holds nothing that would be missed if it died.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from moyo.blackboard.call import Call
from moyo.blackboard.findings import Finding
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.memo import Memo
from moyo.blackboard.questions import ASK, Question
from moyo.blackboard.worker_process import COMPILING, Request, send
from moyo.errors import ModuleFault, MoyoError
from moyo.kernels.stopwatch import compiling

_OPEN_ENDED_SECONDS = 1.0  # a worker cannot be watched, so it thinks for this long

Pulse = Callable[[], None]  # tells the scheduler that the worker is compiling, not hung


class Worker:
    def __init__(self, lineup: Lineup, name: str) -> None:
        files = [plugin for plugin in lineup.plugins if isinstance(plugin, str | os.PathLike)]
        if len(files) < len(lineup.plugins):
            raise MoyoError("a module can run in a process only if every plugin is given as a file")
        self._lineup = replace(lineup, plugins=tuple(Path(file).absolute() for file in files))
        self._module = lineup.graph.modules[name]
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        self._exchange(None, None)

    def compute(self, call: Call, terms: bytes, pulse: Pulse) -> Finding:
        content = self._exchange(_request(call, terms, None), pulse)
        try:
            finding = Finding.from_bytes(content, call.module)
        except ValueError as error:
            problem = f"returned a result that does not fit its type: {error}"
            raise ModuleFault(call.module.label, problem) from error
        self.bind(call, finding)
        return finding

    def answer(self, call: Call, question: Question, args: Any, pulse: Pulse | None = None) -> Any:
        reply, filled = self._exchange(_request(call, b"", (question.name, args)), pulse)
        for own, theirs in zip(args, filled, strict=True):
            if isinstance(own, np.ndarray):
                own[...] = theirs
        return reply

    def bind(self, call: Call, finding: Finding) -> None:
        """Send the questions that the implementation answers itself to the worker."""
        if call.module.type.questions:
            here = vars(call.bind(finding.result, Memo()))[ASK]
            call = replace(call, earlier=None, share=None)
            own = call.module.implementation.answerers
            vars(finding.result)[ASK] = lambda question, *args: (
                self.answer(call, question, args) if question.name in own else here(question, *args)
            )

    def kill(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _exchange(self, request: Request | None, pulse: Pulse | None) -> Any:
        with self._lock:
            try:
                if self._process is None or self._process.poll() is not None:
                    self._launch()
                return request and self._ask(request, pulse)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.kill()
                code = self._process and self._process.returncode
                problem = f"ended its process with exit code {code}"
                raise ModuleFault(self._module.label, problem) from None

    def _launch(self) -> None:
        if self._process:
            with suppress(OSError), self._process:  # closes the dead one's pipes
                pass
        with compiling():
            command = [sys.executable, "-P", "-c", f"import {send.__module__} as w; w.main()"]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            self._ask((self._lineup, self._module.name), None)

    def _ask(self, message: object, pulse: Pulse | None) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        send(self._process.stdin, message)
        while (reply := pickle.load(self._process.stdout)) == COMPILING:
            if pulse:
                pulse()
        if isinstance(reply, MoyoError):
            raise reply
        return reply


def _request(call: Call, terms: bytes, question: tuple[str, Any] | None) -> Request:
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
        longest = effort.longest and effort.longest - call.budget.elapsed
        effort = effort._replace(seconds=call.budget.seconds_left, longest=longest)
    setup = call.position.setup
    return Request(setup, steps, findings, earlier, call.seed, effort, terms, question)
