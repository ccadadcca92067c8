"""Cases from any game's records: problems, games to predict, and games that were counted."""

import functools
import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from moyo.games.base import Edit, Result, Setup, Step, Turn
from moyo.games.game_type import GameType
from moyo.games.problem import Brief, brief_of, has_both_sides
from moyo.games.record import Node, Record, steps_of
from moyo.lab.comparison.cases import BEST_MOVE, FINAL_SCORE, WHOLE_RESULT, Case, Expected, Line

_RIGHT = re.compile(r"\A\W*(?i:correct|right)\b(?! side)|\bRIGHT\b")


class Use(NamedTuple):
    """What to make of games."""

    question: str  # BEST_MOVE, FINAL_SCORE or WHOLE_RESULT
    per_game: int | None
    seed: int


class _Moves(Sequence[Case]):
    """A case for each of a game's moves. A sample takes few of millions, so they are made late."""

    def __init__(self, numbers: Sequence[int], case: Callable[[int], Case]) -> None:
        self._numbers, self._case = numbers, case

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return self._case(self._numbers[index])


def cases_of(game: GameType, record: Record, suite: str, number: int, use: Use) -> Sequence[Case]:
    """All of them ask the same kind of question."""
    name, setup, steps = f"{suite}:{number}", record.setup, record.steps()
    places = [at for at, step in enumerate(steps) if isinstance(step, Turn)]
    start = game.problem_start(record) if record.result is None or game.puzzle(record) else None
    if not start and record.result is None and places and _is_problem(record, steps[: places[0]]):
        start = next(node.parent for node in record.line() if isinstance(node.step, Turn))
    if start and (answers := list(_first_moves(start))):
        right = [turn for turn, node in answers if _is_right(node)] or [answers[0][0]]
        before = steps_of(start.path())
        line = _line(setup, before, len(before), brief_of(game, record, start.path()))
        return [_move_case(game, suite, name, right, line)]
    whole = _line(setup, steps, len(steps))
    if use.question == FINAL_SCORE:
        counted = record.result is not None and record.result.margin is not None
        expected = _score(game, record.result) if record.result and counted else None
        obstacle = "the game was not counted" if record.result and not counted else ""
        return [Case(suite, name, FINAL_SCORE, expected, whole, obstacle)]
    if not places:
        return [Case(suite, name, use.question, None, whole)]

    def case(made: int) -> Case:
        at, label = places[made], f"{name}:{made + 1}"
        if use.question == BEST_MOVE:
            return _move_case(game, suite, label, [cast(Turn, steps[at])], _line(setup, steps, at))
        return Case(suite, label, WHOLE_RESULT, None, _line(setup, steps, at + 1))

    numbers: Sequence[int] = range(len(places))
    if use.per_game is not None and use.per_game < len(places):
        numbers = sorted(random.Random(f"{use.seed} {name}").sample(numbers, use.per_game))
    return _Moves(numbers, case)


def _is_problem(record: Record, opening: list[Step]) -> bool:
    """It starts with pieces of both sides, as no handicap does, or has an answer marked right."""
    has_pieces = any(isinstance(step, Edit) and step.pieces for step in opening)
    return has_both_sides(opening) or (has_pieces and any(map(_is_right, record.root.children)))


def _first_moves(start: Node) -> Iterator[tuple[Turn, Node]]:
    waiting = start.children[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node.step, Turn):
            yield node.step, node
        elif node.step is None:
            waiting += node.children[::-1]


def _is_right(node: Node) -> bool:
    return any(_RIGHT.search(later.comment) or "TE" in later.extras for later in node.walk())


def _move_case(
    game: GameType, suite: str, name: str, right: list[Turn], line: "functools.partial[Line]"
) -> Case:
    question, expected = _asking(game, tuple(right))
    return Case(suite, name, question, expected, line)


@functools.lru_cache(maxsize=4096)
def _asking(game: GameType, right: tuple[Turn, ...]) -> tuple[str, Expected]:
    side = right[0].side
    names = [game.move_name(turn.move) for turn in right if turn.side == side]
    expected = Expected("|".join(names), f"({'|'.join(map(re.escape, names))})")
    return f"{BEST_MOVE} {game.side_name(side).lower()}", expected


def _score(game: GameType, result: Result) -> Expected:
    text = game.result_text(result)
    return Expected(text, re.escape(text) + r"(\.0)?", winner=text[:2])


def _line(
    setup: Setup, steps: list[Step], length: int, brief: Brief | None = None
) -> "functools.partial[Line]":
    return functools.partial(_first_steps, setup, steps, length, brief)


def _first_steps(setup: Setup, steps: list[Step], length: int, brief: Brief | None) -> Line:
    return Line(setup, tuple(steps[:length]), brief=brief)
