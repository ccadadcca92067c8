import random

import pytest

from moyo.games.othello import bitboards
from moyo.games.othello.bitboards import START_BLACK, START_WHITE, flips, moves, transformed
from moyo.games.othello.perft import perft
from moyo.kernels.bits import bit, members, word_of

DIRECTIONS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]


def ray(square, rows, columns):
    row, column = divmod(square, 8)
    while 0 <= (row := row + rows) < 8 and 0 <= (column := column + columns) < 8:
        yield row * 8 + column


def plain_flips(mover, other, square):
    flipped = []
    for direction in DIRECTIONS:
        run = []
        for reached in ray(square, *direction):
            if not other >> reached & 1:
                flipped += run if mover >> reached & 1 else []
                break
            run.append(reached)
    return word_of(flipped)


def scattered(count):
    chance = random.Random(0)
    for _ in range(count):
        owners = chance.choices("xo-", [chance.random() for _ in range(3)], k=64)
        yield [word_of(s for s in range(64) if owners[s] == side) for side in "xo"]


def test_moves_and_flips_agree_with_walking_the_rays():
    for mover, other in scattered(400):
        expected = {s: plain_flips(mover, other, s) for s in members(~(mover | other))}
        assert {square: flips(mover, other, square) for square in expected} == expected
        assert members(moves(mover, other)) == [square for square in expected if expected[square]]


def test_stable_discs_are_those_safe_along_every_axis():
    def safe(square, rows, columns, found, taken):
        sides = [list(ray(square, way * rows, way * columns)) for way in (1, -1)]
        sheltered = any(not side or side[0] in found for side in sides)
        return sheltered or all(taken >> s & 1 for side in sides for s in side)

    for discs, other in scattered(60):
        found, more = None, []
        while more != found:
            found = more
            more = [
                square
                for square in members(discs)
                if all(safe(square, *axis, found, discs | other) for axis in DIRECTIONS[:4])
            ]
        assert members(bitboards.stable(discs, other)) == found


def test_neighbours_do_not_wrap_round_the_board():
    for square in range(64):
        near = [s for direction in DIRECTIONS for s in list(ray(square, *direction))[:1]]
        assert bitboards.neighbours(bit(square)) == word_of(near)


def test_the_eight_symmetries_keep_the_rules_and_can_be_undone():
    assert {members(transformed(bit(1), s))[0] for s in range(8)} == {1, 6, 8, 15, 48, 55, 57, 62}
    for mover, other in scattered(20):
        for symmetry, inverse in enumerate(bitboards.INVERSE):
            turned = transformed(mover, symmetry), transformed(other, symmetry)
            assert transformed(moves(*turned), inverse) == moves(mover, other)


@pytest.mark.parametrize(("mine", "theirs", "score"), [(3, 1, 62), (1, 3, -62), (2, 2, 0)])
def test_empty_squares_go_to_the_winner(mine, theirs, score):
    assert bitboards.final_score(word_of(range(mine)), word_of(range(64 - theirs, 64))) == score


@pytest.mark.parametrize(("depth", "leaves"), [(0, 1), (1, 4), (2, 12), (10, 24_571_284)])
def test_perft_gives_the_published_counts(depth, leaves):
    assert perft(START_BLACK, START_WHITE, depth) == leaves
