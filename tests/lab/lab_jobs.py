"""Jobs for the executor's tests, and a way to see processes end."""

import ctypes
import logging
import os
import re
import signal
import subprocess
from pathlib import Path

import psutil

from moyo import Choice, Engine
from moyo.lab.executor import allow, kept


def act(job):
    """`job` is a word, and perhaps a file."""
    word, _, path = job.partition(" ")
    if word in ("segfault", "hang") and path:
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        Path(path).write_text(f"{os.getpid()} {child.pid}\n")
    if word == "segfault":
        ctypes.string_at(0)
    if word == "hang":
        allow(600 if path else 0.2, "last words")
        re.fullmatch("(a+)+b", "a" * 80)  # holds the GIL, so no thread can help
    if word == "killed-once" and not Path(path).exists():
        Path(path).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    if word == "raise":
        raise ValueError("no such luck")
    return kept("token", lambda: os.urandom(4))


def notify(text):
    logging.getLogger("moyo").warning(text)


def first_move(lineup):
    game = lineup.registry.game
    with Engine(lineup) as engine:
        return game.move_name(engine.think(game.start(game.setup(5)))[Choice].move)


def are_gone(pids):
    def is_gone(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, pids))
