"""Whatever part of a module misbehaves, the module is named and the caller goes on."""

import math
import sys
import time

import pytest

from moyo import (
    Drawing,
    Game,
    Lineup,
    Point,
    RatedMove,
    Reason,
    Stone,
    implements,
    module_type,
    question,
)
from moyo.blackboard.replies import from_text, to_text
from moyo.errors import BadPlugin, ModuleFault
from moyo.games.go import GO, Evaluator, Leaves, parse_point

A1 = parse_point("A1")


def game_with(advice=(), draw=Drawing, answer=lambda: A1):
    @module_type(450)
    class Odd:
        advice: tuple[RatedMove, ...]

        @question
        def spot(self, stone: Stone) -> Point:
            return answer()

        def draw(self):
            return draw()

    @implements(Odd, time_limit=0.2)
    def odd() -> Odd:
        return Odd(advice)

    game = Game(size=5, lineup="random", plugins=[odd])
    game.play("A1")
    return game


@pytest.mark.parametrize(
    "draw",
    [
        sys.exit,
        lambda: time.sleep(1),
        lambda: None,
        lambda: Drawing(heat={A1: math.nan}),
        lambda: Drawing(marks={A1: "star"}),
        lambda: Drawing(lines=(("D4",),)),
    ],
)
def test_a_bad_drawing_is_a_fault(draw):
    with game_with(draw=draw) as game, pytest.raises(ModuleFault, match=r"odd=odd .* is saved"):
        game.analyse("odd").drawing("odd")


@pytest.mark.parametrize(
    "rated", [RatedMove(A1 + 1, math.nan), RatedMove(A1 + 1, 1.0, 1.0, (Reason("takes", A1),))]
)
def test_bad_advice_is_a_fault(rated):
    with game_with((rated,)) as game, pytest.raises(ModuleFault, match="odd=odd"):
        game.why("B1")


def test_advice_beside_the_board_can_be_named():
    assert "off the board" in GO.move_name(parse_point("T1") + 1)


def test_an_answer_of_the_wrong_type_is_a_fault():
    with game_with(answer=lambda: "D4") as game, pytest.raises(ModuleFault, match="answer to spot"):
        game.ask("spot", "A1")


def test_a_hang_names_the_line_and_the_question():
    hang = r"hung.*\(test_junk.py, line \d+\) when asked spot A1"
    with game_with(answer=lambda: time.sleep(1)) as game, pytest.raises(ModuleFault, match=hang):
        game.ask("spot", "A1")


def test_an_evaluator_that_hangs_in_the_search_is_named_and_not_the_search():
    calls = []

    @implements(Evaluator.evaluate)
    def tiring(leaves: Leaves) -> None:
        calls.append(None)
        leaves.policy[:] = leaves.legal
        time.sleep(2 * (len(calls) > 2))

    terms = {"use": {"evaluator": tiring}, "options": {"move.time_limit": 0.5}}
    with (
        Game(size=5, lineup="classic", visits=100, **terms) as game,
        pytest.raises(ModuleFault, match="evaluator=tiring hung"),
    ):
        game.genmove()


def test_a_question_without_annotations_is_refused_as_it_loads():
    @module_type(450)
    class Vague:
        @question
        def how(self, stone) -> int:
            return 0

    with pytest.raises(BadPlugin, match="how of vague lacks an annotation: 'stone'"):
        Lineup.load("random", plugins=[Vague])


@pytest.mark.parametrize(
    ("hint", "value", "text"),
    [
        (tuple[Point, int], (A1, 22), "A1 22"),
        (frozenset[Point], frozenset({A1 + 1, A1}), "A1 B1"),
        (list[tuple[Point, ...]], [(A1,), (A1, A1 + 1)], "A1\nA1 B1"),
    ],
)
def test_any_collection_of_points_is_a_reply(hint, value, text):
    assert (to_text(value, hint, GO), from_text(text, hint, GO)) == (text, value)
