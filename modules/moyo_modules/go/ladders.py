from collections.abc import Iterator

from moyo import Memo, RatedMove, Reason, implements
from moyo.games.go import Board, Chain, Chains, Ladder, Ladders
from moyo.games.go.readings import POINTS_PER_STONE, Certainty, playable_advice
from moyo.games.go.types.ladders import CONFIDENCE
from moyo_helpers.go.tactics.ladders import Chase, chase

_WASTED_MOVE = 4.0  # points lost by running or chasing in vain, besides any stone
_LONG_LADDER = 10  # moves; a shorter one may be a sacrifice, and a search can read it for itself


@implements(Ladders, name="chase", warm_up=True)
def read_ladders(board: Board, chains: Chains, memo: Memo) -> Ladders:
    """Chase each chain with one or two liberties, rereading only where the board has changed."""
    working: list[Ladder] = []
    broken: list[Ladder] = []
    advice: list[RatedMove] = []
    for chain in chains:
        if len(chain.liberties) not in (1, 2):
            continue
        in_atari = len(chain.liberties) == 1
        found = memo.read(chase, board, chain.anchor, in_atari)
        if found.works or found.breakers:
            move = chain.liberties[0] if in_atari else found.line[0]
            ladder = Ladder(chain.stones, move, found.line, found.breakers)
            (working if found.works else broken).append(ladder)
        ours = chain.colour == board.to_move
        if found.works or in_atari:
            advice += _advice(chain, found, ours, board)
        elif found.breakers and not ours and len(chain.stones) > 1:
            why = Reason("chases", chain.stones, found.line, found.breakers[0])
            advice.append(_warning(_WASTED_MOVE, why, board))
    return Ladders(tuple(working), tuple(broken), playable_advice(advice, board))


def _advice(chain: Chain, found: Chase, ours: bool, board: Board) -> Iterator[RatedMove]:
    def rated(move: int, value: float, kind: str, line: tuple[int, ...] = ()) -> RatedMove:
        return RatedMove(move, value, CONFIDENCE, (Reason(kind, chain.stones, line or (move,)),))

    stake = POINTS_PER_STONE * len(chain.stones)
    if found.escape is None:
        runs = len(chain.liberties) == 1 and found.line[:1] == chain.liberties
        if ours and runs:
            why = Reason("runs", chain.stones, found.line)
            yield _warning(POINTS_PER_STONE + _WASTED_MOVE, why, board)
    elif ours:
        yield rated(found.escape, stake, "escapes")
    elif found.works:
        yield rated(found.line[0], stake, "captures", found.line)
    else:
        yield rated(chain.liberties[0], stake, "takes")


def _warning(loss: float, why: Reason, board: Board) -> RatedMove:
    """During a ko the move may be a threat."""
    is_sure = len(why.line) >= _LONG_LADDER and board.ko is None
    confidence = Certainty.ESTIMATED.confidence if is_sure else CONFIDENCE
    return RatedMove(why.line[0], -loss, confidence, (why,))
