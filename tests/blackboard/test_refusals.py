from typing import Annotated

import pytest
from pydantic import Field

from moyo import Game, Lineup, MoyoError, helper_type, implements, module_type
from moyo.errors import ModuleFault
from moyo.games.go import Board, Chains, Tactics


@module_type(350)
class Count:
    stones: int


@implements(Count)
def counted(board: Board, *, step: Annotated[int, Field(ge=1)] = 1) -> Count:
    return Count(step * len(board.pieces()))


def refusal(*plugins, **changes):
    with pytest.raises(MoyoError) as refused:
        Lineup.load("random", plugins=plugins, **changes)
    return str(refused.value)


def test_an_unknown_implementation_is_refused_with_the_choices():
    message = refusal(use={"tactics": "magic"})
    assert "'magic'" in message
    assert "search, simple" in message


def test_an_unknown_type_is_refused_with_the_choices():
    message = refusal(use={"tactic": "simple"})
    assert "'tactic'" in message
    assert "tactics" in message


def test_a_type_that_nothing_implements_is_named_with_whoever_needs_it():
    @module_type(360)
    class Doubled:
        stones: int

    @implements(Doubled)
    def twice(count: Count) -> Doubled:
        return Doubled(2 * count.stones)

    assert "doubled=twice needs count; no plugin implements it" in refusal(twice)
    assert "choose from: counted" in refusal(twice, counted, use={"count": "none"})


def test_the_board_and_the_move_cannot_be_dropped():
    assert "needs move" in refusal(use={"move": "none"})
    assert "needs board" in refusal(use={"board": "none"})


def test_a_dependency_on_a_higher_number_is_refused_with_the_lower_ones():
    @implements(Count)
    def upwards(tactics: Tactics) -> Count:
        return Count(0)

    message = refusal(upwards)
    assert "count=upwards (number 350) depends on tactics (number 500)" in message
    assert "chains" in message
    assert "ladders" not in message


def test_a_duplicate_name_is_refused():
    @implements(Count, name="counted")
    def another(board: Board) -> Count:
        return Count(0)

    @module_type(370, name="chains")
    class Impostor:
        pass

    assert "duplicate name: count=counted" in refusal(counted, another)
    assert "duplicate name: the module type 'chains'" in refusal(Impostor)


def test_a_bad_option_is_refused():
    assert "'stride'; choose from: run, step" in refusal(counted, options={"count.stride": 2})
    assert "count.step='0'" in refusal(counted, options={"count.step": "0"})
    assert "'inline'" in refusal(counted, options={"count.run": "fast"})
    assert "TYPE.OPTION" in refusal(counted, options={"step": 2})


def test_an_option_is_converted_to_its_annotation():
    with Game(lineup="random", plugins=[counted], options={"count.step": "3"}) as game:
        game.play("D4", "E5")
        assert game[Count].stones == 6


def test_a_parameter_that_names_nothing_is_refused():
    @implements(Count)
    def vague(board) -> Count:
        return Count(0)

    assert "parameter 'board' of vague must be annotated" in refusal(vague)


def test_a_number_outside_board_and_move_is_refused():
    with pytest.raises(MoyoError, match="between 100"):
        module_type(50)(type("Early", (), {}))


def test_helpers_may_not_depend_on_modules():
    @helper_type()
    class Book:
        pass

    @implements(Book)
    def reader(chains: Chains) -> Book:
        return Book()

    assert "book=reader (a helper) depends on chains" in refusal(reader)


@pytest.mark.parametrize(
    ("result", "words"), [(Count(print), "unserializable result"), (7, "returned int, not Count")]
)
def test_a_result_that_is_not_data_of_its_type_is_refused(result, words):
    @implements(Count)
    def odd(board: Board) -> Count:
        return result

    with Game(lineup="random", plugins=[odd]) as game, pytest.raises(ModuleFault) as refused:
        game[Count]
    assert "count=odd" in str(refused.value)
    assert words in str(refused.value)


def test_a_plugin_that_cannot_load_says_where(tmp_path):
    plugin = tmp_path / "broken.py"
    plugin.write_text("import moyo\n1 / 0\n")
    assert "ZeroDivisionError: division by zero (broken.py, line 2)" in refusal(plugin)
    assert "No such file" in refusal(tmp_path / "absent.py")


def test_a_lineup_file_extends_another_and_sets_options(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "random"\ntactics = "simple"\n')
    (tmp_path / "mine.toml").write_text(
        'extends = "base.toml"\r\nladders = "none"\r\n[count]\r\nstep = 4\r\n', "utf-8-sig"
    )
    graph = Lineup.load(tmp_path / "mine.toml", plugins=[counted]).graph
    assert graph.modules["tactics"].label == "tactics=simple"
    assert graph.modules["count"].options["step"] == 4
    assert "ladders" not in graph.modules


@pytest.mark.parametrize(
    ("text", "words"), [("tactics = ", "cannot read"), ('extends = "mine.toml"', "extends itself")]
)
def test_a_bad_lineup_file_is_refused(tmp_path, text, words):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(MoyoError, match=words):
        Lineup.load(tmp_path / "mine.toml")


def test_a_line_up_that_extends_nothing_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = ""')
    with pytest.raises(MoyoError, match="unknown line-up ''"):
        Lineup.load(tmp_path / "mine.toml")


def test_a_file_in_a_line_up_is_found_from_the_line_ups_folder(tmp_path):
    (tmp_path / "b10.bin.gz").touch()
    (tmp_path / "mine.toml").write_text('[network]\nfile = "b10.bin.gz"\nprovider = "cpu"')
    options = Lineup.load(tmp_path / "mine.toml").graph.modules["network"].options
    assert (options["file"], options["provider"]) == (tmp_path / "b10.bin.gz", "cpu")
