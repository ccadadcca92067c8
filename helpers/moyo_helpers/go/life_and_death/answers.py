"""The questions of `life_and_death` on a real board, and its whole-board result.

Each reading is given its frame as an argument and sees nothing else, so the memo reuses it for
exactly as long as the frame stays the same.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from moyo import Memo, Move, Stone
from moyo.games.base import Point, opponent
from moyo.games.go import (
    PASS,
    Board,
    Certainty,
    Eyes,
    Fate,
    Group,
    Groups,
    LifeAndDeath,
    Outcome,
    Reading,
)
from moyo.games.go.benson import EYES_TO_LIVE
from moyo.games.go.types.life_and_death import needless
from moyo_helpers.go.life_and_death import reading
from moyo_helpers.go.life_and_death.frame import Frame, frame_of
from moyo_helpers.go.life_and_death.layout import layout_of
from moyo_helpers.go.life_and_death.rules import ATTACKER, DEFENDER
from moyo_helpers.go.point_sets.sets import near, set_of

Method = Literal["read", "prove", "estimate"]  # the functions of `reading`
Stones = tuple[Point, ...]

PLAYING_NODES = 3000  # for each reading of the whole-board result

_GLANCE = 50  # divides the nodes, for seeing whether no move is needed
_ESTIMATED_LINE = 7  # moves: the rest of an estimate's line is too lightly read to be shown

# The whole-board result leaves out a group with more room, exits or empty points than this,
_MOST_ROOM, _MOST_EXITS, _MOST_EMPTY = 14, 5, 45
# and one with fewer stones, or stones and room together, which is a matter for tactics.
_FEWEST_STONES, _LEAST_BULK = 3, 5
_SHORT_OF_LIBERTIES = 2  # a wall with so few may fall, so its eyes are not taken on trust
_HAS_TWO_EYES = Reading(Outcome.FAILS)


class Owl(NamedTuple):
    """One way of reading, on one board."""

    board: Board
    memo: Memo
    method: Method
    nodes: int

    def attack(self, stones: Stones) -> Reading:
        return self._first_move(stones, ATTACKER)

    def defend(self, stones: Stones) -> Reading:
        return self._first_move(stones, DEFENDER)

    def after(self, move: int, player: int, stones: Stones) -> Outcome:
        """What a move achieves for its player, who attacks or defends these stones."""
        side = ATTACKER if player == self.board[stones[0]] else DEFENDER
        return outcome_of_move(
            self.board, move, player, stones, lambda *later: self._read(frame_of(*later), side)
        )

    def fate(self, stones: Stones) -> Fate:
        return self._fate(frame_of(self.board, stones), stones)

    def survey(self, groups: Groups, eyes: Eyes) -> LifeAndDeath:
        """Read the groups that are enclosed, or nearly so."""
        fates = self.memo.each(lambda group: self._surveyed(group, eyes), groups)
        return LifeAndDeath.of((fate for fate in fates if fate), self.board)

    def _first_move(self, stones: Stones, side: int) -> Reading:
        frame = frame_of(self.board, stones)
        threat = self._replace(nodes=self.nodes // _GLANCE + 1)._read(frame, 1 - side)
        if not threat.outcome and threat.certainty == Certainty.PROVED:
            return needless(threat)
        return self._shown(self._read(frame, side), stones, side)

    def _surveyed(self, group: Group, eyes: Eyes) -> Fate | None:
        colour, stones, liberties = group
        layout, key = layout_of(self.board.stones), set_of(stones)
        room = layout.room(key, layout.stones[colour], layout.lively[opponent(colour)]).bit_count()
        if not key & layout.short_of_liberties(colour, _SHORT_OF_LIBERTIES):
            # A cramped group may be cut off from a space that it shares with others.
            others = near(layout.stones[colour] & ~key) if room <= _MOST_ROOM else 0
            spaces = (each for each in eyes.of(stones, colour) if not set_of(each.points) & others)
            if sum(space.least for space in spaces if space.certainty) >= EYES_TO_LIVE:
                return Fate.of(colour, stones, _HAS_TWO_EYES, None)
        is_slight = len(stones) < _FEWEST_STONES or len(stones) + room < _LEAST_BULK
        if is_slight or room > _MOST_ROOM or (not room and len(liberties) <= _SHORT_OF_LIBERTIES):
            return None
        frame = frame_of(self.board, stones)
        if frame.exits.bit_count() > _MOST_EXITS or frame.empty.bit_count() > _MOST_EMPTY:
            return None
        return self._fate(frame, stones)

    def _fate(self, frame: Frame, stones: Stones) -> Fate:
        colour, attack = self.board[stones[0]], self._read(frame, ATTACKER)
        if not attack.outcome:
            seki = bool(attack.certainty) and self.memo.read(
                _is_seki, self.board, bytes(frame), self.nodes
            )
            return Fate.of(colour, stones, self._shown(attack, stones, ATTACKER), None, seki=seki)
        defence = self._shown(self._read(frame, DEFENDER), stones, DEFENDER)
        return Fate.of(colour, stones, self._shown(attack, stones, ATTACKER), defence)

    def _read(self, frame: Frame, side: int) -> Reading:
        content = bytes(reading.essentials(frame))
        return self.memo.read(_read, self.board, content, self.method, side, self.nodes)

    def _shown(self, found: Reading, stones: Stones, side: int) -> Reading:
        """With as much of its line as can be played on the board."""
        line = found.line if found.certainty == Certainty.PROVED else found.line[:_ESTIMATED_LINE]
        colour = self.board[stones[0]]
        player = colour if side == DEFENDER else opponent(colour)
        return found._replace(line=self.memo.read(playable_line, self.board, line, player))


def stones_with(stone: Stone, groups: Groups) -> Stones:
    """The group that a question about this stone concerns."""
    group = groups.at(stone)
    return group.stones if group else (Point(stone),)


def outcome_of_move(
    board: Board, move: int, player: int, stones: Stones, reply: Callable[[Board, Stones], Reading]
) -> Outcome:
    """For its player. `reply` reads for the opponent, on the next board, with the stones left."""
    later, colour = board.play(move, player), board[stones[0]]
    left = tuple(stone for stone in stones if later[stone] == colour)
    if 2 * len(left) < len(stones):
        return Outcome.FAILS if player == colour else Outcome.WORKS
    return reply(later, left).outcome.for_opponent


def _read(_view: Board, frame: bytes, method: Method, side: int, nodes: int) -> Reading:
    found: Reading = getattr(reading, method)(Frame.from_bytes(frame), side, nodes)
    return found


def _is_seki(_view: Board, frame: bytes, nodes: int) -> bool:
    return reading.is_seki(Frame.from_bytes(frame), nodes)


def playable_line(view: Board, line: tuple[Move, ...], player: int) -> tuple[Move, ...]:
    """A line up to its last stone, or to a move that would need a ko threat first."""
    length = 0
    for number, move in enumerate(line, 1):
        if not view.is_playable(move, player):
            break
        view, player = view.play(move, player), opponent(player)
        length = length if move == Move(PASS) else number
    return line[:length]
