"""With one node for each search, all that these reviews know comes from proofs."""

from moyo import Game
from moyo.review import Reviewer

# Black, with 12 squares empty, throws away eight discs. The rest lose four at the most.
OTHELLO = (
    "f5f6e6f4g6f7g5c6c5d6f8g4f3g3e3h6d3b5h4f2e2c2h3f1d1h5h7g2e7d7"
    "c8e8d8g7c7b7d2c3b8c4a5a6a8a4h8g8h1e1g1h2b4c1b3b1a1a2b6b2a3a7"
)


def reviewed(moves, **terms):
    with Game(visits=1, seed=1, **terms) as game:
        game.play(*moves)
        return Reviewer(game.engine, game.record, visits=1).finish().notes


def test_the_end_of_an_othello_review_is_perfect_play():
    ending = reviewed([OTHELLO[at : at + 2] for at in range(0, 120, 2)], game="othello")[44:]
    assert [note.loss.lead for note in ending] == [2, 0, 0, 0, 8, 0, 0, 4, 0, 0, 0, 0, 2, 2, 0, 0]
    assert {note.outlook.win_rate for note in ending} == {1}
    assert ending[4].verdict == "Mistake (loses 8.0 discs). Better is b4."
    assert ending[4].better.words[0].startswith("wins by 12 discs")
    assert ending[0].played.words[1:3] == [
        "ends 2 discs worse than c1 with perfect play",
        "takes a corner",
    ]


def test_a_tafl_review_counts_wins_and_not_pieces():
    rules = "dim:7 atkf:n start:/4t2/1tT3t/4t2/2K1t2/t5t/7/4t2/"
    *_, ignores, escapes = notes = reviewed(["c4-a4", "g5-g6", "a4-a1"], game="tafl", rules=rules)
    assert (ignores.outlook, escapes.loss) == ((0, None), (0, None))
    assert all(note.cost == note.loss.win_rate for note in notes)
