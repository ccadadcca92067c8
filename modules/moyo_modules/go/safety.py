"""Each group's status and strength, by its surroundings or by the network."""

from moyo import implements
from moyo.games.go import Board, Chains, Groups, Safety, Tactics
from moyo_helpers.go.judgement import opinion, strength
from moyo_helpers.go.judgement.standing import diagnosed
from moyo_helpers.go.network.helper import SharedNetwork


@implements(Safety, default=True, warm_up=True)
def classical(
    board: Board, chains: Chains, groups: Groups | None, tactics: Tactics | None
) -> Safety:
    """What the readers found, and each group's base, room to run and friends."""
    units = list(groups or chains)
    return diagnosed(board, units, strength.strengths(board, units, tactics), tactics)


@implements(Safety, warm_up=True)
def neural(
    board: Board,
    chains: Chains,
    groups: Groups | None,
    tactics: Tactics | None,
    network: SharedNetwork,
) -> Safety:
    """What the readers found, and who the network expects to own each group."""
    units, ownership = list(groups or chains), opinion.glance(board, network.evaluate)
    return diagnosed(board, units, opinion.strengths(units, ownership), tactics)
