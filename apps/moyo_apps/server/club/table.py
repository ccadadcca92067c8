"""One game. Every change is decided here, at one instant, and is then saved and told."""

import time
import weakref
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from moyo.errors import MoyoError
from moyo.games.base import FIRST, NOBODY, SECOND, Result, opponent
from moyo.games.game_type import GameType
from moyo.games.record import Node
from moyo.play.referee import Referee
from moyo.play.tree import GameTree
from moyo_apps.server.club import events, limits
from moyo_apps.server.club.archive import Ending, Stored
from moyo_apps.server.club.members import Event, Member, Visitor, tell
from moyo_apps.server.club.seats import NetworkPlayer
from moyo_apps.server.replies import Forbidden
from moyo_apps.server.stopwatch import Stopwatch

if TYPE_CHECKING:
    from moyo_apps.server.club.club import Club

Favour = Literal["takeback", "help"]  # what takes both players' consent


class Table:
    def __init__(
        self, club: "Club", game: GameType, stored: Stored, players: list[NetworkPlayer]
    ) -> None:
        """It replays the game, and touches nothing else, so it may be made on any thread."""
        self.club, self.game = club, game
        self.number, self.card, record, self.ending = stored
        self.players: dict[int, NetworkPlayer] = {FIRST: players[0], SECOND: players[1]}
        self.referee = Referee(GameTree(game, record), self.players, self.card.terms.control)
        weakref.finalize(self, _take_apart, record.root)
        self.history = events.History(game, self.referee.tree.position)
        self.audience: set[Visitor] = set()
        self.chat: deque[Event] = deque(maxlen=limits.CHAT_KEPT)
        self.request: tuple[Favour, int] | None = None  # and the side that asks
        self.awaited: set[int] = set()  # the sides that have yet to come back after a restart
        self.stopwatch = Stopwatch()
        self._proposed_at: float | None = None

    @property
    def tree(self) -> GameTree:
        return self.referee.tree

    @property
    def phase(self) -> str:
        return "over" if self.ending else "counting" if self.referee.must_count else "playing"

    @property
    def clock_runs(self) -> bool:
        is_excused = self.tree.position.to_move in self.awaited or self.club.ledger.trouble
        return bool(self.referee.control) and self.phase == "playing" and not is_excused

    @property
    def has_engine(self) -> bool:
        return any(player.engine for player in self.players.values())

    def is_player(self, member: Member) -> bool:
        return any(player.member is member for player in self.players.values())

    def side_of(self, member: Member) -> int:
        """In a game that is still going on."""
        if self.ending:
            raise MoyoError("the game is over")
        for side, player in self.players.items():
            if player.member is member:
                return side
        raise Forbidden("you are not playing in this game")

    def tell(self, make: Callable[[], Event]) -> None:
        tell(self.club.ledger, self.audience, make)

    def join(self, visitor: Visitor) -> None:
        self.audience.add(visitor)
        visitor.watched[self.number] = self
        tell(self.club.ledger, [visitor], lambda: events.whole(self))
        if not self.ending and self.is_player(visitor.member):
            self.awaited.discard(self.side_of(visitor.member))
            self.refresh()

    def leave(self, visitor: Visitor) -> None:
        self.audience.discard(visitor)
        del visitor.watched[self.number]

    def play(self, side: int, move: int, number: int, seconds: float | None = None) -> None:
        """Make the game's move `number`. If the time has gone, the game is lost instead.

        The server's own engines say how many `seconds` they thought, and pay for no queue.
        """
        position = self.tree.position
        if self.phase != "playing" or side != position.to_move:
            raise MoyoError("it is not your turn")
        if number != position.move_number + 1:
            raise MoyoError(f"the next move is number {position.move_number + 1}, not {number}")
        self.players[side].move = move
        waited = self.stopwatch.stop()
        try:
            self.referee.turn(waited if seconds is None else seconds)
        except MoyoError:
            self._start_clock()
            raise
        if self.tree.position.move_number == number:
            self.request = None
            self.awaited.discard(side)
            self.club.archive.add_move(self.number, number, self.tree.node)
            step = self.history.add(self.tree.position)
            self._carry_on(lambda: events.move(self, step))
        else:
            self._carry_on()

    def finish(self, result: Result) -> None:
        """Unless a flag has already fallen."""
        self._charge_clock()
        if not self.tree.result:
            self.tree.finish(result)
        self._carry_on()

    def claim(self, side: int) -> None:
        rival = self.players[opponent(side)]
        away = min(rival.member.seconds_away, self.club.seconds_open, time.time() - self.card.began)
        if rival.engine or away < limits.ABSENCE:
            raise MoyoError(f"a game can be claimed after {limits.ABSENCE // 60} minutes' absence")
        self.finish(Result(side, how="forfeit"))

    def ask(self, side: int, favour: Favour) -> None:
        if self.request:
            raise MoyoError("a request is already waiting for its answer")
        if favour == "takeback" and not self._moves_to_take_back(side):
            raise MoyoError("you have no move to take back")
        self.request = (favour, side)
        rival = self.players[opponent(side)]
        if rival.engine or rival.member.speaks_text:
            self.answer(opponent(side), favour, agrees=bool(rival.engine))
        else:
            self.refresh()

    def answer(self, side: int, favour: Favour, agrees: bool) -> None:
        """The side that asked may only withdraw."""
        if self.request not in [(favour, opponent(side))] + [(favour, side)] * (not agrees):
            raise MoyoError(f"no request for {favour} is waiting for your answer")
        self.request = None
        if not agrees:
            self.tell(lambda: {"event": "declined", "table": self.number, "favour": favour})
        elif favour == "takeback":
            self._take_back(opponent(side))
            return
        else:
            self.card = self.card._replace(help=True, terms=self.card.terms._replace(rated=False))
            self.club.archive.amend(self.number, self.card)
            self.club.show(self)
        self.refresh()

    def propose(self, side: int, dead: frozenset[int], insists: bool) -> None:
        """The game ends if the other side says the same. To insist on a difference resumes play."""
        if self.phase != "counting":
            raise MoyoError("the game is not being counted")
        self.players[side].dead, theirs = dead, self.players[opponent(side)].dead
        if theirs is None:  # so that a change at the last moment cannot stand unseen
            self._proposed_at = time.monotonic()
        if theirs is not None and (insists or theirs == dead):
            self._count()
        else:
            self.refresh()

    def refresh(self) -> None:
        """After any change that leaves the position as it is."""
        if not self.ending:
            self._charge_clock()
            self._carry_on()

    def tidy(self) -> None:
        """See to the limits on waiting."""
        people = [player.member for player in self.players.values() if not player.engine]
        unanswered = time.monotonic() - self._proposed_at if self._proposed_at else 0
        if min(self.club.seconds_open, *(x.seconds_away for x in people)) > limits.ABANDONMENT:
            self.finish(Result(NOBODY, how="abandonment"))
        elif min(self.club.seconds_open, unanswered) > limits.COUNTING:
            self._count()
        elif self.awaited and self.club.seconds_open > limits.ABSENCE:
            self.awaited.clear()
            self.refresh()

    def _count(self) -> None:
        self._proposed_at = self.request = None
        self.referee.turn()
        self._carry_on()

    def _moves_to_take_back(self, side: int) -> int:
        """To where this side last began a turn, which may have been of several moves."""
        here, first = self.tree.position, self.card.terms.opening_moves
        for earlier in self.tree.earlier_choices({side}):
            if earlier.move_number < first:
                break
            if earlier.move_number == first or not earlier.is_mid_turn:
                return here.move_number - earlier.move_number
        return 0

    def _take_back(self, side: int) -> None:
        """The clocks go back too, since the referee reads them from the record."""
        self._charge_clock()
        if self.tree.result:
            self._carry_on()
            return
        moves = self._moves_to_take_back(side)
        self.tree.undo(moves)
        self.tree.node.children.clear()
        tree = GameTree(self.game, self.tree.record)
        self.referee = Referee(tree, self.players, self.referee.control)
        self.history.take_back(moves, tree.position)
        self._proposed_at = self.players[FIRST].dead = self.players[SECOND].dead = None
        self.club.archive.take_back(self.number, tree.position.move_number)
        self._carry_on(lambda: events.whole(self))

    def _charge_clock(self) -> None:
        was_running, seconds = self.stopwatch.is_running, self.stopwatch.stop()
        if was_running and not self.players[self.tree.position.to_move].engine:
            self.referee.accept(None, seconds)

    def _start_clock(self) -> None:
        if self.clock_runs and not self.stopwatch.is_running:
            side = self.tree.position.to_move
            left = self.referee.seconds_to_flag
            self.stopwatch.start(None if self.players[side].engine else left, self.refresh)

    def _carry_on(self, event: Callable[[], Event] | None = None) -> None:
        referee, position = self.referee, self.tree.position
        has_ended = not position.needs_agreement if referee.must_count else referee.is_endless
        if has_ended and not self.tree.result:
            referee.turn()
        if result := self.tree.result:
            self.request = None
            self.ending = Ending(result, tuple(sorted(referee.dead)), self.club.rate(self, result))
            self.club.archive.end(self.number, self.ending)
        self.tell(event or (lambda: events.state(self)))
        if not self.ending and position.forced_move is not None:
            self.play(position.to_move, position.forced_move, position.move_number + 1)
            return
        # A move is not the opponent's to think about until they have been told of it.
        if event:
            self.club.ledger.then(self._start_clock)
        else:
            self._start_clock()
        self.club.follow(self)


def _take_apart(root: Node) -> None:
    """Parents and children point to each other, so a record would wait for the collector."""
    for node in root.walk():
        node.parent = None
