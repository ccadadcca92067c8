"""An entrant at the board, in a worker: started once, timed, and blamed for what it does wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TypeVar

from moyo.errors import EngineError, ModuleFault, MoyoError, RulesDisagreement, warn_once
from moyo.games.base import Position, Result
from moyo.kernels import working_time
from moyo.lab.executor import discard, kept
from moyo.lab.matches.entrants import Entrant
from moyo.play.engine import Engine
from moyo.play.players import Clocks, LineupPlayer, Player

T = TypeVar("T")

# Seconds of silence after which a player has hung, unless the match sets its own limit.
UNTIMED_PATIENCE = 120.0  # to start, to count, or to move with no limit on time
_PATIENCE_PER_VISIT = 0.1
_TIMED_PATIENCE, _OVERRUN = 20.0, 10  # ... and so many times the time for a move
_PATIENCE_AFTER_FLAG = 10.0
_HEAD_START = 5.0  # for an outside engine's own controller, which can say more about a hang


class Mishap(StrEnum):
    """Why a game was not decided on the board."""

    CRASH = "crash"
    HANG = "hang"
    ILLEGAL_MOVE = "illegal move"
    BAD_REPLY = "bad reply"
    FAULT = "module fault"


class Disagreement(Exception):
    """The player of this side reads the rules otherwise, for which nobody is to blame."""

    def __init__(self, side: int, message: str) -> None:
        super().__init__(message)
        self.side = side


class Blame(Exception):
    def __init__(self, side: int, mishap: Mishap, message: str) -> None:
        super().__init__(message)
        self.side, self.mishap = side, mishap


def started(entrant: Entrant) -> Player:
    """The entrant's player, ready to move."""
    if entrant.command:
        registry = entrant.lineup.registry
        protocol, _, command = entrant.command.partition(":")
        player: Player = registry.protocols[protocol].player(registry.game, command)
    else:
        effort = {"time": entrant.time, "visits": entrant.visits, "threads": entrant.threads}
        player = LineupPlayer(Engine(entrant.lineup, **effort), entrant.name)  # type: ignore[arg-type]
    try:
        player.prepare()
    except BaseException:
        player.close()
        raise
    return player


def introduce(entrant: Entrant) -> str:
    """Start a player in this worker and leave it ready. Gives its own name for itself."""
    entrant.lineup.registry.game.rehearsal()[-1].result()  # the rules have kernels too
    return kept(_key(entrant), lambda: started(entrant)).name


class Seat(Player):
    """`watch(side, seconds)` hears of each request, with how long it may take."""

    def __init__(
        self,
        entrant: Entrant,
        side: int,
        seed: int,
        timeout: float | None,
        watch: Callable[[int, float], None],
    ) -> None:
        self.entrant, self.name, self.side = entrant, entrant.name, side
        self.moves, self.seconds = 0, 0.0
        self._seed, self._timeout, self._watch = seed, timeout, watch
        self._player: Player | None = None

    def prepare(self) -> None:
        with self._answerable(UNTIMED_PATIENCE, (EngineError, ModuleFault), starting=True):
            self._player = kept(_key(self.entrant), lambda: started(self.entrant))
            self._player.new_game(self._seed)

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int | None:
        assert self._player is not None
        with self._answerable(self._patience(clocks), (Exception,)):
            began = working_time()
            move = self._player.choose(position, clocks, clean_up)
            self.seconds += working_time() - began
            self.moves += 1
            return move

    def dead_pieces(self, position: Position) -> frozenset[int] | None:
        return self._opinion(lambda player: player.dead_pieces(position))

    def final_score(self, position: Position) -> Result | None:
        return self._opinion(lambda player: player.final_score(position))

    def game_over(self, position: Position, result: Result) -> None:
        if self.entrant.command and self._player:
            with self._answerable(UNTIMED_PATIENCE, ()):
                self._player.game_over(position, result)

    def refused(self, reason: str) -> None:
        discard(_key(self.entrant))  # its board is no longer ours
        raise Blame(self.side, Mishap.ILLEGAL_MOVE, reason)

    def _opinion(self, ask: Callable[[Player], T | None]) -> T | None:
        if self._player is None:
            self.prepare()
        assert self._player is not None
        with self._answerable(UNTIMED_PATIENCE, (MoyoError,)):
            try:
                return ask(self._player)
            except MoyoError as error:
                if _mishap(error) in (Mishap.CRASH, Mishap.HANG) or isinstance(error, ModuleFault):
                    raise
                warn_once(f"{self.name} has no say in the count: {error}")
                return None

    def _patience(self, clocks: Clocks) -> float:
        if clocks:
            return clocks[self.side].until_flag + _PATIENCE_AFTER_FLAG
        if self.entrant.time:
            return _TIMED_PATIENCE + _OVERRUN * self.entrant.time
        return UNTIMED_PATIENCE + _PATIENCE_PER_VISIT * (self.entrant.visits or 0)

    @contextmanager
    def _answerable(
        self, patience: float, faults: tuple[type[Exception], ...], starting: bool = False
    ) -> Iterator[None]:
        """A short timeout is for moves, and does not cut short the loading of an engine."""
        patience = max(self._timeout or 0, patience) if starting else self._timeout or patience
        if self.entrant.command and self._player:
            self._player.set_pace(self.entrant.time, patience)
            patience += (self.entrant.time or 0) + _HEAD_START
        self._watch(self.side, patience)
        try:
            yield
        except RulesDisagreement as error:
            raise Disagreement(self.side, str(error)) from error
        except faults as error:
            discard(_key(self.entrant))
            raise Blame(self.side, _mishap(error), str(error)) from error


def _key(entrant: Entrant) -> tuple[str, str]:
    return "player", entrant.key


def _mishap(error: Exception) -> Mishap:
    if getattr(error, "hung", False):
        return Mishap.HANG
    if isinstance(error, ModuleFault):
        illegal = error.problem.startswith("chose an illegal move")
        return Mishap.ILLEGAL_MOVE if illegal else Mishap.FAULT
    if isinstance(error, EngineError):
        return Mishap.CRASH if error.died else Mishap.BAD_REPLY
    return Mishap.FAULT
