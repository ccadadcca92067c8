import random
import subprocess

from moyo import Engine, Lineup
from moyo.games.go import GO, Safety, point_name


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
