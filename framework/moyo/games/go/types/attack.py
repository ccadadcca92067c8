"""Attack: the moves that press weak groups, and the moves that look after them."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple, Self

from moyo.blackboard.advice import RatedMove, Reason
from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.types import module_type
from moyo.games.base import Point, opponent
from moyo.games.go.bearings import is_cap, is_led_to, lies_between, line_of, nearest, steps_to
from moyo.games.go.board import Board
from moyo.games.go.points import DIAGONALS, PASS, STEPS
from moyo.games.go.types.safety import REACH, WEAK, stake_of
from moyo.language import N_, _

_LEANING_REACH = 5
_BASE_LINE = 3  # no higher move makes a base or takes one
_OPEN_LINE = 4  # no lower move faces the centre
_SOME_BASE, _SOME_AIR, _SOME_FRIENDS = 1.0, 0.6, 0.8  # changes that a player would notice
_A_BASE = 2.0
_NOTICEABLE = 0.02  # a change of strength
_BLOCKED, _FREED = 0.6, 1.5  # shares of the air that a group had
_CONFIDENCE = 0.5
_PRESSING = ("caps", "takes_base", "blocks", "separates", "leans", "splits", "presses")
_RELIEVING = ("runs", "makes_base", "links", "reinforces")


class Footing(NamedTuple):
    """What a group has to live on. Each measure counts the points that it can reach."""

    colour: int
    stones: tuple[Point, ...]
    is_weak: bool  # and with too many liberties for its fate to be mere tactics
    strength: float
    base: float  # room for eyes
    air: float  # the open board
    friends: float  # other living stones


Change = tuple[Footing, Footing]  # before a move and after it


@module_type(1800, game="go")
class Attack:
    """The weak groups, the moves that press them, and their defences."""

    footings: tuple[Footing, ...]  # of the groups that are not dead, by lowest stone
    advice: tuple[RatedMove, ...] = ()

    reasons: ClassVar = {
        "caps": N_("caps {stones}"),
        "takes_base": N_("takes away the base of {stones}"),
        "blocks": N_("blocks the way out for {stones}"),
        "separates": N_("keeps {stones} from linking up with {point}"),
        "leans": N_("leans on the stone at {point}, aiming at {stones}"),
        "splits": N_("makes a splitting attack on {stones} and the group at {point}"),
        "presses": N_("puts pressure on {stones}"),
        "runs": N_("runs out with {stones}"),
        "makes_base": N_("widens the base of {stones}"),
        "links": N_("links {stones} up with the group at {point}"),
        "reinforces": N_("reinforces {stones}"),
    }
    implies: ClassVar = {
        **dict.fromkeys(_PRESSING, ("safety.weakens", "attack.presses", "shape.cap")),
        **dict.fromkeys(_RELIEVING, ("safety.strengthens", "attack.reinforces")),
    }

    @property
    def weak(self) -> list[Footing]:
        return [footing for footing in self.footings if footing.is_weak]

    def at(self, stone: int) -> Footing | None:
        return self._by_stone.get(stone)

    @functools.cached_property
    def _by_stone(self) -> dict[int, Footing]:
        return {stone: footing for footing in self.footings for stone in footing.stones}

    def effects(self, after: Self, board: Board, move: int) -> Iterator[RatedMove]:
        if move == PASS or not after.at(move):  # a doomed stone presses nothing
            return
        changes = [(old, new) for old in self.footings if (new := after.at(old.stones[0]))]
        for value, reason in self.achievements(board, move, changes):
            yield RatedMove(move, value, _CONFIDENCE, (reason,))

    def achievements(
        self, board: Board, move: int, changes: Iterable[Change]
    ) -> Iterator[tuple[float, Reason]]:
        """What a player would say of a move that changes the groups so, and the points gained."""
        pressed = []
        for old, new in changes:
            is_ours = old.colour == board.to_move
            gain = (new.strength - old.strength) * (1 if is_ours else -1)
            if gain < _NOTICEABLE or steps_to(move, old.stones) > _LEANING_REACH:
                continue
            value = gain * stake_of(old.stones)
            if not is_ours and new.is_weak:
                pressed.append((value, old, self._pressure(board, move, old, new)))
            elif is_ours and old.is_weak and (reason := self._relief(board, move, old, new)):
                yield value, reason
        near = [old for _value, old, _why in pressed if is_led_to(board, move, old.stones)]
        if len(near) > 1 and lies_between(move, near[0].stones, near[1].stones):
            split = Reason("splits", near[0].stones, (move,), near[1].stones[0])
            yield sum(value for value, _old, _why in pressed), split
        else:
            yield from ((value, reason) for value, _old, reason in pressed if reason)

    def _pressure(self, board: Board, move: int, old: Footing, new: Footing) -> Reason | None:
        stones, line = old.stones, line_of(board, move)
        if wall := self._leant_on(board, move, old, new):
            return Reason("leans", stones, (move,), wall)
        if not is_led_to(board, move, stones):
            return None
        on_the_side = line <= _BASE_LINE and line_of(board, nearest(move, stones)) <= _OPEN_LINE
        shut_in = new.air <= min(_BLOCKED * old.air, old.air - _SOME_AIR)
        if is_cap(board, move, stones):
            return Reason("caps", stones, (move,))
        if on_the_side and new.base <= min(_BLOCKED * old.base, old.base - _SOME_BASE):
            return Reason("takes_base", stones, (move,))
        if shut_in and _is_out_ahead(board, move, stones):
            return Reason("blocks", stones, (move,))
        cut_off = new.friends <= min(_BLOCKED * old.friends, old.friends - _SOME_FRIENDS)
        if cut_off and (friend := self._friend_beyond(board, move, old)):
            return Reason("separates", stones, (move,), friend)
        is_close = steps_to(move, stones) < REACH and line > 1
        return Reason("presses", stones, (move,)) if old.is_weak and is_close else None

    def _relief(self, board: Board, move: int, old: Footing, new: Footing) -> Reason | None:
        stones = old.stones
        if not is_led_to(board, move, stones):
            return None
        has_grown = len(new.stones) > len(stones) + 1
        is_helped = has_grown or new.friends >= old.friends + _SOME_FRIENDS
        if is_helped and (friend := self._friend_beyond(board, move, old)):
            return Reason("links", stones, (move,), friend)
        if line_of(board, move) <= _BASE_LINE and new.base >= old.base + _A_BASE:
            return Reason("makes_base", stones, (move,))
        is_close = steps_to(move, stones) < REACH
        is_freer = new.air >= max(_FREED * old.air, old.air + _SOME_AIR)
        head = max(line_of(board, stone) for stone in stones)
        jumps_out = line_of(board, move) > head + 1 and not _touched(board, move)
        if (is_freer or jumps_out) and _is_out_ahead(board, move, stones):
            return Reason("runs", stones, (move,))
        return Reason("reinforces", stones, (move,)) if is_close else None

    def _leant_on(self, board: Board, move: int, old: Footing, new: Footing) -> Point | None:
        """A stronger group's stone that the move attaches to, on the weak group's way out."""
        touched = _touched(board, move)
        is_alone = all(board[move + step] != board.to_move for step in STEPS + DIAGONALS)
        if len(touched) != 1 or not is_alone or not old.is_weak or len(old.stones) == 1:
            return None
        wall, gap = self.at(touched[0]), steps_to(touched[0], old.stones)
        is_apart = wall and not wall.is_weak and gap > max(REACH, steps_to(move, old.stones))
        hinders = old.air - new.air >= _SOME_AIR / 2 and line_of(board, move) >= _BASE_LINE
        return touched[0] if is_apart and hinders else None

    def _friend_beyond(self, board: Board, move: int, group: Footing) -> Point | None:
        """A stone of a safe group, such that the move stands between it and this group."""
        for friend in self.footings:
            if friend.colour == group.colour and friend.strength >= WEAK > group.strength:
                ends = (group.stones, friend.stones)
                is_close = all(steps_to(move, end) < REACH for end in ends)
                if is_close and lies_between(move, *ends) and is_led_to(board, move, friend.stones):
                    return nearest(move, friend.stones)
        return None

    def draw(self) -> Drawing:
        marks: dict[int, Mark] = {s: "triangle" for footing in self.weak for s in footing.stones}
        return Drawing(
            marks=marks,
            labels={rated.move: f"{rated.value:.1f}" for rated in self.advice},
            text=_("triangles are weak groups; labels are the points that a move gains"),
        )


def _touched(board: Board, move: int) -> list[Point]:
    return [near for near in board.neighbours(move) if board[near] == opponent(board.to_move)]


def _is_out_ahead(board: Board, move: int, stones: Sequence[Point]) -> bool:
    """Towards the centre from these stones, and not in a contact fight away from them."""
    is_clear = steps_to(move, stones) < REACH or not _touched(board, move)
    lowest = max(_OPEN_LINE, line_of(board, nearest(move, stones)))
    return is_clear and line_of(board, move) >= lowest
