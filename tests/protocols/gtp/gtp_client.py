"""Two ways to talk to the engine: in this process, and through the pipes of a real one."""

import io
import os
import subprocess
import sys
from pathlib import Path

from moyo import Game
from moyo.protocols.gtp.engine import open_session
from moyo.protocols.gtp.server import Server

MOYO = [sys.executable, "-c", "from moyo_apps.cli import main; main()"]
PLUGIN = Path(__file__).with_name("gtp_plugin.py")


class Client:
    """Calling it with commands, separated by semicolons, gives the last reply. All must succeed."""

    def __init__(self, ponders=False, **options):
        self.game = Game(**{"lineup": "random", "size": 9, "seed": 1} | options)
        self.session = open_session(self.game, ponders=ponders)

    def raw(self, requests):
        sink = io.BytesIO()
        Server(self.session, io.BytesIO(requests), sink).run()
        return sink.getvalue().decode()

    def reply(self, line):
        return self.raw(line.encode() + b"\n").removesuffix("\n\n")

    def __call__(self, lines):
        replies = self.raw(lines.replace(";", "\n").encode()).split("\n\n")[:-1]
        assert [reply for reply in replies if not reply.startswith("= ")] == []
        return replies[-1][2:]

    def stones(self):
        return set(self("list_stones b").split()), set(self("list_stones w").split())


class Process:
    def __init__(self, *options, **environment):
        self.process = subprocess.Popen(
            [*MOYO, "gtp", *map(str, options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def line(self):
        line = self.process.stdout.readline()
        assert line, "the engine has ended"
        return line.rstrip("\n")

    def rest(self):
        return list(iter(self.line, ""))

    def __call__(self, line):
        self.send(line)
        return "\n".join(self.rest())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
