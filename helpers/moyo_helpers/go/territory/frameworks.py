"""Frameworks, and the points at their borders where they grow or shrink."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from moyo import RatedMove, Reason
from moyo.games.base import Point, opponent
from moyo.games.go import BLACK, EMPTY, WHITE, Board, Influence, Safety
from moyo.games.go.bearings import Mask, grown
from moyo.games.go.points import EDGE, POINTS, STRIDE
from moyo.games.go.readings import playable_advice
from moyo.games.go.scoring import connected
from moyo.games.go.types.influence import CLAIMED, Framework
from moyo.games.go.types.territory import OWNED, SIGN
from moyo_helpers.go.territory.influence import field_around, ownership_of

Map = NDArray[np.float32]  # by point

_LEAST_SIZE = 0.75  # expected points, for each line of the board
_LEAST_ROOM = 0.3  # for each line of the board: high points that touch no stone, to invade at
_RADIUS = 3  # of the square over which a point's surroundings are summed
_DISPUTED = 0.45  # a key point is no more than this one side's
_BORDERS = 2.5  # expected points around a key point, for it to border their framework
_MEETING, _OPPOSED = 6.0, 3.0  # log odds, fitted to where professionals play on such borders
_SHARE_AT_STAKE = 0.1  # of a framework, at its key point
_CONFIDENCE = 0.2

_BAND = (abs(np.subtract.outer(range(STRIDE), range(STRIDE))) <= _RADIUS).astype(np.float32)


def survey(board: Board, safety: Safety | None) -> Influence:
    reach = field_around(board, safety).reach
    is_empty = np.frombuffer(board.stones, np.uint8) == EMPTY
    ownership = ownership_of(board, reach[BLACK] - reach[WHITE]) * is_empty
    roomy = _roomy(board)
    frameworks = sorted(_frameworks(board, ownership, roomy), key=lambda found: found.points)
    advice = playable_advice(_key_points(board, frameworks, reach, ownership, roomy), board)
    return Influence(reach[BLACK].copy(), reach[WHITE].copy(), tuple(frameworks), advice)


def _frameworks(board: Board, ownership: Map, roomy: Mask) -> Iterator[Framework]:
    lines = (board.width * board.height) ** 0.5
    least = _LEAST_SIZE * lines
    for colour in (BLACK, WHITE):
        shares = SIGN[colour] * ownership
        for points in connected(map(Point, np.flatnonzero(shares > CLAIMED).tolist())):
            if len(points) < least or (size := float(shares[points].sum())) < least:
                continue
            if (roomy[points] & (shares[points] < OWNED)).sum() >= _LEAST_ROOM * lines:
                heart = points[_around(_only(shares, points))[points].argmax()]
                yield Framework(colour, tuple(points), size, heart)


def _key_points(
    board: Board, frameworks: list[Framework], reach: Map, ownership: Map, roomy: Mask
) -> Iterator[RatedMove]:
    """On each framework's border: where both sides' influence meets, with much to gain beyond."""
    masses = {found: _around(_only(abs(ownership), list(found.points))) for found in frameworks}
    unclaimed = (1 - reach[BLACK] - reach[WHITE]) * (np.frombuffer(board.stones, np.uint8) == EMPTY)
    worth = np.log1p(_around(unclaimed.clip(0))) + _MEETING * np.minimum(reach[BLACK], reach[WHITE])
    advised = set()
    for framework, mass in masses.items():
        rival = opponent(framework.colour)
        border = roomy & (mass > _BORDERS) & (SIGN[framework.colour] * ownership < _DISPUTED)
        move = Point(int((border * (worth + _OPPOSED * reach[rival])).argmax()))
        if border[move] and move not in advised:
            advised.add(move)
            met = [f for f in frameworks if f.colour == rival and masses[f][move] > _BORDERS]
            yield _rated(board, move, framework, met)


def _rated(board: Board, move: Point, framework: Framework, met: list[Framework]) -> RatedMove:
    value = _SHARE_AT_STAKE * sum(found.size for found in (framework, *met))
    kind = "enlarges" if framework.colour == board.to_move else "limits"
    reason = Reason("junction" if met else kind, (), (move,), framework.heart)
    return RatedMove(move, value, _CONFIDENCE, (reason,))


def _roomy(board: Board) -> Mask:
    """The points from the third line up that touch no stone."""
    stones = np.frombuffer(board.stones, np.uint8)
    return ~grown((stones != EMPTY) | grown(stones == EDGE))


def _only(shares: Map, points: list[Point]) -> Map:
    kept = np.zeros(POINTS, np.float32)
    kept[points] = shares[points]
    return kept


def _around(shares: Map) -> Map:
    """By point: the sum over the square around it."""
    sums: Map = (_BAND @ shares.reshape(STRIDE, STRIDE) @ _BAND).ravel()
    return sums
