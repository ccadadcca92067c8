import json
from typing import ClassVar

import pytest

from commands import moyo
from moyo import Game, RatedMove, Reason, implements, module_type
from moyo.errors import IllegalMove, ModuleFault, MoyoError
from moyo.games.go import Board, parse_point

A1, B1, C3, D3, E5 = map(parse_point, ("A1", "B1", "C3", "D3", "E5"))


def game_with(tmp_path, advice=(), words=None, effects=None, implies=None):
    """A game whose only reasons are a stranger's."""

    @module_type(9000)
    class Gossip:
        stones: int
        advice: tuple[RatedMove, ...]
        reasons: ClassVar = words or {}

    Gossip.effects, Gossip.implies = effects, implies or {}

    @implements(Gossip)
    def gossip(board: Board) -> Gossip:
        return Gossip(len(board.pieces()), tuple(advice))

    lineup = tmp_path / "bare.toml"
    with Game(lineup="random") as usual:
        dropped = usual.engine.lineup.graph.modules.keys() - {"board", "move"}
    lineup.write_text("\n".join(['extends = "random"', *(f'{n} = "none"' for n in dropped)]))
    return Game(size=9, lineup=lineup, plugins=[gossip])


def test_every_field_is_filled_in_and_other_braces_stay(tmp_path):
    words = {
        "all": "{player}/{opponent}: {stones}, {line}, {point}, {share} of {amount} {x}",
        "one": ("{amount} point", "{amount} points"),
    }
    reasons = (Reason("all", (C3, D3), (E5, A1), B1, 2140, 0.38), Reason("one", amount=1.02))
    with game_with(tmp_path, [RatedMove(E5, 1.0, 1.0, reasons)], words) as game:
        first, second = game.explain("E5").claims
    assert first.words == "Black/White: the two stones at C3, E5 A1, B1, 38% of 2,140 {x}"
    assert second.words == "1 point"
    assert first.is_proved
    assert first.drawing.marks == {C3: "triangle", D3: "triangle", B1: "square", E5: "circle"}
    assert first.drawing.lines == ((E5, A1),)


def test_each_thing_is_said_once_in_its_strongest_form_and_the_weightiest_first(tmp_path):
    def rated(value, kind, *stones):
        return RatedMove(E5, value, 0.5, (Reason(kind, stones),))

    advice = [
        rated(1, "kills {stones}", C3),
        rated(1, "kills {stones}", C3, D3),
        rated(9, "threatens {stones}", D3),
        rated(-3, "threatens {stones}", A1),
        rated(2, "threatens {stones}", A1),
    ]
    implies = {"kills {stones}": ("gossip.threatens {stones}",)}
    with game_with(tmp_path, advice, implies=implies) as game:
        assert game.why("E5") == [
            "gossip: kills the two stones at C3",
            "gossip: threatens the stone at A1",
        ]


def test_effects_explain_a_move_that_nobody_advised(tmp_path):
    def effects(self, after, board, move):
        yield RatedMove(move, 1, 0.5, (Reason("makes {amount}", amount=after.stones),))

    with game_with(tmp_path, effects=effects) as game:
        with pytest.raises(MoyoError, match="no move has been played"):
            game.why()
        game.play("A1", "B1")
        assert (game.why(), game.why("C1")) == (["gossip: makes 2"], ["gossip: makes 3"])
        assert game.explain().title == "White B1"
        with pytest.raises(IllegalMove):
            game.why("A1")


@pytest.mark.parametrize("effects", [lambda *_: 1 / 0, lambda *_: ["junk"], lambda *_: None])
def test_a_fault_in_effects_names_the_module(tmp_path, effects):
    with game_with(tmp_path, effects=effects) as game, pytest.raises(ModuleFault, match="gossip"):
        game.why("E5")


def test_when_no_module_knows_why_that_is_said(tmp_path):
    with game_with(tmp_path, [RatedMove(E5, 1.0)]) as game:
        assert game.why("E5") == ["no module knows a particular reason for it"]


def test_analyze_explains_the_best_the_played_and_a_named_move(tmp_path):
    record = tmp_path / "in.sgf"
    record.write_text("(;SZ[5]AB[ba][ab][bc]AW[bb][cc][dd]PL[B];B[cb])")
    asked = ("analyze", record, "--move", 0, "--lineup", "classic", "--visits", 5, "--why", "E1")
    best, played, named = json.loads(moyo(*asked, "--json").out)["why"]
    assert [each["about"] for each in (best, played, named)] == ["best", "played", "named"]
    assert (played["move"], named["move"]) == ("C4", "E1")
    assert ["B4"] in [claim["stones"] for claim in played["claims"]]
    assert "The move played\nBlack C4:" in moyo(*asked).out


def test_a_kind_that_implies_itself_is_said_once_and_a_worthless_one_only_alone(tmp_path):
    def rated(move, value, kind, *stones):
        return RatedMove(move, value, 0.5, (Reason(kind, stones),))

    advice = [rated(E5, 1, "joins {stones}", A1), rated(E5, 2, "joins {stones}", C3)]
    advice += [rated(E5, 0, "is neutral"), rated(B1, 0, "is neutral")]
    with game_with(
        tmp_path, advice, implies={"joins {stones}": ("gossip.joins {stones}",)}
    ) as game:
        assert game.why("E5") == ["gossip: joins the stone at C3"]
        assert game.why("B1") == ["gossip: is neutral"]


def test_a_guess_gains_no_weight_by_being_restated_with_more_confidence(tmp_path):
    advice = [
        RatedMove(E5, 1, 0.8, (Reason("connects {stones}", (C3,)),)),
        RatedMove(E5, 8, 0.4, (Reason("strengthens {stones}", (C3,)),)),
        RatedMove(E5, 5, 0.8, (Reason("takes {stones}", (A1,)),)),
    ]
    implies = {"connects {stones}": ("gossip.strengthens {stones}",)}
    with game_with(tmp_path, advice, implies=implies) as game:
        assert [claim.value for claim in game.explain("E5").claims] == [5, 4]
