import json
import os
import re
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest
from gtp_client import MOYO, PLUGIN, Client, Process

from moyo.blackboard.hooks import import_file
from moyo.protocols.gtp.server import Server

THINKER = ["--lineup", "random", "--plugin", PLUGIN, "--use", "move=thinker", "--size", "3"]


@pytest.fixture(scope="module")
def running():
    with Process(*THINKER, "--time", 0.1) as process:
        yield process


@pytest.fixture
def gtp(running):
    assert running("clear_board") == "= "
    return running


def first_report(gtp, request):
    gtp.send(f"5 {request}")
    assert gtp.line() == "=5 "
    report = gtp.line()
    gtp.send("6 name")
    assert all(line.startswith("info ") for line in gtp.rest())
    assert gtp.rest() == ["=6 Moyo"]
    return report


@pytest.mark.parametrize("request_", ["lz-analyze 1", "analyze B 1", "lz-analyze w interval 1"])
def test_leela_zeros_format_has_whole_numbers_and_ends_at_any_input(gtp, request_):
    assert first_report(gtp, request_).startswith(
        "info move A1 visits 20 winrate 10000 prior 2500 lcb 5000 order 0 pv A1 pass info move B1"
    )


def test_an_empty_line_ends_an_analysis(gtp):
    gtp.send("kata-analyze 1")
    assert gtp.line() == "= " and gtp.line().startswith("info ")
    gtp.send("")
    assert all(line.startswith("info ") for line in gtp.rest())
    assert gtp("name") == "= Moyo"


def test_katagos_format_has_fractions_scores_and_ownership_from_the_top_left(gtp):
    report = first_report(gtp, "kata-analyze 1 ownership true maxmoves 1 pvVisits false")
    assert report == (
        "info move A1 visits 20 winrate 1.000000 scoreMean 2.50 scoreStdev 3.00 scoreLead 2.50 "
        "prior 0.250000 lcb 0.500000 order 0 pv A1 pass ownership 1.000" + " 0.000" * 8
    )


@pytest.mark.parametrize(
    ("wish", "moves"),
    [
        ("avoid b a1,C1 1", ["B1", "A2", "B2"]),
        ("avoid w a1 1", ["A1", "B1", "C1"]),
        ("allow b B2,C3 9", ["B2", "C3"]),
    ],
)
def test_moves_can_be_avoided_or_allowed(gtp, wish, moves):
    assert re.findall(r"move (\w+)", first_report(gtp, f"lz-analyze b 1 {wish}")) == moves


def test_bad_analysis_arguments_are_refused_before_the_stream(gtp):
    assert gtp("lz-analyze 1 avoid b").startswith("? syntax error")
    assert gtp("lz-analyze 1 allow b T19 1") == "? avoid and allow leave no legal move"


def test_genmove_analyze_is_not_cut_short_by_input_and_plays(gtp):
    began = time.monotonic()
    gtp.send("kata-genmove_analyze b 1\nlist_stones b")
    opening, *reports, last = gtp.rest()
    assert time.monotonic() - began >= 0.1
    assert (opening, last) == ("= ", "play A1")
    assert reports[0].startswith("info move A1")
    assert gtp.rest() == ["= A1"]


def test_an_interrupt_stops_a_search():
    gtp = Client(plugins=[PLUGIN], use={"move": "thinker"}, time=3600)
    assert gtp.raw(b"genmove b\n# interrupt\n") == "= A1\n\n"


def test_pondering_follows_a_move_and_ends_at_the_next_input():
    gtp = Client(plugins=[PLUGIN], use={"move": "thinker"}, time=0.01, ponders=True)
    efforts = import_file(PLUGIN).EFFORTS
    efforts.clear()
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, Path(os.devnull).open("wb") as sink:
        server = threading.Thread(target=Server(gtp.session, source, sink).run, daemon=True)
        server.start()
        with os.fdopen(writing, "wb", buffering=0) as controller:
            controller.write(b"genmove b\n")
            deadline = time.monotonic() + 30
            while len(efforts) < 2 and time.monotonic() < deadline:
                time.sleep(0.005)
            controller.write(b"play w E5\n")
        server.join(30)
    assert [effort.is_open_ended for effort in efforts] == [False, True]
    assert gtp.stones() == ({"A1"}, {"E5"})


def test_what_a_plugin_prints_stays_off_stdout(gtp):
    try:
        assert gtp("moyo-use move noisy") == "= "
        assert gtp("genmove b") == "= pass"
    finally:
        assert gtp("moyo-use move thinker") == "= "


def test_a_bad_option_ends_the_program_with_one_message():
    command = [*MOYO, "engine", "--protocol", "gtp", "--size", "99"]
    ended = subprocess.run(command, input="name\n", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, len(ended.stderr.splitlines())) == (2, "", 1)


def test_the_handshake_and_quit_need_no_compiled_kernel(tmp_path):
    requests = "protocol_version\nboardsize 9\nkomi 6\nclear_board\nknown_command play\nquit\n"
    environment = os.environ | {"MOYO_CACHE": str(tmp_path / "cold")}
    ended = subprocess.run(
        [*MOYO, "gtp"], input=requests, capture_output=True, text=True, env=environment
    )
    assert (ended.returncode, ended.stdout.split()) == (0, ["=", "2", *"====", "true", "="])


def test_sabakis_own_controller_can_play_and_analyse():
    """Needs `npm install @sabaki/gtp`, with NODE_PATH naming its node_modules."""
    probe = ["node", "-e", "require('@sabaki/gtp')"]
    if not shutil.which("node") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("@sabaki/gtp is not installed")
    script = Path(__file__).with_name("sabaki.js")
    command = ["node", script, *MOYO, "gtp", *THINKER, "--time", "0.05"]
    seen = json.loads(subprocess.run(command, capture_output=True, timeout=120, check=True).stdout)
    assert seen["name"] == "Moyo"
    assert seen["analysis"].startswith("info move A1 visits 20 winrate 10000")
    assert seen["played"] == "play A1"
    assert (seen["komi"], seen["black"], seen["white"]) == ("5.5", "G7 C3", "D5")
