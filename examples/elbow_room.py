"""A module with a question, a drawing and exact reuse.

Try: moyo graph --plugin examples/elbow_room.py; or over GTP, `elbow_room D4`
"""

from moyo import Drawing, Memo, Point, RatedMove, Reason, Stone, implements, module_type, question
from moyo.games.go import EMPTY, Board, Chains


@module_type(460)
class Room:
    """How much open space each chain has within two steps."""

    space: dict[Point, int]  # by the chain's anchor
    advice: tuple[RatedMove, ...]

    @question
    def elbow_room(self, stone: Stone) -> int:
        raise NotImplementedError

    def draw(self) -> Drawing:
        return Drawing(labels={anchor: str(space) for anchor, space in self.space.items()})


def open_space(board: Board, stone: Point) -> int:
    liberties = board.liberties(stone)
    beyond = {point for near in liberties for point in board.neighbours(near)}
    return len(liberties | {point for point in beyond if board[point] == EMPTY})


@implements(Room)
def two_steps(board: Board, chains: Chains, memo: Memo, *, cramped: int = 4) -> Room:
    """Advise a cramped chain to stretch."""
    space = {chain.anchor: memo.read(open_space, board, chain.anchor) for chain in chains}
    advice = [
        RatedMove(move, 1.0, 0.2, (Reason("makes room for {stones}", chain.stones),))
        for chain in chains
        if chain.colour == board.to_move and space[chain.anchor] <= cramped
        for move in chain.liberties
        if board.is_playable(move)
    ]
    return Room(space, tuple(advice))


@two_steps.answers(Room.elbow_room)
def elbow_room(stone: Stone, board: Board) -> int:
    return open_space(board, stone)
