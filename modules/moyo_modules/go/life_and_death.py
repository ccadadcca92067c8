from moyo import Move, Stone, implements
from moyo.games.go import PASS, Board, Eyes, Groups, LifeAndDeath, Outcome, Reading


@implements(LifeAndDeath.owl_attack)
def reading(stone: Stone, board: Board, groups: Groups, eyes: Eyes) -> Reading:
    """Count the eyes: a group that is left with one dies."""
    group = groups.at(stone)
    spaces = eyes.of(group.stones, board[stone]) if group else ()
    if sum(space.least for space in spaces) != 1:
        return Reading(Outcome.FAILS)
    vital = [space.attack for space in spaces if space.attack]
    return Reading(Outcome.WORKS, Move(vital[0] if vital else PASS))


@reading.answers(LifeAndDeath.owl_defend)
def defend(stone: Stone, board: Board, groups: Groups, eyes: Eyes) -> Reading:
    group = groups.at(stone)
    spaces = eyes.of(group.stones, board[stone]) if group else ()
    if sum(space.most for space in spaces) == 1:
        return Reading(Outcome.FAILS)
    vital = [space.defence for space in spaces if space.defence]
    return Reading(Outcome.WORKS, Move(vital[0] if vital else PASS))
