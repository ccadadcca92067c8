"""The whole-board result: every boundary that can be counted."""

import numpy as np
from numpy.typing import NDArray

from moyo import Memo
from moyo.games.go import Board, Boundary, Endgame
from moyo_helpers.go.boundaries.gaps import Survey
from moyo_helpers.go.boundaries.reader import read_boundary, rehearse
from moyo_helpers.go.life.sets import members


def count_boundaries(
    board: Board, ownership: NDArray[np.float32], memo: Memo, nodes: int
) -> Endgame:
    rehearse()
    survey, boundaries, neutral = Survey(board, ownership), [], 0
    for gap in survey.gaps():
        site = survey.site(gap)
        plays = memo.read(read_boundary, board, site, nodes) if site else None
        if plays and plays.black and plays.white:
            boundaries.append(Boundary(tuple(members(gap)), *plays))
        elif plays and not (plays.black or plays.white):
            neutral |= gap & survey.between
    return Endgame.of(boundaries, members(neutral), board)
