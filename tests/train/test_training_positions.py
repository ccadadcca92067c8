import numpy as np
import pytest

from moyo import Game
from moyo.errors import MoyoError
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import parse_point
from moyo_apps.train.go.network.games import load_scores
from moyo_apps.train.go.network.positions import Lines, by_size, deal
from moyo_apps.train.go.network.syllabus import DETOUR, ENDING, FIGHTS, RACE, SYLLABUS
from moyo_helpers.go.network.features import (
    KOMI,
    LIBERTIES,
    OPPONENT_STONES,
    OWN_AREA,
    OWN_STONES,
    SUPERKO,
    encode,
)

GAME = "(;SZ[19]KM[6.5];B[pd];W[dp];B[pp];W[dd];B[fq];W[cn])\n"
MOVES = "Q16 D4 Q4 D16 F3 C6"


@pytest.fixture
def games(tmp_path):
    (tmp_path / "pro-tiny.sgf").write_text(GAME * 3)
    return by_size(load_scores(tmp_path, 3, tmp_path / "games.npz")[0])


def ask(lines, seed, lead=0):
    width, height = lines.size
    advice = np.zeros((len(lines), width * height + 2), np.float32)
    advice[:, -1] = lead
    return lines.next(advice, seed)


def test_a_professional_game_looks_as_it_does_in_play(games):
    board = Game(size=19).position
    for name in MOVES.split():
        board = board.play(parse_point(name))
    expected = encode(leaves_of([board]))[0][0].transpose(1, 2, 0)
    planes = ask(Lines((19, 19), [ENDING], games), 0).planes[0]
    assert (planes[..., :OWN_AREA] == expected[..., :OWN_AREA]).all()


@pytest.mark.parametrize("subject", SYLLABUS, ids=lambda subject: str(subject.size))
def test_every_subject_gives_varied_positions_of_its_size(games, subject):
    lines = Lines(subject.size, deal(subject.mix, 40), games)
    for seed in range(8):
        questions = ask(lines, seed)
        assert questions.planes.shape[1:3] == subject.size[::-1]
        assert questions.patterns.all()
    assert len(np.unique(questions.planes, axis=0)) > 30
    assert len(np.unique(questions.globals[:, KOMI])) > 4
    assert len(np.unique(questions.globals[:, SUPERKO])) == 2


@pytest.mark.parametrize("source", FIGHTS)
def test_fights_have_stones_of_both_colours_short_of_liberties(games, source):
    planes = ask(Lines((11, 10), [source] * 200, games), 0).planes
    short = planes[..., LIBERTIES : LIBERTIES + 3].any(axis=3)
    both = planes[..., [OWN_STONES, OPPONENT_STONES]].any(axis=(1, 2)).all(axis=1)
    assert (both & short.any(axis=(1, 2))).mean() > 0.5


def test_komi_follows_the_lead(games):
    lines = Lines((19, 19), [DETOUR._replace(longest=10**6, balancing=1, haste=0)] * 50, games)
    before = ask(lines, 0).globals[:, KOMI]
    after = -ask(lines, 1, lead=40).globals[:, KOMI]  # the other side is to move
    assert np.mean(after - before) == pytest.approx(-2, abs=0.15)


def test_lines_are_dealt_by_their_shares():
    assert deal({DETOUR: 3, RACE: 1}, 8) == [DETOUR] * 6 + [RACE] * 2


def test_games_without_a_full_board_are_refused(tmp_path):
    (tmp_path / "pro-small.sgf").write_text("(;SZ[9];B[ee];W[cc])" * 3)
    with pytest.raises(MoyoError, match="too few even games"):
        load_scores(tmp_path, 3, tmp_path / "games.npz")
