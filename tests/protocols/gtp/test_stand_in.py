from concurrent.futures import ThreadPoolExecutor

import pytest

from diagrams import diagram
from moyo import Engine, module_type, question
from moyo.blackboard.choice import Choice
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import Stone
from moyo.blackboard.types import type_of
from moyo.errors import ModuleFault, MoyoError, Unanswered
from moyo.games.go import GO, Board, parse_point
from moyo.protocols.gtp.stand_in import stand_in

BOARD, MARKS = diagram("""
    Xa O . . .
    .  . . . .
    .  . . . .
    .  . . Xb .
    .  . . . .
""")


@module_type(4321, game="go")
class Breath:
    total: int

    @question
    def countlib(self, stone: Stone) -> int:
        raise NotImplementedError

    @question
    def unheard_of(self) -> bool:
        raise NotImplementedError

    def survey(self, board: Board) -> "Breath":
        return Breath(sum(self.countlib(stone) for stone in board.pieces()))


@module_type(4322, game="go")
class Unsurveyed:
    total: int = 0

    @question
    def countlib(self, stone: Stone) -> int:
        raise NotImplementedError


def standing_in(declared, command, **options):
    name = type_of(declared).name
    options = {f"{name}.{option}": value for option, value in options.items()}
    lineup = Lineup.load("random", "go", [declared]).changed({name: f"gtp:{command}"}, options)
    return Engine(lineup, time=2)


def test_gnu_go_serves_a_strangers_type(gnugo):
    with standing_in(Breath, f"{gnugo} --mode gtp") as engine:
        assert engine.ask(Breath.countlib, BOARD, MARKS["b"]) == 4
        assert engine.blackboard.get(Breath, BOARD).total == 1 + 2 + 4
        with pytest.raises(Unanswered, match="does not know unheard_of"):
            engine.ask(Breath.unheard_of, BOARD)


def test_threads_each_get_the_answer_for_their_own_position(gnugo):
    implementation = stand_in(GO, type_of(Breath), f"{gnugo} --mode gtp")
    boards = [BOARD, BOARD.with_turn(2).play(parse_point("D3"))] * 20

    def count(board):
        return implementation.answerers["countlib"](MARKS["b"], position=board)

    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(count, boards))
    implementation.close()
    assert counts == [4, 3] * 20


def test_a_type_without_a_survey_has_answers_but_no_result(fakes):
    with standing_in(Unsurveyed, fakes.command("countlib=7")) as engine:
        assert fakes.heard() == []
        assert engine.ask(Unsurveyed.countlib, BOARD, MARKS["a"]) == 7
        with pytest.raises(MoyoError, match="cannot give the whole result of unsurveyed"):
            engine.blackboard.get(Unsurveyed, BOARD)
    assert fakes.heard()[-2:] == ["countlib A5", "quit"]


def test_a_type_without_questions_is_refused_at_once():
    with pytest.raises(MoyoError, match="cannot stand in for board"):
        stand_in(GO, type_of(Board), "engine")


def test_the_move_comes_from_genmove_in_the_time_given(fakes):
    with standing_in(Choice, fakes.command("genmove=C3", "time_settings=")) as engine:
        assert engine.think(BOARD)[Choice].move == parse_point("C3")
        assert fakes.heard()[-2:] == ["time_settings 0 2 1", "genmove black"]


@pytest.mark.parametrize(("fault", "words"), [("die", "died"), ("hang", "hung")])
def test_the_engine_restarts_after_a_fault(fakes, fault, words):
    command = fakes.command(f"unheard_of={fault}", "countlib=2")
    with standing_in(Breath, command, time_limit=1.5) as engine:
        with pytest.raises(ModuleFault, match=words):
            engine.ask(Breath.unheard_of, BOARD)
        assert engine.ask(Breath.countlib, BOARD, MARKS["a"]) == 2


def test_an_engine_that_hangs_as_it_starts_is_ended(fakes):
    with standing_in(Breath, fakes.command("name=hang"), time_limit=1) as engine:
        for _ in range(2):
            with pytest.raises(ModuleFault, match="hung"):
                engine.ask(Breath.unheard_of, BOARD)
    assert fakes.heard() == ["name", "name"]
