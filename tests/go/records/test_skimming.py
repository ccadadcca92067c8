import random

import pytest

from moyo.errors import IllegalMove
from moyo.games.base import Edit, Turn
from moyo.games.go import BLACK, GO, PASS, WHITE, parse_point

SHOWN = ("stones", "to_move", "move_number", "captures", "ko", "passes", "hash", "step")


@pytest.mark.parametrize(("rules", "handicap"), [("japanese", 0), ("tromp-taylor", 3)])
@pytest.mark.parametrize("opening", [[], [Edit(((parse_point("C3"), BLACK),), WHITE)]])
def test_skimming_ends_on_the_same_board_as_replaying(rules, handicap, opening):
    setup, chance = GO.setup(4, rules, handicap=handicap), random.Random(0)
    board = GO.replay(setup, opening)
    for move in range(150):
        board = board.play(chance.choice(board.legal_moves()))
        board = board.with_turn(3 - board.to_move) if move == 140 else board
        skimmed = GO.skim(setup, board.steps())
        assert [getattr(skimmed, name) for name in SHOWN] == [getattr(board, n) for n in SHOWN]


@pytest.mark.parametrize("move", [parse_point("A1"), parse_point("T19"), 10_000])
def test_skimming_names_an_illegal_move(move):
    turns = [Turn(BLACK, parse_point("A1")), Turn(WHITE, move), Turn(BLACK, PASS)]
    with pytest.raises(IllegalMove, match=r"move 2 \(White\)"):
        GO.skim(GO.setup(9), turns)
