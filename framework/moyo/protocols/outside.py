"""An outside engine as a player, and as the `move` module if it can only be asked for moves."""

import threading

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Budget
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType
from moyo.errors import MoyoError
from moyo.games.base import Position
from moyo.play.players import Player
from moyo.protocols.conversation import TIMEOUT

# The module's `time_limit` is what ends a hung engine, and users may raise that as far as this.
LONGEST_WAIT = 3600.0


class OutsidePlayer(Player):
    """An engine that is named by its command until it gives a name.

    `seconds` is the time for each move in a game with no clock, and `timeout` how much longer any
    command may take before the engine is held to have hung. Both may be changed at any time.
    """

    def __init__(
        self, command: str, seconds: float | None = None, timeout: float = TIMEOUT
    ) -> None:
        self.name = self.command = command
        self.seconds, self.timeout = seconds, timeout

    def set_pace(self, seconds: float | None, timeout: float) -> None:
        self.seconds, self.timeout = seconds, timeout


def mover(name: str, module_type: ModuleType, player: Player) -> Implementation:
    """The player must start its engine only when it is first asked."""
    if module_type.result is not Choice:
        raise MoyoError(f"{name} can stand in only for move, not for {module_type.name}")
    lock = threading.Lock()

    def choose(position: Position, budget: Budget) -> Choice:
        """The move that an outside engine plays."""
        with lock:
            player.set_pace(budget.effort.seconds, LONGEST_WAIT)
            move = player.choose(position, {}, False)
        assert move is not None
        return Choice(move)

    return Implementation(module_type, name, choose, {}, "thread", TIMEOUT, close=player.close)
