"""An outside GTP engine at the board."""

import contextlib
import re
from typing import Any

from moyo.blackboard.replies import from_text
from moyo.errors import IllegalMove, MoyoError
from moyo.games.base import NOBODY, RESIGN, Move, Point, Position, Result
from moyo.games.game_type import GameType
from moyo.play.players import Clocks
from moyo.protocols.conversation import GRACE, TIMEOUT, EngineConfused
from moyo.protocols.gtp.controller import Controller
from moyo.protocols.gtp.follower import Follower
from moyo.protocols.gtp.timekeeper import Timekeeper, byo_yomi
from moyo.protocols.outside import OutsidePlayer

_SCORE = re.compile(r"([A-Za-z])\+([0-9]+(?:\.[0-9]*)?)")


class GtpPlayer(OutsidePlayer):
    """The engine starts at once, unless `lazy`. If it dies or hangs, the next call restarts it."""

    def __init__(
        self,
        game: GameType,
        command: str,
        seconds: float | None = None,
        timeout: float = TIMEOUT,
        *,
        lazy: bool = False,
    ) -> None:
        super().__init__(command, seconds, timeout)
        self.game = game
        self._started = False
        if not lazy:
            self.prepare()

    def prepare(self) -> None:
        if not (self._started and self.controller.running):
            engine = Controller(self.command, self.timeout, on_start=self._adopt)
            # Some engines put a paragraph in their version.
            self.name = " ".join([*engine.name.split(), *engine.version.split()[:1]])

    def new_game(self, seed: int) -> None:
        if self._started:
            self._follower.note(None)

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int:
        """An illegal move is returned as it is, for the referee to judge."""
        if position.forced_move is not None:
            return position.forced_move
        side = position.to_move
        if side in clocks:
            wait = clocks[side].until_flag + GRACE
        else:
            wait = self.timeout + (self.seconds or 0)
            clocks = {side: byo_yomi(self.seconds)} if self.seconds else {}
        self.prepare()
        self._follower.end_trial()
        self._go_to(position, min(wait, self.timeout))
        self._timekeeper.tell(clocks, side)
        cleans = clean_up and self._follower.knows("kgs-genmove_cleanup")
        command = "kgs-genmove_cleanup" if cleans else "genmove"
        request = f"{command} {self.game.side_name(side).lower()}"
        self._follower.note(None)
        move: int = self._parsed(request, self.controller.send(request, wait), Move)
        if move != RESIGN:
            with contextlib.suppress(IllegalMove):
                self._follower.note(position.play(move))
        return move

    def ask(self, position: Position, request: str, reply: Any = str) -> Any:
        """The answer here to a command that leaves the board as it is, read as this annotation."""
        self._go_to(position, self.timeout)
        return self._parsed(request, self.controller.send(request), reply)

    def set_up(self, position: Position, tried: int = 0, deeper: int = 0) -> None:
        """Give the engine a position ahead of a question. See `Follower.try_out`."""
        self.prepare()
        self._follower.try_out(position, tried, deeper)

    def dead_pieces(self, position: Position) -> frozenset[int] | None:
        request = "final_status_list dead"
        if (text := self._opinion(position, request)) is None:
            return None
        dead = frozenset(self._parsed(request, text, tuple[Point, ...]))
        if not dead <= position.pieces().keys():
            raise self._nonsense(request, text, "it names an empty point")
        return dead

    def final_score(self, position: Position) -> Result | None:
        """The engine's own count. None if it gives none."""
        if (text := self._opinion(position, "final_score")) is None:
            return None
        if text == "0":
            return Result(NOBODY, 0.0)
        with contextlib.suppress(MoyoError):
            if score := _SCORE.fullmatch(text):
                margin = float(score[2])
                return Result(self.game.parse_side(score[1]) if margin else NOBODY, margin)
        raise self._nonsense("final_score", text, "a score is written as B+3.5 or 0")

    def close(self) -> None:
        """May be called from another thread, to end a command that has hung."""
        if self._started:
            self.controller.close()

    def _adopt(self, controller: Controller) -> None:
        self.controller = controller
        self._follower = Follower(self.game, controller)
        self._timekeeper = Timekeeper(self._follower)
        self._started = True

    def _go_to(self, position: Position, timeout: float) -> None:
        self.prepare()
        self.controller.timeout = timeout
        self._follower.go_to(position)

    def _opinion(self, position: Position, request: str) -> str | None:
        self.prepare()
        if not self._follower.knows(request):
            return None
        self._go_to(position, self.timeout)
        if (text := self.controller.offer(request)) is None:
            self._follower.notice(f"refused {request!r}, so it has no say in the count")
        return text

    def _parsed(self, request: str, text: str, reply: Any) -> Any:
        if not text and hasattr(reply, "_fields"):
            raise self._nonsense(request, text, "it is empty")
        try:
            return from_text(text, reply, self.game)
        except MoyoError as error:
            raise self._nonsense(request, text, str(error)[:200]) from error

    def _nonsense(self, request: str, text: str, why: str) -> EngineConfused:
        problem = f"answered {request!r} with {text[:60]!r}: {why}"
        return EngineConfused(self.controller.describe(problem))
