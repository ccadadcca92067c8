"""A second opinion on open races, where nets and escapes matter more than counting."""

from moyo.games.base import Move
from moyo.games.go import PASS, Board, Certainty, Outcome, RaceReading
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.guided_search.arena import Evaluate
from moyo_helpers.go.guided_search.reading import Contest, stakes_on
from moyo_helpers.go.point_sets.sets import flood, set_of

_OPEN = 30  # empty points that a chain can reach
_WIN = 0.75  # of the stakes: between a seki and a capture


def reconsider(
    reading: RaceReading, board: Board, stone: int, other: int, evaluate: Evaluate, visits: int
) -> RaceReading:
    """The evaluator's win, if it is sure of one in an open race where reading found none."""
    stones, racing = Stones.of(board), board.chain(stone) | board.chain(other)
    space = flood(stones.liberties(set_of(racing)), stones.empty)
    is_won = reading.attack and reading.certainty is not Certainty.UNKNOWN
    if is_won or reading.certainty is Certainty.PROVED or space.bit_count() < _OPEN:
        return reading
    contest = Contest(board.with_turn(board[stone]), evaluate, stakes_on(board, racing), _WIN)
    win = contest.read(visits)
    if win.outcome is not Outcome.WORKS or win.certainty is Certainty.UNKNOWN:
        return reading
    move, nodes = win.move or Move(PASS), reading.nodes + win.nodes
    return RaceReading(Outcome.WORKS, Outcome.WORKS, move, win.line, nodes, Certainty.ESTIMATED)
