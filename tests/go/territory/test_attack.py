import pytest

from diagrams import diagram
from moyo import Engine, Lineup
from moyo.games.go import BLACK, WHITE, Attack

PINCERED = """
    . . . . . .  .  . . . . . .
    . . . . . .  .  . . . . . .
    . . . O . .  .  . . O . . .
    . . . . . .  .  . . . . . .
    . . . . . .  .  . . . . . .
    . . . . . .  .  . . . . . .
    . . . . . .  f  . . . . . .
    . . . . . .  .  . . . . . .
    . . . . . .  c  . . . . . .
    . . X X . .  .  . . X X . .
    . . . . X .  Ow . X . . . .
    . . . . . .  .  . . . . . .
    . . . . . .  .  . . . . . .
"""
APART = """
    . . . . .  . . . .  . . . .
    . . . . .  . . . .  . . . .
    . . . X .  . . . .  X . . .
    . . . . .  . . . .  . . . .
    . . . . .  . . . .  . . . .
    . . . . .  . . . .  . . . .
    . . . . .  . . . .  . . . .
    . . . X .  . . . .  X . . .
    . . . X .  . . . .  X . . .
    . . X . Oa . s . Ob . X . .
    . . X . O  . X . O  . X . .
    . . X . .  . . . .  . X . .
    . . . . .  . . . .  . . . .
"""


@pytest.fixture(scope="module")
def engine():
    with Engine(Lineup.load("classic"), threads=1) as made:
        yield made


def reasons(engine, board, move):
    before, after = (engine.blackboard.get(Attack, each) for each in (board, board.play(move)))
    return {rated.reasons[0].kind: rated.reasons[0] for rated in before.effects(after, board, move)}


@pytest.mark.parametrize(("player", "kind"), [(BLACK, "caps"), (WHITE, "runs")])
def test_the_point_ahead_of_a_pincered_stone_is_vital_to_both_sides(engine, player, kind):
    board, at = diagram(PINCERED, player)
    assert reasons(engine, board, at["c"])[kind].stones == (at["w"],)
    assert reasons(engine, board, at["f"]) == {}


@pytest.mark.parametrize("player", [BLACK, WHITE])
def test_all_advice_is_about_the_weak_group(engine, player):
    board, at = diagram(PINCERED, player)
    found = engine.blackboard.get(Attack, board)
    assert [weak.stones for weak in found.weak] == [(at["w"],)]
    assert {why.stones for rated in found.advice for why in rated.reasons} == {(at["w"],)}
    assert all(rated.value > 0 and rated.confidence < 1 for rated in found.advice)


def test_a_move_between_two_weak_groups_splits_them(engine):
    board, at = diagram(APART)
    split = reasons(engine, board, at["s"])["splits"]
    assert {board.chain(split.stones[0]), board.chain(split.point)} == {
        board.chain(at["a"]),
        board.chain(at["b"]),
    }


def test_without_safety_there_is_no_advice():
    with Engine(Lineup.load("classic", use={"safety": "none"}), threads=1) as engine:
        assert engine.blackboard.get(Attack, diagram(PINCERED)[0]).advice == ()
