"""What a comparison found."""

import functools
import math
import os
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from moyo.errors import unknown
from moyo.games.game_type import GameType
from moyo.lab.comparison.baseline import Baseline, Changes
from moyo.lab.comparison.cases import ANSWERED, Case, Outcome, Skipped
from moyo.lab.statistics import Interval, Z, paired_p_value, wilson

FAULTS = ("unanswered", "error", "crash", "timeout")
_PERCENTILE = 95
_FEWEST_TIMES = 20  # for an interval: with fewer, their mean is far from normal


class Pairing(NamedTuple):
    """The cases that just one of two rivals solved, and the chance of so uneven a split."""

    only_this: int
    only_other: int
    p_value: float


@dataclass(repr=False)
class Row:
    """One implementation. Times leave out the cases that it crashed on or did not answer."""

    name: str
    outcomes: dict[str, Outcome]  # by case
    scored: int  # the cases that expect an answer
    peak_memory: int | None  # bytes
    right_winner: int | None = None  # in counted games

    @functools.cached_property
    def counts(self) -> Counter[str]:
        return Counter(outcome.status for outcome in self.outcomes.values())

    @property
    def solved(self) -> int:
        return self.counts["solved"]

    @property
    def accuracy(self) -> Interval:
        return wilson(self.solved, self.scored)

    @functools.cached_property
    def seconds(self) -> Interval:
        """The mean for a case."""
        if len(times := self._times) < _FEWEST_TIMES:
            return Interval(float(np.mean(times)) if times else math.nan, 0.0, math.inf)
        mean, reach = float(np.mean(times)), Z * float(np.std(times, ddof=1)) / len(times) ** 0.5
        return Interval(mean, max(mean - reach, 0.0), mean + reach)

    @property
    def seconds_p95(self) -> float | None:
        return float(np.percentile(self._times, _PERCENTILE)) if self._times else None

    @property
    def dependency_seconds(self) -> float | None:
        return _mean([outcome.dependency_seconds for outcome in self._answered])

    @property
    def nodes(self) -> float | None:
        """The mean for a case, if it counts any."""
        return _mean([outcome.nodes or 0 for outcome in self._answered]) or None

    def against(self, other: "Row") -> Pairing:
        ours, theirs = (
            {case for case, outcome in row.outcomes.items() if outcome.status == "solved"}
            for row in (self, other)
        )
        won, lost = len(ours - theirs), len(theirs - ours)
        return Pairing(won, lost, paired_p_value(won, lost))

    def to_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "solved": self.solved,
            "scored": self.scored,
            "accuracy": self.accuracy.to_data(),
            "right_winner": self.right_winner,
            **{status: self.counts[status] for status in ("wrong", *FAULTS)},
            "seconds": self.seconds.to_data(),
            "seconds_p95": self.seconds_p95,
            "dependency_seconds": self.dependency_seconds,
            "nodes": self.nodes,
            "peak_memory": self.peak_memory,
        }

    def __repr__(self) -> str:
        return f"<{self.name}: solved {self.solved} of {self.scored}>"

    @functools.cached_property
    def _answered(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes.values() if outcome.status in ANSWERED]

    @functools.cached_property
    def _times(self) -> list[float]:
        timed = (*ANSWERED, "timeout")
        return [outcome.seconds for outcome in self.outcomes.values() if outcome.status in timed]


@dataclass(repr=False)
class Comparison:
    """Print it, or leave it as the last line of a notebook's cell. `comparison[name]` is a row."""

    game: GameType
    type: str
    rows: list[Row]
    cases: list[Case]
    skipped: list[Skipped]
    provenance: dict[str, Any]
    changes: dict[str, Changes] = field(default_factory=dict)  # since the baseline

    def __getitem__(self, name: str) -> Row:
        for row in self.rows:
            if row.name == name:
                return row
        raise unknown("implementation", name, (row.name for row in self.rows))

    def outcomes(self, case: Case) -> dict[str, Outcome]:
        return {row.name: row.outcomes[case.name] for row in self.rows}

    @functools.cached_property
    def disagreements(self) -> list[Case]:
        """The cases that expect no answer, and got more than one."""
        return [
            case
            for case in self.cases
            if len({x.answer for x in self.outcomes(case).values() if x.status == "answered"}) > 1
        ]

    @functools.cached_property
    def failures(self) -> list[Case]:
        """The cases that some implementation failed; first those that most of them solved."""
        failed = {
            case: sum(x.status not in ("solved", "answered") for x in self.outcomes(case).values())
            for case in self.cases
        }
        return sorted(filter(failed.__getitem__, failed), key=failed.__getitem__)

    @property
    def regressed(self) -> bool:
        return any(found.is_regression for found in self.changes.values())

    def to_data(self) -> dict[str, Any]:
        """As `--json` prints it."""
        return {
            "type": self.type,
            "asked": len(self.cases),
            "skipped": len(self.skipped),
            "skipped_because": Counter(skipped.reason for skipped in self.skipped),
            "implementations": [row.to_data() for row in self.rows],
            "pairs": [
                {"this": later.name, "other": earlier.name, **later.against(earlier)._asdict()}
                for earlier, later in combinations(self.rows, 2)
            ],
            "disagreements": [case.name for case in self.disagreements],
            "baseline": {name: found._asdict() for name, found in self.changes.items()} or None,
            "regressed": self.regressed,
            "provenance": self.provenance,
            "cases": [self._case_data(case) for case in self.cases],
        }

    def keep(self) -> Path:
        """Save it where the workbench lists it."""
        from moyo.lab.comparison.saved import keep

        return keep(self)

    def save_baseline(self, path: str | os.PathLike[str]) -> None:
        Baseline.of(self.type, {row.name: row.outcomes for row in self.rows}).write(Path(path))

    def save_html(self, path: str | os.PathLike[str]) -> None:
        from moyo.lab.comparison.page import report_page
        from moyo.lab.report import save

        save(Path(path), report_page(self))

    def __repr__(self) -> str:
        from moyo.lab.comparison.display import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from moyo.lab.comparison.page import notebook_cell

        return notebook_cell(self)

    def _case_data(self, case: Case) -> dict[str, Any]:
        return {
            "name": case.name,
            "question": case.question,
            "expected": case.expected and case.expected.text,
            "outcomes": {
                name: {
                    "status": x.status,
                    "answer": x.answer,
                    "seconds": x.seconds,
                    "nodes": x.nodes,
                }
                for name, x in self.outcomes(case).items()
            },
        }


def _mean(values: list[float]) -> float | None:
    return sum(values) / len(values) if values else None
