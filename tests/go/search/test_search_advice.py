"""What the readers have read out reaches the search, in both line-ups."""

import pytest

from diagrams import diagram
from moyo import Choice, Effort, Game, implements
from moyo.games.go import BLACK, WHITE, Evaluator, Leaves, parse_point

VISITS = {"classic": 400, "default": 40}

LADDER = """
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . {} . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . a . . . . . . . .
    . . . X r b . . . . . . .
    . . X O O X . . . . . . .
    . . . X X . . . . O . . .
    . . . . . . . . . O . . .
    . . . . . . . . . . . . .
"""
STRAIGHT_THREE = """
    . . . . . . . . .
    . . . . . . . . .
    . . O . . . O . .
    . . . . . . . . .
    . . . . . . . . .
    X X X X X . O . .
    O O O O X . . . .
    O O O O X . . . .
    . a . O X . . . .
"""


@pytest.fixture(scope="module", params=VISITS)
def lineup(request):
    return request.param


def think(lineup, board, **terms):
    with Game(lineup=lineup, seed=1, threads=1, **terms) as game:
        return game.engine.think(board, Effort(visits=VISITS[lineup], may_resign=False))


def warned(analysis, kind):
    advice = analysis["ladders"].advice
    return {rated.move for rated in advice if kind in (why.kind for why in rated.reasons)}


def test_the_search_does_not_run_in_a_ladder_that_works(lineup):
    board, at = diagram(LADDER.format("."), WHITE)
    analysis = think(lineup, board.play(at["r"]).play(at["a"]))
    assert warned(analysis, "runs") == {at["b"]}
    assert analysis[Choice].move != at["b"]


def test_the_search_does_not_chase_a_broken_ladder(lineup):
    board, at = diagram(LADDER.format("O"), WHITE)
    analysis = think(lineup, board.play(at["r"]))
    assert warned(analysis, "chases") == {at["a"]}
    assert analysis[Choice].move != at["a"]
    board, at = diagram(LADDER.format("."), WHITE)
    assert not warned(think(lineup, board.play(at["r"])), "chases")


@implements(Evaluator.evaluate)
def blind(leaves: Leaves) -> None:
    """Sees only the middle of the board."""
    leaves.policy[:], leaves.win_rate = 1e-9, 0.5
    leaves.policy[:, [parse_point(name) for name in ("E5", "E6", "F5", "F6")]] = 1


@pytest.mark.parametrize("to_move", [BLACK, WHITE])
def test_a_kill_or_a_rescue_is_searched_though_the_evaluator_misses_it(lineup, to_move):
    board, at = diagram(STRAIGHT_THREE, to_move)
    advised = think(lineup, board, use={"evaluator": blind})
    assert at["a"] in [each.move for each in advised[Choice].candidates if each.visits]
    silence = {f"{name}.advise": False for name in advised.graph.modules["move"].advisers}
    alone = think(lineup, board, use={"evaluator": blind}, options=silence)
    assert at["a"] not in [each.move for each in alone[Choice].candidates]
