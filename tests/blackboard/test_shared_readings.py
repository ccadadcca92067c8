"""`Memo.each`."""

import threading

import pytest

from moyo import Game, Memo, implements, module_type
from moyo.errors import ModuleFault
from moyo.games.go import Board

chores = []


@module_type(350)
class Harvest:
    values: tuple[int, ...]


def reader(_board: Board, item: int) -> int:
    return chores[-1](item)


def harvest(chore, threads, **options):
    """The first `threads` readings wait for each other, so they must run at the same time."""
    meeting = threading.Barrier(threads, timeout=5)

    def after_meeting(item):
        if item < threads:
            meeting.wait()
        return chore(item)

    @implements(Harvest, **options)
    def gathered(board: Board, memo: Memo) -> Harvest:
        return Harvest(tuple(memo.each(lambda item: memo.read(reader, board, item), range(20))))

    chores.append(after_meeting)
    with Game(size=5, lineup="random", plugins=[gathered], threads=threads) as game:
        return game[Harvest].values


@pytest.mark.parametrize("threads", [1, 2, 3])
def test_readings_use_the_threads_allowed_and_come_back_in_order(threads):
    used = set()

    def square(item):
        used.add(threading.get_ident())
        return item * item

    assert harvest(square, threads) == tuple(item * item for item in range(20))
    assert len(used) == threads


def test_the_earliest_item_that_fails_is_blamed_whichever_fails_first():
    second_failed = threading.Event()

    def fail(item):
        if item == 0:
            second_failed.wait(5)
        try:
            raise ValueError(f"item {item}")
        finally:
            second_failed.set()

    with pytest.raises(ModuleFault, match="harvest=gathered raised ValueError: item 0"):
        harvest(fail, threads=2)


def test_a_reading_that_hangs_on_a_borrowed_thread_is_stopped():
    stopped = threading.Event()

    def spin(item):
        if item == 1:
            try:
                while True:
                    pass
            finally:
                stopped.set()
        return item

    with pytest.raises(ModuleFault, match="harvest=gathered hung"):
        harvest(spin, threads=2, time_limit=0.2)
    assert stopped.wait(5)
