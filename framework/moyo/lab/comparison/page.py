"""A comparison as HTML: the whole report, or just its table for a notebook."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import Markup

from moyo.blackboard.drawing import Drawing, Mark
from moyo.errors import MoyoError
from moyo.games.game_type import GameType
from moyo.lab.comparison import display
from moyo.lab.comparison.cases import ANSWERED, Case
from moyo.lab.comparison.results import Comparison
from moyo.lab.report import Dot, Series, chart, diagram, page, table
from moyo.lab.report.svg import element
from moyo.lab.wording import Table

MOST_DIAGRAMS = 1000  # cases in each gallery, at about 10 kB each
_SMALL_BOARD = 13  # lines; larger boards get wider columns


class Answer(NamedTuple):
    letter: str  # that stands for its move on the board
    implementation: str
    status: str
    text: str


class Figure(NamedTuple):
    case: Case
    boards: list[tuple[str, Markup]]  # each with its caption
    answers: list[Answer]


def notebook_cell(comparison: Comparison) -> str:
    notes = "\n".join([*display.verdicts(comparison), *display.details(comparison)])
    title = element("p", "", display.heading(comparison))
    return str(title + table(display.table(comparison)) + element("pre", "", notes))


def report_page(comparison: Comparison) -> str:
    galleries = {"Disputed": comparison.disagreements, "Failed": comparison.failures}
    return page(
        "comparison.html",
        f"Implementations of {comparison.type}",
        comparison.provenance,
        heading=display.heading(comparison).partition(": ")[2],
        large_boards=any(case.line().setup.width > _SMALL_BOARD for case in comparison.cases),
        rows=display.table(comparison),
        verdicts=list(display.verdicts(comparison)),
        changes=comparison.changes,
        chart=_chart(comparison),
        breakdowns=list(_breakdowns(comparison)),
        skips=display.skips(comparison),
        galleries=[
            (title, len(cases), [_figure(comparison, case) for case in cases[:MOST_DIAGRAMS]])
            for title, cases in galleries.items()
            if cases
        ],
    )


def _chart(comparison: Comparison) -> Markup | None:
    series = [
        Series(row.name, [Dot(1000 * row.seconds.value, *(100 * x for x in row.accuracy))])
        for row in comparison.rows
        if row.scored and row.seconds.value > 0
    ]
    return chart(series, "mean time for a case (ms)", "solved (%)", log_x=True) if series else None


def _breakdowns(comparison: Comparison) -> Iterator[Table]:
    scored = [case for case in comparison.cases if case.expected]
    for title, groups in (
        ("question", [case.question.split()[0] for case in scored]),
        ("suite", [case.suite for case in scored]),
    ):
        if len(sizes := Counter(groups)) > 1:
            solved = Counter(
                (group, name)
                for group, case in zip(groups, scored, strict=True)
                for name, outcome in comparison.outcomes(case).items()
                if outcome.status == "solved"
            )
            names = [row.name for row in comparison.rows]
            yield [[title, "cases", *names]] + [
                [group, str(size), *(str(solved[group, name]) for name in names)]
                for group, size in sizes.items()
            ]


def case_drawing(comparison: Comparison, case: Case) -> tuple[Drawing, list[Answer]]:
    """Triangles on what is asked about, circles on right answers, and a letter on each given."""
    game = comparison.game
    labels: dict[int, str] = {}
    answers = []
    for name, outcome in comparison.outcomes(case).items():
        moves = _points(game, outcome.answer) if outcome.status in ANSWERED else []
        letter = ascii_lowercase[len(labels) % len(ascii_lowercase)]
        letter = labels.setdefault(moves[0], letter) if len(moves) == 1 else ""
        answers.append(Answer(letter, name, outcome.status, outcome.answer))
    marks: dict[int, Mark] = dict.fromkeys(_points(game, case.question), "triangle")
    if case.expected:
        named = _points(game, case.expected.text)
        marks |= dict.fromkeys(named, "square" if case.expected.negated else "circle")
    return Drawing(marks, labels, text=case.name), answers


def _figure(comparison: Comparison, case: Case) -> Figure:
    game, outcomes = comparison.game, comparison.outcomes(case)
    asked, answers = case_drawing(comparison, case)
    drawn = {x.answer: (name, x.drawing) for name, x in outcomes.items() if x.drawing}
    drawings = list(drawn.values()) or [("", asked)]
    try:
        position = game.replay(*case.line()[:2])
    except MoyoError:  # a worker was lost before it could say so
        return Figure(case, [], answers)
    return Figure(case, [(name, diagram(game, position, each)) for name, each in drawings], answers)


def _points(game: GameType, text: str) -> list[int]:
    points = []
    for word in re.findall(r"\b[A-Za-z][0-9]+\b", text):
        with suppress(MoyoError):
            points.append(game.parse_point(word))
    return points
