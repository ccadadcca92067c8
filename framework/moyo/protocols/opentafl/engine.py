"""Moyo as an engine inside OpenTafl. The command line has already said `hello`."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.hooks import Connection
from moyo.errors import MoyoError
from moyo.games.base import Result, opponent
from moyo.games.tafl import ATTACKERS, TAFL, Board, move_name
from moyo.play.clocks import Clock
from moyo.play.game import Game
from moyo.play.time_use import LAG
from moyo.protocols.opentafl import wire
from moyo.protocols.opentafl.follower import Follower
from moyo.protocols.preparation import Preparation
from moyo.protocols.streams import LONGEST_LINE, arrivals

_CLOCK_SECONDS = 0.02  # the specification has `clock` follow `play`, so it is given this long
_SHARE_FOR_COMPILING = 0.5  # of the time until the flag; a move made without search is a poor one
_LONGEST_ANALYSIS = 86_400.0
_MOST_WAITING = 1000  # commands

log = logging.getLogger("moyo")


class _Command(NamedTuple):
    name: str
    rest: str
    received: float
    stop: threading.Event  # set once a later command has made its search pointless


def serve(game: Game, connection: Connection) -> None:
    if connection.ponders:
        log.warning("--ponder has no effect under the OpenTafl protocol")
    _Server(game, connection).run()


class _Server:
    def __init__(self, game: Game, connection: Connection) -> None:
        self._game, self._connection = game, connection
        self._follower, self._preparation = Follower(game, self._status), Preparation(game)
        self._commands: queue.Queue[_Command | None] = queue.Queue(_MOST_WAITING)
        self._ahead: list[_Command | None] = []
        self._clocks: dict[int, Clock] = {}
        self._has_new_clocks = False
        self._handlers: dict[str, Callable[[_Command], None]] = {
            "rules": self._rules,
            "position": lambda command: self._follower.set_position(command.rest),
            "side": lambda command: self._follower.set_side(TAFL.parse_side(command.rest)),
            "move": lambda command: self._follower.follow([], command.rest),
            "opponent-move": self._opponent_move,
            "clock": self._clock,
            "play": self._play,
            "analyze": self._analyze,
            "error": self._error,
            "finish": self._finish,
            "hello": lambda _: None,
        }

    def run(self) -> None:
        """Serve until `goodbye`, or until the host goes away."""
        self._preparation.start()
        threading.Thread(target=self._listen, name="moyo-listen", daemon=True).start()
        while command := self._ahead.pop() if self._ahead else self._commands.get():
            try:
                if command.name not in self._handlers:
                    raise MoyoError("there is no such command")
                self._handlers[command.name](command)
            except MoyoError as error:
                # Without rules or a move there can be no game.
                code = wire.FATAL if command.name in ("rules", "play") else wire.WARNING
                self._say(f"error {code} {command.name[:40]}: {error}")

    def _listen(self) -> None:
        stop, connection = threading.Event(), self._connection
        for line, cut_short, received in connection.lines or arrivals(connection.source):
            name, *words = line.lstrip("\ufeff").split() or [""]
            if cut_short:
                name, words = f"a line of over {LONGEST_LINE:,} bytes", []
            if name in ("finish", "goodbye"):
                stop.set()
                stop = threading.Event()
            if name == "goodbye":
                break
            if name:
                self._commands.put(_Command(name, " ".join(words), received, stop))
        self._commands.put(None)

    def _say(self, line: str) -> None:
        with suppress(OSError):  # the host has gone, and its end of our input with it
            self._connection.sink.write(f"{wire.one_line(line)}\n".encode())
            self._connection.sink.flush()

    def _status(self, text: str) -> None:
        self._say(f"status {text}")

    def _rules(self, command: _Command) -> None:
        self._follower.start(wire.read_rules(command.rest, self._status))
        if not self._has_new_clocks:  # they were another game's
            self._clocks = {}

    def _opponent_move(self, command: _Command) -> None:
        moves, _, position = command.rest.partition(" ")
        self._follower.follow(moves.split("|"), position)

    def _clock(self, command: _Command) -> None:
        self._clocks, self._has_new_clocks = wire.read_clocks(command.rest), True

    def _error(self, command: _Command) -> None:
        codes = {str(refusal.value): refusal for refusal in wire.Refusal}
        if refusal := codes.get(command.rest.partition(" ")[0]):
            self._follower.refuse(refusal)

    def _finish(self, command: _Command) -> None:
        winners = {str(code): side for side, code in wire.FINISH_CODES.items()}
        self._clocks = {}
        if command.rest not in winners:
            self._follower.proposed = None
            return
        self._follower.confirm()  # OpenTafl does not acknowledge a move that ends the game
        board, winner = self._follower.board, winners[command.rest]
        is_agreed = board.over and board.result().winner == winner
        self._game.tree.finish(board.result() if is_agreed else Result(winner))

    def _play(self, command: _Command) -> None:
        follower, side = self._follower, TAFL.parse_side(command.rest)
        follower.set_side(side)
        follower.play_on()
        board, clock = follower.board, self._clock_of(side)
        if not (allowed := [m for m in board.legal_moves() if m not in follower.refused]):
            raise MoyoError("I have no move that both your rules and mine allow")
        patience = clock.until_flag * _SHARE_FOR_COMPILING if clock else math.inf
        if self._preparation.wait(command.stop, command.received + patience):
            clock = clock and clock.running(time.monotonic() - command.received)
            effort = self._game.engine.effort_under(clock, board)
            choice = self._think(command, effort)
            move = choice.move if choice.move in allowed else allowed[0]
            self._status(_summary(board, choice))
        else:
            move = _hasty_move(board, allowed)
            self._status("I am still compiling, which happens once, and move without a search.")
        if not command.stop.is_set():
            follower.proposed = move
            self._say(f"move {move_name(move)}")

    def _analyze(self, command: _Command) -> None:
        try:
            count, seconds = (float(word) for word in command.rest.split())
        except ValueError:
            count = seconds = 0
        if not (1 <= count < 2**31 and 0 <= seconds <= _LONGEST_ANALYSIS):
            raise MoyoError("give a number of lines and of seconds, as in 'analyze 3 10'")
        self._follower.confirm()
        if (board := self._follower.board).over:
            raise MoyoError(TAFL.verdict(board.result()))
        if not self._preparation.wait(command.stop):
            return
        left = max(seconds - (time.monotonic() - command.received) - 2 * LAG, seconds / 2, LAG)
        effort = self._game.engine.effort._replace(seconds=left, analyses=True, lines=int(count))
        best = self._think(command, effort).weighed[: int(count)]
        pairs = (f"{_line_text(each)} {_score(board, each):.2f}" for each in best)
        if not command.stop.is_set():
            self._say(f"analysis {len(best)} {' '.join(pairs)}")

    def _clock_of(self, side: int) -> Clock | None:
        if not (self._has_new_clocks or self._ahead):
            with suppress(queue.Empty):
                self._ahead.append(self._commands.get(timeout=_CLOCK_SECONDS))
        if self._ahead and (following := self._ahead[0]) and following.name == "clock":
            with suppress(MoyoError):  # it is then reported in its turn
                self._clock(following)
                self._ahead.clear()
        self._has_new_clocks = False
        return self._clocks.get(side)

    def _think(self, command: _Command, effort: Effort) -> Choice:
        """The protocol has no way to resign."""
        effort = effort._replace(avoid=self._follower.refused, may_resign=False)
        watcher = Watcher(stop=command.stop)
        return self._game.engine.think(self._follower.board, effort, watcher)[Choice]


def _hasty_move(board: Board, allowed: list[int]) -> int:
    """A win, or else the greatest capture that does not lose at once."""

    def is_won(position: Board, side: int) -> bool:
        return position.over and position.result().winner == side

    def is_safe(after: Board) -> bool:
        replies = map(after.play, after.legal_moves())
        return not any(is_won(each, opponent(side)) for each in (after, *replies))

    side, boards = board.to_move, {move: board.play(move) for move in allowed}
    ranked = sorted(
        allowed, key=lambda move: (not is_won(boards[move], side), -len(boards[move].taken))
    )
    return next((move for move in ranked if is_safe(boards[move])), ranked[0])


def _line_text(candidate: Candidate) -> str:
    return "|".join(map(move_name, candidate.line or (candidate.move,)))


def _score(board: Board, candidate: Candidate) -> float:
    """For the attackers, as OpenTafl's own scores are."""
    return (candidate.score if board.to_move == ATTACKERS else -candidate.score) + 0.0


def _summary(board: Board, choice: Choice) -> str:
    best = choice.weighed[0]
    return f"{choice.visits:,} nodes, score {_score(board, best):+.2f}: {_line_text(best)}"
