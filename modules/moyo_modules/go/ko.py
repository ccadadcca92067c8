from moyo import implements
from moyo.games.go import BLACK, WHITE, Aim, Board, Chains, KoFight, Threat
from moyo.games.go.types.ko import kos_on


@implements(KoFight)
def reading(board: Board, chains: Chains) -> KoFight:
    """Take every ko to be small, and every atari to be a threat."""
    kos = sorted(kos_on(board, chains), key=lambda ko: ko.point != board.ko)
    if not kos:
        return KoFight()
    return KoFight.of(board, kos[0], ataris(WHITE, chains), ataris(BLACK, chains))


def ataris(victim: int, chains: Chains) -> list[Threat]:
    return [
        Threat(liberties[0], 2.0 * len(stones), Aim.CAPTURE, stones, liberties[1])
        for colour, stones, liberties in chains
        if colour == victim and len(liberties) == 2
    ]
