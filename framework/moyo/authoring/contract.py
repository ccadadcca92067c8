"""The contract tests: what the framework relies on in every implementation.

Each test analyses the same random games in a different way, and compares with a first, plain run.
"""

import dataclasses
import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from moyo.blackboard.analysis import Analysis
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.codec import pack, unpack
from moyo.blackboard.effort import Effort
from moyo.blackboard.helpers import Helpers
from moyo.blackboard.implementations import Implementation, InChecks
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import Question, Stone, ToMove
from moyo.blackboard.state import State
from moyo.errors import IllegalMove, ModuleFault, MoyoError, Unanswered
from moyo.games.base import RESIGN, Point, Position, Setup, Side, Turn
from moyo.games.game_type import GameType
from moyo.play.tree import GameTree, record_of
from moyo.storage.game_file import GameFile

EFFORT = Effort(visits=24)
_THREADS = 4
_ASKED_EVERY = 8  # positions
_DRAWS = 20  # of arguments, until a question accepts some
_TAKEN_BACK = 5  # moves


class Outcome(NamedTuple):
    test: str
    problem: str = ""  # empty if it passed
    position: Position | None = None  # where it failed
    exempt: bool = False

    @property
    def passed(self) -> bool:
        return not self.problem


class _Broken(Exception):
    pass


def check(
    lineup: Lineup, implementation: Implementation, setups: list[Setup] | None = None, seed: int = 0
) -> Iterator[Outcome]:
    """Test an implementation in this line-up. A helper is tested through a module that uses it."""
    lineup = lineup.changed({implementation.type.name: implementation.name})
    with closing(
        _Contract(_frugal(_with_host(lineup, implementation)), implementation, setups, seed)
    ) as contract:
        for test in (
            contract.runs,
            contract.round_trip,
            contract.scratch,
            contract.takeback,
            contract.resume,
            contract.threads,
        ):
            yield (outcome := contract.attempt(test))
            if test == contract.runs and not outcome.passed:
                return


def _with_host(lineup: Lineup, implementation: Implementation) -> Lineup:
    helper = implementation.type
    if not helper.is_helper or lineup.graph.dag.out_degree(helper.name):
        return lineup
    user = lineup.registry.first_user(helper)
    return lineup.changed({user.type.name: user.name})


def _frugal(lineup: Lineup) -> Lineup:
    """With each budget cut to its `InChecks`, unless the line-up sets it."""
    cuts = {
        f"{module.name}.{name}": min(module.options[name], note.most)
        for module in lineup.graph.modules.values()
        for name, option in module.implementation.options.items()
        for note in getattr(option.annotation, "__metadata__", ())
        if isinstance(note, InChecks) and name not in lineup.options.get(module.name, {})
    }
    return lineup.changed(options=cuts)


