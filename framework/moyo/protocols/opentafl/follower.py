"""An engine's game, kept as its host says that it is. The host's word is final."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from moyo.errors import MoyoError
from moyo.games.base import Edit, Turn
from moyo.games.record import Record
from moyo.games.tafl import TAFL, Board, Rules, parse_move
from moyo.games.tafl.notation import parse_position
from moyo.games.tafl.squares import ends_of
from moyo.games.tafl.variants import rules_key
from moyo.play.game import Game
from moyo.protocols.opentafl.wire import Refusal


class Follower:
    def __init__(self, game: Game, notify: Callable[[str], None]) -> None:
        self._game, self._notify = game, notify
        self.proposed: int | None = None  # the engine's move, until the host has its say
        self.refused: frozenset[int] = frozenset()  # here

    @property
    def board(self) -> Board:
        board = self._game.position
        assert isinstance(board, Board)
        return board

    def start(self, rules: Rules) -> None:
        self._game.start(Record(TAFL.setup(rules=rules_key(rules))))
        self.proposed, self.refused = None, frozenset()

    def set_position(self, position: str) -> None:
        self.confirm()
        if not self._is_at(position):
            self._add(self.board.rearranged(position))

    def set_side(self, side: int) -> None:
        self.confirm()
        if side != self.board.to_move:
            self._add(Edit((), side))

    def confirm(self) -> None:
        """A move that the host has not refused has been made."""
        move, self.proposed = self.proposed, None
        if move is not None:
            self._add(Turn(self.board.to_move, move))

    def refuse(self, refusal: Refusal) -> None:
        board, refused = self.board, {self.proposed or 0}
        if refusal == Refusal.NOT_THE_BERSERKER:
            turns = (each.step for each in board.history() if isinstance(each.step, Turn))
            berserker = next((ends_of(turn.move)[1] for turn in turns), None)
            refused |= {move for move in board.legal_moves() if ends_of(move)[0] != berserker}
        self.proposed, self.refused = None, self.refused | refused

    def follow(self, moves: list[str], position: str) -> None:
        """Make the moves that led to this position. OpenTafl repeats some after a refusal."""
        self.confirm()
        if position and self._is_at(position):
            return
        with suppress(MoyoError):
            for text in moves:
                self._add(Turn(self.board.to_move, parse_move(text)))
            if not position or self._is_at(position):
                return
        if not position:
            raise MoyoError(f"cannot follow {'|'.join(moves)[:60]}, and was given no position")
        self.set_position(position)
        self._notify("By my reading of the rules the position would differ; I go on from yours.")

    def play_on(self) -> None:
        """The host wants a move, so whatever has ended the game here does not end it there."""
        board = self.board
        if board.over:
            self._notify(f"By my reading of the rules the game is over ({board.result().how}).")
            self._add(Edit(()))  # after which no position has yet recurred
        if self.board.over and board.king:
            self.start(replace(board.rules_from_here(), edge_forts=False, encirclement=False))

    def _is_at(self, position: str) -> bool:
        return parse_position(position, self.board.size) == self.board.squares

    def _add(self, step: Turn | Edit) -> None:
        self._game.tree.add(step)
        self.refused = frozenset()
