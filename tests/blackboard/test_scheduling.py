import os
import threading
import time

import psutil
import pytest

from moyo import Advice, Budget, Choice, Game, Lineup, RatedMove, implements, module_type
from moyo.errors import ModuleFault
from moyo.games.go import PASS, Board, parse_point
from moyo.storage.game_file import read_games, read_settings

ALONE = {name: "none" for name in Lineup.load("random").graph.modules if name != "board"}


@module_type(310)
class Left:
    advice: tuple[RatedMove, ...] = ()


@module_type(320)
class Right:
    advice: tuple[RatedMove, ...] = ()


@implements(Right)
def corner(board: Board) -> Right:
    return Right((RatedMove(parse_point("A1"), 1.0),))


@implements(Choice)
def obedient(advice: Advice, budget: Budget) -> Choice:
    totals = advice.totals()
    return Choice(max(totals, key=totals.get, default=PASS))


def game_with(*plugins, **more):
    use = ALONE | {"move": obedient}
    return Game(size=5, lineup="random", plugins=plugins, use=use, **more)


def test_independent_modules_run_at_the_same_time():
    meeting = threading.Barrier(2, timeout=5)

    @implements(Left)
    def left(board: Board) -> Left:
        meeting.wait()
        return Left()

    @implements(Right)
    def right(board: Board) -> Right:
        meeting.wait()
        return Right((RatedMove(parse_point("B2"), 1.0),))

    with game_with(left, right, threads=2, visits=1) as game:
        assert game.genmove() == "B2"


def test_inline_modules_share_one_thread():
    threads = set()

    @implements(Left, run="inline")
    def left(board: Board) -> Left:
        threads.add(threading.get_ident())
        return Left()

    @implements(Right, run="inline")
    def right(board: Board) -> Right:
        threads.add(threading.get_ident())
        return Right()

    with game_with(left, right, threads=4) as game:
        game.hint()
    assert len(threads) == 1


def test_only_what_the_goal_needs_runs():
    with game_with(corner) as game:
        assert set(game.analyse("move").findings) == {"board", "right", "move"}


