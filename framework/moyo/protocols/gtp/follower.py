"""Bringing an outside engine to any position, by as few commands as will do."""

import tempfile
from pathlib import Path

from moyo.errors import IllegalMove, warn_once
from moyo.games.base import FIRST, Edit, Position, Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.play.tree import record_of
from moyo.protocols.conversation import EngineRefused, MoveRejected
from moyo.protocols.gtp.controller import Controller

# Commands to try in turn. KataGo's plain `chinese` has no superko.
_RULES_COMMANDS = {
    "chinese": ("kata-set-rules chinese-kgs", "kata-set-rules chinese", "kgs-rules chinese"),
    "japanese": ("kata-set-rules japanese", "kgs-rules japanese"),
    "korean": ("kata-set-rules korean", "kgs-rules japanese"),
    "aga": ("kata-set-rules aga", "kgs-rules aga"),
    "new-zealand": ("kata-set-rules new-zealand", "kgs-rules new_zealand"),
    "tromp-taylor": ("kata-set-rules tromp-taylor",),
}


class Follower:
    """An engine, and what is on its board. Use it from one thread at a time."""

    def __init__(self, game: GameType, controller: Controller) -> None:
        self.game, self.controller = game, controller
        self.games_begun = 0
        self._at: Position | None = None  # None if the engine's board is not known
        self._trial: tuple[Position | None, list[str]] | None = None  # and the commands that end it

    def try_out(self, position: Position, tried: int, deeper: int) -> None:
        """Go there as a regression file did: GNU Go counts `trymove` against its reading depth."""
        base, turns = position, list[Turn]()
        while len(turns) < tried and base.previous and isinstance(base.step, Turn):
            turns.append(base.step)
            base = base.previous
        self.end_trial()
        if not (turns or deeper) or not self.knows("increase_depths"):
            self.go_to(position)
            return
        self.go_to(base)
        self._trial = (None, ending := list[str]())  # nowhere, should a move be rejected
        change = ["increase_depths", "decrease_depths"][:: 1 if deeper > 0 else -1]
        for _ in range(abs(deeper)):
            self.controller.send(change[0])
            ending.append(change[1])
        for turn in reversed(turns):
            self._play(turn, "trymove")
            ending.append("popgo")
        self._trial = (position, ending)

    def end_trial(self) -> None:
        trial, self._trial = self._trial, None
        for request in reversed(trial[1] if trial else ()):
            self.controller.send(request)

    def go_to(self, position: Position) -> None:
        if self._trial and self._trial[0] == position:
            return
        self.end_trial()
        at, self._at = self._at, None
        if at is not None and at == position.previous and _is_sent(position):
            assert isinstance(position.step, Turn)
            self._play(position.step)
        elif at != position:
            base, turns = _split(position)
            kept = None if at is None else self._take_back(at, base, turns)
            if kept is None:
                self._set_up(base)
            for turn in turns[kept:]:
                self._play(turn)
        self._at = position

    def note(self, position: Position | None) -> None:
        """The engine has gone here by itself; None, if there is no telling where."""
        self._at = position

    def knows(self, request: str) -> bool:
        return request.partition(" ")[0] in self.controller.commands

    def offer(self, request: str) -> bool:
        """Send a command if the engine knows it. True if it was accepted."""
        return self.knows(request) and self.controller.offer(request) is not None

    def notice(self, problem: str) -> None:
        warn_once(self.controller.describe(problem))

    def _take_back(self, at: Position, base: Position, turns: list[Turn]) -> int | None:
        """Undo to where the two games part, and say how many turns that leaves; or else None."""
        old_base, old_turns = _split(at)
        if old_base != base:
            return None
        pairs = enumerate(zip(old_turns, turns, strict=False))
        shared = next((n for n, (old, new) in pairs if old != new), min(len(old_turns), len(turns)))
        surplus = len(old_turns) - shared
        undone = surplus <= shared and all(self.offer("undo") for _ in range(surplus))
        return shared if undone else None

    def _play(self, turn: Turn, command: str = "play") -> None:
        side, move = self.game.side_name(turn.side).lower(), self.game.move_name(turn.move)
        try:
            self.controller.send(f"{command} {side} {move}")
        except EngineRefused as error:
            problem = f"rejected the move {side} {move}: {error.reason[:200]}"
            raise MoveRejected(self.controller.describe(problem), error.reason) from error

    def _set_up(self, base: Position) -> None:
        setup, pieces = base.setup, base.pieces()
        self.games_begun += 1
        self._clear(setup)
        if base.previous is None:
            return
        is_handicap = set(pieces.values()) == {FIRST} and len(pieces) == setup.handicap > 1
        if is_handicap and not base.move_number:
            points = " ".join(map(self.game.point_name, pieces))
            if self.offer(f"set_free_handicap {points}"):
                return
        if self.offer(f"grhino-setup_board {self.game.position_text(base)}"):
            return
        # A file comes before `play`, which would leave the engine a history that never was.
        if not any(self._load(setup, steps) for steps in _ways_to(base)):
            self._place(base)

    def _clear(self, setup: Setup) -> None:
        send, (width, height) = self.controller.send, (setup.width, setup.height)
        if self.knows("set_game"):
            send(f"set_game {self.game.title or self.game.name}")
        if width == height:
            send(f"boardsize {width}")
        elif self.knows("rectangular_boardsize"):
            send(f"rectangular_boardsize {width} {height}")
        else:  # given two numbers, some engines' `boardsize` takes the first without a word
            problem = f"cannot play on {width}x{height}: it has no rectangular_boardsize"
            raise EngineRefused(self.controller.describe(problem), "unacceptable size")
        send("clear_board")
        self._tell_terms(setup)

    def _tell_terms(self, setup: Setup) -> None:
        requests = _RULES_COMMANDS.get(setup.rules, ())
        if requests and not any(map(self.offer, requests)):
            self.notice("cannot be told the rules, and keeps to its own")
        if setup.komi or self.knows("komi"):
            self.controller.send(f"komi {setup.komi:g}")

    def _load(self, setup: Setup, steps: list[Step]) -> bool:
        if not self.knows("loadsgf") or self.controller.pid is None:  # its files may not be ours
            return False
        with tempfile.TemporaryDirectory(prefix="moyo-") as folder:
            path = Path(folder, f"position{self.game.record_suffix}")
            path.write_text(self.game.write(record_of(setup, steps)), "utf-8")
            loaded = self.offer(f"loadsgf {path}")
        (self._tell_terms if loaded else self._clear)(setup)
        return loaded

    def _place(self, base: Position) -> None:
        turns = [Turn(side, point) for point, side in base.pieces().items()]
        turns.sort(key=lambda turn: turn.side != base.to_move)  # the other side moves last
        try:
            is_exact = self.game.replay(base.setup, turns).pieces() == base.pieces()
        except IllegalMove:
            is_exact = False
        if not is_exact:
            problem = (
                "cannot be given this position: `play` cannot make it, and `loadsgf` is needed"
            )
            raise EngineRefused(self.controller.describe(problem))
        for turn in turns:
            self._play(turn)


def _is_sent(position: Position) -> bool:
    """Whether the step that led here is a move to tell. Some engines reject a forced pass."""
    is_forced = position.previous is not None and position.previous.forced_move is not None
    return isinstance(position.step, Turn) and not is_forced


def _split(position: Position) -> tuple[Position, list[Turn]]:
    """The position after the last pieces were set up, and the turns since then.

    An edit that only hands over the turn is left out, since GTP names the side in each command.
    """
    turns = []
    while position.previous and not (isinstance(position.step, Edit) and position.step.pieces):
        if isinstance(position.step, Turn) and _is_sent(position):
            turns.append(position.step)
        position = position.previous
    return position, turns[::-1]


def _ways_to(base: Position) -> list[list[Step]]:
    """The game's own steps, which keep its captures, and then its pieces alone.

    The steps are not offered if an edit removes a piece, since GNU Go passes over that.
    """
    flat: list[Step] = [Edit(tuple(base.pieces().items()), base.to_move)]
    only_adds = base.move_number and all(
        position.previous.pieces().items() <= position.pieces().items()
        for position in base.history()
        if position.previous and isinstance(position.step, Edit)
    )
    return [base.steps(), flat] if only_adds else [flat]
