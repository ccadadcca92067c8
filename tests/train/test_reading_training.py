import numpy as np

from diagrams import diagram
from moyo.games.go import BLACK, WHITE
from moyo_apps.train.go.reading import train_reading
from moyo_helpers.go.tactics import capture
from moyo_helpers.go.tactics.reader import Reader, Terms
from moyo_helpers.go.tactics.weights import load_weights

GAME = (
    "(;SZ[7];B[dd];W[dc];B[cc];W[cd];B[ec];W[de];B[db];W[ed];B[ce];W[bd];B[ee];W[fd];B[be];W[df])"
)


def test_a_little_training_teaches_that_a_stone_in_atari_can_be_taken(tmp_path):
    (tmp_path / "pro-7x7.sgf").write_text(GAME * 3)
    paths = [tmp_path / name for name in ("one.npz", "again.npz")]
    for path in paths:
        train_reading("capture", tmp_path, path, games_per_file=3, readings=8, seed=1)
    weights, again = map(load_weights, paths)
    assert np.array_equal(weights.rows, again.rows)
    board, marks = diagram("""
        . . .  . . .  .
        . . X  . . .  .
        . X Ot X . Ou .
        . . .  . . .  .
        . . .  . . .  .
    """)

    def first_impression(stone):
        with Reader(board, 6) as reader:
            read = capture.aim(reader, stone, WHITE, capture.ON_DEMAND, weights)
            read(Terms(BLACK, 1, capture.ON_DEMAND.quiet_moves, favoured=WHITE))
            return reader.goal(capture.Capture).guide.chance[0]

    assert first_impression(marks["t"]) > 0.7
    assert first_impression(marks["u"]) < 0.3
