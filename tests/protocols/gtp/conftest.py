import shlex
import sys
from pathlib import Path

import pytest

from moyo.games.go import GO
from moyo.protocols.gtp.player import GtpPlayer


class Fakes:
    def __init__(self, log):
        self.log, self.players = log, []

    def command(self, *behaviours):
        script = Path(__file__).with_name("fake_engine.py")
        return shlex.join([sys.executable, "-S", str(script), str(self.log), *behaviours])

    def player(self, *behaviours, **options):
        self.players.append(GtpPlayer(GO, self.command(*behaviours), **options))
        self.heard()
        return self.players[-1]

    def heard(self):
        """The requests since this was last asked."""
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        self.log.write_text("")
        return lines


@pytest.fixture
def fakes(tmp_path):
    yield (made := Fakes(tmp_path / "requests"))
    for player in made.players:
        player.close()
