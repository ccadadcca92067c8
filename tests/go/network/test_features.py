import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from diagrams import diagram
from moyo.errors import MoyoError
from moyo.games.base import Edit, Setup
from moyo.games.go.board import Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import BLACK, PASS, WHITE, coordinates, point_name
from moyo.games.go.rules import RULES
from moyo_helpers.go.network import features
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.runtime import load_network

LADDER = """
    . . .  . . . . . .
    . . X  . . . . . .
    . X Op a . . . . .
    . X b  . . . . . .
    . . .  . . . . . .
    . . .  . . . . . .
    . . .  . . . . . .
    . . .  . . . . z .
    . . .  . . . . . .
"""


def marked(board, plane):
    spatial = encode(leaves_of([board]))[0][0, plane, ::-1]
    return {point for point in board.points if spatial[coordinates(point)[::-1]]}


def globals_of(board):
    return encode(leaves_of([board]))[1][0]


def random_game(width, height, rules, komi, moves):
    chance = random.Random(f"{width}{rules}")
    board = Board.empty(Setup("go", width, height, rules, komi))
    for _ in range(moves):
        board = board.play(PASS if chance.random() < 0.08 else chance.choice(board.legal_moves()))
    return list(board.history())[::-1]


def test_a_ladder_marks_the_prey_and_the_atari_that_works():
    board, marks = diagram(LADDER)
    assert marked(board, features.LADDERED) == {marks["p"]}
    assert marked(board, features.LADDER_ATARIS) == {marks["a"]}
    assert marked(board.with_turn(WHITE), features.LADDER_ATARIS) == set()


def test_a_ladder_breaker_shows_in_the_present_plane_but_not_the_earlier_ones():
    board, marks = diagram(LADDER, to_move=WHITE)
    board = board.play(marks["z"])
    planes = [marked(board, features.LADDERED + age) for age in range(3)]
    assert planes == [set(), {marks["p"]}, {marks["p"]}]


def test_the_same_stones_on_another_board_are_read_afresh():
    for width, caught in ((3, True), (9, False)):
        rest = " ." * (width - 3)
        board, marks = diagram(f"X X .{rest}\nX Op .{rest}\nX X .{rest}\n. . .{rest}")
        assert (marks["p"] in marked(board, features.LADDERED)) == caught


def test_a_ko_is_banned_but_suicide_is_not():
    board, marks = diagram("""
        . X O  . O
        X Ob a O .
        . X O  . .
    """)
    assert marked(board.play(marks["a"]), features.KO_BANNED) == {marks["b"]}
    assert marked(board, features.KO_BANNED) == set()


def test_territory_scoring_moves_komi_by_a_point_for_each_stone_played():
    board, marks = diagram("Xa . .\n. b .\n. . .", rules="japanese", komi=6.5)
    assert globals_of(board)[features.KOMI] == pytest.approx(-7.5 / 20)
    assert globals_of(board.play(marks["b"]))[features.KOMI] == pytest.approx(8.5 / 20)
    assert marked(board, features.OWN_AREA) == set()


@pytest.mark.parametrize(("rules", "ends"), [("chinese", 0), ("japanese", 1), ("tromp-taylor", 1)])
def test_a_pass_is_hidden_where_dead_stones_come_off_after_area_scoring(rules, ends):
    after_pass = globals_of(Board.empty(Setup("go", 5, 5, rules)).play(PASS))
    assert after_pass[features.PASS_ENDS_PLAY] == after_pass[features.RECENT_PASSES] == ends


def test_an_edit_ends_the_history():
    board, marks = diagram("a . .\n. b .\n. . c")
    board = board.play(marks["a"]).after(Edit(((marks["b"], BLACK),))).play(marks["c"])
    assert [marked(board, features.RECENT + age) for age in range(2)] == [{marks["c"]}, set()]


def test_a_batch_of_mixed_sizes_is_refused():
    with pytest.raises(MoyoError, match="one board size"):
        encode(leaves_of([Board.empty(Setup("go", size, size, "aga")) for size in (5, 7)]))


def test_threads_and_order_do_not_change_the_features():
    boards = random_game(13, 13, "chinese", 7.5, 200)
    leaves, backwards = leaves_of(boards), leaves_of(boards[::-1])
    expected = encode(leaves)[0]
    with ThreadPoolExecutor(4) as pool:
        for spatial, _ in pool.map(encode, [backwards] * 8):
            assert (spatial[::-1] == expected).all()


def test_a_network_gives_katagos_own_policy_throughout_random_games(data, tmp_path):
    katago = shutil.which("katago") or pytest.skip("KataGo is not installed")
    path = data / "go/nets/g170-b6c96.bin.gz"
    boards, commands = [], []
    for number, rules in enumerate(RULES):
        width, height, komi = 4 + number, 5, 7 - 1.5 * number
        commands += [f"rectangular_boardsize {width} {height}", "clear_board", f"komi {komi}"]
        commands.append(f"kata-set-rules {rules.replace('chinese', 'chinese-ogs')}")  # with superko
        for board in random_game(width, height, rules, komi, 50)[1:]:
            side, move = board.step
            commands += [f"play {'.bw'[side]} {point_name(move)}", "kata-raw-nn 0"]
            boards.append(board)
    config = tmp_path / "katago.cfg"
    config.write_text(
        "numSearchThreads=1\nrules=chinese\nassumeMultipleStartingBlackMovesAreHandicap=false\n"
        "logAllGTPCommunication=false\nlogSearchInfo=false\n"
    )
    replies = subprocess.check_output(
        [katago, "gtp", "-model", path, "-config", config],
        input="\n".join(commands) + "\n",
        text=True,
    )
    network = load_network(path, precision="fp32")
    for board, reply in zip(boards, replies.split("\npolicy\n")[1:], strict=True):
        words = reply.replace("policyPass", "").split()
        theirs = np.array(words[: len(board.points) + 1], float)
        legal = ~np.isnan(theirs)
        ours = np.exp(network.run(*encode(leaves_of([board]))).policy[0, legal])
        np.testing.assert_allclose(ours / ours.sum(), theirs[legal], atol=1e-4, err_msg=str(board))
