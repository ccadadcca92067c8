"""A game in the terminal: what is shown, and what a person may type."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from moyo import RESIGN, Choice, Drawing, Game, Position
from moyo.errors import EngineError, ModuleFault, MoyoError, RulesDisagreement, StorageError
from moyo.games.base import FIRST, Result, Turn
from moyo.language import N_, _
from moyo.play.clocks import TimeControl
from moyo.play.players import Clocks, Player
from moyo.play.recorded_time import recorded_clocks
from moyo.play.referee import Referee
from moyo_apps.cli.diagram import console, diagram, printable
from moyo_apps.cli.findings import (
    choice_in_words,
    explanation_in_words,
    outlook,
    print_findings,
    print_graph,
)
from moyo_apps.cli.options import pairs
from moyo_apps.cli.replay import HELP, Replay, count_of
from moyo_apps.cli.rules import print_rules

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


class _Leave(Exception):
    pass


class Table:
    referee: Referee

    def __init__(self, game: Game, replay: Replay) -> None:
        assert game.file is not None
        self._replay = replay
        self.game, self.path, self.screen = game, game.file.path, console()
        self._shown: object = None
        self._hinted: tuple[Position | None, int] = (None, 0)
        self._commands: dict[str, Callable[[str], None]] = {
            name: getattr(self, f"_{name}")
            for name in _COMMANDS
            if game.type.has_territory or name not in _COUNTING
        } | replay.commands()

    def run(self, players: Mapping[int, Player], control: TimeControl | None) -> None:
        self.referee = Referee(self.game.tree, players, control)
        self._people = {side for side, player in players.items() if isinstance(player, Person)}
        clock = ", " + _("clock {control}").format(control=control) if control else ""
        record = self.game.record
        terms = self.game.type.terms_in_words(record.setup, record.assumed) + clock
        self.say(_("{terms}. Saving to {file}").format(terms=terms, file=self.path))
        if self._people:
            self.say(_("Type a move such as {move}, or help.").format(move=self._example()))
            if sys.stdin.isatty():
                with suppress(ImportError):
                    import readline  # noqa: F401 (gives input() its line editing)
        try:
            with suppress(_Leave):
                self._play()
        finally:
            command = f"moyo play --file {shlex.quote(str(self.path))}"
            self.say(_("Saved. To resume: {command}").format(command=command))

    def say(self, *lines: object) -> None:
        if lines:
            self.screen.print(*lines, sep="\n")

    def listen(self, prompt: str) -> int | None:
        """Read a line. Returns the move on it, or carries out its command."""
        try:
            word, _space, rest = input(prompt).strip().partition(" ")
        except EOFError:
            self.say("")
            raise _Leave from None
        except UnicodeDecodeError:
            word, rest = "?", ""
        try:
            command = self._commands.get({"exit": "quit", "?": "help"}.get(word, word.lower()))
            if command:
                command(rest.strip())
            elif word:
                named = f"{word} {rest}".strip()
                return RESIGN if word.lower() == "resign" else self.game.type.parse_move(named)
        except MoyoError as error:
            self.say(
                error if command else _("{error}; type help for the commands").format(error=error)
            )
        return None

    def _play(self) -> None:
        tree = self.game.tree
        while self._people or self._replay.is_on or not tree.result:
            self._show_changes()
            if self._replay.is_on:
                self._replay.step(self)
                continue
            if tree.result:
                if self.listen(_("Game over") + "> ") is not None:
                    self.say(_("The game is over: undo, save or quit."))
                continue
            before = tree.position
            try:
                self.referee.turn()
                if tree.position is before and before.over and tree.result:
                    self.game.count(self.referee.dead)
            except (ModuleFault, EngineError, RulesDisagreement, StorageError) as error:
                if not (self._people and sys.stdin.isatty()):
                    raise
                self.say(
                    error, _("The game is intact. Press Enter to try again, or type a command.")
                )
                self.listen("> ")
            self.announce(before)
        self._show_changes()

    def announce(self, before: Position, always: bool = False) -> None:
        step = self.game.position.step
        if self.game.position.previous is before and before.forced_move is not None:
            words = _("{side} has no move, and passes.")
            self.say(words.format(side=_(self.game.type.side_name(before.to_move))))
        elif (
            self.game.position.previous is before
            and isinstance(step, Turn)
            and (always or step.side not in self._people)
        ):
            choice = self.game.engine.blackboard.recall(Choice, before)
            how = outlook(choice) if choice and choice.move == step.move else ""
            game = self.game.type
            side, move = _(game.side_name(step.side)), game.move_text(before, step.move)
            self.say(_("{side}: {move}").format(side=side, move=move) + how)

    def _show_changes(self) -> None:
        position, result = self.game.position, self.game.tree.result
        watching = not self._people and self.screen.is_terminal
        if self._shown != (position, result) and (
            result or watching or self._replay.is_on or position.to_move in self._people
        ):
            self._shown = (position, result)
            self._show("")
            if result:
                self.say(self._verdict(result), *filter(None, [self.referee.remark]))
            elif self._replay.is_on and position.over and not position.needs_agreement:
                self.say(self._verdict(position.result()))
            if self._replay.is_on:
                self.say(*self._replay.remarks())

    def _verdict(self, result: Result) -> str:
        game = self.game.type
        words = _("Result: {result}").format(result=game.result_text(result))
        return f"{words}. {game.verdict(result)}"

    def _show(self, type_name: str) -> None:
        game, position, clocks = self.game, self.game.position, self.referee.clocks()
        if type_name not in ("", "board"):
            print_findings(game.analyse(type_name), [type_name])
            return
        if self._replay.is_on:
            clocks = recorded_clocks(game.record, game.tree.node)
        notes = [_("Move {number}").format(number=position.move_number)]
        for side, player in self.referee.players.items():
            recorded = game.record.players[side - FIRST]
            facts = [
                printable(recorded if recorded and self._replay.is_on else player.name),
                *game.type.side_notes(position, side),
                *([str(clocks[side])] if side in clocks else []),
            ]
            notes.append(f"{_(game.type.side_name(side))}: {', '.join(facts)}")
        notes += filter(None, [game.type.caption(position)])
        dead = game.dead if game.tree.result else None
        drawing = Drawing(marks=dict.fromkeys(dead, "cross")) if dead else None
        self.say(
            "",
            diagram(
                game.type, position, drawing, notes + [_("Dead stones are crossed")] * bool(dead)
            ),
        )

    def _undo(self, count: str) -> None:
        tree = self.game.tree
        tree.undo(count_of(count)) if count else tree.take_back(self._people)

    def _redo(self, count: str) -> None:
        self._replay.keep_secret()
        tree = self.game.tree
        tree.redo(count_of(count)) if count else tree.go_on(self._people)

    def _variations(self, _rest: str) -> None:
        self._replay.keep_secret()
        self.say(", ".join(self.game.variations()) or _("No move has been tried from here."))

    def _hint(self, _rest: str) -> None:
        if self._replay.is_on and (hints := self._replay.hints()):
            self.say(*hints)
            return
        self.game.engine.prepare()
        choice = self.game.hint(self.game.engine.effort._replace(may_resign=False))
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
        self._shown = None

    def _graph(self, _rest: str) -> None:
        print_graph(self.game.engine.think(self.game.position))

    def _use(self, swaps: str) -> None:
        self._change(pairs("use", [swaps]), {})

    def _set(self, option: str) -> None:
        self._change({}, pairs("set", [option]))

    def _change(self, use: dict[str, str], options: dict[str, str]) -> None:
        self.game.use(use, options)
        self.game.engine.prepare()
        choices = ", ".join(f"{name}={value}" for name, value in (use | options).items())
        self.say(_("Now using {choices}").format(choices=choices))

    def _save(self, name: str) -> None:
        name = os.path.expanduser(name)  # noqa: PTH111 (pathlib's raises for an unknown ~user)
        path = Path(name) if name else self.path.with_suffix(self.game.type.record_suffix)
        self.game.save(path)
        self.say(_("Wrote {file}").format(file=path))

    def _help(self, _rest: str) -> None:
        game = self.game.type
        start = game.start(self.game.position.setup)
        passing = [game.move_name(m).lower() for m in start.legal_moves() if m == game.pass_move]
        usages = {", ".join([self._example(), *passing, "resign"]): N_("move")} | {
            usage: words
            for usage, words in _HELP.items()
            if usage.split()[0].rstrip(",") in self._commands
        }
        self.say(*(f"{usage:21}{_(words)}" for usage, words in usages.items()))

    def _example(self) -> str:
        game, position = self.game.type, self.game.position
        moves = (position if not position.over else game.start(position.setup)).legal_moves()
        return game.move_name(moves[len(moves) // 2]) if moves else "resign"

    def _quit(self, _rest: str) -> None:
        raise _Leave


class Person(Player):
    may_retry = True

    def __init__(self, table: Table) -> None:
        self.name, self._table = _("You"), table

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> int | None:
        if clean_up and position.over:
            self._table.say(_("The players disagree over dead stones. Play on and capture them."))
        return self._table.listen(_(self._table.game.type.side_name(position.to_move)) + "> ")

    def dead_pieces(self, position: Position) -> frozenset[int]:
        """The engine's view, which `dead` can then correct."""
        return self._table.game.engine.dead_pieces(position)

    def refused(self, reason: str) -> None:
        self._table.say(_("Illegal move: {reason}").format(reason=reason))
