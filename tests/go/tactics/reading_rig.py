import functools
import random

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import GO


@functools.cache
def lineup(tactics="search", ladders="chase"):
    return Lineup.load("classic", use={"tactics": tactics, "ladders": ladders})


def result(which, board, **use):
    with Blackboard(lineup(**use), threads=1) as blackboard:
        return blackboard.get(which, board)


def ask(question, board, *stones, tactics="search"):
    with Blackboard(lineup(tactics), threads=1) as blackboard:
        return blackboard.ask(question, board, *stones)


def effects(which, board, move):
    """The kinds of reason that a type gives for a move, once it is played."""
    said = result(which, board).effects(result(which, board.play(move)), board, move)
    return {reason.kind for rated in said for reason in rated.reasons}


def rough_game(seed, size, rules="chinese", moves=80):
    """Random moves, eye-filling and suicide too, that take most of the kos on offer."""
    chance = random.Random(seed)
    board = GO.start(GO.setup(size, rules))
    while board.move_number < moves:
        legal = board.legal_moves()
        enclosed = (p for p in legal[1:] if all(board[n] for n in board.neighbours(p)))
        kos = [move for move in enclosed if board.play(move).ko]
        yield (board := board.play(chance.choice(kos if kos and chance.random() < 0.8 else legal)))


def scrambled(board, footprint, chance):
    """The board with other stones wherever the footprint does not reach, and the same ko."""
    stones = bytearray(board.stones)
    for point in board.points:
        if not footprint[point] and chance.random() < 0.6:
            stones[point] = chance.randrange(3)
    other = board.with_turn(3 - board.to_move).with_turn(board.to_move)
    other.stones = bytes(stones)
    other.hash = int(other.grid().hash)
    other.ko = board.ko if board.ko and footprint[board.ko] else None
    return other
