import random
from contextlib import closing

import pytest

from diagrams import diagram
from moyo.games.base import NOBODY, Edit, Point, Result
from moyo.games.go import BLACK, GO, RESIGN, WHITE, parse_point
from moyo.play.clocks import TimeControl
from moyo.protocols.conversation import (
    EngineConfused,
    EngineDied,
    EngineHung,
    EngineRefused,
    MoveRejected,
)
from moyo.protocols.gtp import player as gtp_player
from moyo.protocols.gtp.player import GtpPlayer

EMPTY_BOARD = GO.start(GO.setup(9))
NEW_GAME = ["boardsize 9", "clear_board", "komi 7.5"]
WITHOUT_LIBERTIES = """
    O X . . .
    X . . . .
    . . . . .
    . . . . .
    . . . . .
"""


def after(moves, board=EMPTY_BOARD):
    for move in moves.split():
        board = board.play(parse_point(move))
    return board


def way_to(fakes, player, board):
    player.ask(board, "name")
    return fakes.heard()[:-1]


def test_the_usual_move_costs_one_play(fakes):
    player = fakes.player("genmove=e5")
    assert player.choose(EMPTY_BOARD, {}, False) == parse_point("E5")
    assert fakes.heard() == [*NEW_GAME, "genmove black"]
    player.choose(after("E5 C3"), {}, True)
    assert fakes.heard() == ["play white C3", "genmove black"]


def test_a_takeback_is_an_undo_where_that_works(fakes):
    replay = [*NEW_GAME, "play black A1", "play white B1", "play black D1"]
    for undo, expected in [("", ["undo", "play black D1"]), ("?cannot undo", ["undo", *replay])]:
        player = fakes.player(f"undo={undo}")
        way_to(fakes, player, after("A1 B1 C1"))
        assert way_to(fakes, player, after("A1 B1 D1")) == expected


def test_a_new_game_starts_on_a_cleared_board(fakes):
    player = fakes.player()
    way_to(fakes, player, EMPTY_BOARD)
    player.new_game(1)
    assert way_to(fakes, player, EMPTY_BOARD) == NEW_GAME


def test_trial_moves_are_tried_for_a_question_and_played_for_a_move(fakes):
    player = fakes.player("trymove=", "popgo=", "increase_depths=", "genmove=pass")
    player.set_up(after("A1 B1"), tried=1)
    assert way_to(fakes, player, after("A1 B1")) == [*NEW_GAME, "play black A1", "trymove white B1"]
    player.choose(after("A1 B1"), {}, False)
    assert fakes.heard() == ["popgo", "play white B1", "genmove black"]


def test_a_trial_that_fails_is_undone(fakes):
    player = fakes.player("trymove=?illegal move", "increase_depths=", "decrease_depths=")
    with pytest.raises(MoveRejected):
        player.set_up(after("A1"), tried=1, deeper=1)
    assert way_to(fakes, player, EMPTY_BOARD)[-1] == "decrease_depths"


def test_the_engine_is_told_the_terms_and_the_handicap(fakes):
    player = fakes.player("rectangular_boardsize=", "kgs-rules=", "set_free_handicap=")
    setup = GO.setup("9x7", "korean", handicap=2)
    assert way_to(fakes, player, GO.replay(setup, GO.opening(setup))) == [
        "rectangular_boardsize 9 7",
        "clear_board",
        "kgs-rules japanese",
        "komi 0.5",
        "set_free_handicap C3 G5",
    ]


def test_setup_stones_are_played_if_there_is_no_other_way(fakes):
    board, _ = diagram("X O\n. .")
    assert way_to(fakes, fakes.player(), board)[-2:] == ["play black A2", "play white B2"]


def test_a_position_that_the_engine_cannot_be_given_is_refused(fakes):
    player = fakes.player()
    with pytest.raises(EngineRefused, match="`loadsgf` is needed"):
        player.ask(diagram(WITHOUT_LIBERTIES)[0], "name")
    with pytest.raises(EngineRefused, match="cannot play on 9x7"):
        player.ask(GO.start(GO.setup("9x7")), "name")


