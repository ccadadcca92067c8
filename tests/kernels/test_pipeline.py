import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from numba.core.errors import TypingError

from moyo import kernel
from moyo.kernels.pipeline import Pipeline


@pytest.fixture
def collecting(tmp_path, monkeypatch):
    """For each kernel that is compiled: whether the collector was on meanwhile."""
    seen, define = [], Pipeline.define_pipelines
    monkeypatch.setenv("MOYO_CACHE", str(tmp_path))
    monkeypatch.setattr(
        Pipeline, "define_pipelines", lambda self: seen.append(gc.isenabled()) or define(self)
    )
    yield seen
    gc.enable()


def adding(amount):
    @kernel
    def step(number):
        return number + amount

    @kernel
    def twice(number):
        return step(step(number))

    return twice


def test_two_threads_that_compile_at_once_leave_the_collector_on(collecting):
    meeting = threading.Barrier(2)

    def run(amount):
        twice = adding(amount)
        meeting.wait()
        return twice(1)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, (2, 3))) == [5, 7]
    assert collecting == [False] * 4
    assert gc.isenabled()


@pytest.mark.parametrize("is_on", [True, False])
def test_a_kernel_that_does_not_compile_leaves_the_collector_as_it_was(collecting, is_on):
    @kernel
    def mistaken(number):
        return number.colour

    (gc.enable if is_on else gc.disable)()
    with pytest.raises(TypingError):
        mistaken(1)
    assert (collecting, gc.isenabled()) == ([False], is_on)
