import random

import numpy as np
import pytest

from moyo.errors import MoyoError
from moyo.games.othello import OTHELLO
from moyo.games.othello.bitboards import final_score, flips, moves
from moyo.games.othello.records import transcript_of
from moyo.kernels.bits import bit, count, members
from moyo_apps.train.othello.lessons import SOLVED_MOVE, read_library
from moyo_apps.train.othello.patterns import Plan, train_patterns
from moyo_apps.train.othello.self_play import play_games
from moyo_helpers.othello.patterns.files import evaluation_in, shipped_tables


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """Random games, each with its own result in place of the perfect score."""
    chance, lines = random.Random(0), []
    for _ in range(60):
        *_, last = OTHELLO.random_game(OTHELLO.setup(), chance, 100)
        score = 32 + final_score(last.black, last.white) // 2
        lines.append(f"{transcript_of(step.move for step in last.steps())} {score} {score} 2000")
    (path := tmp_path_factory.mktemp("thor") / "games.txt").write_text("\n".join(lines))
    return path


def minimax(mover, other):
    if not moves(mover, other):
        return -minimax(other, mover) if moves(other, mover) else final_score(mover, other)
    after = ((flips(mover, other, at), bit(at)) for at in members(moves(mover, other)))
    return max(-minimax(other ^ flipped, mover ^ flipped ^ disc) for flipped, disc in after)


def test_no_game_is_both_studied_and_kept_aside(games):
    studied, aside = ({row.tobytes() for row in part} for part in read_library(games))
    assert aside and len(studied | aside) == len(studied) + len(aside) == 60


def test_a_recorded_lesson_is_for_the_side_to_move(games):
    for game in read_library(games).studied:
        mover, other, lead = game[game["mover"] != 0][-1].tolist()
        assert count(~(mover | other)) > 1 or lead == minimax(mover, other)


def test_the_last_lessons_of_self_play_are_exact(games):
    starts = read_library(games).studied[:8, SOLVED_MOVE].copy()
    lessons = play_games(shipped_tables(), starts, 3, np.random.default_rng(0)).tolist()
    late = [(*discs, lead) for *discs, lead in lessons if count(~(discs[0] | discs[1])) <= 6]
    assert len(late) > 40
    assert all(lead == minimax(mover, other) for mover, other, lead in late)


def test_training_learns_and_a_resumed_run_writes_the_same_tables(games, tmp_path):
    plan = Plan(rounds=3, games=150, depth=2, seed=0)
    first, _, third, _ = train_patterns(games, tmp_path / "whole", tmp_path / "whole.npz", plan)
    assert third["by empties"]["1-10"] < first["by empties"]["1-10"] - 1

    work, output = tmp_path / "resumed", tmp_path / "resumed.npz"
    next(train_patterns(games, work, output, plan))
    assert [found["round"] for found in train_patterns(games, work, output, plan)] == [2, 3, "last"]
    assert evaluation_in(output).name == evaluation_in(tmp_path / "whole.npz").name
    with pytest.raises(MoyoError, match="another work folder"):
        next(train_patterns(games, work, output, plan._replace(seed=1)))


def test_games_without_perfect_scores_are_refused(tmp_path):
    (tmp_path / "plain.txt").write_text("f5d6c3\n")
    with pytest.raises(MoyoError, match="too few Thor games"):
        read_library(tmp_path / "plain.txt")
