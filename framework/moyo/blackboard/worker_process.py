"""The process that runs one module for `workers`. It loads the same line-up."""

import faulthandler
import os
import pickle
import queue
import sys
import threading
import time
from typing import IO, Any, NamedTuple

from moyo.blackboard.call import Call
from moyo.blackboard.effort import Budget, Effort
from moyo.blackboard.findings import Finding
from moyo.blackboard.helpers import Helpers
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.memo import Memo
from moyo.errors import MoyoError
from moyo.games.base import Setup, Step
from moyo.kernels import compile_seconds

COMPILING = "compiling"
_PULSE_SECONDS = 0.05
_ORPHAN_SECONDS = 5.0  # past its time limit, when nobody is left to kill a hung module


class Request(NamedTuple):
    setup: Setup
    steps: list[Step]
    findings: dict[str, bytes]
    earlier: tuple[int, bytes] | None  # how many steps ago, and the finding
    seed: int
    effort: Effort
    terms: bytes
    question: tuple[str, Any] | None


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the module prints is not a reply
    lineup, name = pickle.load(sys.stdin.buffer)
    patience = lineup.graph.modules[name].options["time_limit"] + _ORPHAN_SECONDS
    lineup.registry.game.rehearsal()
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    sending, serving, helpers = threading.Lock(), threading.Event(), Helpers()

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
                if serving.is_set():
                    # This alarm needs no GIL, so it rings if the module holds that for ever.
                    faulthandler.dump_traceback_later(patience, exit=True)
                    if compile_seconds() > before:
                        send(replies, COMPILING)

    for watch in (listen, show_life):
        threading.Thread(target=watch, daemon=True).start()
    reply: object = None
    while True:
        with sending:
            serving.clear()
            faulthandler.cancel_dump_traceback_later()
            send(replies, reply)
        request = requests.get()
        faulthandler.dump_traceback_later(patience, exit=True)
        serving.set()
        try:
            reply = _serve(request, lineup, name, helpers)
        except MoyoError as error:
            reply = error


def _serve(request: Request, lineup: Lineup, name: str, helpers: Helpers) -> Any:
    graph, budget = lineup.graph, Budget(request.effort)
    line = [lineup.registry.game.start(request.setup)]
    for step in request.steps:
        line.append(line[-1].after(step))
    findings: dict[str, Finding] = {}
    for module in graph.plan((name,)).modules:  # the last is the one to run
        call = Call(graph, module, line[-1], findings, helpers, request.seed, budget)
        if module.type.is_board:
            findings[module.name] = call.compute(b"")
        elif content := request.findings.get(module.name):
            finding = findings[module.name] = Finding.from_bytes(content, module)
            call.bind(finding.result, Memo(finding.readings))
    if request.earlier:
        age, content = request.earlier
        call.earlier = (line[-1 - age], Finding.from_bytes(content, call.module))
    if request.question is None:
        return call.compute(request.terms).to_bytes()
    asked, args = request.question
    return call.ask(call.module.type.questions[asked], args), args
