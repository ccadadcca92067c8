"""Any GTP engine as an implementation of any module type, from the type's declaration alone."""

import dataclasses
import inspect
import threading
from collections.abc import Callable
from typing import Any

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Budget
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.questions import Question
from moyo.blackboard.replies import command_text, is_spoken
from moyo.blackboard.types import ModuleType
from moyo.errors import MoyoError, Unanswered
from moyo.games.base import Move, Position
from moyo.games.game_type import GameType
from moyo.protocols.conversation import TIMEOUT, EngineRefused
from moyo.protocols.gtp.player import GtpPlayer
from moyo.protocols.outside import LONGEST_WAIT


def stand_in(game: GameType, module_type: ModuleType, command: str) -> Implementation:
    """No process starts until the first question."""
    name, engine = f"gtp:{command}", _Engine(game, command)
    spoken = [asked for asked in module_type.questions.values() if is_spoken(asked)]
    if not spoken:
        raise MoyoError(
            f"{name} cannot stand in for {module_type.name}, which has no GTP questions"
        )

    def genmove(position: Position, budget: Budget) -> Choice:
        """The move that an outside engine plays."""
        return Choice(engine.choose(position, budget))

    def no_result() -> None:
        """An outside engine that answers questions, but cannot give the whole result."""
        raise Unanswered(
            f"{name} can answer {', '.join(asked.name for asked in spoken)}, but cannot give the "
            f"whole result of {module_type.name}, since that type has no survey"
        )

    function: Callable[..., Any] | None = no_result
    if module_type.result is Choice:
        function = genmove
    elif module_type.survey or not dataclasses.fields(module_type.result):
        function = None
    answerers = {asked.name: _answerer(engine, asked) for asked in spoken}
    return Implementation(
        module_type,
        name,
        function,
        answerers,
        "thread",
        TIMEOUT,
        close=engine.close,
        set_up=engine.set_up,
    )


def _answerer(engine: "_Engine", question: Question) -> Callable[..., Any]:
    def answer(*arguments: Any, position: Position) -> Any:
        """An outside engine's answers."""
        return engine.ask(position, question, arguments)

    # The blackboard takes the first parameters for the question's, and fills in the rest.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    names = [*(f"argument_{n}" for n in range(len(question.arguments))), "position"]
    vars(answer)["__signature__"] = inspect.Signature([inspect.Parameter(n, kind) for n in names])
    return answer


class _Engine:
    """A player that starts when it is needed, and that threads take turns at."""

    def __init__(self, game: GameType, command: str) -> None:
        self._player = GtpPlayer(game, command, timeout=LONGEST_WAIT, lazy=True)
        self.close = self._player.close  # without the lock, which a hung question holds
        self._lock = threading.Lock()

    def set_up(self, position: Position, tried: int, deeper: int) -> None:
        with self._lock:
            self._player.set_up(position, tried, deeper)

    def choose(self, position: Position, budget: Budget) -> int:
        with self._lock:
            player = self._player
            player.seconds = budget.effort.seconds
            player.prepare()
            if budget.effort.avoid and "restricted_genmove" in player.controller.commands:
                side = player.game.side_name(position.to_move).lower()
                allowed = (m for m in position.legal_moves() if m not in budget.effort.avoid)
                words = ["restricted_genmove", side, *map(player.game.move_name, allowed)]
                return int(player.ask(position, " ".join(words), Move))
            return player.choose(position, {}, budget.effort.clean_up)

    def ask(self, position: Position, question: Question, arguments: tuple[Any, ...]) -> Any:
        with self._lock:
            player = self._player
            player.prepare()
            controller = player.controller
            unknown = Unanswered(controller.describe(f"does not know {question.name}"))
            if controller.commands and question.name not in controller.commands:
                raise unknown
            request = command_text(question, arguments, player.game)
            try:
                return player.ask(position, request, question.reply)
            except EngineRefused as error:
                if error.reason.lower().startswith("unknown command"):
                    raise unknown from error
                raise