@pytest.mark.parametrize(
    ("control", "used", "settings", "left"),
    [
        ("60s", 1.5, "time_settings 60 0 0", "58 0"),
        ("60s+5s", 1, "time_settings 60 0 0", "64 0"),
        ("10s+3x30s", 11, "time_settings 10 30 1", "30 1"),
        ("10s+25/300s", 20, "time_settings 10 300 25", "290 24"),
        ("10s+3x30s", 11, "kgs-time_settings byoyomi 10 30 3", "30 3"),
        ("60s+0.5s", 1, "kata-time_settings fischer 60 0.5", "59.500 0"),
    ],
)
def test_clocks_go_in_the_engines_own_dialect(fakes, control, used, settings, left):
    player = fakes.player("genmove=pass", "time_left=", "time_settings=", f"{settings.split()[0]}=")
    player.choose(EMPTY_BOARD, {BLACK: TimeControl.parse(control).start().after(used)}, False)
    assert fakes.heard() == [*NEW_GAME, settings, f"time_left black {left}", "genmove black"]


def test_seconds_for_each_move_go_as_byo_yomi(fakes):
    player = fakes.player("kgs-genmove_cleanup=resign", "time_settings=", seconds=3)
    assert player.choose(EMPTY_BOARD, {}, True) == RESIGN
    assert fakes.heard()[-2:] == ["time_settings 0 3 1", "kgs-genmove_cleanup black"]


def test_the_wait_for_a_move_ends_soon_after_the_flag(fakes, monkeypatch):
    monkeypatch.setattr(gtp_player, "GRACE", 0.5)
    with pytest.raises(EngineHung, match=r"in 0\.6 s"):
        fakes.player("genmove=hang").choose(EMPTY_BOARD, {BLACK: TimeControl(0.1).start()}, False)


@pytest.mark.parametrize(
    ("behaviour", "error"),
    [
        ("genmove=banana", EngineConfused),
        ("genmove=", EngineConfused),
        ("play=?illegal move", MoveRejected),
        ("genmove=die", EngineDied),
    ],
)
def test_each_fault_has_its_own_error(fakes, behaviour, error):
    player = fakes.player(behaviour)
    with pytest.raises(error):
        player.choose(after("E5"), {}, False)
    fakes.heard()
    assert way_to(fakes, player, EMPTY_BOARD)[-3:] == NEW_GAME


def test_an_illegal_move_is_left_to_the_referee(fakes):
    player = fakes.player("genmove=E5")
    assert player.choose(after("E5"), {}, False) == parse_point("E5")
    fakes.heard()
    assert way_to(fakes, player, after("E5")) == [*NEW_GAME, "play black E5"]


def test_the_engine_gives_its_view_of_the_end(fakes):
    board = after("A1 B2 C3")
    player = fakes.player("final_status_list=a1\nC3", "final_score=W+2.5")
    assert player.dead_pieces(board) == {parse_point("A1"), parse_point("C3")}
    assert player.final_score(board) == Result(WHITE, 2.5)
    with pytest.raises(EngineConfused, match="empty point"):
        player.dead_pieces(EMPTY_BOARD)
    plain = fakes.player("final_score=0")
    assert (plain.dead_pieces(board), plain.final_score(board)) == (None, Result(NOBODY, 0.0))


def test_gnu_go_follows_any_jump_between_positions(gnugo):
    chance = random.Random(1)
    boards = list(GO.random_game(GO.setup(5), chance, 40))
    edited = boards[12].after(Edit(((parse_point("C3"), BLACK), (parse_point("C4"), 0))))
    boards += [edited, after("pass", edited), diagram(WITHOUT_LIBERTIES)[0], EMPTY_BOARD]
    with closing(GtpPlayer(GO, f"{gnugo} --mode gtp")) as player:
        for board in chance.sample(boards, len(boards)):
            assert board.pieces() == {
                point: colour
                for colour in (BLACK, WHITE)
                for point in player.ask(board, f"list_stones {' bw'[colour]}", tuple[Point, ...])
            }
            assert player.ask(board, "get_komi", float) == board.setup.komi
