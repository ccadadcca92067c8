"""The host's end of the protocol: a running engine, and what it has been told."""

import logging
import re
from collections.abc import Callable

from moyo.errors import MoyoError, RulesDisagreement
from moyo.games.base import Turn
from moyo.games.tafl import ATTACKERS, TAFL, Board, parse_move
from moyo.protocols.conversation import QUIT_SECONDS, Conversation, EngineConfused
from moyo.protocols.opentafl import wire

# OpenTafl's own engine, by its banner, and what it prints that the protocol has no word for.
_BANNER = re.compile(r"(OpenTafl v\S+) log from ")
_NO_MOVE_FOUND = "Exception: java.lang.IndexOutOfBoundsException"
_LAST_FIGURES = "status Transposition table stats"
_PATH_MOVE = re.compile(r"status \t")
_SCORE = re.compile(r"status Best move scored (-?[0-9]{1,9})")
_WON = 5000  # the least score that it gives to a finished game; the defenders' are negative

_ABOUT_RULES = re.compile(r"legal|valid|rule|position|move|is over", re.IGNORECASE)

log = logging.getLogger("moyo")


class Host(Conversation):
    name = ""
    is_opentafl = False
    board: Board | None = None  # as far as the engine has been told of a game
    clock = ""  # the latest sent
    claimed_win: Board | None = None  # where OpenTafl thought that its move had ended the game
    _start: Board  # of this game
    _wants_full_moves = False
    _last_turn = ""  # the latest `opponent-move`
    _owes_figures = False

    def _greet(self) -> None:
        def hear(line: str) -> bool | None:
            if banner := _BANNER.match(line):
                self.name, self.is_opentafl = banner[1], True
            return self._hear(line, "hello") is not None or None

        self.ask("", hear)

    def _take_leave(self) -> None:
        self.tell(*[f"finish {wire.ABANDONED}"] * bool(self.board), "goodbye", timeout=QUIT_SECONDS)

    def go_to(self, board: Board) -> list[Board]:
        """Tell the engine what it has missed, in a new game if need be. Gives the moves told."""
        self._await_figures()
        missed = []
        while board != self.board and board.previous and isinstance(board.step, Turn):
            missed.append(board)
            board = board.previous
        if board != self.board:
            self.finish(wire.ABANDONED)
            self._start = board
            self.tell(self._rules())
        self.board = missed[0] if missed else board
        if missed:
            moves = "|".join(map(self._move_text, reversed(missed)))
            self._last_turn = f"opponent-move {moves} {wire.position_of(self.board)}"
            self.tell(self._last_turn)
        return missed[::-1]

    def play(self, clock: str, timeout: float) -> tuple[int, str]:
        """The engine's move, and how it wrote that."""
        assert self.board is not None
        self.clock = clock
        request = f"clock {clock}\n" * bool(clock) + f"play {wire.SIDES[self.board.to_move]}"
        text = self.ask(request, lambda line: self._hear(line, "move"), timeout)
        self._owes_figures = self.is_opentafl
        try:
            return parse_move(text), text
        except MoyoError as error:
            raise EngineConfused(self.describe(f"answered 'play' with no move: {error}")) from error

    def accept(self, board: Board) -> None:
        self.board = board
        self.tell(f"move {wire.position_of(board)}")

    def refuse(self, refusal: wire.Refusal) -> None:
        repeats = self.board and self._last_turn.endswith(f" {wire.position_of(self.board)}")
        self.tell(f"error {refusal.value}", *[self._last_turn] * bool(repeats))

    def finish(self, code: int) -> None:
        self._await_figures()
        if self.board:
            self.tell(f"finish {code}")
        self.board = self.claimed_win = None
        self._last_turn = self.clock = ""

    def _rules(self) -> str:
        return f"rules {wire.rules_text(self._start.rules_from_here())}"

    def _move_text(self, board: Board) -> str:
        assert board.previous and isinstance(board.step, Turn)
        if self._wants_full_moves:
            return TAFL.move_text(board.previous, board.step.move)
        return TAFL.move_name(board.step.move)

    def _hear(self, line: str, awaited: str) -> str | None:
        """The rest of the awaited line. Any other is dealt with here."""
        word, _, rest = line.partition(" ")
        if word == awaited:
            return rest.strip()
        if word == "simple-moves":
            self._wants_full_moves = rest.strip() == "off"
        elif word == "error":
            self._hear_error(rest.strip())
        elif word == "finish" or (self.is_opentafl and line.startswith(_NO_MOVE_FOUND)):
            raise RulesDisagreement("it holds that the game is over")
        elif self.board and not rest:
            self._answer(word, self.board)
        return None

    def _hear_error(self, text: str) -> None:
        code, _, message = text.partition(" ")
        message = "".join(filter(str.isprintable, message[:200]))
        if code != wire.FATAL:
            log.warning("%s", self.describe(f"warns: {message}"))
        elif self.board and _ABOUT_RULES.search(message):
            raise RulesDisagreement(f"it gave up with {message!r}")
        else:
            raise EngineConfused(self.describe(f"gave up with {message!r}"))

    def _answer(self, request: str, board: Board) -> None:
        answers: dict[str, Callable[[], str]] = {
            "rules": self._rules,
            "position": lambda: f"position {wire.position_of(board)}",
            "side": lambda: f"side {wire.SIDES[board.to_move]}",
            "clock": lambda: self.clock and f"clock {self.clock}",
        }
        if request in answers and (answer := answers[request]()):
            self.tell(answer)

    def _await_figures(self) -> None:
        """OpenTafl makes its move only after sending it, so a quick reply could overtake that."""
        path = 0

        def hear(line: str) -> bool | None:
            nonlocal path
            path += bool(_PATH_MOVE.match(line))
            score, step = _SCORE.match(line), self.board and self.board.step
            if score and path == 1 and isinstance(step, Turn):
                own = int(score[1]) if step.side == ATTACKERS else -int(score[1])
                self.claimed_win = self.board if own >= _WON else self.claimed_win
            return line.startswith(_LAST_FIGURES) or None

        if self._owes_figures:
            self._owes_figures = False
            self.ask("", hear)
