import random

import numpy as np
import pytest

from moyo import Game, implements, kernel
from moyo.arrays import read_arrays, write_arrays
from moyo.errors import ModuleFault, MoyoError
from moyo.games.othello import OTHELLO, PASS, Evaluator, evaluation_of, parse_square
from moyo.games.othello.bitboards import SYMMETRIES, moves, transformed
from moyo.games.othello.discs import DISC, MOST_LEAD
from moyo.games.othello.records.trees import PERFECT_SCORE
from moyo.kernels.bits import count, word_of
from moyo_helpers.othello.patterns import shapes
from moyo_helpers.othello.patterns.files import SHIPPED, evaluation_in, shipped_tables
from moyo_helpers.othello.patterns.tables import WORTH_BITS, value_of
from moyo_helpers.othello.rules_of_thumb import by_features, by_squares


def discs(diagram):
    marks = "".join(diagram.split())
    return tuple(word_of(at for at, mark in enumerate(marks) if mark == side) for side in "XO")


def random_boards(seed):
    boards = OTHELLO.random_game(OTHELLO.setup(), random.Random(seed), 70)
    return [board for board in boards if board.moves(board.to_move)]


def findings(transcript, **choices):
    with Game("othello", **choices) as game:
        for at in range(0, len(transcript), 2):
            game.play(transcript[at : at + 2])
        return game.analyse("evaluator")[Evaluator], game.ask("value")


def by_patterns(mover, other):
    return value_of(shipped_tables(), mover, other) / DISC


def naive_value(tables, mover, other):
    mine, theirs, empties = moves(mover, other), moves(other, mover), count(~(mover | other))
    common = [empties, shapes.MOVER_MOBILITY + count(mine), shapes.OTHER_MOBILITY + count(theirs)]
    views = tables["common"][common].sum(axis=0)
    for starts in (
        shapes.rows_read(mover, other, shapes.DISC_PICTURES),
        shapes.rows_read(mine, theirs, shapes.ACCESS_PICTURES),
    ):
        rows = np.reshape(starts, (SYMMETRIES, -1)) // shapes.TRAITS
        views = views + tables["rows"][rows].sum(axis=1)
    value = views.clip(min=0).sum(axis=0) @ tables["worths"][empties] >> WORTH_BITS
    return value.clip(-MOST_LEAD, MOST_LEAD)


def test_the_pattern_kernel_equals_its_naive_twin():
    tables = shipped_tables()
    for board in random_boards(1):
        expected = naive_value(tables, board.mover, board.other)
        assert value_of(tables, board.mover, board.other) == expected


@pytest.mark.parametrize("lead", [by_squares, by_features, by_patterns])
def test_a_value_is_the_same_however_the_board_is_turned(lead):
    for board in random_boards(2):
        turned = [
            lead(transformed(board.mover, symmetry), transformed(board.other, symmetry))
            for symmetry in range(SYMMETRIES)
        ]
        assert turned == pytest.approx([turned[0]] * SYMMETRIES)


@pytest.mark.parametrize("lead", [by_squares, by_features, by_patterns])
def test_every_evaluator_prefers_the_corner_to_the_square_that_gives_one_away(lead):
    black, white = discs("""
        X X X X . . . .
        . . O O . . O .
        . . O X O O . .
        . . O X X O . .
        . . O O X O . .
        . . . O O O . .
        . . . . . . . .
        . . . . . . . .
    """)
    assert lead(black, white) > 10
    assert lead(white, black) < -10


def test_patterns_value_a_blocked_side_by_its_opponent_and_count_a_finished_game():
    black, white = discs("O X X . . . . .")
    assert by_patterns(black, white) == -by_patterns(white, black)
    assert by_patterns(*discs("X X X . . . . O")) == 62


def test_the_shipped_tables_are_small_and_know_the_perfect_scores_of_thor_games(data):
    assert SHIPPED.stat().st_size <= 5_000_000
    lines = (data / "othello/games/samples").glob("*2025*.wtb")
    errors = []
    for record, _ in zip(OTHELLO.read(next(lines)), range(200), strict=False):
        steps = [node.step for node in record.line()[1:37]]
        if len(steps) == 36 and all(step.move != PASS for step in steps):
            board = OTHELLO.replay(record.setup, steps)
            perfect = 2 * int(record.information[PERFECT_SCORE][0]) - 64
            errors.append(by_patterns(board.black, board.white) - perfect)
    assert len(errors) > 150
    assert np.std(errors) < 8


def test_the_result_has_a_label_on_each_move_and_the_likeliest_is_the_best():
    result, value = findings("f5d6c3")
    assert value == result.score
    assert set(result.draw().labels) == set(map(parse_square, ["d3", "f3", "f4", "g5"]))
    assert result.policy.argmax() == max(result.score_after, key=result.score_after.get)
    assert result.policy.sum() == pytest.approx(1)


def test_a_finished_game_is_counted_and_has_no_moves():
    result, value = findings("e6f4e3f6g5d6e7f5c5", use={"evaluator": "squares"})
    assert (value, result.score_after, result.policy.sum()) == (-64, {}, 0)


def more_discs(mover, other, worth):
    return worth * (count(mover) - count(other))


@pytest.mark.parametrize("lead", [more_discs, kernel(more_discs)])
def test_an_evaluator_may_be_plain_python_or_a_kernel(lead):
    @implements(Evaluator.evaluation)
    def greedy(*, worth: float = 0.5):
        return evaluation_of(lead, worth)

    assert findings("f5", use={"evaluator": greedy})[1] == -1.5
    huge = findings("f5", use={"evaluator": greedy}, options={"evaluator.worth": 1e30})
    assert huge[1] == -MOST_LEAD / DISC


@pytest.mark.parametrize(
    ("lead", "problem"),
    [(lambda *_: 1 / 0, "division by zero"), (lambda *_: float("nan"), "not a number")],
)
def test_an_error_in_a_plain_evaluator_is_that_modules_fault(lead, problem):
    @implements(Evaluator.evaluation)
    def broken():
        return evaluation_of(lead)

    with pytest.raises(ModuleFault, match=f"evaluator=broken.*{problem}"):
        findings("f5", use={"evaluator": broken})


def test_other_tables_have_another_name_so_that_no_search_mixes_their_values(tmp_path):
    arrays = read_arrays(SHIPPED, "tables", 10**8)
    write_arrays(tmp_path / "mine.npz", arrays | {"worths": -arrays["worths"]}, compress=False)
    assert evaluation_in(tmp_path / "mine.npz").name != evaluation_in(SHIPPED).name
    mine = findings("f5f4", options={"evaluator.file": str(tmp_path / "mine.npz")})[1]
    assert mine == pytest.approx(-findings("f5f4")[1], abs=1 / DISC)


def test_a_file_that_holds_no_tables_is_refused(tmp_path):
    write_arrays(tmp_path / "other.npz", {"rows": np.zeros((3, 32), np.int8)})
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:1000])
    for name, problem in (
        ("other", "other names"),
        ("cut", "is not a file"),
        ("no", "cannot read"),
    ):
        with pytest.raises(MoyoError, match=problem):
            evaluation_in(tmp_path / f"{name}.npz")
