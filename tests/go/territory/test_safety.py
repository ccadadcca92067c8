import random
import subprocess

import pytest

from diagrams import diagram
from known_shapes import BULKY_FIVE, SEKI_WITHOUT_EYES
from moyo import Engine, Lineup, Stone, implements
from moyo.games.go import GO, WHITE, Board, Certainty, Safety, point_name
from moyo.games.go.types.safety import Diagnosis, Status

THREE_IN_A_ROW = """
    . .  . . .  . . . .
    . .  . . .  . . . .
    . .  X . .  . O . .
    . .  . . .  . . . .
    . .  . . .  . . . .
    X X  X X Xb . . . .
    X X  X X X  . . . .
    O Ow O O X  . . . .
    . v  . O X  . . . .
"""


def engine_with(**use):
    return Engine(Lineup.load("classic", use=use), threads=1, seed=1)


def test_unconditional_status_agrees_with_gnu_go_in_random_games(gnugo):
    chance, script, ours = random.Random(5), [], []
    with engine_with() as engine:
        for size in [2, 3, 4, 5, 7, 9] * 8:
            moves = int(size * size * chance.uniform(0.8, 1.5))
            board = list(GO.random_game(GO.setup(size), chance, moves))[-1]
            script += [f"boardsize {size}", "clear_board"]
            script += [f"play {' bw'[side]} {point_name(p)}" for p, side in board.pieces().items()]
            script += [f"unconditional_status {point_name(point)}" for point in board.points]
            ours += map(engine.blackboard.get(Safety, board).unconditional_status, board.points)
    commands = "\n".join(script) + "\n"
    run = subprocess.run([gnugo, "--mode", "gtp"], input=commands, text=True, capture_output=True)
    assert run.stdout.replace("=", "").split() == ours
    assert len(set(ours)) == 5


@pytest.fixture(scope="module", params=["classical", "neural"])
def engine(request):
    with engine_with(safety=request.param) as made:
        yield made


def test_a_critical_group_comes_with_its_attack_and_defence(engine):
    board, at = diagram(THREE_IN_A_ROW)
    assert engine.ask("dragon_status", board, at["w"])[:3] == ("critical", at["v"], at["v"])
    assert engine.blackboard.get(Safety, board).at(at["w"]).status == "critical"
    assert engine.blackboard.get(Safety, board).at(at["b"]).status == "alive"


@pytest.mark.parametrize(("shape", "status"), [(BULKY_FIVE, "dead"), (SEKI_WITHOUT_EYES, "alive")])
def test_a_dead_shape_is_dead_and_a_seki_alive(engine, shape, status):
    board, at = diagram(shape)
    assert engine.ask("dragon_status", board, at["w"]).status == status


def test_making_two_eyes_settles_a_group_beyond_doubt(engine):
    board, at = diagram(THREE_IN_A_ROW, WHITE)
    before, after = (engine.blackboard.get(Safety, each) for each in (board, board.play(at["v"])))
    (rated,) = before.effects(after, board, at["v"])
    assert (rated.reasons[0].kind, rated.reasons[0].stones) == (
        "settles",
        before.at(at["w"]).stones,
    )
    assert after.at(at["w"]).diagnosis == Diagnosis(Status.ALIVE, certainty=Certainty.PROVED)


def test_answering_dragon_status_is_a_whole_implementation():
    @implements(Safety.dragon_status)
    def partial(stone: Stone, board: Board) -> Diagnosis:
        return Diagnosis(Status.DEAD if board[stone] == WHITE else Status.ALIVE)

    board, at = diagram(THREE_IN_A_ROW)
    with engine_with(safety=partial) as engine:
        found = engine.blackboard.get(Safety, board)
        assert (found.at(at["w"]).strength, found.at(at["b"]).strength) == (0, 1)
