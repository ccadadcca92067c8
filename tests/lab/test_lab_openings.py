import itertools

import pytest

from moyo.errors import MoyoError
from moyo.games.go import GO
from moyo.games.go.points import coordinates
from moyo.lab.matches import pairing
from moyo.lab.matches.openings import game_fingerprint, random_openings, recorded_openings


def drawn(size, count, seed=1, moves=None, **terms):
    return list(itertools.islice(random_openings(GO, GO.setup(size, **terms), seed, moves), count))


def played(moves, size=9):
    position = GO.start(GO.setup(size))
    for move in moves.split():
        position = position.play(GO.parse_move(move))
    return position


def test_openings_are_seeded_different_and_off_the_edge():
    openings = drawn(19, 30)
    assert openings == drawn(19, 30) != drawn(19, 30, seed=2)
    assert len(set(openings)) == 30
    for opening in openings:
        places = [coordinates(step.move) for step in opening]
        assert len({(x > 9, y > 9) for x, y in places}) == 4
        assert all(2 <= line <= 16 for place in places for line in place)


@pytest.mark.parametrize("size", ["2", "3x2", "5", "7", "19x2", "13x9"])
def test_every_board_has_openings_that_leave_a_game_to_play(size):
    for opening in drawn(size, 5) + drawn(size, 2, moves=30):
        assert opening and not GO.replay(GO.setup(size), opening).over


def test_a_small_board_lengthens_its_openings_to_keep_them_different():
    setup = GO.setup(5)
    ends = [GO.replay(setup, opening) for opening in drawn(5, 40)]
    assert len({game_fingerprint(GO, end, len(end.steps())) for end in ends}) >= 38


def test_openings_follow_the_handicap():
    [opening] = drawn(9, 1, handicap=2)
    assert list(opening[:1]) == GO.opening(GO.setup(9, handicap=2)) and len(opening) == 5


def test_a_file_gives_the_distinct_openings_that_fit(tmp_path):
    book = tmp_path / "book.sgf"
    book.write_text(
        "(;SZ[9];B[cc];W[gg];B[ee])(;SZ[9];B[gg];W[cc])(;SZ[9];B[ee];W[cd])"
        "(;SZ[9];B[dd])(;SZ[13];B[dd];W[jj])"
    )
    found = recorded_openings(GO, GO.setup(9), 2, book)
    names = {" ".join(GO.move_name(step.move) for step in opening) for opening in found}
    assert names == {"C7 G3", "E5 C6"}
    with pytest.raises(MoyoError, match="no openings"):
        recorded_openings(GO, GO.setup(19), 2, book)


def test_a_game_is_the_same_when_reflected_or_reached_by_another_opening():
    def mark(moves, opening=0):
        return game_fingerprint(GO, played(moves), opening)

    assert mark("C3 G7 C6") == mark("G3 C7 G6") == mark("C3 G7 F3") != mark("C3 G7 C5")
    assert mark("C3 G7 C6 E5", 3) == mark("C6 G7 C3 E5", 3)
    assert mark("C3 G7 C6 E5") != mark("C6 G7 C3 E5")


def test_a_longer_schedule_keeps_the_numbers_of_a_shorter_one():
    pairings = pairing.round_robin(3)
    short, long = (list(pairing.schedule(pairings, games)) for games in (3, 6))
    assert len(short) == 9 and set(short) < set(long)
    assert sorted(fixture.seating for fixture in long[:6]) == list(
        itertools.permutations(range(3), 2)
    )
    assert pairing.gauntlet(3) == [(0, 1), (0, 2)]
