"""The positions worth learning from, as lines of play that the teacher's answers steer.

One evaluation both labels a line's position and leads to its next. Most lines are short, because
neighbouring positions teach much the same. They keep to simple ko, whatever their rules say.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import is_legal
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, MAX_SIZE, PASS, POINTS, WHITE
from moyo.games.go.rules import RULES
from moyo.kernels import allocate_many, kernel
from moyo_apps.train.go.network import fights, patterns
from moyo_apps.train.go.network.games import SIZE, Scores
from moyo_apps.train.go.network.starts import (
    Stones,
    between,
    chance,
    clear,
    follow_game,
    lay_out,
    place_handicap,
    shrink,
)
from moyo_helpers.go.network.evaluation import orientations
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.layers import Floats
from moyo_helpers.go.search.replay import advance

RULE_SHARES = {"chinese": 10, "japanese": 5, "tromp-taylor": 3, "aga": 1, "new-zealand": 1}
USUAL_KOMIS = (7.5, 7.5, 7.5, 7.0, 6.5, 6.5, 5.5, 0.5)
KOMI_NOISE, FIGHT_KOMI_NOISE = 0.2, 0.6  # of the side of the board, around a fair komi
MAX_KOMI = 5.0  # times the side of the board
REBALANCING = 0.25  # the chance at each move that a balanced line makes its komi fair again
HASTY_TEMPERATURE = 1.3
RANDOM_PASSES = 0.1  # the share of random moves that are passes
FOCUS = 5.0  # added to the logits of the moves in a fight
LATE = 0.5  # fights are cut from games at least this far on
FRAMED = 0.65  # of fights; the rest lie on an empty board or in a game
IN_A_GAME = 0.6  # of those

_RULES = np.array(
    [
        (RULES[name].ko, RULES[name].suicide, RULES[name].territory, RULES[name].removes_dead)
        for name, share in RULE_SHARES.items()
        for _ in range(share)
    ]
)


class Start(IntEnum):
    EMPTY_BOARD = 0
    HANDICAP = 1
    GAME = 2  # a moment of a professional game, shrunk if there is none of this size
    END_OF_GAME = 3
    SHRUNK = 4
    CUT_OUT = 5  # this and the rest are fights
    ENCLOSED_GROUP = 6
    RACE = 7


class Source(NamedTuple):
    """How a line begins and is played."""

    start: Start
    longest: int  # it has up to this many labels
    temperature: float
    random_moves: float  # the share of moves that ignore the policy
    haste: float  # the chance of moving again on stale advice, which is weak play at no cost
    balancing: float  # the chance that komi follows the lead, so that win rates stay telling


Size = tuple[int, int]  # width and height
Mix = Mapping[Source, float]  # the share of the labels that each source gets
Structs = NDArray[np.void]


class Questions(NamedTuple):
    """A network's inputs, with channels last."""

    planes: NDArray[np.uint8]
    globals: Floats
    patterns: NDArray[np.int32]


class _Line:
    start: int
    longest: int
    temperature: float
    random_moves: float
    haste: float
    balancing: float
    left: int  # labels
    is_new: bool
    is_balanced: bool
    sketch: fights.Sketch


class Lines:
    """Lines on one size of board, side by side. One that ends is followed by another like it."""

    def __init__(self, size: Size, sources: list[Source], games: Mapping[int, Scores]) -> None:
        width, height = self.size = size
        self._leaves = Leaves(allocate_many(Leaf, len(sources)))
        self._lines = allocate_many(_Line, len(sources))
        for name, column in zip(Source._fields, zip(*sources, strict=True), strict=True):
            self._lines[name] = column
        self._full_games = games[MAX_SIZE]
        self._games = games.get(width if width == height else 0, self._full_games[:0])
        self._moves = orientations(height, width)[1][0]
        self._stones = np.zeros(POINTS, np.uint8)

    def __len__(self) -> int:
        return len(self._lines)

    def next(self, advice: Floats, seed: int) -> Questions:
        """Move on, given each line's policy logits and then its lead. The first call needs none."""
        leaves, lines = np.asarray(self._leaves), np.asarray(self._lines)
        _play_all(leaves, lines, advice, self._moves, seed)
        _begin_all(leaves, lines, self._stones, self._games, self._full_games, *self.size)
        spatial, globals_ = encode(self._leaves)
        planes = spatial.astype(np.uint8).transpose(0, 2, 3, 1)
        return Questions(planes, globals_, patterns.numbers_of(planes).astype(np.int32))


def by_size(scores: Scores) -> dict[int, Scores]:
    return {int(size): scores[scores[:, SIZE] == size] for size in np.unique(scores[:, SIZE])}


def deal(mix: Mix, count: int) -> list[Source]:
    """Sources for this many lines, as near to their shares as can be."""
    sources, bounds = list(mix), np.cumsum(list(mix.values())) / sum(mix.values())
    return [sources[at] for at in bounds.searchsorted((np.arange(count) + 0.5) / count)]


