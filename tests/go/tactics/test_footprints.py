import random

import pytest
from reading_rig import lineup, rough_game, scrambled

from diagrams import diagram
from moyo import Memo
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO, PASS, Board, parse_point
from moyo.games.go.types.connection import gaps_between
from moyo_helpers.go.connection import cuts
from moyo_helpers.go.tactics import capture, doubles, plain
from moyo_helpers.go.tactics.chains import find_chains
from moyo_helpers.go.tactics.ladders import chase

GAMES = [(5, "chinese"), ("7x4", "new-zealand"), ("2x6", "tromp-taylor"), (6, "japanese")]
TYPES = ("ladders", "tactics", "connection", "groups")


def liberties_after(view: Board, move: int) -> int:
    return len(view.play(move).liberties(move))


def look_at(view: Board, name: str) -> str:
    found = getattr(view, name)
    return repr(found() if callable(found) else found)


def test_a_plain_reader_runs_again_only_when_what_it_read_has_changed():
    board, move = GO.start(GO.setup(9)), parse_point("C3")
    memo, reruns = Memo(), []
    for names in ("", "G7 G3", "pass C4", "H8"):
        for name in names.split():
            board = board.play(parse_point(name))
        memo = Memo(memo.readings)
        assert memo.read(liberties_after, board, move) == liberties_after(board, move)
        reruns.append(memo.fresh)
    assert reruns == [1, 0, 1, 1]  # at the last, the other side is to move


@pytest.mark.parametrize(
    "name",
    [
        *("stones", "pieces", "legal_moves", "to_move", "ko", "hash", "captures", "passes"),
        *("last_move", "move_number", "steps", "over", "previous", "moves_left", "__str__"),
    ],
)
def test_whatever_is_read_through_a_view_is_up_to_date(name):
    memo = Memo()
    for board in rough_game(3, 4, moves=50):
        memo = Memo(memo.readings)
        assert memo.read(look_at, board, name) == look_at(board, name)


def test_a_reading_of_a_ko_does_not_outlive_the_ko():
    board, marks = diagram("""
        . X O  .
        X O a  O
        . X O  .
    """)
    memo = Memo()
    taken = board.play(marks["a"])
    assert memo.read(capture.attack, taken, marks["a"], 100, 2, 4).outcome == 3
    later = taken.play(PASS).play(PASS)
    assert Memo(memo.readings).read(capture.attack, later, marks["a"], 100, 2, 4).outcome != 3


def test_the_far_end_of_a_strong_neighbour_is_outside_the_footprint():
    board, marks = diagram("""
        . .  . . . . . . . . . . . .
        . .  . . . . . . . . . . . a
        X X  X X X X X X X X X X X X
        . Ot . . . . . . . . . . . .
    """)
    view, footprint = board.watched()
    assert chase(view, marks["t"], False).works
    assert not footprint[marks["a"]]


def test_a_double_threat_is_not_read_again_after_a_move_far_away():
    board, marks = diagram("""
        . . . . .  .  . . . . . . . . . .
        . . . . .  X  . O . . . . . . . .
        . . . . a  Ou . . . . . . . . . .
        . . . X Ot X  . O . . . . . . . b
        . . . . .  .  . . . . . . . . . .
        . . . O .  O  . . . . . . . . . .
        . . . . .  .  . . . . . . . . . .
    """)
    question, first = (marks["a"], marks["t"], marks["u"], 20), Memo()
    assert first.read(doubles.wins_either, board, *question)
    later = Memo(first.readings)
    assert later.read(doubles.wins_either, board.play(marks["b"]), *question)
    assert not later.fresh


@pytest.mark.parametrize(("size", "rules"), [*GAMES, (13, "chinese")])
def test_stones_outside_a_footprint_never_change_a_double_threat(size, rules):
    chance = random.Random(0)
    for board in list(rough_game(7, size, rules, moves=120))[::6]:
        for _, move, (one, other), _ in doubles.double_threats(find_chains(board), ()):
            view, footprint = board.watched()
            question = move, one[0], other[0], 20
            answer = doubles.wins_either(view, *question)
            assert doubles.wins_either(scrambled(board, footprint, chance), *question) == answer


@pytest.mark.parametrize(("size", "rules"), [*GAMES, (13, "chinese")])
def test_stones_outside_a_footprint_never_change_a_reading(size, rules):
    chance = random.Random(0)
    for board in list(rough_game(5, size, rules, moves=120))[::12]:
        for colour, (stone, *_), liberties in find_chains(board):
            readings = [(capture.attack, 300, 2, 4), (capture.defend, 300, 6, 6)]
            if len(liberties) <= 2:
                readings += [(chase, len(liberties) == 1), (plain.read, 3 - colour, 10)]
            for reader, *args in readings:
                view, footprint = board.watched()
                answer = reader(view, stone, *args)
                assert reader(scrambled(board, footprint, chance), stone, *args) == answer


@pytest.mark.parametrize(("size", "rules"), [*GAMES, (11, "chinese")])
def test_stones_outside_a_footprint_never_change_a_link(size, rules):
    chance = random.Random(0)
    for board in list(rough_game(6, size, rules, moves=100))[::12]:
        for ends, gap in gaps_between(find_chains(board)).items():
            for reader, *args in ((cuts.link, 100, *gap), (cuts.disconnect, 30)):
                view, footprint = board.watched()
                answer = reader(view, *ends, *args)
                assert reader(scrambled(board, footprint, chance), *ends, *args) == answer


@pytest.mark.parametrize("tactics", ["search", "simple"])
def test_incremental_analysis_equals_analysis_from_scratch(tactics):
    reused = kos = 0
    for seed, (size, rules) in enumerate(GAMES):
        with Blackboard(lineup(tactics), threads=2) as running:
            for board in rough_game(seed, size, rules, 50 if tactics == "search" else 25):
                kos += board.ko is not None
                found = running.analyse(board, TYPES)
                with Blackboard(lineup(tactics), threads=1) as fresh:
                    expected = fresh.analyse(board, TYPES)
                for name in TYPES:
                    assert found.findings[name].packed == expected.findings[name].packed
                    reused += found.findings[name].reused
                for rated in found.advice:
                    assert board.play(rated.move).stones != board.stones
    assert reused > 50
    assert kos
