import functools
import json
import random
import threading

import pytest

from commands import moyo
from moyo import Game, lab
from moyo.blackboard.pool import DaemonPool
from moyo.errors import MoyoError
from moyo.games.othello import OTHELLO, PASS, Endgame, Outcome
from moyo.games.othello.bitboards import final_score, moves
from moyo.kernels.bits import members, word_of
from moyo_helpers.othello.endgame.solver import Solver, after

TABLE = 2**22
FULL = "X" * 40 + "O" * 24
MUST_PASS = "-XO" + "O" * 61  # with Black to move


@functools.cache
def minimax(mover, other):
    legal = members(moves(mover, other)) or [PASS] * bool(moves(other, mover))
    scores = (-minimax(*after(mover, other, move)) for move in legal)
    return max(scores, default=final_score(mover, other))


def scattered(seed, empties):
    """Often lopsided, so that there are passes and early ends."""
    chance = random.Random(seed)
    squares = chance.sample(range(64), 64 - empties)
    split = chance.choice([1, 3, 10, 28, 45, 53])
    return word_of(squares[:split]), word_of(squares[split:])


def played(seed, empties):
    game = OTHELLO.random_game(OTHELLO.setup(), random.Random(seed), 120)
    return next(board for board in game if board.empties == empties)


def solved(solver, mover, other, **terms):
    *_, found = solver.deepen(mover, other, **terms)
    return found


def obf(folder, *lines):
    (path := folder / "positions.obf").write_text("".join(f"{line};\n" for line in lines))
    return path


def obf_of(board):
    return OTHELLO.position_text(board)


def solve(*arguments):
    ran = moyo("solve", *arguments, "--json")
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize("empties", range(9))
def test_scores_moves_and_lines_agree_with_minimax(empties):
    solver = Solver(TABLE)
    for seed in range(120 if empties < 7 else 15):
        mover, other = scattered(seed, empties)
        found = solved(solver, mover, other)
        assert found.is_exact
        assert found.score == minimax(mover, other)
        score = found.score
        for move in solver.line(mover, other, found):
            assert move in (members(moves(mover, other)) or [PASS])
            mover, other, score = *after(mover, other, move), -score
            assert minimax(mover, other) == score
        assert not moves(mover, other) | moves(other, mover)


def test_every_move_is_valued_as_minimax_values_it():
    board = played(1, 9)
    *_, found = Solver(TABLE).value_moves(board.mover, board.other, board.legal_moves())
    expected = {m: -minimax(*after(board.mover, board.other, m)) for m in board.legal_moves()}
    assert {each.move: each.score for each in found} == expected
    assert found[0].score == max(expected.values())


def test_threads_and_a_crowded_table_change_no_score():
    with DaemonPool() as pool:
        for seed in range(6):
            board = played(seed, 16)
            alone = solved(Solver(TABLE), board.mover, board.other)
            crowded = Solver(2**12)
            crowded.begin(threads=4, pool=pool)
            found = solved(crowded, board.mover, board.other)
            reply = solved(Solver(TABLE), *after(board.mover, board.other, found.move))
            assert found.score == alone.score == -reply.score


def test_what_is_proved_on_the_way_is_true():
    for seed in range(6):
        board = played(seed, 16)
        *early, last = Solver(TABLE).deepen(board.mover, board.other)
        assert all(each.least <= last.score <= each.most for each in early)
        rough = solved(Solver(TABLE), board.mover, board.other, reach=2)
        assert Outcome.between(rough.least, rough.most) == Outcome.between(last.least, last.most)


def test_a_search_that_was_cut_short_leaves_nothing_wrong_in_the_table():
    board, solver = played(2, 17), Solver(TABLE)
    for nodes in range(500, 5000, 500):
        solver.begin(nodes)
        assert not solved(solver, board.mover, board.other).is_exact
    solver.begin()
    fresh = solved(Solver(TABLE), board.mover, board.other)
    assert solved(solver, board.mover, board.other).score == fresh.score


def test_another_thread_can_stop_it():
    board, solver = played(0, 36), Solver(TABLE)
    threading.Timer(0.05, solver.stop).start()
    found = solved(solver, board.mover, board.other)
    assert not found.is_exact
    assert found.move in board.legal_moves()


def test_the_perfect_scores_of_the_ffo_problems_are_found(data):
    path = data / "othello/ffo/fforum-1-19.obf"
    for line, answer in zip(path.read_text().splitlines(), solve(path), strict=False):
        best = line.split(";")[1].split(":")[1]
        assert answer["score"] == int(best)
        assert f"{answer['move'].upper()}:{best};" in line
    assert answer["number"] == 19


def test_a_blocked_side_passes_and_a_finished_game_has_no_move(tmp_path):
    blocked, finished = solve(obf(tmp_path, f"{MUST_PASS} X", f"{FULL} O"))
    assert (blocked["move"], blocked["score"], blocked["line"]) == ("pass", -64, ["pass", "a1"])
    assert (finished["move"], finished["score"], finished["proved"]) == (None, -16, True)


def test_too_many_empty_squares_are_refused_unless_there_is_a_limit(tmp_path):
    assert "at most 36" in solve(obf(tmp_path, obf_of(played(0, 40))))[0]["error"]
    path = obf(tmp_path, obf_of(played(0, 40)), obf_of(played(0, 32)))
    answers = solve(path, "--time", 0.05)
    assert len(answers) == 2
    for answer in answers:
        assert (answer["score"], answer["proved"], answer["verdict"]) == (None, False, "unknown")
        assert abs(answer["estimate"]) <= 64
        assert answer["move"]


def test_the_lab_judges_by_the_scores_in_the_file(tmp_path):
    board = played(4, 8)
    scores = {m: -minimax(*after(board.mover, board.other, m)) for m in board.legal_moves()}

    def listed(error):
        items = (f"{OTHELLO.move_name(m).upper()}:{s + error:+d}" for m, s in scores.items())
        return "; ".join([obf_of(board), *items])

    error = 2 if max(scores.values()) > 0 else -2  # which leaves the outcome as it is
    found = lab.compare(obf(tmp_path, listed(0), listed(error)), "endgame", workers=1)
    statuses = {
        name: [outcome.status for outcome in found[name].outcomes.values()]
        for name in ("exact", "win_loss_draw")
    }
    assert statuses == {"exact": ["solved", "wrong"], "win_loss_draw": ["solved", "solved"]}


def test_a_move_that_loses_a_won_game_is_told_so():
    def mixed(board):
        best, *_, worst = sorted(
            board.legal_moves() * 2, key=lambda m: minimax(*after(board.mover, board.other, m))
        )
        won, lost = (-minimax(*after(board.mover, board.other, m)) for m in (best, worst))
        return won > 0 > lost and (board, worst, won, lost)

    board, blunder, won, lost = next(filter(None, (mixed(played(s, 6)) for s in range(2, 40))))
    with Game("othello") as game:
        for turn in board.steps():
            game.play(turn.move)
        said = " ".join(game.why(blunder))
        assert f"loses by {-lost} discs with perfect play" in said
        assert "lets the win slip" in said
        assert game.engine.blackboard.get(Endgame, board).endings[0].score == won


def test_the_module_is_silent_while_many_squares_are_empty():
    with Game("othello") as game:
        assert game.engine.blackboard.get(Endgame, game.position) == Endgame()
        with pytest.raises(MoyoError, match="60 squares are empty"):
            game.ask("solve", "black")