@kernel
def _play_all(
    leaves: Structs, lines: Structs, advice: Floats, moves: NDArray[np.int16], seed: int
) -> None:
    np.random.seed(seed)  # for this thread, and so for `_begin_all` too
    for index in range(len(lines)):
        leaf, line = leaves[index], lines[index]
        line.left -= 1
        if line.left <= 0:
            continue
        if line.is_balanced and (line.is_new or chance(REBALANCING)):
            _balance(leaf, line, advice[index, -1])
        line.is_new = False
        if chance(line.random_moves):
            move = PASS if chance(RANDOM_PASSES) else _draw(leaf, line, advice[index], moves, 0.0)
        else:
            move = _draw(leaf, line, advice[index], moves, 1 / line.temperature)
        advance(leaf, move, True)
        while not leaf.passes and chance(line.haste):
            advance(leaf, _draw(leaf, line, advice[index], moves, 1 / HASTY_TEMPERATURE), True)
        if leaf.passes >= 2:
            line.left = 0


@kernel
def _balance(leaf: Leaf, line: _Line, lead: float) -> None:
    side = (leaf.grid.width * leaf.grid.height) ** 0.5
    fair = leaf.komi + (lead if leaf.grid.to_move == BLACK else -lead)
    fair = min(max(fair, -MAX_KOMI * side), MAX_KOMI * side)
    noise = FIGHT_KOMI_NOISE if line.start >= Start.CUT_OUT else KOMI_NOISE
    leaf.komi = round(2 * np.random.normal(fair, noise * side)) / 2


@kernel
def _draw(leaf: Leaf, line: _Line, logits: Floats, moves: NDArray[np.int16], trust: float) -> int:
    focus = FOCUS * (line.start >= Start.CUT_OUT)
    drawn, total = int(PASS), 0.0
    for place, move in enumerate(moves):
        if move == PASS or is_legal(leaf.grid, move, leaf.grid.to_move, leaf.suicide):
            weight = np.exp(trust * logits[place] + focus * (line.sketch.distance[move] == 0))
            total += weight
            if chance(weight / total):
                drawn = move
    return drawn


@kernel
def _begin_all(
    leaves: Structs,
    lines: Structs,
    stones: Stones,
    games: Scores,
    full_games: Scores,
    width: int,
    height: int,
) -> None:
    for index in range(len(lines)):
        leaf, line = leaves[index], lines[index]
        if line.left <= 0:
            line.left, line.is_new = between(1, line.longest), True
            line.is_balanced = chance(line.balancing)
            rules = _RULES[between(0, len(_RULES) - 1)]
            leaf.ko_rule, leaf.suicide = rules[0], rules[1]
            leaf.territory, leaf.removes_dead = rules[2], rules[3]
            leaf.komi = USUAL_KOMIS[between(0, len(USUAL_KOMIS) - 1)]
            if line.start >= Start.CUT_OUT:
                _begin_fight(leaf, line, stones, full_games, width, height)
            else:
                _begin_game(leaf, line.start, stones, games, full_games, width, height)
        for point in range(POINTS):
            leaf.legal[point] = is_legal(leaf.grid, point, leaf.grid.to_move, leaf.suicide)


@kernel
def _begin_game(
    leaf: Leaf,
    start: int,
    stones: Stones,
    games: Scores,
    full_games: Scores,
    width: int,
    height: int,
) -> None:
    clear(stones, width, height)
    earliest = 1.0 if start == Start.END_OF_GAME else 0.0
    if start == Start.EMPTY_BOARD:
        lay_out(leaf, stones, BLACK)
    elif start == Start.HANDICAP:
        leaf.komi = 0.5 + place_handicap(stones, width, height) * between(0, 1)
        lay_out(leaf, stones, WHITE)
    elif start == Start.SHRUNK or not len(games):
        follow_game(leaf, stones, full_games, MAX_SIZE, earliest)
        shrink(leaf, stones, width, height)
        lay_out(leaf, stones, leaf.grid.to_move)
    else:
        follow_game(leaf, stones, games, width, earliest)


@kernel
def _begin_fight(
    leaf: Leaf, line: _Line, stones: Stones, full_games: Scores, width: int, height: int
) -> None:
    sketch, framed = line.sketch, chance(FRAMED)
    follow_game(leaf, stones, full_games, MAX_SIZE, LATE)
    clear(stones, width, height)
    if not framed and chance(IN_A_GAME):
        shrink(leaf, stones, width, height)
    fights.begin(sketch, stones)
    if line.start == Start.CUT_OUT:
        fights.cut_out(sketch, leaf.grid, width, height)
    elif line.start == Start.ENCLOSED_GROUP:
        fights.enclose_group(sketch, width)
    else:
        fights.start_race(sketch, width)
    fights.wall_in(sketch, framed)
    lay_out(leaf, sketch.stones, between(BLACK, WHITE))
