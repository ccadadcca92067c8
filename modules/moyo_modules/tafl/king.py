from typing import Annotated

from annotated_types import Interval

from moyo import Budget, InChecks, Side, implements
from moyo.games.base import opponent
from moyo.games.tafl import ATTACKERS, Board, King, Proof
from moyo.games.tafl.types.king import UNPROVED
from moyo_helpers.tafl.prover import prove
from moyo_helpers.tafl.sightings import capturing_moves, shortest_routes

Nodes = Annotated[int, Interval(ge=1, le=10**9)]


@implements(King, name="proofs", warm_up=True, time_limit=600)
def read_king(board: Board, glance: Annotated[Nodes, InChecks(500)] = 6000) -> King:
    """The king's routes, and a short search for each side's forced win."""
    if board.over:
        return King()
    other = opponent(board.to_move)
    win = prove(board, board.to_move, glance)
    threat = UNPROVED if board.berserker else prove(board.with_turn(other), other, glance)
    loss = prove(board, other, glance) if threat.is_proved and not win.is_proved else UNPROVED
    attacks = capturing_moves(board, ATTACKERS)
    deadly = tuple(move for move, after in attacks.items() if not after.king)
    return King(board.king, shortest_routes(board), deadly, win, loss, threat).advising()


@read_king.answers(King.forced_win)
def forced_win(
    side: Side, board: Board, budget: Budget, nodes: Annotated[Nodes, InChecks(2000)] = 30_000_000
) -> Proof:
    return prove(board, side, nodes, budget.watcher.stop)
