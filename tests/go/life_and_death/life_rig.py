import functools

from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard

QUICK = {"life_and_death.question_nodes": "20000"}


@functools.cache
def lineup(way="reading"):
    return Lineup.load("classic", use={"life_and_death": way}, options=QUICK)


def result(which, board, way="reading"):
    with Blackboard(lineup(way), threads=1) as blackboard:
        return blackboard.get(which, board)


def kinds_of_effect(which, board, move):
    before, after = result(which, board), result(which, board.play(move))
    return [reason.kind for rated in before.effects(after, board, move) for reason in rated.reasons]
