import itertools
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from lab_jobs import act, are_gone, first_move, notify

from moyo import Choice, Lineup, implements
from moyo.errors import MoyoError
from moyo.lab.executor import Failure, Workers
from waiting import eventually

PLUGIN = """
from moyo import Choice, implements
from moyo.games.go import Board, parse_point

@implements(Choice)
def fixed(board: Board) -> Choice:
    return Choice(parse_point("{}"))
"""


@pytest.fixture(scope="module")
def workers():
    with Workers(1) as pool:
        yield pool


def test_a_crash_a_hang_or_an_error_costs_only_its_own_job(workers, tmp_path):
    pids = tmp_path / "pids"
    jobs = [f"segfault {pids}", "hang", "raise", f"killed-once {tmp_path / 'mark'}", "fine"]
    crash, hang, error, retried, fine = map(dict(workers.run(act, jobs)).get, jobs)
    assert (crash.kind, hang.kind, error.kind) == ("crash", "timeout", "error")
    assert "signal 11" in crash.message and "no such luck" in error.details
    assert hang.notes == ("last words",)
    assert not isinstance(fine, Failure) and retried == fine  # from one worker, which kept it
    assert are_gone(pids.read_text().split())


def test_jobs_are_drawn_only_as_there_is_room(workers):
    counter = itertools.count()
    finished = list(itertools.islice(workers.run(str, counter), 50))
    assert finished[-1] == (49, "49") and next(counter) <= 52


def test_a_plugin_that_is_edited_in_mid_run_is_refused(workers, tmp_path):
    plugin = tmp_path / "edited_in_mid_run.py"
    plugin.write_text(PLUGIN.format("B2"))
    lineup = Lineup.load("random", plugins=[plugin], use={"move": "fixed"})
    assert workers.call(first_move, lineup) == "B2"
    plugin.write_text(PLUGIN.format("C3"))
    workers.call(act, "segfault")  # so that the next worker must load it anew
    assert "has changed since" in workers.call(first_move, lineup).message


def test_a_notice_from_the_workers_is_not_repeated(workers, caplog):
    notices = ["late", "late", *(f"move {number} is late" for number in range(9))]
    assert len(list(workers.run(notify, notices))) == 11
    assert [text.partition(" (more")[0] for text in caplog.messages] == notices[1:5]


def test_an_implementation_that_cannot_travel_is_refused_with_advice(workers):
    lock = threading.Lock()

    @implements(Choice)
    def locked() -> Choice:
        return Choice(lock.locked())

    with pytest.raises(MoyoError, match="put the implementation in a file"):
        workers.call(first_move, Lineup.load("random", use={Choice: locked}))


def test_types_and_kernels_typed_at_a_prompt_reach_the_workers():
    session = """
from lab_jobs import first_move
from moyo import Advice, Choice, Lineup, RatedMove, implements, kernel, module_type
from moyo.games.go import Board
from moyo.lab.executor import Workers

@kernel
def middle(count): return count // 2

@module_type(4321)
class Centre:
    advice: tuple[RatedMove, ...]

@implements(Centre)
def centre(board: Board) -> Centre:
    return Centre((RatedMove(board.points[middle(len(board.points))], 1.0),))

@implements(Choice)
def obedient(centre: Centre) -> Choice:
    return Choice(centre.advice[0].move)

lineup = Lineup.load("random", plugins=[Centre, centre], use={Choice: obedient})
with Workers(1) as workers:
    print(workers.call(first_move, lineup), workers.call(first_move, lineup.changed()))
"""
    run = subprocess.run(
        [sys.executable, "-"],
        input=session,
        text=True,
        capture_output=True,
        cwd=Path(__file__).parent,
    )
    assert run.stdout == "C3 C3\n", run.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_parent(tmp_path, ending):
    pids = tmp_path / "pids"
    script = (
        "import signal; from lab_jobs import act; from moyo.lab.executor import Workers\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"with Workers(1) as workers: workers.call(act, 'hang {pids}')"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=Path(__file__).parent, stderr=subprocess.DEVNULL) as parent:
        eventually(lambda: pids.exists() and pids.read_text())
        parent.send_signal(ending)
    eventually(lambda: are_gone(pids.read_text().split()), seconds=10)
