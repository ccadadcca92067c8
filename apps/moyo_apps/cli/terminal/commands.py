"""What a person may type at the table, besides a move."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from moyo import Position
from moyo.language import N_, _
from moyo.play.lineup_flags import changes_by
from moyo_apps.cli.rules import print_rules
from moyo_apps.cli.terminal.findings import (
    choice_in_words,
    explanation_in_words,
    print_graph,
)
from moyo_apps.cli.terminal.replay import HELP, count_of

if TYPE_CHECKING:
    from moyo_apps.cli.terminal.table import Table

_HELP = {
    "undo [N], redo [N]": N_("take back your last move, or N moves; go forward again"),
    "variations": N_("the moves tried from here; play one to follow it"),
    **HELP,
    "hint": N_("what the engine would play"),
    "why [MOVE]": N_("the reasons for the last move, the hint, or a move of yours"),
    "moves [POINT]": N_("the legal moves, or those from or to a point"),
    "rules": N_("the rules of this game"),
    "score": N_("count the game as it stands"),
    "dead D4": N_("after the count: mark a chain dead, or alive again"),
    "show [TYPE], graph": N_("the board, with a module's drawing; the modules' times"),
    "use TYPE=IMPL": N_("swap an implementation"),
    "set TYPE.OPTION=X": N_("change an option"),
    "save [FILE]": N_("write the game as a record, with its variations"),
    "quit": N_("leave; the game is already saved"),
}
_COMMANDS = (
    *("undo", "redo", "variations", "hint", "why", "score", "dead", "show", "graph"),
    *("moves", "rules", "use", "set", "save", "help", "quit"),
)
_COUNTING = ("score", "dead")  # only for games of territory


class Leave(Exception):
    pass


class Commands:
    def __init__(self, table: "Table") -> None:
        self._table, self.game, self.say = table, table.game, table.say
        self._hinted: tuple[Position | None, int] = (None, 0)
        self.by_name: dict[str, Callable[[str], None]] = {
            name: getattr(self, f"_{name}")
            for name in _COMMANDS
            if self.game.type.has_territory or name not in _COUNTING
        } | table.replay.commands()

    def _show(self, type_name: str) -> None:
        self._table.show(type_name)

    def _undo(self, count: str) -> None:
        tree = self.game.tree
        tree.undo(count_of(count)) if count else tree.take_back(self._table.people)

    def _redo(self, count: str) -> None:
        self._table.replay.keep_secret()
        tree = self.game.tree
        tree.redo(count_of(count)) if count else tree.go_on(self._table.people)

    def _variations(self, _rest: str) -> None:
        self._table.replay.keep_secret()
        self.say(", ".join(self.game.variations()) or _("No move has been tried from here."))

    def _hint(self, _rest: str) -> None:
        if self._table.replay.is_on and (hints := self._table.replay.hints()):
            self.say(*hints)
            return
        self.game.engine.prepare()
        choice = self.game.hint(self.game.engine.effort._replace(may_resign=False, analyses=True))
        self._hinted = (self.game.position, choice.move)
        self.say(*choice_in_words(self.game.type, choice))

    def _why(self, move_name: str) -> None:
        game, position = self.game, self.game.position
        move = self._hinted[1] if self._hinted[0] is position else None
        if move_name:
            position.check(move := game.type.parse_move(move_name))
        game.engine.prepare()
        self.say(*explanation_in_words(game.explain(move)))

    def _moves(self, name: str) -> None:
        game, position = self.game.type, self.game.position
        moves = position.legal_moves()
        if name:
            point = game.parse_point(name)
            moves = [move for move in moves if point in (game.origin(move), game.destination(move))]
        named = " ".join(game.move_text(position, move) for move in moves)
        self.say(named or _("There is no such move."))

    def _rules(self, _rest: str) -> None:
        print_rules(self.game.type, self.game.position.setup)

    def _score(self, _rest: str) -> None:
        result = self.game.type.result_text(self.game.result())
        self.say(_("Counted as it stands: {result}").format(result=result))

    def _dead(self, point: str) -> None:
        self.game.mark_dead(point)
        self._table.shown = None

    def _graph(self, _rest: str) -> None:
        print_graph(self.game.analyse())

    def _use(self, swaps: str) -> None:
        self._change(*changes_by([("use", swaps)]))

    def _set(self, option: str) -> None:
        self._change(*changes_by([("set", option)]))

    def _change(self, use: dict[str, str], options: dict[str, str]) -> None:
        self.game.use(use, options)
        self.game.engine.prepare()
        choices = ", ".join(f"{name}={value}" for name, value in (use | options).items())
        self.say(_("Now using {choices}").format(choices=choices))

    def _save(self, name: str) -> None:
        name = os.path.expanduser(name)  # noqa: PTH111 (pathlib's raises for an unknown ~user)
        path = Path(name) if name else self._table.path.with_suffix(self.game.type.record_suffix)
        self.game.save(path)
        self.say(_("Wrote {file}").format(file=path))

    def _help(self, _rest: str) -> None:
        game = self.game.type
        start = game.start(self.game.position.setup)
        passing = [game.move_name(m).lower() for m in start.legal_moves() if m == game.pass_move]
        usages = {", ".join([self._table.example(), *passing, "resign"]): N_("move")} | {
            usage: words
            for usage, words in _HELP.items()
            if usage.split()[0].rstrip(",") in self.by_name
        }
        self.say(*(f"{usage:21}{_(words)}" for usage, words in usages.items()))

    def _quit(self, _rest: str) -> None:
        raise Leave
