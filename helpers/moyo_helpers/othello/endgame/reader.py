"""What one thread of the solver works in."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.othello.bitboards import SQUARES

_PLACES = (SQUARES + 1) * SQUARES


class Reader:
    number: int  # among the threads
    nodes: int
    node_limit: int
    root: int  # how many squares are empty there
    age: int  # of the entries that it puts in the table
    certainty: int  # of the pass: from 0, the most selective, to `guessing.EXACT`
    move: int  # the latest to clear its bar: in the end, the root's
    leaving: int  # it is abandoning every node with up to this many empties
    # What `children` gives for the moves of each node on its path, from `SQUARES * empties` on.
    square: Annotated[NDArray[np.int64], _PLACES]
    replier: Annotated[NDArray[np.int64], _PLACES]
    played: Annotated[NDArray[np.int64], _PLACES]
    replies: Annotated[NDArray[np.int64], _PLACES]
    rating: Annotated[NDArray[np.int64], _PLACES]
