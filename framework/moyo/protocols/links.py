"""The two ways to reach an outside engine: a child process's pipes, or a TCP connection."""

import contextlib
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from abc import ABC, abstractmethod

import psutil

_ADDRESS = re.compile(r"(?:tcp://)?(?:([\w.-]+)|\[([0-9a-fA-F:.]+)\]):([0-9]{1,5})/?")
_TAIL_BYTES, _TAIL_LINES = 2000, 6  # of stderr, for an error message
_LAST_WORDS_SECONDS = 0.5

# Leads the engine's process group, and kills it when Moyo is gone, however that came about. An
# engine may start a group of its own, so its pid is sent too. A fork of Moyo can keep stdin open.
_GUARD = """
import os, select, signal, sys
for ignored in signal.SIGHUP, signal.SIGINT, signal.SIGTERM:
    signal.signal(ignored, signal.SIG_IGN)
engine = os.read(0, 32)
while os.getppid() == int(sys.argv[1]) and not select.select([0], [], [], 0.5)[0]:
    pass
try:
    os.killpg(int(engine), signal.SIGKILL)
finally:
    os.killpg(0, signal.SIGKILL)
"""


class Link(ABC):
    """A descriptor to read and one to write, neither of which blocks."""

    incoming: int
    outgoing: int
    pid: int | None = None

    @abstractmethod
    def cut(self) -> None:
        """End the engine or the connection now. Safe while another thread reads."""

    @abstractmethod
    def release(self) -> None:
        """Close the descriptors, after `cut`."""

    def has_ended(self) -> bool:
        return False

    def ending(self) -> str:
        """How the engine went, once its output has ended."""
        return "closed the connection"

    def last_words(self) -> str:
        return ""

    def note_descendants(self) -> None:  # noqa: B027
        """Remember the processes that the engine has started, before asking it to quit."""

    def await_exit(self, seconds: float) -> None:  # noqa: B027
        """Give the engine this long to end by itself."""


def open_link(command: str, timeout: float) -> Link:
    """Raises OSError or ValueError."""
    if address := _ADDRESS.fullmatch(command.strip()):
        return Connection(address[1] or address[2], int(address[3]), timeout)
    if command.strip().startswith("tcp:"):
        raise ValueError("write an address as tcp://HOST:PORT")
    if not (words := shlex.split(command)):
        raise ValueError("the command is empty")
    return Child([os.path.expanduser(words[0]), *words[1:]])  # noqa: PTH111 (Path drops a ./)


class Connection(Link):
    def __init__(self, host: str, port: int, timeout: float) -> None:
        if not 0 < port < 2**16:
            raise ValueError(f"there is no port {port}")
        self._socket = socket.create_connection((host, port), timeout)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.setblocking(False)
        self.incoming = self.outgoing = self._socket.fileno()

    def cut(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def release(self) -> None:
        self._socket.close()


class Child(Link):
    def __init__(self, words: list[str]) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        guard = [sys.executable, "-I", "-S", "-c", _GUARD, str(os.getpid())]
        self._guard = subprocess.Popen(
            guard, 0, stdin=pipe, stdout=nowhere, stderr=nowhere, process_group=0
        )
        try:
            self._engine = engine = subprocess.Popen(
                words, 0, stdin=pipe, stdout=pipe, stderr=pipe, process_group=self._guard.pid
            )
        except BaseException:
            self._guard.communicate()
            raise
        assert engine.stdin and engine.stdout and self._guard.stdin
        self._guard.stdin.write(b"%d" % engine.pid)
        self.pid = engine.pid
        self.incoming, self.outgoing = engine.stdout.fileno(), engine.stdin.fileno()
        os.set_blocking(self.incoming, False)
        os.set_blocking(self.outgoing, False)
        self._family = [psutil.Process(engine.pid)]
        self._tail = b""
        self._cutting = threading.Lock()
        self._drain = threading.Thread(target=self._drain_stderr, name="moyo-stderr", daemon=True)
        self._drain.start()

    def has_ended(self) -> bool:
        return self._engine.poll() is not None

    def await_exit(self, seconds: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._engine.wait(seconds)

    def ending(self) -> str:
        self.await_exit(_LAST_WORDS_SECONDS)
        if (status := self._engine.returncode) is None:
            return "closed its output"
        return f"exit code {status}" if status >= 0 else f"signal {-status}"

    def last_words(self) -> str:
        self._drain.join(_LAST_WORDS_SECONDS)
        return "\n".join(self._tail.decode(errors="replace").strip().splitlines()[-_TAIL_LINES:])

    def note_descendants(self) -> None:
        """Those that left the process group can be found only while the engine lives."""
        with contextlib.suppress(psutil.Error):
            self._family += self._family[0].children(recursive=True)

    def cut(self) -> None:
        with self._cutting:
            if self._guard.returncode is not None:
                return
            self.note_descendants()
            for group in (self._engine.pid, self._guard.pid):
                with contextlib.suppress(OSError):
                    os.killpg(group, signal.SIGKILL)
            for process in self._family:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            self._engine.wait()
            self._guard.wait()

    def release(self) -> None:
        for stream in (self._engine.stdin, self._engine.stdout, self._guard.stdin):
            if stream:
                stream.close()

    def _drain_stderr(self) -> None:
        """All the time, or an engine that ponders aloud would stall between commands."""
        assert self._engine.stderr
        with self._engine.stderr as stderr:
            while chunk := stderr.read(2**16):
                self._tail = (self._tail + chunk)[-_TAIL_BYTES:]
