"""A game in the terminal: whose turn it is, and what is shown."""

import shlex
import sys
from collections.abc import Mapping
from contextlib import suppress

from moyo import RESIGN, Choice, Drawing, Game, Position
from moyo.errors import EngineError, ModuleFault, MoyoError, RulesDisagreement, StorageError
from moyo.games.base import FIRST, Result, Turn
from moyo.lab.wording import printable
from moyo.language import _
from moyo.play.clocks import TimeControl
from moyo.play.players import Clocks, Player
from moyo.play.recorded_time import recorded_clocks
from moyo.play.referee import Referee
from moyo_apps.cli.terminal.commands import Commands, Leave
from moyo_apps.cli.terminal.diagram import console, diagram
from moyo_apps.cli.terminal.findings import (
    outlook,
    print_findings,
)
from moyo_apps.cli.terminal.replay import Replay


class Table:
    referee: Referee

    def __init__(self, game: Game, replay: Replay) -> None:
        assert game.file is not None
        self.replay = replay
        self.game, self.path, self.screen = game, game.file.path, console()
        self.shown: object = None
        self._commands = Commands(self).by_name

    def run(self, players: Mapping[int, Player], control: TimeControl | None) -> None:
        self.referee = Referee(self.game.tree, players, control)
        self.people = {side for side, player in players.items() if isinstance(player, Person)}
        clock = ", " + _("clock {control}").format(control=control) if control else ""
        record = self.game.record
        terms = self.game.type.terms_in_words(record.setup, record.assumed) + clock
        self.say(_("{terms}. Saving to {file}").format(terms=terms, file=self.path))
        if self.people:
            self.say(_("Type a move such as {move}, or help.").format(move=self.example()))
            if sys.stdin.isatty():
                with suppress(ImportError):
                    import readline  # noqa: F401 (gives input() its line editing)
        try:
            with suppress(Leave):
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
            raise Leave from None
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
        while self.people or self.replay.is_on or not tree.result:
            self._show_changes()
            if self.replay.is_on:
                self.replay.step(self)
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
                if not (self.people and sys.stdin.isatty()):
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
            and (always or step.side not in self.people)
        ):
            choice = self.game.engine.blackboard.recall(Choice, before)
            how = outlook(choice) if choice and choice.move == step.move else ""
            game = self.game.type
            side, move = _(game.side_name(step.side)), game.move_text(before, step.move)
            self.say(_("{side}: {move}").format(side=side, move=move) + how)

    def _show_changes(self) -> None:
        position, result = self.game.position, self.game.tree.result
        watching = not self.people and self.screen.is_terminal
        if self.shown != (position, result) and (
            result or watching or self.replay.is_on or position.to_move in self.people
        ):
            self.shown = (position, result)
            self.show("")
            if result:
                self.say(self._verdict(result), *filter(None, [self.referee.remark]))
            elif self.replay.is_on and position.over and not position.needs_agreement:
                self.say(self._verdict(position.result()))
            if self.replay.is_on:
                self.say(*self.replay.remarks())

    def _verdict(self, result: Result) -> str:
        game = self.game.type
        words = _("Result: {result}").format(result=game.result_text(result))
        return f"{words}. {game.verdict(result)}"

    def show(self, type_name: str) -> None:
        game, position, clocks = self.game, self.game.position, self.referee.clocks()
        if type_name not in ("", "board"):
            print_findings(game.analyse(type_name), [type_name])
            return
        if self.replay.is_on:
            clocks = recorded_clocks(game.record, game.tree.node)
        notes = [_("Move {number}").format(number=position.move_number)]
        for side, player in self.referee.players.items():
            recorded = game.record.players[side - FIRST]
            facts = [
                printable(recorded if recorded and self.replay.is_on else player.name),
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

    def example(self) -> str:
        game, position = self.game.type, self.game.position
        moves = (position if not position.over else game.start(position.setup)).legal_moves()
        return game.move_name(moves[len(moves) // 2]) if moves else "resign"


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
