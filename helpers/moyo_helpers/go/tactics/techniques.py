"""Naming the way in which a chain is captured. A name is given only where it plainly fits."""

from moyo.games.base import opponent
from moyo.games.go import Board
from moyo.games.go.types.tactics import Technique
from moyo_helpers.go.tactics.ladders import read_ladder

_SHORTEST_LADDER = 4  # moves after the first atari


def technique_of(view: Board, stone: int, move: int) -> Technique:
    """For a move that is known to capture a chain, which is not yet in atari."""
    defender = view[stone]
    if not (after := view.with_stone(move, opponent(defender))):
        return Technique.PLAIN
    before = view.liberties(stone)
    if after[stone] != defender:
        return Technique.TAKING
    liberties = after.liberties(stone)
    if len(after.chain(move)) == 1 and len(own := after.liberties(move)) == 1:
        (taking,) = own
        if not (taken := after.with_stone(taking, defender)):  # the move has taken a ko
            return Technique.PLAIN
        snaps = taken.liberties(stone) == {move}
        return Technique.SNAPBACK if snaps and own == liberties else Technique.THROW_IN
    if len(liberties) == 1:
        return _after_atari(after, stone, *liberties)
    covers = liberties == before and not liberties.isdisjoint(after.neighbours(move))
    is_quiet = all(after[point] == view[point] != defender for point in after.neighbours(move))
    is_in_the_open = all(len(after.neighbours(liberty)) == 4 for liberty in liberties)
    return Technique.NET if covers and is_quiet and is_in_the_open else Technique.PLAIN


def _after_atari(after: Board, stone: int, last: int) -> Technique:
    defender, chain = after[stone], after.chain(stone)
    connects = any(after[p] == defender and p not in chain for p in after.neighbours(last))
    fled = after.with_stone(last, defender)
    if connects and not (fled and len(fled.liberties(stone)) > 1):
        return Technique.CONNECT_AND_DIE
    works, line = read_ladder(after, stone, in_atari=True)
    return Technique.LADDER if works and len(line) >= _SHORTEST_LADDER else Technique.PLAIN
