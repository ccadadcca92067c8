"""A plugin of players that misbehave, or that play set games."""

import ctypes
import random
import re
import time

from moyo import RESIGN, Advice, Budget, Choice, RatedMove, Seed, implements, module_type
from moyo.games.go import PASS, Board, parse_point
from moyo.games.go.random_play import random_move

print("what a plugin prints must stay out of the results")


@implements(Choice)
def unsound(board: Board, seed: Seed, how: str = "") -> Choice:
    """Plays a few moves, and then goes wrong."""
    if board.move_number < 6:
        return Choice(random_move(board, seed))
    if how == "segfault":
        ctypes.string_at(0)
    if how == "hang":
        re.fullmatch("(a+)+b", "a" * 80)
    if how == "raise":
        raise ValueError("<script>no such luck</script>")
    return Choice(RESIGN if how == "resign" else next(iter(board.pieces())))


@implements(Choice)
def sore(board: Board, seed: Seed) -> Choice:
    """Fails now and then."""
    if random.Random(f"{seed} {board.move_number}").random() < 0.15:
        raise ValueError("I would rather not")
    return Choice(random_move(board, seed))


@implements(Choice)
def scripted(board: Board, moves: str = "", seconds: float = 0.0) -> Choice:
    """Plays the first of its moves that it can, or else passes."""
    time.sleep(seconds)
    points = map(parse_point, moves.split(",") if moves else ())
    return Choice(next((point for point in points if point in board.legal_moves()), PASS))


@module_type(9000)
class Courage:
    advice: tuple[RatedMove, ...]


@implements(Courage)
def courage() -> Courage:
    return Courage(())


@implements(Choice)
def timid(board: Board, advice: Advice, seed: Seed) -> Choice:
    """Resigns unless it hears from `courage`."""
    return Choice(random_move(board, seed) if "courage" in advice.by_type else RESIGN)


@implements(Choice)
def hurried(advice: Advice, budget: Budget) -> Choice:
    return Choice(RESIGN)
