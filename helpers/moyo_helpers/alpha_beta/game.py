"""What the search needs to know of a game: a struct, a few kernels, and a style of searching."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from moyo.kernels import kernel

# Values are whole numbers for the side to move.
WIN = 30_000  # less one for each ply that it takes
INFINITY = WIN + 1
UNFINISHED = INFINITY + 1  # in place of a value
MOST_PLIES = 120
PROVEN = WIN - MOST_PLIES  # the slowest win

MOVE_BITS = 20
NO_MOVE = (1 << MOVE_BITS) - 1  # moves are the numbers below this

# What `play` may say of a move.
AGAIN = 1  # the same side moves again, which costs no depth
EXTENDS = 2  # it costs no depth
FORCING = 4  # it is never reduced


class Style(NamedTuple):
    """How a game is best searched. Changing it compiles nothing."""

    unit: int = 100  # the value of one point of the score that people see
    even_odds: float = 200.0  # the lead that makes the odds of winning e to 1
    lines: int = 5  # how many moves get a value when someone is analysing
    aspiration: int = 30  # how far from the last value the next is first looked for
    table_depth: int = 1  # shallower searches are cheaper to repeat than to look up
    sorting_depth: int = MOST_PLIES  # from here, moves are ordered by a shallow search of each ...
    sorting_weight: int = 1  # ... whose value, times this, is added to the move's hint

    # Only a selective search uses the rest, and 0 switches any of them off.
    confidence: float = 0.0  # ProbCut: by how many standard deviations a prediction must be safe
    reduction: float = 0.0  # late moves lose this, times log(depth) log(moves tried), in plies
    late_moves: int = 0  # near the horizon, at most this many moves times depth squared are tried
    futility: int = 0  # near the horizon, the most that quiet play gains in a ply
    skip_reduction: int = 0  # by how many plies the search after a null move is shallower


@kernel(inline=True)
def _never(rules: Any, position: Any) -> bool:
    return False


@kernel(inline=True)
def _unknown(rules: Any, position: Any, move: int) -> bool:
    return False


@kernel(inline=True)
def _one_stage(position: Any) -> int:
    return 0


class GameKernels(NamedTuple):
    """The first argument of most is `rules`, which is data: other rules compile nothing."""

    position: type  # a struct
    most_moves: int  # in any position
    # (rules, position, depth, moves, hints) -> count. Every legal move, a forced pass too. A move
    # with a higher hint is tried sooner; its history, within MOST_HISTORY of zero, is added.
    generate: Callable[..., int]
    play: Callable[..., int]  # (rules, position, move) -> flags; in place
    key: Callable[..., int]  # (position) -> a well-mixed int64
    # (rules, position, is_stuck) -> a value, or UNFINISHED. Asked at every node, and again with
    # `is_stuck` if there is no move, when it must give a value.
    outcome: Callable[..., int]
    style: Style = Style()

    # (rules, position, beyond, moves, hints) -> count. The moves to try `beyond` plies past the
    # horizon or, if that is -1, to try first within it.
    forcing: Callable[..., int] | None = None
    # (rules, position): whether doing nothing loses. If so, `forcing` must list every defence.
    in_danger: Callable[..., bool] = _never
    is_legal: Callable[..., bool] = _unknown  # (rules, position, move), for killer moves
    repeated: Callable[..., int] | None = None  # (rules, position) -> its value, or UNFINISHED
    skip_turn: Callable[..., bool] = _never  # (rules, position) -> whether it could; in place
    stage: Callable[..., int] = _one_stage  # (position) -> its row of the ProbCut parameters


class Root(NamedTuple):
    """A position to search."""

    game: GameKernels
    rules: Any
    position: Any  # one of the game's structs
    moves: Sequence[int]  # those to choose from, the likeliest first
    history: Sequence[int] = ()  # the keys of the game's positions so far, this one last
    horizon: int = MOST_PLIES  # the depth within which every line ends the game
    advice: Mapping[int, float] = MappingProxyType({})  # by move: points added to its value
