"""The ko on the board, and each side's threats."""

from typing import Annotated

from annotated_types import Interval

from moyo import Memo, implements
from moyo.games.go import Board, Chains, Connection, KoFight, LifeAndDeath, Safety, Semeai, Tactics
from moyo_helpers.go.ko.fight import Findings, read_fight

Nodes = Annotated[int, Interval(ge=1, le=100_000)]


@implements(KoFight, default=True, warm_up=True)
def reading(
    board: Board,
    chains: Chains,
    tactics: Tactics | None,
    connection: Connection | None,
    life: LifeAndDeath | None,
    races: Semeai | None,
    safety: Safety | None,
    memo: Memo,
    *,
    nodes: Nodes = 100,
) -> KoFight:
    """Reads the ko's two ends, and the follow-up of each threat."""
    return read_fight(
        board, Findings(chains, tactics, connection, life, races, safety), memo, nodes
    )
