"""Signals and odd streams, which only a real process has."""

import os
import signal
import subprocess
import sys

import pytest

MOYO = [sys.executable, "-m", "moyo_apps.cli"]
# The command's work is `body`, which says when it has begun.
COMMAND = """
import signal, time
from moyo_apps.cli import process
signal.signal(signal.SIGINT, signal.default_int_handler)
process._GRACE = {grace}
class Stubborn:
    def __del__(self):
        print("begun", flush=True)
        time.sleep(60)
with process.standard_streams(), process.interruptible():
    try:
        {body}
    finally:
        print("tidied")
"""


def run(body, blow=None, grace=60, **how):
    command = [sys.executable, "-c", COMMAND.format(body=body, grace=grace)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes | how) as process:
        if blow:
            assert process.stdout.readline() == "begun\n"
            process.send_signal(blow)
        return *process.communicate(timeout=30), process.returncode


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_lets_the_command_tidy_up_and_says_nothing(blow):
    assert run("print('begun', flush=True); time.sleep(60)", blow) == ("tidied\n", "", 128 + blow)


def test_an_interrupt_that_falls_in_a_finaliser_is_not_lost():
    assert run("Stubborn(); time.sleep(60)", signal.SIGINT) == ("tidied\n", "", 130)


def test_a_command_that_runs_no_handler_is_ended_all_the_same():
    body = "signal.signal(2, lambda *_: None); print('begun', flush=True); time.sleep(60)"
    assert run(body, signal.SIGINT, grace=0.05) == ("", "", 130)


def test_a_signal_to_a_fork_is_not_taken_for_one_to_moyo():
    body = "import os; os.fork() or os.kill(os.getpid(), 15); os.wait(); time.sleep(0.1)"
    out, _, code = run(body, grace=0)
    assert (out, code) == ("tidied\n", 0)


def test_letters_that_the_locale_lacks_are_replaced():
    latin = os.environ | {"PYTHONIOENCODING": "latin-1:surrogateescape"}
    assert run(r"print('\u7881')", env=latin) == ("?\ntidied\n", "", 0)


def test_output_that_nobody_reads_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*MOYO, "--version"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.stderr, ran.returncode) == (b"", 1)


def test_an_engine_whose_input_is_closed_ends():
    command = [*MOYO, "gtp", "--game", "othello", "--lineup", "random"]
    assert subprocess.run(["sh", "-c", '"$@" <&-', "sh", *command], timeout=60).returncode == 0


def test_a_game_that_is_terminated_is_left_whole_in_one_file(tmp_path):
    words = ["play", "--game", "othello", "--lineup", "random", "--file", tmp_path / "g.moyo"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*MOYO, *words], text=True, **pipes) as process:
        assert "Saving to" in process.stdout.readline()
        process.terminate()
        process.wait(30)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 143
    assert [path.name for path in tmp_path.iterdir()] == ["g.moyo"]
