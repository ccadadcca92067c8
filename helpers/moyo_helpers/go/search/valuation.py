"""Step 4: check what the evaluator said, and turn it into priors and utility.

Utility is the outcome plus a little for the score, so that the search still plays well when the
winner is beyond doubt, as it seems to be for most of a handicap game.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.leaf import Leaf
from moyo.games.go.points import BLACK, EDGE, PASS, POINTS
from moyo.kernels import kernel
from moyo_helpers.go.search.counting import Count, count
from moyo_helpers.go.search.descent import Path
from moyo_helpers.go.search.tree import (
    OUTCOME,
    SCORE,
    SCORE_SQUARED,
    UTILITY,
    UTILITY_SQUARED,
    WEIGHT,
    Structs,
    Tree,
)

# Scales are in points for each line of a square board.
LEAD_UTILITY, LEAD_SCALE = 0.1, 2.0  # for the score itself
GAIN_UTILITY, GAIN_SCALE = 0.3, 0.75  # for the score against what the root expects
PLAYOUT_SPREAD = 1.5  # of a single playout's score
LARGEST_SCORE = 10_000.0

LEAST_PASS_PRIOR = 1e-3
ENDING_PASS_PRIOR = 0.1  # after a pass, so that the search sees what ending the game would bring


class Ledger:
    """What one thread knows and learns apart from the tree."""

    centre: float
    removes_dead: bool
    faults: int  # evaluations that had to be mended
    samples: int
    ownership: Annotated[NDArray[np.float64], POINTS]  # Black's, summed over the samples
    latest: Annotated[NDArray[np.float32], POINTS]  # the same at one leaf
    count: Count


@kernel
def appraise(leaves: Structs, paths: Structs, ledgers: Structs) -> None:
    ledger = ledgers[0]
    for index in range(len(leaves)):
        leaf, path = leaves[index], paths[index]
        sound = leaf.skips_policy or _take_policy(leaf, path)
        sound &= _take_ownership(leaf, path, ledger)
        sound &= _take_result(leaf, path, ledger)
        ledger.faults += not sound


@kernel
def _take_policy(leaf: Leaf, path: Path) -> bool:
    """A weight that is not a positive number counts as 0. If all do, every move is alike."""
    total, moves, sound = 0.0, 0.0, True
    for move in range(POINTS):
        weight = leaf.policy[move]
        usable = 0 <= weight < math.inf
        sound &= usable or path.priors[move] == 0
        leaf.policy[move] = weight * path.priors[move] if usable else 0
        total += leaf.policy[move]
        moves += path.priors[move]
    for move in range(POINTS):
        path.priors[move] = leaf.policy[move] / total if total else path.priors[move] / moves
    least = ENDING_PASS_PRIOR if leaf.passes else LEAST_PASS_PRIOR
    path.priors[PASS] = max(path.priors[PASS], least)
    return sound


@kernel
def _take_ownership(leaf: Leaf, path: Path, ledger: Ledger) -> bool:
    sign, sound = 1 if leaf.grid.to_move == BLACK else -1, True
    # Where a game ends with dead stones counted as alive, ownership no longer shows which they are.
    telling = leaf.removes_dead or not path.ends_game
    for point in range(POINTS):
        held = leaf.ownership[point] if leaf.grid.colour[point] != EDGE else 0.0
        sound &= math.isfinite(held)
        ledger.latest[point] = sign * _within(held, -1.0, 1.0)
        ledger.ownership[point] += telling * ledger.latest[point]
    ledger.samples += telling
    return sound


@kernel
def _take_result(leaf: Leaf, path: Path, ledger: Ledger) -> bool:
    sign = 1 if leaf.grid.to_move == BLACK else -1
    outcome = sign * (2 * _within(leaf.win_rate, 0.0, 1.0) - 1)
    score = sign * _within(leaf.score, -LARGEST_SCORE, LARGEST_SCORE)
    spread = abs(_within(leaf.score_spread, -LARGEST_SCORE, LARGEST_SCORE))
    if path.ends_game:
        score, spread = count(leaf, ledger.latest, ledger.removes_dead, ledger.count), 0.0
        outcome = 1.0 * (score > 0) - 1.0 * (score < 0)
    lines = math.sqrt(leaf.grid.width * leaf.grid.height)
    doubt = PLAYOUT_SPREAD * lines if leaf.has_played else spread
    utility = outcome + LEAD_UTILITY * _saturating(score, LEAD_SCALE * lines, doubt)
    utility += GAIN_UTILITY * _saturating(score - ledger.centre, GAIN_SCALE * lines, doubt)
    path.sums[WEIGHT], path.sums[OUTCOME] = 1.0, outcome
    path.sums[UTILITY], path.sums[UTILITY_SQUARED] = utility, utility * utility
    path.sums[SCORE], path.sums[SCORE_SQUARED] = score, score * score + spread * spread
    return 0 <= leaf.win_rate <= 1 and math.isfinite(leaf.score + leaf.score_spread)


@kernel
def recentre(tree: Tree, centre: float, lines: float) -> None:
    """Measure a tree's utilities from another score."""
    header = tree.headers[0]
    doubt = PLAYOUT_SPREAD * lines if header.rave else 0.0
    for index in range(header.node_count):
        node = tree.nodes[index]
        _shift(node.own, header.centre, centre, GAIN_SCALE * lines, doubt)
        change = _shift(node.total, header.centre, centre, GAIN_SCALE * lines, doubt)
        for offset in range(node.edge_count):
            edge = tree.edges[node.first_edge + offset]
            edge.rave_sum += edge.rave_count * node.sign * change
    header.centre = centre


@kernel
def _shift(sums: NDArray[np.float64], old: float, new: float, scale: float, doubt: float) -> float:
    if sums[WEIGHT] == 0:
        return 0.0
    score, utility = sums[SCORE] / sums[WEIGHT], sums[UTILITY] / sums[WEIGHT]
    doubt = math.sqrt(doubt * doubt + max(sums[SCORE_SQUARED] / sums[WEIGHT] - score * score, 0.0))
    change = _saturating(score - new, scale, doubt) - _saturating(score - old, scale, doubt)
    change *= GAIN_UTILITY
    sums[UTILITY] += change * sums[WEIGHT]
    sums[UTILITY_SQUARED] += change * (2 * utility + change) * sums[WEIGHT]
    return change


@kernel
def _saturating(points: float, scale: float, doubt: float) -> float:
    """From -1 to 1. Doubt about the score flattens the curve, much as averaging over it would."""
    return 2 / math.pi * math.atan(points / math.sqrt(scale * scale + doubt * doubt))


@kernel(inline=True)
def _within(value: float, low: float, high: float) -> float:
    """What is not a number becomes the middle of the range."""
    return (low + high) / 2 if math.isnan(value) else min(max(value, low), high)
