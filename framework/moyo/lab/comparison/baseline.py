"""A saved run, and what has changed since: the regression gate."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.lab.comparison.cases import Outcome

MOST_BYTES = 256 * 2**20

Outcomes = Mapping[str, Mapping[str, Outcome]]  # by implementation and case


class Entry(BaseModel, extra="forbid"):
    solved: list[str]
    failed: list[str]
    answers: dict[str, str]  # to the cases that expect none


class Changes(NamedTuple):
    """The names of cases."""

    newly_failing: list[str]
    newly_passing: list[str]
    changed: list[str]  # no answer is expected, and it is not what it was
    not_run: list[str]  # in the baseline only

    @property
    def is_regression(self) -> bool:
        return bool(self.newly_failing or self.changed)


class Baseline(BaseModel, extra="forbid"):
    moyo_baseline: Literal[1]
    type: str
    implementations: dict[str, Entry]

    @classmethod
    def of(cls, type_name: str, outcomes: Outcomes) -> "Baseline":
        entries = {name: _entry(found) for name, found in outcomes.items()}
        return cls(moyo_baseline=1, type=type_name, implementations=entries)

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        try:
            with path.open("rb") as file:
                content = file.read(MOST_BYTES + 1)
            if len(content) > MOST_BYTES:
                raise ValueError(f"it is over {MOST_BYTES // 2**20} MB")
            return cls.model_validate(json.loads(content))
        except OSError as error:
            raise MoyoError(f"cannot read the baseline {path}: {error.strerror}") from error
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc'])) or 'the file'}: {first['msg'].lower()}"
        except (ValueError, RecursionError) as error:
            problem = str(error)
        raise MoyoError(f"{path} is not a baseline from --save-baseline: {problem}")

    def write(self, path: Path) -> None:
        write_atomically(path, json.dumps(self.model_dump(), indent=1).encode() + b"\n")

    def entries_for(self, type_name: str, names: list[str], cases: set[str]) -> dict[str, Entry]:
        """By name, except that a lone implementation meets a lone one whatever they are called.

        Refuses a gate that could not fail.
        """
        if type_name != self.type:
            raise MoyoError(f"the baseline is of the type {self.type}, not {type_name}")
        saved = self.implementations
        if len(saved) == len(names) == 1:
            saved = dict(zip(names, saved.values(), strict=True))
        entries = {name: saved[name] for name in names if name in saved}
        if not entries:
            raise MoyoError(f"the baseline has none of these implementations: {', '.join(saved)}")
        if all(cases.isdisjoint(_cases(entry)) for entry in entries.values()):
            raise MoyoError("the baseline has none of these cases; give the suites that it had")
        return entries


def changes(before: Entry, outcomes: Mapping[str, Outcome], skipped: set[str]) -> Changes:
    """A case that was answered and is now skipped, as when its record is lost, has failed."""
    now, seen = _entry(outcomes), outcomes.keys() | skipped
    solved = set(now.solved)
    return Changes(
        [case for case in before.solved if case in seen and case not in solved],
        [case for case in before.failed if case in solved or case in now.answers],
        [
            case
            for case, answer in before.answers.items()
            if case in seen and now.answers.get(case) != answer and case not in solved
        ],
        [case for case in _cases(before) if case not in seen],
    )


def _entry(outcomes: Mapping[str, Outcome]) -> Entry:
    found = outcomes.items()
    return Entry(
        solved=[case for case, x in found if x.status == "solved"],
        failed=[case for case, x in found if x.status not in ("solved", "answered")],
        answers={case: x.answer for case, x in found if x.status == "answered"},
    )


def _cases(entry: Entry) -> list[str]:
    return [*entry.solved, *entry.failed, *entry.answers]
