"""The root: every legal move has an edge there, advice shifts the priors, and one move is best."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import Advice
from moyo.blackboard.choice import Candidate
from moyo.games.go.board import Board
from moyo.games.go.points import POINTS
from moyo.kernels import kernel
from moyo_helpers.council.weighing import Council
from moyo_helpers.go.search.descent import LOSS
from moyo_helpers.go.search.tree import (
    BARRED,
    OUTCOME,
    ROOT,
    SCORE,
    SCORE_SQUARED,
    UNVISITED,
    UTILITY,
    UTILITY_SQUARED,
    WEIGHT,
    Tree,
    edges_of,
)

ByMove = NDArray[np.float64]
Mask = NDArray[np.bool_]

LEAST_PRIOR = 1e-6


class Heed(NamedTuple):
    """The most that advice can do to the priors."""

    lift: float  # to a move's log odds, either way
    veto: float  # off them besides, for a loss that has been read out
    share: float  # for gains that must not go unseen


# By RAVE. A network has mostly seen what an adviser has, but playouts cannot even see a ladder.
HEED = {True: Heed(3.0, 12.0, 0.3), False: Heed(1.0, 1.0, 0.15)}
VETOED_LOSS = 3.0  # points
WEIGHTY_GAIN = 10.0  # the points that get a quarter of the share

CONFIDENCE_DEVIATIONS = 5.0
IGNORANCE_FADING = 3  # a power of the visits
CONTENDER_SHARE = 0.5  # of the most visits; a move with fewer cannot win by its lower bound
NATURAL_SHARE = 0.25  # nor one with fewer by its prior
AS_SAFE = 0.02  # in win rate
TRUST_IN_ODDS = 0.15  # utility for each unit of log(prior * visits)
LONGEST_LINE = 24


class Advised(NamedTuple):
    """What the council makes of the advice."""

    lifts: ByMove
    stakes: ByMove

    @classmethod
    def by(cls, council: Council, advice: Advice, board: Board) -> Self:
        moves = frozenset(board.legal_moves())
        advised = cls(np.zeros(POINTS), np.zeros(POINTS))
        for array, weigh in zip(advised, (council.lifts, council.stakes), strict=True):
            for move, amount in weigh(advice, moves).items():
                array[int(move)] = amount
        return advised

    def priors(self, policy: ByMove, rave: bool) -> ByMove:
        heed, gains = HEED[rave], self.stakes.clip(0)
        priors = policy * np.exp(self.lifts.clip(-heed.lift, heed.lift) - heed.veto * self.doubts)
        # Small gains are many and seldom the best move, so they get far less than their part.
        urgency = (gains / (gains + WEIGHTY_GAIN)) ** 2
        return np.asarray(priors / priors.sum() + heed.share * urgency / max(urgency.sum(), 1))

    @property
    def doubts(self) -> ByMove:
        """From 0 to 1, a veto."""
        return (-self.stakes / VETOED_LOSS).clip(0, 1)


def without(moves: Mask, avoided: Iterable[int]) -> Mask:
    return moves & ~np.isin(np.arange(POINTS), list(avoided))


def open_root(tree: Tree, legal: Mask) -> None:
    """Give the root an edge for each legal move, keeping what is known of any that it had."""
    moves, old = np.flatnonzero(legal), edges_of(tree, ROOT)
    if np.array_equal(old["move"], moves):
        return
    by_move = np.zeros(POINTS, tree.edges.dtype)
    by_move[old["move"]] = old
    by_move["move"] = range(POINTS)
    first = tree.headers["edge_count"][0]
    tree.edges[first : first + len(moves)] = by_move[moves]
    tree.nodes["first_edge"][ROOT], tree.nodes["edge_count"][ROOT] = first, len(moves)
    tree.headers["edge_count"] += len(moves)


def set_priors(tree: Tree, priors: ByMove, allowed: Mask) -> None:
    edges = edges_of(tree, ROOT)
    weights, is_allowed = priors[edges["move"]] + LEAST_PRIOR, allowed[edges["move"]]
    weights /= weights[is_allowed].sum()
    edges["prior"] = np.where(is_allowed, weights, BARRED)
    edges["log_odds"] = np.log(weights * is_allowed.sum())


def ranked(tree: Tree, policy: ByMove) -> list[Candidate]:
    """The allowed moves that have been visited, best first; failing that, the likeliest alone."""
    edges, sign = edges_of(tree, ROOT), tree.nodes["sign"][ROOT]
    edges = edges[edges["prior"] != BARRED]
    edges = edges[np.argsort(-edges["prior"], kind="stable")]
    tried = edges[(edges["child"] != UNVISITED) & (tree.nodes["visits"][edges["child"]] > 0)]
    if len(tried):
        nodes, visits = tried["child"], tree.nodes["visits"][tried["child"]]
    else:
        tried, nodes, visits = edges[:1], np.array([ROOT]), np.array([0])
    moves, totals = tried["move"], tree.nodes["total"][nodes].T
    weight, means = totals[WEIGHT], totals / totals[WEIGHT]

    # With few visits the variance is unknown, so assume that it is large.
    variance = np.maximum(means[UTILITY_SQUARED] - means[UTILITY] ** 2, 0)
    variance += LOSS**2 / weight**IGNORANCE_FADING
    doubt = CONFIDENCE_DEVIATIONS * np.sqrt(variance / weight)
    utility, share = sign * means[UTILITY], visits / max(visits.max(), 1) * (visits > 1)
    win_rates = np.clip((1 + sign * means[OUTCOME]) / 2, 0, 1)
    best = np.argmax(np.where(share >= CONTENDER_SHARE, utility - doubt, -np.inf))

    # A network errs alike all through a subtree, so a small lead is never sure, and often comes of
    # a forcing move that only puts off the question. The likelier move stands if it is as safe.
    merit = utility + TRUST_IN_ODDS * np.log(tried["prior"] * visits.clip(1))
    natural = np.argmax(np.where(share >= NATURAL_SHARE, merit, -np.inf))
    if not tree.headers["rave"][0] and win_rates[natural] >= win_rates[best] - AS_SAFE:
        best = natural
    order = np.lexsort((-visits, np.arange(len(moves)) != best))

    lines = np.zeros((len(moves), LONGEST_LINE), np.int64)
    lengths = np.zeros(len(moves), np.int64)
    _trace_lines(tree, nodes.astype(np.int64), lines, lengths)
    figures = (
        moves,
        visits,
        win_rates,
        sign * means[SCORE],
        np.sqrt(np.maximum(means[SCORE_SQUARED] - means[SCORE] ** 2, 0)),
        policy[moves],
        np.maximum(win_rates - doubt / 2, 0),
        lines,
        lengths,
    )
    rows = zip(*(figure[order].tolist() for figure in figures), strict=True)
    return [Candidate(*row[:-2])._replace(line=(row[0], *row[-2][: row[-1]])) for row in rows]


def best_among(candidates: Sequence[Candidate], wanted: Mask) -> Candidate | None:
    return next((candidate for candidate in candidates if wanted[candidate.move]), None)


@kernel
def _trace_lines(
    tree: Tree, starts: NDArray[np.int64], lines: NDArray[np.int64], lengths: NDArray[np.int64]
) -> None:
    """Follow the most visited moves from each of these nodes."""
    for line in range(len(starts)):
        following = starts[line]
        while following != UNVISITED and lengths[line] < LONGEST_LINE:
            node, following, most = tree.nodes[following], UNVISITED, 0
            for index in range(node.first_edge, node.first_edge + node.edge_count):
                edge = tree.edges[index]
                if edge.child != UNVISITED and tree.nodes[edge.child].visits > most:
                    following, most = edge.child, tree.nodes[edge.child].visits
                    lines[line, lengths[line]] = edge.move
            lengths[line] += following != UNVISITED
