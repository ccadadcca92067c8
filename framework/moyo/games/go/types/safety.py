"""Safety: which stones live, whose each point will be, and the score if play ends here."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.go.benson import pass_alive
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, POINTS, WHITE
from moyo.games.go.scoring import connected, count

Status = Literal["alive", "dead", "seki"]
FinalStatus = Literal["alive", "dead", "seki", "dame", "black_territory", "white_territory"]

_SIGN = {EMPTY: 0.0, BLACK: 1.0, WHITE: -1.0}
_WASTED_MOVE = -5.0  # points


class Unconditional(StrEnum):
    """What holds for a point even if the player it favours always passes."""

    UNDECIDED = "undecided"
    ALIVE = "alive"
    DEAD = "dead"
    BLACK_TERRITORY = "black_territory"
    WHITE_TERRITORY = "white_territory"

    @classmethod
    def of(cls, colour: int, owner: int | None) -> "Unconditional":
        """For a point with this colour on it, and the player who is sure of it."""
        if owner is None:
            return cls.UNDECIDED
        if colour == EMPTY:
            return cls.BLACK_TERRITORY if owner == BLACK else cls.WHITE_TERRITORY
        return cls.ALIVE if colour == owner else cls.DEAD


class ChainStatus(NamedTuple):
    stones: tuple[Point, ...]
    status: Status


@module_type(1100, game="go")
class Safety:
    """Which chains live, and whose each point will be."""

    chains: tuple[ChainStatus, ...]  # by lowest stone
    territory: dict[Point, int]  # by empty point: the colour it counts for, or EMPTY
    lead: float  # Black's, if play ends here
    ownership: NDArray[np.float32]  # by point, from -1, White's, to 1
    settled: dict[Point, Unconditional]  # leaves out the undecided points
    advice: tuple[RatedMove, ...]

    reasons: ClassVar = {"settled": "plays inside an area that is already settled"}

    @classmethod
    def of(
        cls,
        board: Board,
        dead: Iterable[int],
        *,
        ownership: NDArray[np.float32] | None = None,
        sure: Mapping[Point, int] | None = None,
        finished: Board | None = None,
    ) -> "Safety":
        """The whole result, from the dead stones.

        `sure` gives settled points their colour; without it, Benson's algorithm does. `finished`
        is the board to count, if it has borders closed or neutral points filled.
        """
        counted = count(board, dead)
        taken = counted.dead
        if finished:
            counted = count(finished, (stone for stone in taken if finished[stone] == board[stone]))
        statuses: dict[Point, Status] = dict.fromkeys(counted.seki, "seki")
        statuses |= dict.fromkeys(taken, "dead")
        chains = sorted(
            ChainStatus(tuple(chain), statuses.get(chain[0], "alive"))
            for player in (BLACK, WHITE)
            for chain in connected(point for point in board.points if board[point] == player)
        )
        territory = {point: counted.owner[point] for point in board.points if not board[point]}
        if ownership is None:
            ownership = np.zeros(POINTS, np.float32)
            for point, player in counted.owner.items():
                ownership[point] = _SIGN[player or (point not in taken) * board[point]]
        sure = pass_alive(board) if sure is None else sure
        settled = {point: Unconditional.of(board[point], sure[point]) for point in sorted(sure)}
        advice = _warnings(board, settled)
        return cls(tuple(chains), territory, counted.lead, ownership, settled, advice)

    def survey(self, board: Board) -> "Safety":
        return Safety.of(board, (chain[0] for chain in self.final_status_list("dead") if chain))

    @question
    def unconditional_status(self, point: Point) -> Unconditional:
        """What holds for this point however many moves in a row the other side gets."""
        return self.settled.get(point, Unconditional.UNDECIDED)

    @question
    def final_status_list(self, status: FinalStatus) -> tuple[tuple[Point, ...], ...]:
        """The chains, or the empty regions, that have this status if play ends here."""
        owners = {"dame": EMPTY, "black_territory": BLACK, "white_territory": WHITE}
        if status not in owners:
            return tuple(chain.stones for chain in self.chains if chain.status == status)
        points = (point for point, player in self.territory.items() if player == owners[status])
        return tuple(map(tuple, connected(points)))

    @question
    def final_score(self) -> str:
        """The result if play ends here, such as B+3.5, W+2 or 0."""
        return _score(self.lead)

    def draw(self) -> Drawing:
        shapes: dict[Status, Mark] = {"dead": "cross", "seki": "triangle"}
        return Drawing(
            marks={
                stone: shapes[chain.status]
                for chain in self.chains
                if chain.status in shapes
                for stone in chain.stones
            },
            heat={point: owned for point, owned in enumerate(self.ownership.tolist()) if owned},
            text=f"{_score(self.lead)} if play ends here; crosses are dead, triangles in seki",
        )


def _score(lead: float) -> str:
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"


def _warnings(board: Board, settled: Mapping[Point, Unconditional]) -> tuple[RatedMove, ...]:
    """Against every move in a settled area, except in one with dead stones to take off."""
    wasted: set[Point] = set()
    for area in connected(point for point in settled if settled[point] != Unconditional.ALIVE):
        if not any(board[point] == opponent(board.to_move) for point in area):
            wasted.update(area)
    moves = sorted(wasted.intersection(board.legal_moves())) if wasted else []
    return tuple(RatedMove(move, _WASTED_MOVE, 1.0, (Reason("settled"),)) for move in moves)
