"""Finding the eye spaces of a board, and framing each for the `eye_game`.

A space is a run of points, empty or under dead stones, that one side's stones close in and that no
living stone of the other touches. Next to it are its marginal points, by which the opponent can
come in. The eye game is also played on those, and on the diagonals that could make an eye false.
"""

from collections.abc import Iterator
from typing import NamedTuple

from moyo import Memo
from moyo.games.base import opponent
from moyo.games.go import BLACK, WHITE, Board, Certainty, EyeSpace, EyeValue
from moyo.games.go.benson import EYES_TO_LIVE
from moyo_helpers.go.life_and_death.eye_game import Shape, value_of
from moyo_helpers.go.life_and_death.layout import Layout, layout_of
from moyo_helpers.go.life_and_death.rules import spoiled
from moyo_helpers.go.point_sets.sets import (
    Points,
    diagonal,
    flood,
    members,
    near,
    near_twice,
    packed,
    parts,
    unpacked,
    widened,
)

_ROOM_FOR_TWO, _ROOM_FOR_ONE = (
    8,
    2,
)  # points away from the margin, in a space that is not played out
_LARGEST_SEKI, _SEKI_LIBERTIES = 9, 4  # points in the space, and of a chain inside it
_LARGEST_GAME = 14  # empty points


class _Sides(NamedTuple):
    own: Points
    in_atari: Points
    # The opponent's stones.
    living: Points
    lost: Points
    in_danger: Points


def spaces_on(board: Board, dead: Points, in_danger: Points, memo: Memo) -> list[EyeSpace]:
    """`dead` stones are lost, and those `in_danger` can be captured or saved."""
    shapes = _shapes(layout_of(board.stones), dead, in_danger)
    return memo.each(lambda found: memo.read(_valued, board, *found), shapes)


def _shapes(layout: Layout, dead: Points, in_danger: Points) -> Iterator[tuple[int, bytes]]:
    """Each with its owner, and with nothing from further off that could spoil its reuse."""
    for colour in (BLACK, WHITE):
        own, foe = layout.stones[colour], layout.stones[opponent(colour)]
        walls = own & ~dead
        lost = (foe & dead) | _shut_in(layout, walls & ~in_danger, opponent(colour))
        inside = _closed_in(layout, walls, foe & ~lost) & ~own
        in_atari = layout.short_of_liberties(colour, 1)
        sides = _Sides(own, in_atari, foe & ~lost, lost, foe & in_danger)
        for space in parts(inside | (near_twice(inside) & layout.empty), near(walls) & inside):
            shape = _shape(layout, space & inside, sides)
            window = shape.zone | near(shape.zone) | diagonal(shape.zone)
            yield colour, packed(points & window for points in shape)


def _shut_in(layout: Layout, walls: Points, colour: int) -> Points:
    """Eyeless stones in a small space. If they cannot be captured, it is a seki."""
    foe, rest = layout.stones[colour], layout.points & ~walls
    with_eyes = near(layout.empty & ~near(layout.points & ~foe))
    strong = foe & (with_eyes | ~layout.short_of_liberties(colour, _SEKI_LIBERTIES))
    regions = parts(rest & ~flood(strong | (rest & ~foe & ~layout.empty), rest), foe)
    return foe & sum(region for region in regions if region.bit_count() <= _LARGEST_SEKI)


def _closed_in(layout: Layout, walls: Points, living: Points) -> Points:
    free = layout.points & ~(walls | living)
    close = widened(widened(walls, free), free)
    outside = flood(near(living), free) & ~close
    return free & ~widened(widened(outside, free), free) & ~near(living)


def _shape(layout: Layout, space: Points, sides: _Sides) -> Shape:
    empty, edge, living = layout.empty, layout.edge, sides.living
    margin = near(space) & empty & ~space
    # An empty point on a diagonal matters if the opponent could stay there.
    tenable = near(living) | near_twice(empty) | near(sides.in_atari)
    corners = diagonal(space) & empty & ~space & ~margin & tenable
    corners &= diagonal(space & spoiled(living | corners | margin, edge))
    zone = space | margin | corners
    at_risk = diagonal(space & spoiled(living | corners | margin, edge))
    loose = flood(at_risk, sides.in_danger) | flood(near(zone), sides.lost)
    zone |= loose | (near(loose) & empty)
    in_ko = sides.in_atari & near(corners | margin) & ~near(sides.own) & ~near(space)
    zone |= in_ko
    roots = ~zone | (empty & ~space & near((empty | sides.in_atari) & ~zone))
    barred = margin & near(sides.lost & space) & (roots | near(living))
    eye_room = space | (margin & ~near(living))
    foe = living | (sides.lost & zone)
    return Shape(eye_room & ~barred, zone, roots & ~barred, edge, sides.own, foe, barred)


def _valued(_view: Board, colour: int, content: bytes) -> EyeSpace:
    shape = Shape(*unpacked(content))
    outer = shape.foe & ~shape.zone
    beside = near(shape.space) & shape.zone & ~shape.foe
    marginal = (shape.space | beside) & (near(outer) | shape.roots)
    core = shape.space & ~marginal & ~near(marginal)
    value, certainty = None, Certainty.ESTIMATED
    if (core & ~shape.foe).bit_count() >= _ROOM_FOR_TWO:
        value = EyeValue(EYES_TO_LIVE, EYES_TO_LIVE)
    elif (shape.zone & ~shape.foe).bit_count() <= _LARGEST_GAME:
        value = value_of(shape)
    if value is None:
        eyes = int(core.bit_count() >= _ROOM_FOR_ONE) + (core.bit_count() >= _ROOM_FOR_TWO)
        value, certainty = EyeValue(eyes, eyes), Certainty.UNKNOWN
    false = shape.space & ~marginal & spoiled(outer, shape.edge)
    points = members(shape.space | marginal)
    eyes_and_keys = (value.least, value.most or value.least, value.attack, value.defence)
    return EyeSpace(colour, points, *eyes_and_keys, members(marginal), members(false), certainty)
