"""A comparison on disk, with the position of each failed case, for the workbench to show."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from moyo.blackboard.drawing import Mark
from moyo.errors import MoyoError
from moyo.folders import data_folder, fresh_name, write_atomically
from moyo.games.base import Edit, Setup, Turn
from moyo.lab.comparison import display
from moyo.lab.comparison.page import MOST_DIAGRAMS, Answer, case_drawing
from moyo.lab.comparison.results import Comparison
from moyo.lab.wording import Table


class SavedCase(BaseModel):
    name: str
    question: str
    expected: str | None
    answers: list[Answer]
    setup: Setup
    steps: list[Turn | Edit]
    marks: dict[int, Mark]
    labels: dict[int, str]


class SavedComparison(BaseModel):
    moyo_comparison: Literal[1]
    heading: str
    table: Table
    verdicts: list[str]
    provenance: dict[str, Any]
    failed: int  # or disputed; only the first of them are among the cases
    cases: list[SavedCase]


def comparisons_folder() -> Path:
    return data_folder() / "comparisons"


def keep(comparison: Comparison) -> Path:
    saved = SavedComparison(
        moyo_comparison=1,
        heading=display.heading(comparison),
        table=display.table(comparison),
        verdicts=list(display.verdicts(comparison)),
        provenance=comparison.provenance,
        failed=len({*comparison.failures, *comparison.disagreements}),
        cases=list(_cases(comparison)),
    )
    path = comparisons_folder() / f"{fresh_name()}.json"
    write_atomically(path, json.dumps(saved.model_dump()).encode())
    return path


def _cases(comparison: Comparison) -> Iterator[SavedCase]:
    for case in list(dict.fromkeys(comparison.failures + comparison.disagreements))[:MOST_DIAGRAMS]:
        with suppress(MoyoError):  # its position cannot be set up
            (drawing, answers), line = case_drawing(comparison, case), case.line()
            yield SavedCase(
                name=case.name,
                question=case.question,
                expected=case.expected and case.expected.text,
                answers=answers,
                setup=line.setup,
                steps=list(line.steps),
                marks=dict(drawing.marks),
                labels=dict(drawing.labels),
            )