def test_a_module_that_raises_is_named_and_its_position_is_saved():
    @implements(Left)
    def fragile(board: Board) -> Left:
        return Left(()[: 1 // (2 - board.move_number)])

    with game_with(fragile, corner, seed=7) as game:
        game.play("C3", "D3")
        with pytest.raises(ModuleFault, match="left=fragile raised ZeroDivisionError") as fault:
            game.genmove()
        assert game.position.move_number == 2
        game.use({"left": "none"})
        assert game.genmove() == "A1"
    (record,), settings = read_games(fault.value.saved), read_settings(fault.value.saved)
    assert len(record.line()) == 3
    assert (settings["seed"], settings["lineup"]["use"]["left"]) == (7, "fragile")
    assert "Traceback" in fault.value.saved.with_suffix(".txt").read_text()


def test_a_module_that_hangs_is_named_and_stopped():
    stopped = threading.Event()

    @implements(Left, time_limit=0.2)
    def endless(board: Board) -> Left:
        try:
            while True:
                pass
        finally:
            stopped.set()

    with game_with(endless, visits=1) as game:
        with pytest.raises(ModuleFault, match="left=endless hung") as fault:
            game.genmove()
        assert fault.value.saved.exists()
        assert stopped.wait(5)
        game.play("C3")


def test_a_search_that_shows_life_may_outlast_its_time_limit():
    @implements(Choice, time_limit=0.3)
    def patient(budget: Budget) -> Choice:
        visits = 0
        while not budget.spent(visits):
            time.sleep(0.01)
            visits += 1
        return Choice(PASS, visits=visits)

    with Game(lineup="random", use={"move": patient}, visits=70) as game:
        assert game.hint().visits == 70


@pytest.mark.parametrize("threads", [1, 2])
def test_at_the_deadline_the_move_goes_on_without_late_advice(threads, caplog):
    go_on = threading.Event()

    @implements(Right)
    def slow(board: Board) -> Right:
        go_on.wait(30)
        return Right((RatedMove(parse_point("B2"), 9.0),))

    @implements(Left, run="inline")
    def quick(board: Board) -> Left:
        return Left((RatedMove(parse_point("A1"), 1.0),))

    with game_with(quick, slow, time=0.5, threads=threads) as game:
        analysis = game.analyse("move")
        assert analysis.missing == ("right",)
        assert analysis[Choice].move == parse_point("A1")
        assert "without right=slow" in caplog.text
        go_on.set()
        time.sleep(0.1)
        assert game.genmove() == "B2"  # a move made without advice is not kept


@pytest.mark.parametrize(
    ("effort", "move", "missing"),
    [({"time": 5}, "pass", ("right",)), ({"time": 9}, "A1", ()), ({"visits": 1}, "A1", ())],
)
def test_a_short_search_is_spared_a_slow_adviser(effort, move, missing):
    @implements(Right)
    def slow(board: Board) -> Right:
        return corner(board)

    with game_with(slow, options={"right.advise_from": 9}, **effort) as game:
        assert game.analyse("move").missing == missing
        assert game.analyse("move").how["move"] == "kept"
        assert game["right"].advice
        assert game.genmove() == move


def test_a_move_is_chosen_again_once_its_adviser_is_no_longer_excused():
    with game_with(corner, options={"right.advise_from": 9}, time=5) as game:
        assert game.hint().move == PASS
        game.use(options={"right.advise_from": 1})
        assert game.genmove() == "A1"


def test_an_adviser_built_on_a_slow_one_is_still_heard():
    @implements(Left)
    def slow(board: Board) -> Left:
        return Left()

    @implements(Right)
    def built_on_it(board: Board, left: Left) -> Right:
        return corner(board)

    with game_with(slow, built_on_it, options={"left.advise_from": 9}, time=5) as game:
        assert game.genmove() == "A1"


def test_a_late_adviser_that_never_ends_is_reported_and_sits_out(caplog):
    calls = []

    @implements(Left, time_limit=0.5)
    def stuck(board: Board) -> Left:
        calls.append(board.move_number)
        threading.Event().wait(5)

    with game_with(stuck, time=0.25) as game:
        game.genmove()
        time.sleep(0.6)
        game.genmove()
    assert calls == [0]
    assert "left=stuck hung" in caplog.text
    assert "position is saved" in caplog.text


def test_an_illegal_choice_is_a_fault_of_the_move_module():
    with game_with(corner) as game:
        game.genmove()
        with pytest.raises(
            ModuleFault, match="move=obedient chose an illegal move: A1 is occupied"
        ):
            game.genmove()


WORKER = """
import os
from moyo import Memo, Stone, implements, module_type, question
from moyo.games.go import Board, parse_point

@module_type(330)
class Whereabouts:
    process: int
    corner: int

    @question
    def process_of(self, stone: Stone) -> int:
        raise NotImplementedError

def look(board: Board) -> int:
    return board[parse_point("A1")]

@implements(Whereabouts, run="process", time_limit=1.5)
def away(board: Board, memo: Memo) -> Whereabouts:
    print("this is not a reply")
    if board.last_move == parse_point("E5"):
        sum(range(10**12))  # holds the GIL
    if board.last_move == parse_point("E4"):
        os._exit(3)
    return Whereabouts(os.getpid(), memo.read(look, board))

@away.answers(Whereabouts.process_of)
def process_of(stone: Stone) -> int:
    return os.getpid()
"""


def test_a_module_in_a_worker_process_answers_reuses_and_is_killed_when_it_hangs(tmp_path):
    plugin = tmp_path / "far_away.py"
    plugin.write_text(WORKER)
    with Game(size=5, lineup="random", plugins=[plugin]) as game:
        game.play("A1")
        first = game["whereabouts"]
        assert first.process != os.getpid()
        assert game.ask("process_of", "A1") == first.process_of(parse_point("A1")) == first.process
        game.play("C3")
        assert game.analyse("whereabouts").findings["whereabouts"].reused == 1
        game.play("E5")
        with pytest.raises(ModuleFault, match="whereabouts=away hung"):
            game["whereabouts"]
        assert not psutil.pid_exists(first.process)
        game.play("E4")
        with pytest.raises(ModuleFault, match="exit code 3"):
            game["whereabouts"]
        game.play("B2")
        last = game["whereabouts"]
        assert last.corner == 1
    assert not psutil.pid_exists(last.process)
