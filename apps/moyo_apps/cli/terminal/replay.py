"""Stepping through a record in the terminal, playing it as a puzzle, and returning to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from moyo.errors import MoyoError
from moyo.games.base import NOBODY, RESIGN, Turn
from moyo.games.problem import Puzzle, split_hints
from moyo.games.record import Node
from moyo.lab.wording import printable
from moyo.language import N_, _

if TYPE_CHECKING:
    from moyo import Game
    from moyo_apps.cli.terminal.table import Table

HELP = {
    "next [N], back [N]": N_("replay: step through the moves, with their clocks and comments"),
    "go N": N_("replay: go to the position after move N"),
    "play": N_("play on from here"),
    "return": N_("go back to where you left the record, and make it the main line again"),
    "solution": N_("give up a puzzle, and see its moves"),
}


class Replay:
    """While it `is_on`, nobody is asked for a move and the moves typed become variations."""

    def __init__(self, game: "Game") -> None:
        self.game, self.is_on = game, False
        self.puzzle: Puzzle | None = None
        self.solver: int = NOBODY  # the side that the puzzle is posed to
        self._recorded = set(game.record.root.walk())
        self._main_line, self._result = list(game.record.root.main_line()), game.record.result

    def commands(self) -> dict[str, Callable[[str], None]]:
        names = ("next", "back", "go", "return", "solution")
        return {name: getattr(self, f"_{name}") for name in names} | {"play": self.play_on}

    def open(self, at_start: bool) -> None:
        self._visit(self.game.record.line(0)[-1] if at_start else self.game.tree.node)

    def pose(self) -> bool:
        """Open the record as a puzzle, if it is one."""
        self.puzzle = self.game.type.puzzle(self.game.record)
        if self.puzzle:
            self.solver = self.game.tree.position_at(self.puzzle.start).to_move
            self._visit(self.puzzle.prelude)
        return bool(self.puzzle)

    def play_on(self, _rest: str = "") -> None:
        self.puzzle, self.is_on = None, False
        if self.game.tree.result and not self.game.position.over:
            self.game.tree.reopen()

    def step(self, table: "Table") -> None:
        """Take one line from the person."""
        side = _(self.game.type.side_name(self.game.position.to_move))
        move = table.listen((_("Puzzle") if self.puzzle else _("Replay")) + f", {side}> ")
        try:
            if move == RESIGN:
                raise MoyoError("no game is being played; type play to start from here")
            if move is not None and self.puzzle:
                self._attempt(table, self.puzzle, move)
            elif move is not None:
                self.game.play(move, variation=True)
        except MoyoError as error:
            table.say(error)

    def remarks(self) -> list[str]:
        """What the record says here."""
        node = self.game.tree.node
        lines = comment_lines(node)
        if self.puzzle and node in self.puzzle.start.path()[:-1]:
            lines.append(_("Type next to go on to the puzzle."))
        elif self.puzzle and node in self._recorded and not self._moves(node):
            lines.append(_("The puzzle's line ends here."))
        elif not self.puzzle and len(node.children) > 1:
            lines.append(_("Variations: {moves}").format(moves=", ".join(self.game.variations())))
        return lines

    def hints(self) -> list[str]:
        return [printable(hint) for hint in split_hints(self.game.tree.node.comment)[1]]

    def keep_secret(self) -> None:
        if self.puzzle:
            raise MoyoError("that would give the puzzle away; type solution to see it")

    def _moves(self, node: Node) -> list[int]:
        """Those that the record came with."""
        steps = (child.step for child in node.children if child in self._recorded)
        return [step.move for step in steps if isinstance(step, Turn)]

    def _attempt(self, table: "Table", puzzle: Puzzle, move: int) -> None:
        """The other side answers as in the record or, off its lines, as the engine would."""
        game, tree = self.game, self.game.tree
        if puzzle.start not in tree.node.path():
            raise MoyoError("the puzzle has not begun; type next")
        game.position.check(move)
        if tree.node in self._recorded and move not in self._moves(tree.node):
            if puzzle.is_strict:
                raise MoyoError("that move is not in the puzzle; try another")
            table.say(_("That move is not in the puzzle, so Moyo takes over the other side."))
        game.play(move, variation=True)
        while game.position.to_move != self.solver and not game.position.over:
            replies, before = self._moves(tree.node), game.position
            if tree.node in self._recorded and not replies:
                return
            table.say(*comment_lines(tree.node))
            effort = game.engine.effort._replace(may_resign=False)
            game.play(replies[0] if replies else game.hint(effort).move, variation=True)
            table.announce(before, always=True)

    def _next(self, count: str) -> None:
        tree, node, left = self.game.tree, self.game.tree.node, count_of(count or "1")
        while left and node.children:
            node = node.children[0]
            left -= isinstance(node.step, Turn)
        if node is tree.node:
            raise MoyoError("there is no next move")
        self._visit(node)

    def _back(self, count: str) -> None:
        self.game.undo(count_of(count or "1"))
        self.is_on = True

    def _go(self, number: str) -> None:
        """Along this line, and on along its main continuation."""
        wanted, node = 0 if number == "0" else count_of(number), self.game.tree.node
        line = [*node.path()[:-1], *node.main_line()]
        moves = [at for at, each in enumerate(line) if isinstance(each.step, Turn)]
        if wanted > len(moves):
            raise MoyoError(f"there is no move {wanted}: this line has {len(moves)}")
        self._visit(line[[*moves, len(line)][wanted] - 1])

    def _visit(self, node: Node) -> None:
        if self.puzzle and node not in self.puzzle.start.path():
            self.keep_secret()
        self.game.tree.go_to(node)
        self.is_on = True

    def _return(self, _rest: str) -> None:
        tree, main_line = self.game.tree, set(self._main_line)
        if self.puzzle:
            tree.go_to(self.puzzle.start)
            return
        if len(self._main_line) == 1:
            raise MoyoError("this game did not start from a record; play goes on from here")
        left = next(node for node in reversed(tree.node.path()) if node in main_line)
        tree.restore(self._main_line[-1], self._result)
        self._visit(left)

    def _solution(self, _rest: str) -> None:
        if not self.puzzle:
            raise MoyoError("no puzzle is being played")
        start, self.puzzle = self.puzzle.start, None
        self.game.tree.go_to(start)
        self._next("")


def comment_lines(node: Node) -> list[str]:
    """Without the hints, which are shown only to those who ask."""
    return [printable(line) for line in split_hints(node.comment)[0].splitlines()]


def count_of(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) < 10):
        raise MoyoError(f"{text!r} is not a number of moves")
    return int(text)