class _Contract:
    def __init__(
        self, lineup: Lineup, tested: Implementation, setups: list[Setup] | None, seed: int
    ) -> None:
        self.lineup, self.seed, self.game = lineup, seed, lineup.registry.game
        graph = lineup.graph
        self.module = graph.modules[tested.type.name]
        while self.module.type.is_helper:
            self.module = graph.modules[next(graph.dag.successors(self.module.name))]
        beneath = graph.plan((self.module.name,)).modules
        self.carries_state = any(module.implementation.takes(State) for module in beneath)
        chance = random.Random(seed)
        games = (
            self.game.random_game(setup, chance, self.game.sample_moves)
            for setup in setups or self.game.sample_setups()
        )
        self.lines = [list(last.history())[::-1] for *_, last in games]
        if self.module.name == "move":
            self.lines = [[each for each in line if not each.has_no_move] for line in self.lines]
        self.helpers = Helpers()
        self.expected: dict[Position, tuple[bytes, bytes]] = {}  # the result, and some answers
        self.results: dict[Position, Any] = {}
        self.position: Position | None = None

    def attempt(self, test: Callable[[], None]) -> Outcome:
        name = test.__doc__ or ""
        if test == self.scratch and self.carries_state:
            return Outcome(name, exempt=True)
        try:
            test()
        except (_Broken, ModuleFault) as error:
            return Outcome(name, str(error), self.position)
        return Outcome(name)

    def runs(self) -> None:
        """gives sound results"""
        with self._blackboard() as blackboard:
            for position in (position for line in self.lines for position in line):
                analysis = self._analyse(blackboard, position)
                self.expected[position] = self._seen(blackboard, analysis)
                self.results[position] = analysis[self.module.name]
                self._inspect(analysis)
                self._explain(blackboard, analysis)

    def round_trip(self) -> None:
        """state round-trips"""
        for position, result in self.results.items():
            self.position = position
            if isinstance(result, Position):
                same = result.pieces() == self.game.replay(result.setup, result.steps()).pieces()
            else:
                try:
                    same = _alike(unpack(pack(result), self.module.type.result), result)
                except ValueError as error:
                    raise _Broken(f"the result does not fit its annotations: {error}") from error
            if not same:
                raise _Broken("the result comes back from a game file as something else")

    def scratch(self) -> None:
        """incremental equals scratch"""
        for line in self.lines:
            for position in reversed(line):  # so that anything it remembers is of no use to it
                with self._blackboard() as blackboard:
                    self._compare(blackboard, position, "from scratch than move by move")

    def takeback(self) -> None:
        """takeback restores it"""
        chance = random.Random(self.seed + 1)
        for line in self.lines:
            with self._blackboard() as blackboard:
                for position in line:
                    self._compare(blackboard, position, "after a takeback")
                    if position is line[len(line) // 2]:
                        for _ in range(_TAKEN_BACK):
                            position = position.play(self.game.random_move(position, chance))
                            self._analyse(blackboard, position)
                            if position.over:
                                break
                self._compare(blackboard, line[len(line) // 2], "after a takeback")

    def resume(self) -> None:
        """resume restores it"""
        for line in self.lines:
            middle = len(line) // 2
            with tempfile.TemporaryDirectory() as folder:
                for stretch in (line[: middle + 1], line[middle:]):
                    with (
                        closing(GameFile(Path(folder, "check.moyo"))) as file,
                        self._blackboard() as blackboard,
                    ):
                        GameTree(self.game, file.record or record_of(line[0].setup, []), file)
                        blackboard.keep_in(file)
                        for position in stretch:
                            self._compare(blackboard, position, "after a resume")

    def threads(self) -> None:
        """thread count changes nothing"""
        with self._blackboard(_THREADS) as blackboard:
            for position in self.expected:
                self._compare(blackboard, position, f"on {_THREADS} threads than on one")

    def close(self) -> None:
        self.helpers.keep_only(set())

    def _blackboard(self, threads: int = 1) -> Blackboard:
        return Blackboard(self.lineup, threads=threads, seed=self.seed, helpers=self.helpers)

    def _analyse(self, blackboard: Blackboard, position: Position) -> Analysis:
        self.position = position
        return blackboard.analyse(position, (self.module.name,), EFFORT)

    def _compare(self, blackboard: Blackboard, position: Position, when: str) -> None:
        seen = self._seen(blackboard, self._analyse(blackboard, position))
        for what, now, before in zip(
            ("result", "answer to a question"), seen, self.expected[position], strict=True
        ):
            if now != before:
                raise _Broken(f"it gives a different {what} {when}")

    def _seen(self, blackboard: Blackboard, analysis: Analysis) -> tuple[bytes, bytes]:
        position, answers = analysis.position, []
        if position.move_number % _ASKED_EVERY == 0 and position.pieces():
            for question in self.module.type.questions.values():
                if args := _arguments_for(question, position, self.lineup.registry.game):
                    try:
                        answers.append(blackboard.ask(question, position, *args, effort=EFFORT))
                    except Unanswered:
                        continue
        try:
            return analysis.findings[self.module.name].packed, pack(answers)
        except TypeError as error:
            raise _Broken(f"an answer to a question is unserializable: {error}") from error

    def _inspect(self, analysis: Analysis) -> None:
        position, declared = analysis.position, self.module.type
        result = analysis[declared.name]
        for name, finding in analysis.findings.items():
            if not isinstance(finding.result, Position) and pack(finding.result) != finding.packed:
                raise _Broken(f"the result of {name} was changed after it was published")
        if isinstance(result, Position) and result.pieces() != position.pieces():
            raise _Broken("its board is not the one that the rules give")
        try:
            for rated in declared.advice(result):
                position.play(rated.move)
                if not 0 <= rated.confidence <= 1:
                    raise _Broken(f"{rated} needs a confidence from 0 to 1")
            if declared.name == "move" and result.move != RESIGN:
                position.check(result.move)
        except IllegalMove as error:
            raise _Broken(f"it proposes an illegal move: {error}") from error
        analysis.drawing(declared.name)

    def _explain(self, blackboard: Blackboard, analysis: Analysis) -> None:
        """Put its advice in words, and the effects of the move that led here."""
        position, declared = analysis.position, self.module.type
        said = declared.advice(analysis[declared.name])
        if declared.has_effects and position.previous and isinstance(position.step, Turn):
            before = blackboard.analyse(position.previous, (declared.name,), EFFORT)
            said += before.effects(declared.name, analysis, position.step.move)
        for rated in said:
            analysis.claims(declared.name, rated)


def _arguments_for(question: Question, position: Position, game: GameType) -> tuple[int, ...]:
    """Some that the question accepts: one stone throughout if that will do. Empty if none does."""
    draw, pieces = random.Random(position.key).choice, sorted(position.pieces())
    stone, side = [draw(pieces)], [position.to_move]
    choices: dict[Any, Sequence[int]] = {Stone: stone, Point: stone, Side: side, ToMove: side}
    if all(hint in choices for hint in question.arguments.values()):
        for _ in range(_DRAWS):
            args = tuple(draw(choices[hint]) for hint in question.arguments.values())
            with suppress(MoyoError):
                question.setting(position, args, game)
                return args
            choices |= {Stone: pieces, Point: position.legal_moves()}
    return ()


def _alike(restored: Any, original: Any) -> bool:
    """Equal data in the same containers, which equal bytes alone would not show."""
    if dataclasses.is_dataclass(original):
        fields = [field.name for field in dataclasses.fields(original)]
        return type(restored) is type(original) and all(
            _alike(getattr(restored, name), getattr(original, name)) for name in fields
        )
    if isinstance(original, dict):
        return _alike(list(restored.items()), list(original.items()))
    if isinstance(original, tuple | list):
        named_alike = getattr(original, "_fields", None) == getattr(restored, "_fields", None)
        return (
            named_alike and len(restored) == len(original) and all(map(_alike, restored, original))
        )
    return pack(restored) == pack(original) or bool(restored == original)
