"""Territory: whose each point will be, which stones are dead, and the score."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.questions import question
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.go.bearings import steps
from moyo.games.go.benson import pass_alive
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, EMPTY, PASS, POINTS, WHITE
from moyo.games.go.scoring import connected, count
from moyo.language import N_, _

FinalStatus = Literal["alive", "dead", "seki", "dame", "black_territory", "white_territory"]
Ownership = NDArray[np.float32]  # by point, from -1, White's, to 1

SIGN = np.array([0, 1, -1, 0], np.float32)  # by colour: the ownership of what is that player's
OWNED = 0.7  # the ownership from which a point is territory
_WASTED_MOVE = -5.0  # points
_NEARBY = 5  # steps, within which a change of owner is the move's doing
_WORTH_SAYING = 2.5  # points
_CONFIDENCE = 0.3


@module_type(1300, game="go")
class Territory:
    """Whose each point will be, the dead stones and the score."""

    stones: bytes  # the board's
    dead: tuple[Point, ...]
    seki: tuple[Point, ...]  # known only once the board is counted
    owner: NDArray[np.int8]  # by empty point: the colour that it counts for, or EMPTY
    ownership: Ownership
    lead: float  # Black's
    advice: tuple[RatedMove, ...]

    reasons: ClassVar = {
        "settled": N_("plays inside an area that is already settled"),
        "surrounds": N_("makes about {amount} points of territory"),
        "destroys": N_("takes away about {amount} points of {opponent}'s territory"),
    }

    @classmethod
    def counted(
        cls, board: Board, dead: Iterable[int], finished: Board | None = None
    ) -> "Territory":
        """The result if play ends here.

        `finished` is the board to count, if it has borders closed or neutral points filled.
        """
        found = count(board, dead)
        taken = found.dead
        if finished:
            found = count(finished, (stone for stone in taken if finished[stone] == board[stone]))
        owner, ownership = np.zeros(POINTS, np.int8), np.zeros(POINTS, np.float32)
        for point, player in found.owner.items():
            owner[point] = EMPTY if board[point] else player
            ownership[point] = SIGN[player or (point not in taken) * board[point]]
        seki = tuple(sorted(stone for stone in found.seki if board[stone]))
        advice = _warnings(board, pass_alive(board))
        return cls(board.stones, tuple(sorted(taken)), seki, owner, ownership, found.lead, advice)

    @classmethod
    def estimated(
        cls, board: Board, dead: Iterable[Point], ownership: Ownership, sure: dict[Point, int]
    ) -> "Territory":
        """The result to be expected. `sure` gives the settled points their colour."""
        stones = np.frombuffer(board.stones, np.uint8)
        ownership = ownership.copy()
        ownership[list(sure)] = SIGN[list(sure.values())]
        owner = (BLACK * (ownership > OWNED) + WHITE * (ownership < -OWNED)) * (stones == EMPTY)
        lead = float(ownership.sum()) - board.white_bonus
        if board.rules.territory:  # a stone is no point while it lives, and one if it dies
            lead += board.captures[BLACK] - board.captures[WHITE] - float(SIGN[stones].sum())
        taken, advice = tuple(sorted(dead)), _warnings(board, sure)
        return cls(board.stones, taken, (), owner.astype(np.int8), ownership, lead, advice)

    def survey(self, board: Board) -> "Territory":
        dead = self.final_status_list("dead")
        return Territory.counted(board, (chain[0] for chain in dead if chain))

    @question
    def verdict(self) -> "Territory":
        """The result if play ends here, however long it takes to find."""
        return self

    @question
    def final_status_list(self, status: FinalStatus) -> tuple[tuple[Point, ...], ...]:
        """The chains, or the empty regions, that have this status if play ends here."""
        final = self.verdict()
        parts = (
            connected(p for p in final._points_of(colour) if final._status(p) == status)
            for colour in (EMPTY, BLACK, WHITE)
        )
        return tuple(sorted(tuple(part) for each in parts for part in each))

    @question
    def final_score(self) -> str:
        """The result if play ends here, such as B+3.5, W+2 or 0."""
        return _score(self.verdict().lead)

    @question
    def estimate_score(self) -> str:
        """The likely result, with bounds, as GNU Go writes it."""
        # The bounds are on White's lead.
        doubt = float(np.sqrt((1 - self.ownership[self._on_board()] ** 2).sum()))
        bounds = f"upper bound: {doubt - self.lead:.1f}, lower: {-doubt - self.lead:.1f}"
        return f"{'B' if self.lead > 0 else 'W'}+{abs(self.lead):.1f} ({bounds})"

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        """The territory that the move made or destroyed nearby, if it is no part of a fight."""
        player = board.to_move
        is_contact = any(board[near] == opponent(player) for near in board.neighbours(move))
        if move == PASS or is_contact or after.dead != self.dead:
            return
        shift = SIGN[player] * (after.ownership - self.ownership)
        shifted = np.flatnonzero(shift > 0).tolist()
        near = [point for point in shifted if 0 < steps(point, move) <= _NEARBY]
        changes = {
            "surrounds": [point for point in near if after.owner[point] == player],
            "destroys": [point for point in near if self.owner[point] == opponent(player)],
        }
        for kind, points in changes.items():
            if (gain := float(shift[points].sum())) > _WORTH_SAYING:
                reason = Reason(kind, (), (move,), amount=round(gain))
                yield RatedMove(move, gain, _CONFIDENCE, (reason,))

    def _on_board(self) -> NDArray[np.bool_]:
        return np.frombuffer(self.stones, np.uint8) <= WHITE

    def _points_of(self, colour: int) -> Iterator[Point]:
        return (Point(point) for point, found in enumerate(self.stones) if found == colour)

    def _status(self, point: Point) -> str:
        if self.stones[point] == EMPTY:
            return ("dame", "black_territory", "white_territory")[int(self.owner[point])]
        return "dead" if point in self.dead else "seki" if point in self.seki else "alive"

    def draw(self) -> Drawing:
        marks: dict[Point, Mark] = dict.fromkeys(self.dead, "cross")
        return Drawing(
            marks=marks | dict.fromkeys(self.seki, "triangle"),
            heat={point: owned for point, owned in enumerate(self.ownership.tolist()) if owned},
            text=_("about {score}; crosses are dead").format(score=_score(round(self.lead, 1))),
        )


def _score(lead: float) -> str:
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"


def _warnings(board: Board, sure: dict[Point, int]) -> tuple[RatedMove, ...]:
    """Against every move in a settled area, except in one with dead stones to take off."""
    wasted: set[Point] = set()
    for area in connected(point for point, owner in sure.items() if board[point] != owner):
        if not any(board[point] == opponent(board.to_move) for point in area):
            wasted.update(area)
    moves = sorted(wasted.intersection(board.legal_moves())) if wasted else []
    return tuple(RatedMove(move, _WASTED_MOVE, 1.0, (Reason("settled"),)) for move in moves)
