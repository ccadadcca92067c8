"""A game with an engine beside it: what scripts, the terminal and GTP all work on."""

import builtins
import os
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar, overload

from moyo.blackboard.analysis import Analysis
from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort
from moyo.blackboard.explanation import Explanation
from moyo.blackboard.lineup import Lineup
from moyo.closing import Closing
from moyo.errors import MoyoError, StorageError
from moyo.games.base import RESIGN, Position, Result, Setup, Turn, opponent
from moyo.games.game_type import GameType, Size
from moyo.games.problem import Brief, Problem, Solution
from moyo.games.record import Record
from moyo.play.engine import Engine, check_effort, fresh_seed
from moyo.play.files import (
    first_record,
    write_record,
)
from moyo.play.tree import GameTree, record_of
from moyo.play.which_game import which_game, which_game_type
from moyo.storage.game_file import SUFFIX, GameFile

T = TypeVar("T")
FilePath = str | os.PathLike[str]


class Game(Closing):
    """With a `file`, every change is saved as it is made, and an existing file is resumed.

    A resumed game keeps its line-up, seed and effort, except for those given here.
    """

    def __init__(
        self,
        game: str | None = None,
        *,
        size: Size | None = None,
        rules: str | None = None,
        komi: float | None = None,
        handicap: int | None = None,
        free_handicap: bool = False,
        record: Record | None = None,
        file: FilePath | None = None,
        lineup: Lineup | FilePath | None = None,
        use: Mapping[Any, Any] | None = None,
        options: Mapping[str, Any] | None = None,
        plugins: Iterable[object] = (),
        time: float | None = None,
        visits: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
    ) -> None:
        # Whatever can be refused is checked before a new file is made.
        self.file = GameFile(Path(file)) if file and Path(file).exists() else None
        try:
            saved = self.file.settings if self.file else {}
            self._counted = saved.get("dead")
            found = record or (self.file and self.file.record)
            plugins = tuple(plugins)
            name = game or (found.setup.game if found else None)
            name = which_game(name, lineup=lineup, plugins=plugins, rules=rules)
            chosen = resumed_lineup(lineup, name, plugins, saved).changed(use, options)
            kind = chosen.registry.game
            terms = (size, rules, komi, handicap)
            if found and (record or saved.get("terms") != terms):  # the first command still works
                check_terms(kind, found.setup, *terms)
            if not found:
                setup = kind.setup(size, rules, komi, handicap or 0)
                found = record_of(setup, [] if free_handicap else kind.opening(setup))
            if time is None and visits is None:
                time, visits = saved.get("effort", (None, None))
            self._keeps_seed = seed is not None
            seed = saved.get("seed") if seed is None else seed
            self.engine = Engine(chosen, time=time, visits=visits, threads=threads, seed=seed)
            self.tree = GameTree(kind, found)
            if file:
                if not self.file and str(file).lower().endswith(kind.record_suffixes):
                    raise StorageError(f"{file} would be a game file; give it the suffix {SUFFIX}")
                self.file = self.file or GameFile(Path(file))
                self.tree.keep_in(self.file)
                self.engine.blackboard.keep_in(self.file)
                self.file.remember(seed=self.engine.blackboard.seed, effort=(time, visits))
                if "terms" not in saved:
                    self.file.remember(terms=terms)
                if lineup or use or options or plugins or "lineup" not in saved:
                    self.file.remember(lineup=chosen.to_data())
        except BaseException:
            if self.file:
                self.file.close()
            raise

    @classmethod
    def open(cls, path: FilePath, moves: int | None = None, **choices: Any) -> Self:
        """From the first game in a record, of whichever kind, after so many moves or at its end."""
        plugins = choices["plugins"] = tuple(choices.get("plugins", ()))
        record = first_record(which_game_type(choices.pop("game", None), path, plugins), Path(path))
        return cls(record=replace(record, current=record.line(moves)[-1]), **choices)

    @property
    def type(self) -> GameType:
        return self.tree.game

    @property
    def position(self) -> Position:
        return self.tree.position

    @property
    def record(self) -> Record:
        return self.tree.record

    @property
    def over(self) -> bool:
        return self.position.over or self.tree.result is not None

    def play(self, *moves: int | str, variation: bool = False) -> None:
        """Make moves, such as "D4" or "pass". If one is illegal, none is made.

        They become the main line, unless they are a `variation`. A forced pass may be left out.
        """
        position, steps = self.position, []
        for move in map(self._move, moves):
            if (forced := position.forced_move) is not None and forced != move:
                steps.append(Turn(position.to_move, forced))
                position = position.after(steps[-1])
            position.check(move)
            steps.append(Turn(position.to_move, move))
            position = position.after(steps[-1])
        for step in steps:
            self.tree.branch(step) if variation else self.tree.add(step)

    def resign(self) -> None:
        self.tree.finish(Result(opponent(self.position.to_move), how="resignation"))

    def hint(self, effort: Effort | None = None) -> Choice:
        """What the engine would play."""
        if effort:
            check_effort(effort.seconds, effort.visits, effort.threads, None)
        return self.engine.think(self.position, effort)[Choice]

    def genmove(self, effort: Effort | None = None) -> str:
        """Let the engine move, and return the name of its move, or "resign"."""
        move = int(self.hint(effort).move)
        if move == RESIGN:
            self.resign()
            return "resign"
        self.play(move)
        return self.type.move_name(move)

    def undo(self, moves: int = 1) -> None:
        self.tree.undo(moves)

    def redo(self, moves: int = 1, variation: int = 0) -> None:
        self.tree.redo(moves, variation)

    def variations(self) -> list[str]:
        """The moves that have been tried from here, the latest first."""
        steps = (child.step for child in self.tree.node.children)
        return [self.type.move_name(s.move) if isinstance(s, Turn) else "(setup)" for s in steps]

    @overload
    def __getitem__(self, which: builtins.type[T]) -> T: ...
    @overload
    def __getitem__(self, which: str) -> Any: ...
    def __getitem__(self, which: Any) -> Any:
        """One module's result here, by the class or name of its type."""
        return self.engine.blackboard.get(which, self.position, self.engine.effort)

    def analyse(self, *goals: object) -> Analysis:
        """The results here of these types and all beneath them; by default, of every module."""
        self.engine.blackboard.graph.refuse_helpers(goals)
        return self.engine.analyse(self.position, goals or None)

    def ask(self, question: Any, *args: Any) -> Any:
        return self.engine.ask(question, self.position, *args)

    def explain(self, move: int | str | None = None) -> Explanation:
        """The claims about a move for the side to move or, by default, about the last move."""
        return self.engine.why(self.position, None if move is None else self._move(move))

    def why(self, move: int | str | None = None) -> list[str]:
        """`explain`, in words."""
        return self.explain(move).lines

    def solve(self, *target: int | str, statement: str = "", with_tree: bool = True) -> Solution:
        """Solve this position for the side to move. `target` names stones of the group meant."""
        brief = Brief(statement).about(self.type, self.position, target)
        effort = self.engine.effort._replace(seconds=None)
        return self.type.solve(
            self.engine.blackboard, Problem(self.position, brief, effort, with_tree)
        )

    def use(
        self, use: Mapping[Any, Any] | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        """Swap implementations or options in mid-game, as in `use({"tactics": "simple"})`."""
        lineup = self.engine.lineup.changed(use, options)
        if self.file:
            self.file.remember(lineup=lineup.to_data())
        self.engine.blackboard.use(lineup)

    def result(self) -> Result:
        """How the game ended, or else the count as it stands, with the engine's dead pieces."""
        return self.tree.result or self.position.result(self.engine.dead_pieces(self.position))

    @property
    def dead(self) -> frozenset[int] | None:
        """The dead pieces, if this is the position that was last counted."""
        key, dead = self._counted or (b"", ())
        return frozenset(dead) if key == self.position.key else None

    def count(self, dead: Iterable[int]) -> None:
        """End the game by counting it, with these pieces dead."""
        counted = (self.position.key, frozenset(dead))
        result = self.position.result(counted[1])
        if self.file:
            self.file.remember(dead=counted)
        self._counted = counted
        self.tree.finish(result)

    def mark_dead(self, point: int | str) -> None:
        """Count again with the chain on this point dead, or alive if it was dead."""
        position = self.position
        if not (position.over and position.needs_agreement):
            raise MoyoError("dead stones are marked after two passes, under rules that remove them")
        at = self.type.parse_point(point) if isinstance(point, str) else point
        unit = self.type.unit_at(position, at)
        self.count(unit ^ (self.engine.dead_pieces(position) if self.dead is None else self.dead))

    def load(self, path: FilePath, moves: int | None = None) -> None:
        """Start another game from the first one in a record, after so many moves or at its end."""
        self.start(first_record(self.type, Path(path)), moves)

    def start(self, record: Record, moves: int | None = None) -> None:
        """Start another game. Unless a seed was given, the engine will not play it as the last."""
        self.tree.load(record, moves)
        if not self._keeps_seed:
            seed = fresh_seed()
            with suppress(StorageError):  # the game has started, and the old seed will serve
                if self.file:
                    self.file.remember(seed=seed)
                self.engine.blackboard.seed = seed

    def save(self, path: FilePath) -> None:
        """Write the game and its variations in the game's usual format, such as SGF."""
        write_record(self.type, self.record, Path(path))

    def close(self) -> None:
        with closing(self.engine):  # last, since it waits for a network that is being converted
            if self.file:
                self.file.close()

    def _move(self, move: int | str) -> int:
        return self.type.parse_move(move) if isinstance(move, str) else int(move)


def resumed_lineup(
    lineup: Lineup | FilePath | None,
    game: str | None,
    plugins: Iterable[object],
    settings: Mapping[str, Any],
) -> Lineup:
    """The line-up asked for; otherwise the one in a game file's settings, or the default."""
    if isinstance(lineup, Lineup):
        return lineup
    chosen = Lineup.load(lineup or "default", game, plugins)
    return (
        chosen.restored(settings["lineup"]) if lineup is None and "lineup" in settings else chosen
    )


def check_terms(
    game: GameType,
    setup: Setup,
    size: Size | None,
    rules: str | None,
    komi: float | None,
    handicap: int | None,
) -> None:
    asked = game.setup(
        (setup.width, setup.height) if size is None else size,
        rules or setup.rules,
        setup.komi if komi is None else komi,
        setup.handicap if handicap is None else handicap,
    )
    for name, has, wanted in zip(Setup._fields, setup, asked, strict=True):
        if has != wanted:
            raise MoyoError(
                f"the game in the file has {name} {has}, not {wanted}; "
                "leave that option out, or use another file"
            )
