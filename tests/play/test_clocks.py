import pytest
from hypothesis import given
from hypothesis import strategies as st

from moyo import MoyoError
from moyo.games.base import Setup
from moyo.games.record import Record
from moyo.play.clocks import TimeControl
from moyo.play.recorded_time import control_of, note_control
from moyo.play.time_use import LAG, longest_for_move, seconds_for_move


def after(control, *seconds):
    clock = TimeControl.parse(control).start()
    for spent in seconds:
        clock = clock.after(spent)
    return "flag" if clock.flagged else clock.time_left


@pytest.mark.parametrize(
    ("control", "moves", "left"),
    [
        ("1m", [20, 30], (10, 0)),
        ("1m", [20, 41], "flag"),
        ("10s+5s", [8, 6], (6, 0)),
        ("10s+5s", [8, 7.5], "flag"),
        ("10s+3x30s", [4], (6, 0)),
        ("10s+3x30s", [39, 30], (30, 3)),
        ("10s+3x30s", [41], (30, 2)),
        ("10s+3x30s", [10, 61], (30, 1)),
        ("10s+3x30s", [10, 61, 31], "flag"),
        ("10s+2/1m", [25], (45, 1)),
        ("10s+2/1m", [25, 45], (60, 2)),
        ("10s+2/1m", [25, 46], "flag"),
        ("0+2/1m", [0], (60, 1)),
        ("10 3i", [12], (1, 0)),
        ("10 3i", [12, 4.5], "flag"),
        ("10 0/0 3i", [1, 1], (14, 0)),
        ("10 30/3 3i", [43], (30, 3)),
        ("10 30/3 3i", [44], (30, 2)),
        ("10 30/3 3i", [20, 1, 1, 33], (30, 3)),
        ("10 30/3 3i", [20, 1, 1, 34], (30, 2)),
        ("0 30/1 3i", [33, 34], "flag"),
    ],
)
def test_a_clock_runs_as_its_control_says(control, moves, left):
    assert after(control, *moves) == left


@pytest.mark.parametrize("text", ["", "fast", "0", "5m+0x30s", "5m+3x", "-1"])
def test_a_bad_clock_is_refused_with_the_forms(text):
    with pytest.raises(MoyoError, match="Canadian"):
        TimeControl.parse(text)


CONTROLS = ["60s", "30m", "2s+0.2s", "5m+3s", "0+1x1s", "1m+3x10s", "10s+25/20s", "0+1/0.5s"]
CONTROLS += ["3600 30/3 3i", "60 1i", "0 2/1 0.5i", "60 10/2"]


@pytest.mark.parametrize("text", CONTROLS)
def test_a_control_reads_back_from_its_text(text):
    assert TimeControl.parse(str(TimeControl.parse(text))) == TimeControl.parse(text)


@pytest.mark.parametrize("text", CONTROLS)
def test_a_record_keeps_its_time_control(text):
    record = Record(Setup("any", 7, 7, ""))
    assert control_of(record) is None
    note_control(record, TimeControl.parse(text))
    assert control_of(record) == TimeControl.parse(text)


@given(st.sampled_from(CONTROLS), st.integers(30, 135))
def test_time_use_never_flags_even_if_the_game_runs_long_and_every_move_lags(text, expected):
    clock = TimeControl.parse(text).start()
    for move in range(200):
        allowed = seconds_for_move(clock, max(expected - move, 30))
        clock = clock.after(allowed + (LAG if allowed > LAG else LAG / 4))
        assert not clock.flagged
        assert clock.control.start().told(*clock.time_left).time_left == clock.time_left


def test_time_use_spends_most_of_the_clock():
    clock = TimeControl.parse("10m").start()
    for move in range(120):
        clock = clock.after(seconds_for_move(clock, max(135 - move, 30)))
    assert clock.main < 150
    assert seconds_for_move(TimeControl.parse("0+1x30s").start(), 100) > 26


@pytest.mark.parametrize("text", [*CONTROLS, "60 10/2 3i", "30 2i"])
def test_it_never_flags_even_if_every_move_is_hard_and_weighty(text):
    clock = TimeControl.parse(text).start()
    for _move in range(60):
        usual = seconds_for_move(clock, 15, weight=1.3)
        longest = longest_for_move(clock, 15, usual) or usual
        assert longest >= usual
        periods, clock = clock.remaining, clock.after(longest + (LAG if usual > LAG else LAG / 4))
        assert not clock.flagged
        assert clock.remaining == periods or not clock.control.periods


def test_a_hard_move_may_take_longer_until_overtime_which_is_used_in_full():
    clock = TimeControl.parse("600 30/3 3i").start()
    usual = seconds_for_move(clock, 20)
    assert longest_for_move(clock, 20, usual) > 2 * usual
    overtime = clock.after(610)
    assert 31 < seconds_for_move(overtime, 20) < 33
    assert longest_for_move(overtime, 20, 31) is None
