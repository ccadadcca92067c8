"""From searches to a verdict: success, failure, or a ko and who needs the first threat."""

from collections.abc import Collection

from moyo.blackboard.choice import Candidate
from moyo.games.base import Move, opponent
from moyo.games.go.board import Board
from moyo.games.go.points import EMPTY
from moyo.games.go.types.tactics import Certainty, Outcome, Reading
from moyo_helpers.go.guided.arena import arena_for
from moyo_helpers.go.guided.search import Evaluate, FightSearch

EVEN = 0.5
P = dict(clear=0.43, first=8, ko_share=0.1, doubt=0.15)


def read_fight(
    board: Board,
    evaluate: Evaluate,
    stones: Collection[int],
    first: int,
    visits: int,
    bar: float = EVEN,
) -> Reading:
    """Can the side `first`, moving first, keep its own of these stones and take the others?

    It succeeds if it can expect more than `bar` of the stakes. Where both sides have stones at
    stake, each side's count for half, so that a seki is worth 0.5.
    """
    arena = arena_for(board, first)
    colours = [board[stone] for stone in stones]
    stakes = {stone: 1 / colours.count(board[stone]) for stone in stones}
    searches: list[FightSearch] = []

    def best_move(ko_master: int) -> Candidate:
        searches.append(FightSearch(arena, evaluate, stakes, visits, ko_master))
        return _until_clear(searches[-1], visits, bar)

    outcome, best = Outcome.WORKS, best_move(opponent(first))
    if best.win_rate <= bar:
        outcome, best = Outcome.BAD_KO, best_move(first)
        if best.win_rate <= bar:
            outcome = Outcome.FAILS
        elif (unaided := best_move(EMPTY)).win_rate > bar:
            outcome, best = Outcome.GOOD_KO, unaided
    spent = sum(search.visits for search in searches)
    is_close = abs(best.win_rate - bar) < P["doubt"]
    certainty = Certainty.UNKNOWN if is_close else Certainty.ESTIMATED
    line = playable(board.with_turn(first), best.line)
    return Reading(outcome, Move(best.move) if outcome else None, line, spent, certainty)


def _until_clear(search: FightSearch, visits: int, bar: float) -> Candidate:
    goal = max(visits // P["first"], 2)
    while True:
        best = search.run(goal).candidates()[0]
        if goal >= visits or abs(best.win_rate - EVEN) > P["clear"]:
            return best
        goal = min(2 * goal, visits)


def playable(board: Board, line: tuple[int, ...]) -> tuple[Move, ...]:
    """The line, up to where it needs a ko threat."""
    for length, move in enumerate(line):
        if not board.is_playable(move):
            return tuple(map(Move, line[:length]))
        board = board.play(move)
    return tuple(map(Move, line))
