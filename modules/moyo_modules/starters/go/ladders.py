from moyo import Memo, Point, RatedMove, Reason, implements
from moyo.games.go import Board, Chains, Ladder, Ladders


@implements(Ladders)
def starter(board: Board, chains: Chains, memo: Memo) -> Ladders:
    """Chase each enemy chain with two liberties, as if it could only run."""
    working, advice = [], []
    for chain in chains:
        if len(chain.liberties) == 2 and chain.colour != board.to_move:
            line = memo.read(chase, board, chain.anchor)
            if line:
                working.append(Ladder(chain.stones, line[0], line, breakers=()))
                reason = Reason("captures", chain.stones, line)
                advice.append(RatedMove(line[0], 2 * len(chain.stones), 0.5, (reason,)))
    return Ladders(tuple(working), broken=(), advice=tuple(advice))


def chase(board: Board, stone: Point) -> tuple[Point, ...]:
    """The moves that capture, or () if it gets away. The memo sees what this reads."""
    one, other = sorted(board.liberties(stone))
    for atari, run in ((one, other), (other, one)):
        if not board.is_playable(atari):
            continue
        chased = board.play(atari)
        if not chased.is_playable(run):
            return (atari,)
        fled = chased.play(run)
        liberties = len(fled.liberties(stone))
        if liberties < 2:
            return (atari, run)
        if liberties == 2 and (rest := chase(fled, stone)):
            return (atari, run, *rest)
    return ()
