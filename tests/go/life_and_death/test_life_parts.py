import random

import numpy as np

from moyo.games.go.points import DIAGONALS, POINTS, STEPS, STRIDE, point_at
from moyo.kernels import kernel
from moyo_apps.train.go.life import train_life
from moyo_helpers.go.life_and_death import judge
from moyo_helpers.go.point_sets.sets import (
    count,
    diagonal_twice,
    first,
    flood,
    load,
    lowest,
    near_twice,
    only,
    packed,
    set_of,
    store,
    unpacked,
)

BOARD = [point_at(column, row) for column in range(STRIDE - 2) for row in range(STRIDE - 2)]


@kernel
def work_on(table):
    stones, board = load(table, 0), load(table, 1)
    store(table, 0, near_twice(stones) & board)
    store(table, 1, diagonal_twice(stones) & board)
    store(table, 2, flood(first(stones), stones))
    store(table, 3, only(lowest(stones)) | only(count(stones)))


def test_sets_in_kernels_agree_with_plain_sets():
    chance = random.Random(1)
    for _ in range(40):
        stones = set(chance.sample(BOARD, chance.randrange(1, len(BOARD))))
        table = np.frombuffer(packed((set_of(stones), set_of(BOARD), 0, 0)), np.uint64).copy()
        work_on(table)
        chain = [min(stones)]
        for stone in chain:
            chain += {stone + step for step in STEPS} & stones - set(chain)
        twice = (
            [point for point in BOARD if sum(point + step in stones for step in steps) > 1]
            for steps in (STEPS, DIAGONALS)
        )
        expected = (*twice, chain, (min(stones), len(stones)))
        assert unpacked(table.tobytes()) == list(map(set_of, expected))
        assert flood(first(set_of(stones)), set_of(stones)) == set_of(chain) < 1 << POINTS


def test_training_is_repeatable_and_writes_weights_like_the_bundled_ones(data, tmp_path):
    (tmp_path / "pro-few.sgf").write_text(
        "\n".join((data / "go/scored/pro.sgf").read_text().splitlines()[:3])
    )
    for name in ("one.npz", "two.npz"):
        train_life(tmp_path, tmp_path / name, 3, 300, seed=1)
    one, two, bundled = (
        np.load(path)["weights"]
        for path in (tmp_path / "one.npz", tmp_path / "two.npz", judge.BUNDLED)
    )
    assert (one.shape, one.dtype) == (bundled.shape, bundled.dtype)
    assert (one == two).all()
    assert one[: judge.ROWS // 8].any()  # the rows of shapes start at zero
