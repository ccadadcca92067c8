"""The referee: checks every move, runs the clocks, and settles the end of the game."""

from collections.abc import Mapping

from moyo.errors import IllegalMove
from moyo.games.base import NOBODY, RESIGN, Position, Result, Turn, opponent
from moyo.kernels import working_time
from moyo.play.clocks import Clock, TimeControl
from moyo.play.players import Player
from moyo.play.recorded_time import clocks_at
from moyo.play.tree import GameTree

_MOVES_PER_POINT = 10  # beyond which a game is going round in circles, as simple ko allows


class Referee:
    """A player's error (ModuleFault, EngineError) passes through, and leaves the game as it was."""

    def __init__(
        self,
        tree: GameTree,
        players: Mapping[int, Player],
        control: TimeControl | None = None,
        judge: Player | None = None,
    ) -> None:
        self.tree, self.players, self.control = tree, players, control
        self.judge = judge  # whose word on dead pieces is final
        self.remark = ""  # why a game was forfeited
        self.dead: frozenset[int] = frozenset()  # as counted at the end
        self._disputed: Position | None = None  # where the players disagreed over dead pieces
        self._pondered: tuple[Position | None, float] = (None, 0.0)  # time used without moving

    def play_out(self) -> Result:
        for player in self.players.values():
            player.prepare()
        while (result := self.tree.result) is None:
            self.turn()
        for player in self.players.values():
            player.game_over(self.tree.position, result)
        return result

    def clocks(self) -> dict[int, Clock]:
        """Read from the record, so that takeback and resume restore them."""
        if self.control is None:
            return {}
        clocks, position = clocks_at(self.tree.node, self.control), self.tree.position
        side = position.to_move
        if position.is_mid_turn:
            return clocks | {side: clocks[side]._replace(in_turn=True)}
        return clocks if position.over else clocks | {side: clocks[side].begun()}

    @property
    def pondered(self) -> float:
        """The seconds that the side to move has used here without moving."""
        return self._pondered[1] if self._pondered[0] is self.tree.position else 0.0

    @property
    def seconds_to_flag(self) -> float:
        """For the side to move, in a game with a clock."""
        return self.clocks()[self.tree.position.to_move].until_flag - self.pondered

    @property
    def must_count(self) -> bool:
        """Whether play has ended. After a dispute, each side moves again first."""
        position, disputed = self.tree.position, self._disputed
        cleaning = disputed and 0 <= position.move_number - disputed.move_number < 2
        return position.over and not cleaning

    @property
    def is_endless(self) -> bool:
        setup = self.tree.record.setup
        return self.tree.position.move_number > _MOVES_PER_POINT * setup.width * setup.height

    @property
    def is_disputed(self) -> bool:
        """Whether the players have disagreed over dead pieces, and must capture them."""
        return self._disputed is not None

    def turn(self, waited: float = 0.0) -> None:
        """Get one move, or end the game. The player has already had `waited` seconds for it."""
        position = self.tree.position
        if self._disputed and position.move_number < self._disputed.move_number:
            self._disputed = None
        if self.must_count:
            self._count(position)
        elif self.is_endless:
            self.tree.finish(Result(NOBODY, how="move limit"))
        elif position.forced_move is not None:
            self.accept(position.forced_move, 0.0)
        else:
            self._ask(position, waited)

    def _ask(self, position: Position, waited: float) -> None:
        player, clocks = self.players[position.to_move], self.clocks()
        began = working_time()
        move = player.choose(position, clocks, self.is_disputed)
        seconds = working_time() - began
        if self.tree.position is position:
            self.accept(move, waited + seconds)

    def accept(self, move: int | None, seconds: float) -> None:
        """Take the answer of the side to move, which came after so long. None only uses time."""
        position, clocks = self.tree.position, self.clocks()
        side = position.to_move
        seconds += self.pondered
        self._pondered = (position, seconds)
        clock = clocks[side].after(seconds) if clocks else None
        if clock and clock.flagged:
            self.tree.finish(Result(opponent(side), how="time"))
        elif move == RESIGN:
            self.tree.finish(Result(opponent(side), how="resignation"))
        elif move is not None and self._is_legal(position, move):
            if clock and position.play(move).to_move == side:  # the turn goes on
                clock = clocks[side].running(seconds)
            self.tree.add(Turn(side, int(move)), time_left=clock and clock.time_left)
            self._pondered = (None, 0.0)

    def _is_legal(self, position: Position, move: int) -> bool:
        try:
            position.check(move)
        except IllegalMove as error:
            player = self.players[position.to_move]
            player.refused(str(error))
            if not player.may_retry:
                self.remark = f"{player.name} made an illegal move: {error}"
                self.tree.finish(Result(opponent(position.to_move), how="forfeit"))
            return False
        return True

    def _count(self, position: Position) -> None:
        """A disagreement is played out once; whatever both do not then call dead is alive."""
        views: set[frozenset[int]] = set()
        if position.needs_agreement:
            asked = [self.judge] if self.judge else self.players.values()
            views = {view for player in asked if (view := player.dead_pieces(position)) is not None}
        if self.tree.position is not position:  # a person took the pass back
            return
        if len(views) > 1 and self._disputed is None:
            self._disputed = position
            return
        self.dead = frozenset.intersection(*views) if views else frozenset()
        self.tree.finish(position.result(self.dead))
