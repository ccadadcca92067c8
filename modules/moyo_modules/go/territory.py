"""Ownership, dead stones and the score, with a network or without one."""

from typing import Annotated

from annotated_types import Interval

from moyo import InChecks, Seed, implements
from moyo.games.go import Board, Influence, Safety, Territory
from moyo_helpers.go.network.helper import SharedNetwork
from moyo_helpers.go.playouts.helper import Playouts
from moyo_helpers.go.shape.helper import Patterns
from moyo_helpers.go.tactics.reader import TIME_LIMIT
from moyo_helpers.go.territory import estimate, opinion
from moyo_helpers.go.territory.verdict import verdict

Samples = Annotated[int, Interval(ge=2, le=100_000), InChecks(50)]

_LOOKS = 8  # for each side


@implements(Territory, default=True, warm_up=True, time_limit=TIME_LIMIT)
def classical(board: Board, safety: Safety | None, influence: Influence | None) -> Territory:
    """From the groups' strength and influence during the game, and by playouts at its end."""
    return estimate.by_influence(board, safety, influence)


@classical.answers(Territory.verdict)
def by_playouts(
    board: Board, playouts: Playouts, patterns: Patterns, seed: Seed, samples: Samples = 2000
) -> Territory:
    played_out = opinion.by_playouts(board, playouts.evaluate, seed, samples)
    return verdict(board, played_out, [patterns.fill_policies])


@implements(Territory, warm_up=True, time_limit=TIME_LIMIT)
def neural(board: Board, network: SharedNetwork) -> Territory:
    """From the network's ownership."""
    return estimate.by_ownership(board, opinion.glance(board, network.evaluate))


@neural.answers(Territory.verdict)
def by_network(
    board: Board,
    network: SharedNetwork,
    playouts: Playouts,
    patterns: Patterns,
    seed: Seed,
    samples: Samples = 1000,
) -> Territory:
    """Playouts have half of the say, since they see sekis and dead shapes that a network misses."""
    played_out = opinion.by_playouts(board, playouts.evaluate, seed, samples)
    seen = opinion.by_network(board, network.evaluate, _LOOKS)
    return verdict(board, (played_out + seen) / 2, [network.evaluate, patterns.fill_policies])
