"""The moves of a game, with takeback and variations. What is saved changes first, then memory."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from moyo.errors import MoyoError
from moyo.games.base import Edit, Position, Result, Setup, Step, Turn, opponent
from moyo.games.game_type import GameType
from moyo.games.record import Node, Record
from moyo.storage.game_file import GameFile


class GameTree:
    record: Record
    node: Node  # where play stands

    def __init__(self, game: GameType, record: Record, file: GameFile | None = None) -> None:
        """Stand at the record's current node."""
        self.game = game
        self.file: GameFile | None = None
        self._positions: dict[Node, Position] = {}
        self._adopt(record)
        if file:
            self.keep_in(file)

    def keep_in(self, file: GameFile) -> None:
        """Save there from now on. A file that holds another game gets this one too."""
        if not (file.record and file.record.root is self.record.root):
            file.start_game(self.record, self.node)
        self.file = file

    @property
    def position(self) -> Position:
        return self._positions[self.node]

    def load(self, record: Record, moves: int | None = None) -> None:
        """Start another game: this record, after so many moves or at its end."""
        self._adopt(replace(record, current=record.line(moves)[-1]))

    def amend(self, setup: Setup | None = None, players: tuple[str, str] | None = None) -> None:
        """Change the terms of this game, such as its komi, or the players' names."""
        record = replace(
            self.record, setup=setup or self.record.setup, players=players or self.record.players
        )
        old, new = self.record.setup._asdict(), record.setup._asdict()
        record.assumed = tuple(term for term in record.assumed if new[term] == old[term])
        positions = self._positions if record.setup == self.record.setup else self._replayed(record)
        self._save(record, self.node)
        self._positions = positions

    def add(
        self, step: Step, comment: str = "", time_left: tuple[float, int] | None = None
    ) -> None:
        """Make a step. Its line becomes the main line, and any other stays as a variation."""
        parent, position = self.node, self.position.after(step)
        child = next((old for old in parent.children if old.step == step), Node(step, parent))
        noted = (child.comment, child.time_left)
        child.comment, child.time_left = comment or child.comment, time_left or child.time_left
        try:
            self._make_main_line(child, None)
        except BaseException:
            child.comment, child.time_left = noted
            raise
        self._positions[child] = position

    def branch(self, step: Step) -> None:
        """Make a step as a variation. The main line and the result stay as they are."""
        parent, position = self.node, self.position.after(step)
        if self.result:  # a node with no step keeps the result where the game ended
            self._append(Node(None, parent))
        known = next((old for old in parent.children if old.step == step), None)
        child = known or self._append(Node(step, parent))
        self._positions[child] = position
        self.go_to(child)

    def set_up(self, edit: Edit) -> None:
        """As `branch`, except that edits in a row make one step."""
        node, earlier = self.node, self.node.step
        if node.children or node.parent is None or not isinstance(earlier, Edit):
            self.branch(edit)
            return
        pieces = dict(earlier.pieces) | dict(edit.pieces)
        both = Edit(tuple(sorted(pieces.items())), edit.to_move or earlier.to_move)
        position = self._positions[node.parent].after(both)
        self._rewrite(node, "step", both)
        self._positions[node] = position

    def annotate(self, node: Node, comment: str) -> None:
        self._rewrite(node, "comment", comment)

    def finish(self, result: Result) -> None:
        """End the game here. If moves were taken back, a node with no step marks the place."""
        position, end = self.position, Node(None, self.node) if self.node.children else self.node
        self._make_main_line(end, result)
        self._positions[end] = position

    def restore(self, end: Node, result: Result | None) -> None:
        """Make the line that ended here the main line again. What came later is a variation."""
        self.go_to(end)
        self.finish(result) if result else self._make_main_line(end, None)

    def reopen(self) -> None:
        """Set the result aside, so that play can go on from here."""
        self._save(replace(self.record, result=None), self.node)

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

    def take_back(self, people: Collection[int]) -> None:
        """Go back to these sides' last move, or withdraw their resignation or loss on time."""
        here, ended = self.position, self.result
        is_decided = here.over and not here.needs_agreement  # by the last move, which must go
        stopped = ended if ended and ended.how != "count" and not is_decided else None
        if stopped and {here.to_move, opponent(stopped.winner)} & {*people}:
            self.reopen()
            return
        own = next(self.earlier_choices(people), here)
        self.undo(here.move_number - own.move_number or 1)

    def earlier_choices(self, sides: Collection[int]) -> Iterator[Position]:
        """Where a takeback by these sides may end, the latest first."""
        here = self.position
        earlier = (each for each in here.history() if each.move_number < here.move_number)
        return (each for each in earlier if each.to_move in sides and each.forced_move is None)

    def go_on(self, people: Collection[int]) -> None:
        """Go forward again, as far as these sides' next turn."""
        self.redo()
        while self.position.to_move not in people and self.node.children:
            self.go_to(self.node.children[0])

    def go_to(self, node: Node) -> None:
        self.position_at(node)
        self._save(self.record, node)
        self._wandered = True

    def position_at(self, node: Node) -> Position:
        unplayed, known = [], node
        while known not in self._positions and known.parent is not None:
            unplayed.append(known)
            known = known.parent
        position = self._positions[known]
        for later in reversed(unplayed):
            position = self._positions[later] = self.game.advance(position, later.step)
        return position

    @property
    def is_at_end(self) -> bool:
        """Of the main line."""
        return not (self.node.children or (self._wandered and _detours(self.node)))

    @property
    def result(self) -> Result | None:
        """How the game ended, if play stands at that end."""
        return self.record.result if self.record.result and self.is_at_end else None

    def _append(self, node: Node) -> Node:
        assert node.parent is not None
        if self.file:
            self.file.save_node(node)
        node.parent.children.append(node)
        return node

    def _rewrite(self, node: Node, field: str, value: object) -> None:
        old = getattr(node, field)
        setattr(node, field, value)
        try:
            if self.file:
                self.file.save_node(node)
        except BaseException:
            setattr(node, field, old)
            raise

    def _make_main_line(self, node: Node, result: Result | None) -> None:
        promoted = [*(_detours(node.parent) if self._wandered and node.parent else ()), node]
        self._save(replace(self.record, result=result), node, promoted)
        for first in promoted:
            if parent := first.parent:
                parent.children = [first, *(old for old in parent.children if old is not first)]
        self._wandered = False

    def _adopt(self, record: Record) -> None:
        node = record.line()[-1]
        record = replace(record, current=node)
        positions = self._replayed(record)
        if self.file:
            self.file.start_game(record, node, replace=not self.record.root.children)
        self.record, self.node, self._positions = record, node, positions
        self._wandered = True  # whether play may have left the main line

    def _replayed(self, record: Record) -> dict[Node, Position]:
        position = self.game.start(record.setup)
        return {
            node: (position := self.game.advance(position, node.step)) for node in record.line()
        }

    def _save(self, record: Record, node: Node, promoted: Sequence[Node] = ()) -> None:
        if self.file:
            self.file.update(record, node, promoted)
        record.current = node
        self.record, self.node = record, node


def _detours(node: Node) -> list[Node]:
    """The nodes on the way here that are not their parent's first."""
    return [each for each in node.path() if each.parent and each.parent.children[0] is not each]


def record_of(setup: Setup, steps: list[Step]) -> Record:
    """A record with one line of play."""
    record = Record(setup)
    node = record.root
    for step in steps:
        node = node.add(step)
    return record
