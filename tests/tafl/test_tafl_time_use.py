import pytest
from tafl_diagrams import played, start

from moyo.play.clocks import TimeControl
from moyo.play.time_use import LAG, seconds_for_move

SHUFFLE = "dim:7 tfr:i start:/3t3/7/7/4K2/7/7/7/"


def clocks_in_the_longest_game(control):
    """The attackers' clock after each move, if every move overruns by most of the margin."""
    board, clock = start(SHUFFLE), TimeControl.parse(control).start()
    for turn in range(5 * board.size**2):
        seconds = seconds_for_move(clock, board.moves_left, board.time_weight)
        yield (clock := clock.after(seconds + 0.8 * LAG))
        board = played(board, "c1-d1 e5-e4" if turn % 2 else "d1-c1 e4-e5")


@pytest.mark.parametrize("control", ["10m", "10s+1s", "10s+1x1s", "5s+5/2s", "10 1/1 1i"])
def test_no_clock_runs_out_before_the_move_limit(control):
    assert not any(clock.flagged for clock in clocks_in_the_longest_game(control))


def test_most_of_the_main_time_goes_to_the_middle_game():
    left = [clock.main / 600 for clock in clocks_in_the_longest_game("10m")]
    assert left[2] > 0.9
    assert 0.1 < left[16] < 0.3
