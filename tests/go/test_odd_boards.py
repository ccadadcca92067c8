"""Every module, drawing and explanation, on boards that no real game reaches."""

import random

import pytest

from diagrams import diagram
from moyo import Engine, Game, Lineup
from moyo.games.go import PASS, WHITE

# Each gives the mark at a column and a row.
PATTERNS = {
    "empty": lambda x, y: ".",
    "no liberties": lambda x, y: "XO"[(x + y) % 2],
    "one chain": lambda x, y: ".X"[bool(x or y)],
    "eyes": lambda x, y: ".X"[(x + y) % 2],
    "kos": lambda x, y: ("XXOO", "XO.O")[y % 2][x % 4],
    "crowded": lambda x, y: random.Random(19 * x + y).choice(".XOXOXO"),
}
SIZES = ((2, 2), (19, 2), (7, 7))

# There is a ko, and one of the moves that might be a threat is a suicide.
SUICIDAL_THREAT = """
    . X X O X X O O .
    X . O . O X X X X
    X . X O . X O . X
    X O O O O X X X .
    O X O . O O X X O
    O X . O X X X . X
    O O . . O X O O O
    . X O O . O . . X
    O O . O O a O O O
"""


@pytest.fixture(scope="module")
def engine():
    with Engine("classic", visits=2, threads=1, seed=0) as engine:
        yield engine


def picture(pattern, width, height):
    return "\n".join(" ".join(pattern(x, y) for x in range(width)) for y in range(height))


@pytest.mark.parametrize("rules", ["japanese", "new-zealand"])
@pytest.mark.parametrize("name", PATTERNS)
def test_all_modules_cope_and_advise_only_legal_moves(engine, name, rules):
    for size in SIZES:
        board, _ = diagram(picture(PATTERNS[name], *size), rules=rules)
        analysis = engine.blackboard.analyse(board, None, engine.effort)
        for module in analysis.findings:
            analysis.drawing(module)
        advice = (rated for each in analysis.advice.by_type.values() for rated in each)
        assert [rated for rated in advice if not board.is_playable(rated.move)] == []
        for move in (PASS, board.legal_moves()[-1]):
            assert engine.why(board, move).lines


def test_a_suicide_is_no_ko_threat(engine):
    board, marks = diagram(SUICIDAL_THREAT, WHITE, "new-zealand")
    board = board.play(marks["a"])
    fight = engine.blackboard.get("ko", board)
    threats = [(each.move, side) for side in (1, 2) for each in fight.threats(side)]
    assert threats
    assert all(board.with_stone(*threat) for threat in threats)


@pytest.mark.parametrize("adviser", Lineup.load("classic").graph.modules["move"].advisers)
def test_any_adviser_can_be_dropped(adviser):
    with Game(size=5, lineup="classic", use={adviser: "none"}, visits=2, threads=1) as game:
        game.play("C3", "C2", "B2", "B3", "D2")
        assert adviser not in game.analyse().findings
        assert game.why()
