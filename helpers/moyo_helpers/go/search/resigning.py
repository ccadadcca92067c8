"""When to resign: not until the game is lost beyond the opponent's likely mistakes."""

from itertools import takewhile

import numpy as np

from moyo.blackboard.choice import Choice
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, PASS, WHITE

HOPELESS = 0.02  # a win rate
LEAST_VISITS_TO_RESIGN = {True: 200, False: 4}  # by RAVE
RESIGNING_MOVES = 0.25  # for each point of the board: none before then
# The deficit that is still worth playing on with, while the whole board is undecided.
COMEBACK_SHARE = 0.12  # of the board
HANDICAP_STONE = 0.75  # points for each line of the board
LEAST_DEFICIT = 2.0


def is_hopeless(board: Board, choice: Choice, rave: bool) -> bool:
    """Whether the game is lost by more than the opponent's mistakes could still give back."""
    area = board.width * board.height
    best = max(choice.candidates, key=lambda candidate: candidate.visits)
    if choice.move == PASS or choice.ownership is None or best.win_rate > HOPELESS:
        return False
    if choice.visits < LEAST_VISITS_TO_RESIGN[rave] or board.move_number < RESIGNING_MOVES * area:
        return False
    comeback = COMEBACK_SHARE * area
    if board.to_move == WHITE:
        comeback += HANDICAP_STONE * area**0.5 * _handicap(board)
    undecided = 1 - float(np.abs(choice.ownership).sum()) / area
    # The handicap is not used up evenly, so most of it is kept until late.
    return bool(-best.score > LEAST_DEFICIT + comeback * min(2 * undecided, 1))


def _handicap(board: Board) -> int:
    """Counted on the board, since some clients send the stones as ordinary moves."""
    from_the_start = reversed(list(board.history()))
    opening = takewhile(lambda earlier: WHITE not in earlier.stones, from_the_start)
    stones = max(earlier.stones.count(BLACK) for earlier in opening)
    return max(stones if stones > 1 else 0, board.setup.handicap)
