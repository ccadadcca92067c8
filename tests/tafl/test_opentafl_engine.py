import configparser
import os
import subprocess
import sys
import threading

import pytest

from moyo import Budget, Candidate, Choice, Game, Position, implements
from moyo.blackboard.hooks import Connection
from moyo.errors import MoyoError
from moyo.games.tafl import TAFL, parse_move
from moyo.games.tafl.rules import Repetition
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.variants import VARIANTS
from moyo.protocols.opentafl import engine
from moyo.protocols.opentafl.installing import install
from moyo.protocols.preparation import Preparation

BRANDUB = "rules " + rules_string(VARIANTS["brandub"])
EFFORTS = []


@implements(Choice, name="plain")
def plain(position: Position, budget: Budget) -> Choice:
    """The greatest capture, and otherwise the first move."""
    EFFORTS.append(budget.effort)
    while budget.effort.seconds > 1000 and not budget.spent():
        pass
    moves = sorted(set(position.legal_moves()) - budget.effort.avoid)
    moves.sort(key=lambda move: -len(position.play(move).taken))
    rated = tuple(Candidate(move, 1, 0.5, -n - 1.0, line=(move,)) for n, move in enumerate(moves))
    return Choice(moves[0], rated)


class Host:
    def __init__(self, game):
        (source, into), (out_of, sink) = os.pipe(), os.pipe()
        self.game, self._into, self._out_of = game, os.fdopen(into, "w"), os.fdopen(out_of)
        self._ends = Connection(os.fdopen(source, "rb"), os.fdopen(sink, "wb"))
        self.thread = threading.Thread(target=engine.serve, args=(game, self._ends))
        self.thread.start()

    def ask(self, *lines):
        self.tell(*lines)
        self.statuses = []
        while (line := self._out_of.readline().strip()).startswith("status"):
            self.statuses.append(line)
        return line

    def tell(self, *lines):
        print(*lines, sep="\n", file=self._into, flush=True)

    def close(self):
        self._into.close()
        self.thread.join()
        for stream in (self._out_of, *self._ends[:2]):
            stream.close()


@pytest.fixture
def host():
    with Game("tafl", lineup="random", plugins=[plain], use={"move": "plain"}) as game:
        game.engine.prepare()
        yield (host := Host(game))
        host.close()


def test_the_engine_follows_the_game_and_plays_its_side(host):
    after = "/4t2/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"
    assert host.ask(BRANDUB, f"opponent-move d1-e1 {after}", "play defenders") == "move d3-a3"
    reply = host.ask("opponent-move e1-f1 /5t1/3t3/T6/ttTKTtt/3T3/3t3/3t3/", "play defenders")
    assert host.game.position.move_number == 3 and len(host.statuses) == 1
    host.game.position.check(parse_move(reply.split()[1]))


def test_a_refused_move_is_not_tried_again(host):
    turn = ("opponent-move d1-e1 /4t2/3t3/3T3/ttTKTtt/3T3/3t3/3t3/", "play defenders")
    assert host.ask(BRANDUB, *turn) == "move d3-a3"
    assert host.ask("error 2", *turn) == "move d3-b3"
    assert host.game.position.move_number == 1


def test_a_berserk_turn_goes_on_though_opentafl_repeats_the_last_move(host):
    rules, after = "rules dim:7 ber:c start:/7/t4Tt/2T4/2t4/7/3K3/7/", "/7/2t2Tt/7/2t4/7/3K3/7/"
    assert host.ask(rules, "play attackers") == "move a2-c2"
    again = (f"move {after}", f"opponent-move a2-c2 {after}", "play attackers")
    assert host.ask(*again) == "move c2-e2"
    assert host.game.position.berserker


def test_the_hosts_position_is_final(host):
    theirs = "/4t2/7/3T3/ttTKTtt/3T3/3t3/3t3/"
    assert host.ask(BRANDUB, f"opponent-move d1-e1 {theirs}", "play defenders").startswith("move")
    assert TAFL.position_text(host.game.position) == theirs
    assert "would differ" in host.statuses[0]


