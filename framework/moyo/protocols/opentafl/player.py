"""An outside engine at the board, with Moyo as its host."""

from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType
from moyo.errors import EngineError, IllegalMove, RulesDisagreement
from moyo.games.base import NOBODY, RESIGN, Position, Result, Turn
from moyo.games.game_type import GameType
from moyo.games.tafl import Board, departures, move_name
from moyo.games.tafl.notation import listed_captures
from moyo.games.tafl.squares import SIDE, ends_of
from moyo.play.clocks import TimeControl
from moyo.play.players import Clocks
from moyo.protocols.conversation import GRACE, TIMEOUT
from moyo.protocols.opentafl import wire
from moyo.protocols.opentafl.host import Host
from moyo.protocols.outside import OutsidePlayer, mover

_ATTEMPTS = 3  # at a legal move; OpenTafl as a host would ask for ever
# In its last overtime period, OpenTafl's engine plans for 1 s less and stops 0.5 s short of that.
_OPENTAFLS_MARGIN = 1.5


class OpenTaflPlayer(OutsidePlayer):
    """Raises RulesDisagreement where the engine plays another game than Moyo does.

    The engine starts on first use, again after a death, and is otherwise kept from game to game.
    """

    def __init__(
        self, game: GameType, command: str, seconds: float | None = None, timeout: float = TIMEOUT
    ) -> None:
        super().__init__(command, seconds, timeout)
        self._host: Host | None = None
        self._side: int = NOBODY

    def prepare(self) -> None:
        self._running()

    def new_game(self, seed: int) -> None:
        self._running().finish(wire.ABANDONED)

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int:
        """A move that no reading of the rules allows is returned, for the referee to judge."""
        assert isinstance(position, Board)
        host, self._side = self._running(), position.to_move
        self._check(host, host.go_to(position))
        if clocks:
            wait = clocks[self._side].until_flag + GRACE
        else:
            wait, clocks = self.timeout + (self.seconds or 0), self._steady_clocks(host)
        for _ in range(_ATTEMPTS):
            move, text = host.play(wire.clock_text(clocks) if clocks else "", wait)
            if move == RESIGN or self._offer(host, position, move, text):
                break
        return move

    def game_over(self, position: Position, result: Result) -> None:
        assert isinstance(position, Board)
        if not (self._host and self._host.running):
            return
        host, is_on_board = self._host, position.over
        try:
            missed = host.go_to(position)
            claimed = host.claimed_win
            host.finish(wire.FINISH_CODES[result.winner])
        except EngineError:  # an engine that leaves when the game is over has done no harm
            return
        self._check(host, missed)
        if is_on_board and (reason := departures.disputed_by_all(position)):
            raise RulesDisagreement(reason)
        is_credible = (
            claimed and departures.opentafl_may_end(claimed) and result.winner != self._side
        )
        if claimed and is_credible and isinstance(claimed.step, Turn):
            move = move_name(claimed.step.move)
            raise RulesDisagreement(
                f"it held that move {claimed.move_number}, {move}, won the game"
            )

    def close(self) -> None:
        """May be called from another thread, to end a command that has hung."""
        if self._host:
            self._host.close()

    def _running(self) -> Host:
        if not (self._host and self._host.running):
            self._host = Host(self.command, max(self.timeout, TIMEOUT), on_start=self._adopt)
            self.name = self._host.name or self.command
        return self._host

    def _adopt(self, host: Host) -> None:
        self._host = host

    def _steady_clocks(self, host: Host) -> Clocks:
        """Only a clock can tell an engine its time for a move."""
        if not self.seconds:
            return {}
        period = self.seconds + _OPENTAFLS_MARGIN * host.is_opentafl
        return dict.fromkeys(wire.SIDES, TimeControl(0.0, period=period, periods=1).start())

    def _check(self, host: Host, boards: list[Board]) -> None:
        for board in boards if host.is_opentafl else ():
            if reason := departures.disputed_by_opentafl(board):
                raise RulesDisagreement(reason)

    def _offer(self, host: Host, board: Board, move: int, text: str) -> bool:
        """Whether the move stands."""
        try:
            after = board.play(move)
        except IllegalMove as error:
            host.refuse(_refusal(board, move))
            if host.is_opentafl or departures.is_arguable(board, move):
                raise RulesDisagreement(f"it played {error}") from error
            return False
        host.accept(after)
        if listed_captures(text) - dict(after.taken).keys():
            raise RulesDisagreement(f"it played {text}, which does not capture all that it says")
        self._check(host, [after])
        return True


def stand_in(game: GameType, module_type: ModuleType, command: str) -> Implementation:
    return mover(f"opentafl:{command}", module_type, OpenTaflPlayer(game, command))


def _refusal(board: Board, move: int) -> wire.Refusal:
    start = ends_of(move)[0]
    is_theirs = start in board.pieces() and board[start] & SIDE != board.to_move
    if board.berserker and start != board.berserker:
        return wire.Refusal.WRONG_SIDE_IN_BERSERK if is_theirs else wire.Refusal.NOT_THE_BERSERKER
    return wire.Refusal.WRONG_SIDE if is_theirs else wire.Refusal.ILLEGAL
