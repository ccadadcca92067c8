"""Each group's status and strength, by its surroundings or by the network."""

from moyo import Stone, implements
from moyo.errors import Unanswered
from moyo.games.go import Board, Chains, Groups, LifeAndDeath, Safety, Tactics
from moyo.games.go.types.safety import Diagnosis
from moyo_helpers.go.network.helper import SharedNetwork
from moyo_helpers.go.tactics.reader import TIME_LIMIT
from moyo_helpers.go.territory import opinion, strength
from moyo_helpers.go.territory.standing import diagnosed, diagnosis


@implements(Safety, default=True, warm_up=True, time_limit=TIME_LIMIT)
def classical(
    board: Board,
    chains: Chains,
    tactics: Tactics | None,
    groups: Groups | None,
    life: LifeAndDeath | None,
) -> Safety:
    """What the readers found, and each group's base, room to run and friends."""
    units = groups.groups if groups else chains.chains
    return diagnosed(board, units, strength.strengths(board, units, tactics, life), tactics, life)


@implements(Safety, warm_up=True, time_limit=TIME_LIMIT)
def neural(
    board: Board,
    chains: Chains,
    tactics: Tactics | None,
    groups: Groups | None,
    life: LifeAndDeath | None,
    network: SharedNetwork,
) -> Safety:
    """What the readers found, and who the network expects to own each group."""
    units = groups.groups if groups else chains.chains
    ownership = opinion.glance(board, network.evaluate)
    return diagnosed(board, units, opinion.strengths(units, ownership), tactics, life)


@classical.answers(Safety.dragon_status)
@neural.answers(Safety.dragon_status)
def dragon_status(stone: Stone, life: LifeAndDeath | None) -> Diagnosis:
    if life is None:
        raise Unanswered("dragon_status needs life_and_death, which the line-up drops")
    attack = life.owl_attack(stone)
    return diagnosis(attack, life.owl_defend(stone) if attack.outcome else attack)
