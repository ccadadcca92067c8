"""A rival for `life_and_death`, in plain Python."""

from moyo import Memo, Move, Point, Stone, implements, opponent
from moyo.games.go import EMPTY, PASS, Board, LifeAndDeath, Outcome, Reading


@implements(LifeAndDeath.owl_attack)
def trial(stone: Stone, board: Board, memo: Memo, *, most_room: int = 6) -> Reading:
    """Try every move in a small enclosure. A group with more room is taken to live."""
    return memo.read(fight, board, stone, opponent(board[stone]), most_room)


@trial.answers(LifeAndDeath.owl_defend)
def defend(stone: Stone, board: Board, memo: Memo, *, most_room: int = 6) -> Reading:
    return memo.read(fight, board, stone, board[stone], most_room)


def enclosure(board: Board, stone: Point) -> list[Point]:
    """All that the stone reaches without crossing the attacker's stones."""
    points, attacker = [stone], opponent(board[stone])
    for point in points:
        points += [p for p in board.neighbours(point) if board[p] != attacker and p not in points]
    return points


def fight(board: Board, stone: Point, first: int, most_room: int) -> Reading:
    owner, points = board[stone], enclosure(board, stone)
    known: dict[tuple[int, ...], Move | None] = {}

    def winning_move(now: Board, side: int) -> Move | None:
        """The owner may wait, and wins when the attacker has run out of moves."""
        key = (side, *(now[point] for point in points))
        if key not in known:
            known[key] = PASS if side == owner else None  # going round in a circle kills nothing
            moves = [PASS] * (side == owner) + points[1:]
            known[key] = next((move for move in moves if wins(now, move, side)), None)
        return known[key]

    def wins(now: Board, move: Move, side: int) -> bool:
        if not now.is_playable(move, side):
            return False
        after = now.play(move, side)
        if after[stone] != owner:
            return side != owner
        return winning_move(after, opponent(side)) is None

    if sum(board[point] == EMPTY for point in points) > most_room:
        return Reading(Outcome.WORKS, PASS) if first == owner else Reading(Outcome.FAILS)
    move = winning_move(board, first)
    return Reading(Outcome.FAILS if move is None else Outcome.WORKS, move)
