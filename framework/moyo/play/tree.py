"""The moves of a game, with takeback and variations. What is saved changes first, then memory."""

from dataclasses import replace

from moyo.errors import MoyoError
from moyo.games.base import Position, Result, Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Node, Record
from moyo.storage.game_file import GameFile


class GameTree:
    def __init__(self, game: GameType, record: Record, file: GameFile | None = None) -> None:
        """Stand at the record's current node. A file that holds another game gets this one too."""
        self.game, self.file = game, file
        self._positions: dict[Node, Position] = {}
        self._adopt(record, save=file is None or file.record is not record, replace_empty=False)

    @property
    def position(self) -> Position:
        return self._positions[self.node]

    def load(self, record: Record, moves: int | None = None) -> None:
        """Start another game: this record, after so many moves or at its end."""
        self._adopt(
            replace(record, current=record.line(moves)[-1]), True, not self.record.root.children
        )

    def start(self, setup: Setup, steps: list[Step] | None = None) -> None:
        """Start another game, after these steps or else the setup's usual opening."""
        self.load(record_of(setup, self.game.opening(setup) if steps is None else steps))

    def amend(self, setup: Setup | None = None, players: tuple[str, str] | None = None) -> None:
        """Change the terms of this game, such as its komi, or the players' names."""
        record = replace(
            self.record, setup=setup or self.record.setup, players=players or self.record.players
        )
        positions = self._positions if record.setup == self.record.setup else self._replayed(record)
        self._save(record, self.node)
        self._positions = positions

    def add(
        self, step: Step, comment: str = "", time_left: tuple[float, int] | None = None
    ) -> None:
        """Make a step, which becomes the main line from here. Any other stays as a variation."""
        parent, position = self.node, self.position.after(step)
        child = next((child for child in parent.children if child.step == step), None) or Node(
            step, parent
        )
        noted = (child.comment, child.time_left)
        child.comment, child.time_left = comment or child.comment, time_left or child.time_left
        try:
            self._save(replace(self.record, result=None), child, promote=True)
        except BaseException:
            child.comment, child.time_left = noted
            raise
        parent.children = [child, *(other for other in parent.children if other is not child)]
        self._positions[child] = position

    def finish(self, result: Result) -> None:
        self._save(replace(self.record, result=result), self.node)

    def undo(self, moves: int = 1) -> None:
        """Take back moves. They stay in the tree."""
        node, left = self.node, moves
        while left > 0 and node.parent is not None:
            left -= isinstance(node.step, Turn)
            node = node.parent
        if left:
            made = self.position.move_number
            raise MoyoError(
                f"cannot undo {moves} moves: {made} have been played"
                if made
                else "cannot undo: no move has been played"
            )
        self.go_to(node)

    def redo(self, moves: int = 1, variation: int = 0) -> None:
        """Go forward again: first into this variation, then along its main line."""
        node, left = self.node, moves
        while left > 0:
            if not 0 <= variation < len(node.children):
                raise MoyoError(
                    f"cannot redo: no such {'variation' if variation else 'move'} was played"
                )
            node, variation = node.children[variation], 0
            left -= isinstance(node.step, Turn)
        self.go_to(node)

    def go_to(self, node: Node) -> None:
        unplayed, known = [], node
        while known not in self._positions and known.parent is not None:
            unplayed.append(known)
            known = known.parent
        for later in reversed(unplayed):
            self._positions[later], known = (
                self.game.advance(self._positions[known], later.step),
                later,
            )
        self._save(self.record, node)

    @property
    def result(self) -> Result | None:
        """How the game ended, if play stands at that end."""
        return None if self.node.children else self.record.result

    def _adopt(self, record: Record, save: bool, replace_empty: bool) -> None:
        node = record.line()[-1]
        record = replace(record, current=node)
        positions = self._replayed(record)
        if self.file and save:
            self.file.start_game(record, node, replace_empty)
        self.record, self.node, self._positions = record, node, positions

    def _replayed(self, record: Record) -> dict[Node, Position]:
        position = self.game.start(record.setup)
        return {
            node: (position := self.game.advance(position, node.step)) for node in record.line()
        }

    def _save(self, record: Record, node: Node, promote: bool = False) -> None:
        if self.file:
            self.file.update(record, node, promote)
        record.current = node
        self.record, self.node = record, node


def record_of(setup: Setup, steps: list[Step]) -> Record:
    """A record with one line of play."""
    record = Record(setup)
    node = record.root
    for step in steps:
        node = node.add(step)
    return record
