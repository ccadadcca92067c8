"""The whole-board result: every boundary that can be counted."""

import numpy as np
from numpy.typing import NDArray

from moyo import Memo
from moyo.games.base import opponent
from moyo.games.go import BLACK, EDGE, Board, Boundary, Endgame, Play
from moyo.games.go.points import STEPS
from moyo_helpers.go.endgame.gaps import Survey
from moyo_helpers.go.endgame.reader import read_boundary, rehearse
from moyo_helpers.go.point_sets.sets import members


def count_boundaries(
    board: Board, ownership: NDArray[np.float32], memo: Memo, nodes: int
) -> Endgame:
    rehearse()
    survey, boundaries, neutral = Survey(board, ownership), [], 0
    for gap in survey.gaps():
        site = survey.site(gap)
        plays = memo.read(read_boundary, board, site, nodes) if site else None
        if plays and any(_takes_ko(board, each, side) for side, each in enumerate(plays, BLACK)):
            continue
        if plays and plays.black and plays.white:
            boundaries.append(Boundary(tuple(members(gap)), *plays))
        elif plays and not (plays.black or plays.white):
            neutral |= gap & survey.between
    return Endgame.of(boundaries, members(neutral), board)


def _takes_ko(board: Board, plays: tuple[Play, ...], side: int) -> bool:
    """A capture among enemy stones alone is what `ko` values, with the threats in view."""
    walls = (opponent(side), EDGE)
    return any(all(board[play.move + step] in walls for step in STEPS) for play in plays)
