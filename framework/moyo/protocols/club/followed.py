"""A game on a server, kept up to date from its events."""

import time

from moyo.games.base import FIRST, SECOND, Edit, Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.play.clocks import Clock, TimeControl
from moyo.protocols.club.link import Event


class Followed:
    def __init__(self, game: GameType, whole: Event) -> None:
        """From the event `table`, which has the whole game."""
        self.game, self.entry, self.number = game, whole["entry"], whole["table"]
        setup = game.checked(Setup(**whole["description"]["setup"]))  # kernels trust a setup
        self.position = game.replay(setup, map(self._step, whole["steps"]))
        self.hear(whole)

    def hear(self, event: Event) -> None:
        """A `move` or a `state`."""
        if "step" in event:
            self.position = self.position.after(self._step(event["step"]))
        self.state, self._heard_at = event, time.monotonic()

    @property
    def seconds_quiet(self) -> float:
        return time.monotonic() - self._heard_at

    def side_of(self, name: str) -> int:
        return FIRST if self.entry["players"][0] == name else SECOND

    def clocks(self) -> dict[int, Clock]:
        """As they stand now."""
        state, clocks = self.state, dict[int, Clock]()
        used = state["seconds_used"] + state["clock_runs"] * self.seconds_quiet
        for side, told in zip((FIRST, SECOND), state["clocks"], strict=False):
            control = TimeControl.parse(self.entry["terms"]["clock"])
            clock = Clock(control, told["main"], told["period"], told["remaining"])
            is_running = side == state["to_move"]
            clocks[side] = clock._replace(in_turn=True).running(used) if is_running else clock
        return clocks

    def _step(self, told: Event) -> Step:
        if "move" in told:
            return Turn(told["side"], self.game.parse_move(told["move"]))
        placed = ((self.game.parse_point(point), kind) for point, kind in told["changes"].items())
        return Edit(tuple(sorted(placed)), told["to_move"])