def test_the_engine_plays_on_in_a_fort_that_the_host_does_not_count(host):
    rules = "rules dim:7 efe:y start:/2TKT2/2T1T2/2TTT2/7/7/t5t/7/"
    assert host.ask(rules, "play attackers").startswith("move")
    assert "the game is over (fort)" in host.statuses[0]


def test_repetition_is_read_as_opentafl_plays_it(host):
    host.ask(BRANDUB.replace("atkf", "tfr:w atkf"), "play attackers")
    assert host.game.position.rules.repetition == Repetition.MAKER_LOSES


@pytest.mark.parametrize(
    ("lines", "least", "most"),
    [
        (("clock 2000 900000 0 0 0", "play attackers"), 0, 0.5),
        (("play attackers", "clock 2000 900000 0 0 0"), 0, 0.5),
        (("clock 20000* 1000 20 1 3 ", "play attackers"), 15, 20),
    ],
)
def test_the_clock_is_heeded_before_or_after_play(host, lines, least, most):
    host.ask(BRANDUB, "analyze 1 0")
    host.ask(*lines)
    assert least < EFFORTS[-1].seconds < most


def test_a_new_game_does_not_keep_the_last_ones_clock(host):
    host.ask(BRANDUB, "analyze 1 0")
    host.ask("clock 600000 600000 0 0 0", "play attackers")
    host.ask(BRANDUB, "play attackers")
    assert EFFORTS[-1].seconds == host.game.engine.effort.seconds != EFFORTS[-2].seconds


def test_analysis_gives_lines_with_scores_for_the_attackers(host):
    lines = (BRANDUB, "position /7/1K5/7/7/7/5t1/7/", "side defenders", "analyze 2 1")
    assert host.ask(*lines) == "analysis 2 b2-b1 1.00 b2-a2 2.00"


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("rules dim:7", "error -1 rules: a rules string needs one start"),
        ("position /7/", "error 0 position: the position has 1 ranks"),
        ("clock soon", "error 0 clock:"),
        ("analyze x", "error 0 analyze:"),
        ("sing é", "error 0 sing: there is no such command"),
    ],
)
def test_a_bad_line_gets_an_error_and_changes_nothing(host, line, reply):
    assert host.ask(BRANDUB, line).startswith(reply)
    assert host.ask("play attackers") == "move d1-b1"


def test_finish_ends_a_search_with_no_move_and_goodbye_ends_the_engine(host):
    assert host.ask(BRANDUB, "analyze 1 5000", "finish 0", "play attackers") == "move d1-b1"
    host.tell("goodbye")
    host.thread.join(10)
    assert not host.thread.is_alive()


def test_while_still_compiling_the_engine_moves_in_time_and_stops_an_escape(host, monkeypatch):
    monkeypatch.setattr(Preparation, "wait", lambda *_: False)
    rules = "rules dim:7 start:/2KT3/7/7/7/7/1t5/7/"
    assert host.ask(rules, "clock 1000 1000 0 0 0", "play attackers") == "move b6-b1"


def test_the_installed_command_says_hello(tmp_path):
    with pytest.raises(MoyoError, match="not OpenTafl's folder"):
        install(tmp_path, "x", [])
    (tmp_path / "engines").mkdir()
    words = ["-m", "moyo_apps.cli", "engine", "--protocol", "opentafl", "--lineup", "random"]
    (ini := configparser.ConfigParser()).read(install(tmp_path, sys.executable, words))
    entry = ini["engine"]
    assert (tmp_path / "engines" / entry["directory"] / entry["filename"]).exists()
    command = [entry["command"], *entry["arguments"].split(" ")]
    typed = f"{BRANDUB}\nplay attackers\n"
    said = subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout
    assert [line.split()[0] for line in said.splitlines()] == ["hello", "status", "move"]
