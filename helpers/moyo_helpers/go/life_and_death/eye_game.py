"""What an eye space is worth, by playing it out.

The walls cannot be captured, and neither can an attacker's stone that is linked to the outside.
The owner may pass, and the attacker must go on until too few eyes are possible, so a seki counts as
two eyes. He may fill his own last liberty in two cases, which on the board would capture a wall:
with a stone on a false eye, and on the very last liberty, which leaves the owner one eye.
The side that moves first has one ko threat, so an eye that hangs on a ko is half an eye.
"""

import functools
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.base import Point
from moyo.games.go import EyeValue
from moyo.games.go.benson import EYES_TO_LIVE
from moyo.games.go.points import NOWHERE, PASS, STRIDE
from moyo.kernels import allocate, kernel
from moyo_helpers.go.life_and_death.rules import (
    ATTACKER,
    DEFENDER,
    eye_points,
    holds_two,
    place,
    spoiled,
)
from moyo_helpers.go.point_sets.sets import (
    WORDS,
    Points,
    count,
    diagonal,
    digest,
    first,
    flood,
    load,
    lowest,
    near,
    near_twice,
    nothing,
    only,
    packed,
    some,
)

_NODES = 12_000
_SLOTS = 2**14
_ALLOWANCE = 3  # the attacker's captures and passes in a line, which rules out repetition
_OUT_OF_NODES = -1
_NOBODY = 2  # in place of the side that has a ko threat

_SPACE, _ZONE, _ROOTS, _EDGE, _OWN, _FOE, _BARRED = range(7)

# The owner's stones, the attacker's, those of them that have captured a wall, and the ko.
_Stones = tuple[Points, Points, Points, Points]


class Shape(NamedTuple):
    """An eye space and the points around it."""

    space: Points  # where the eyes must be
    zone: Points  # where moves are made
    roots: Points  # where a stone cannot be captured: all outside the zone, and its border
    edge: Points
    own: Points
    foe: Points
    barred: Points  # false margins, where the attacker would only add to his dead stones


class _Game:
    shape: Annotated[NDArray[np.uint64], len(Shape._fields), WORDS]
    nodes: int
    move: int  # the last that won
    hint: int  # the opening move to try first
    key: Annotated[NDArray[np.int64], _SLOTS]
    won: Annotated[NDArray[np.uint8], _SLOTS]


def value_of(shape: Shape) -> EyeValue | None:
    """None if the space is too large to play out. A shape is solved once, wherever it lies."""
    offset = max(lowest(diagonal(shape.zone)) - STRIDE - 1, 0)
    found = solved(packed(points >> offset for points in shape))
    if found is None or not (found.attack and found.defence):
        return found
    return found._replace(
        attack=Point(found.attack + offset), defence=Point(found.defence + offset)
    )


@functools.lru_cache(maxsize=8192)
def solved(shape: bytes) -> EyeValue | None:
    game: Any = allocate(_Game)
    game["shape"] = np.frombuffer(shape, np.uint64).reshape(-1, WORDS)
    least, most, attack, defence = _solve(game)
    if least == _OUT_OF_NODES:
        return None
    return (
        EyeValue(least, most, Point(attack), Point(defence))
        if least < most
        else EyeValue(least, most)
    )


@kernel
def _solve(game: _Game) -> tuple[int, int, int, int]:
    """The least and most eyes, and the moves that bring them about."""
    least = most = attack = defence = 0
    for eyes in range(1, EYES_TO_LIVE + 1):
        move = _opening(game, DEFENDER, eyes)
        if move == NOWHERE:
            break
        if least == most:
            attack = _opening(game, ATTACKER, eyes)
            least = eyes if attack == NOWHERE else least
        most, defence = eyes, move
    if least < most:  # the opponent's key point is one's own, if it will do
        game.hint = attack
        defence = _opening(game, DEFENDER, most)
    return (least if game.nodes < _NODES else _OUT_OF_NODES), most, attack, defence


@kernel
def _opening(game: _Game, side: int, eyes: int) -> int:
    """A first move that wins, without a ko threat if possible, or NOWHERE."""
    stones = (load(game.shape, _OWN), load(game.shape, _FOE), nothing(), nothing())
    for attempt in range(2):
        game.move = PASS
        if _wins(game, stones, side, eyes, _ALLOWANCE, side if attempt else _NOBODY, True):
            return game.move
    return int(NOWHERE)


@kernel
def _wins(
    game: _Game, stones: _Stones, side: int, eyes: int, allowance: int, master: int, opens: bool
) -> bool:
    """Whether the side to move wins the fight for this many eyes.

    The move that `opens` the game cannot capture a wall, which is taken to have a liberty outside.
    """
    own, foe, through, ko = stones
    zone, edge, rooted = load(game.shape, _ZONE), load(game.shape, _EDGE), load(game.shape, _ROOTS)
    anchored, empty = flood(rooted | through, foe), zone & ~(own | foe)
    open_points = zone & ~flood(rooted, own)
    possible = load(game.shape, _SPACE) & open_points & eye_points(anchored, edge)
    if not (holds_two(possible) if eyes == EYES_TO_LIVE else some(possible)):
        return side == ATTACKER
    exposed = flood(rooted | near(anchored), open_points) | anchored
    sure = possible & ~flood(exposed | spoiled(exposed, edge), open_points)
    if some(sure & ~flood(first(sure), sure) if eyes == EYES_TO_LIVE else sure):
        return side == DEFENDER
    left = empty
    if side == ATTACKER:
        left &= ~load(game.shape, _BARRED)
        if eyes == EYES_TO_LIVE and not opens and (count(empty) == 1 or not some(left)):
            return True
    key = digest(own | ko) + 3 * digest(foe | ko) + 5 * digest(through)
    key += ((allowance * EYES_TO_LIVE + eyes) * 2 + side) * (_NOBODY + 1) + master
    slot = key & (_SLOTS - 1)
    if (game.key[slot] == key and not opens) or game.nodes >= _NODES:
        return bool(game.won[slot])
    game.nodes += 1

    mine, theirs = (own, foe) if side == DEFENDER else (foe, own)
    left &= empty if side == master else ~ko
    may_pass, won = side == DEFENDER or some(ko), False
    while not won and (some(left) or may_pass):
        hinted = left & only(game.hint)
        stone = hinted if opens and some(hinted) else _likeliest(left, possible)
        left, may_pass = left ^ stone, may_pass and some(stone)
        grown, kept, new_ko = place(mine, theirs, stone, zone, rooted | through)
        chain, breaks = flood(stone, grown), through
        if some(stone) and not some(chain & (rooted | through | near(zone & ~(grown | kept)))):
            if side == DEFENDER or opens or not some(chain & spoiled(anchored, edge)):
                continue
            breaks |= stone
        spent = side == ATTACKER and (some(theirs ^ kept) or not some(stone))
        if allowance >= spent:
            own, foe = (grown, kept) if side == DEFENDER else (kept, grown)
            later, next_master = (own, foe, breaks, new_ko), _NOBODY if some(stone & ko) else master
            won = not _wins(game, later, 1 - side, eyes, allowance - spent, next_master, False)
            game.move = lowest(stone) if some(stone) else PASS
    if not opens:
        game.key[slot], game.won[slot] = key, won
    return won


@kernel
def _likeliest(moves: Points, possible: Points) -> Points:
    """The middle of a space first, then the ways into it."""
    for choice in (
        near_twice(possible),
        near(possible) & ~possible,
        diagonal(possible) & ~possible,
    ):
        if some(moves & choice):
            return first(moves & choice)
    return first(moves)
