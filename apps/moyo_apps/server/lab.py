"""The lab's saved comparisons and matches."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from moyo import Drawing
from moyo.errors import BadRecord, MoyoError
from moyo.games.record import Record
from moyo.lab.comparison.saved import SavedComparison, comparisons_folder
from moyo.lab.matches.folder import RECORDS, REPORT, SUMMARY, matches_folder, record_path
from moyo.language import _
from moyo.play.game import first_record
from moyo.play.tree import record_of
from moyo_apps.server.limits import NotFound
from moyo_apps.server.shelf import House

_RUNS_LISTED = 200  # the latest
_GAMES_ON_A_PAGE = 50
_LARGEST_RUN = 64 * 2**20  # bytes


class Run(NamedTuple):
    kind: str
    path: Path  # of its JSON

    @property
    def id(self) -> str:
        return hashlib.sha256(bytes(self.path)).hexdigest()[:16]


class Lab:
    def __init__(self, house: House) -> None:
        self._house = house

    def listing(self) -> list[dict[str, Any]]:
        runs = sorted(self._runs(), key=lambda run: -run.path.stat().st_mtime)
        return [self._entry(run) for run in runs[:_RUNS_LISTED]]

    def view(self, name: str, start: int) -> dict[str, Any]:
        run = self._find(name)
        if run.kind == "comparison":
            shown = {"name", "question", "expected", "answers"}
            saved = _comparison(run)
            cases = [case.model_dump(include=shown) for case in saved.cases]
            return self._entry(run) | saved.model_dump(exclude={"cases"}) | {"cases": cases}
        return self._entry(run) | dict(_json(run)) | self._games(run, start)

    def report(self, name: str) -> Path:
        run = self._find(name)
        if run.kind != "match" or not (report := run.path.with_name(REPORT)).is_file():
            raise NotFound("there is no such report")
        return report

    def record(self, name: str, number: int) -> Record:
        """A match's game, or the position of a comparison's case, with a comment about it."""
        run = self._find(name)
        if run.kind == "match":
            game = self._house.game_type(_json(run)["setup"]["game"])
            if not (path := run.path.parent / record_path(number, game.record_suffix)).is_file():
                raise NotFound("there is no such game")
            return first_record(game, path)
        cases = _comparison(run).cases
        if not 0 <= number < len(cases):
            raise NotFound("there is no such case")
        case = cases[number]
        record = record_of(case.setup, list(case.steps))
        node = record.line()[-1]
        expected = f"  [{case.expected}]" if case.expected else ""
        answers = (
            f"{x.letter or '-'}  {x.implementation}: {x.text} ({x.status})" for x in case.answers
        )
        node.comment = "\n".join([case.name, case.question + expected, *answers])
        game = self._house.game_type(case.setup.game)
        game.mark_up(case.setup, node, Drawing(case.marks, case.labels))
        return record

    def _runs(self) -> list[Run]:
        folders = (matches_folder(), *self._house.lab_folders)
        summaries = {
            path for folder in folders for at in ("", "*/") for path in folder.glob(at + SUMMARY)
        }
        matches = [Run("match", path) for path in summaries]
        return matches + [Run("comparison", path) for path in comparisons_folder().glob("*.json")]

    def _find(self, name: str) -> Run:
        for run in self._runs():
            if run.id == name:
                return run
        raise NotFound("there is no such run")

    def _entry(self, run: Run) -> dict[str, Any]:
        entry = {"id": run.id, "kind": run.kind, "changed": run.path.stat().st_mtime}
        try:
            data = _json(run)
            if run.kind == "comparison":
                return entry | {"title": data["heading"], "detail": data["provenance"]["command"]}
            title = " · ".join(player["name"] for player in data["players"])
            return entry | {"title": title, "detail": data["summary"][0]}
        except (MoyoError, LookupError, TypeError) as error:
            return entry | {"title": run.path.name, "error": f"cannot read {run.path}: {error}"}

    def _games(self, run: Run, start: int) -> dict[str, Any]:
        game = self._house.game_type(_json(run)["setup"]["game"])
        paths = sorted((run.path.parent / RECORDS).glob(f"[0-9]*{game.record_suffix}"))
        records = []
        for path in paths[start : start + _GAMES_ON_A_PAGE]:
            with suppress(MoyoError, ValueError):  # a stray file
                record = first_record(game, path)
                ending = record.result and game.result_text(record.result)
                records.append(
                    {"number": int(path.stem), "players": record.players, "result": ending}
                )
        return {
            "sides": [_(name) for name in game.side_names],
            "records": records,
            "record_count": len(paths),
        }


def _json(run: Run) -> Any:
    try:
        if run.path.stat().st_size > _LARGEST_RUN:
            raise ValueError(f"it is over {_LARGEST_RUN // 2**20} MB")
        return json.loads(run.path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise BadRecord(f"cannot read {run.path}: {error}") from error


def _comparison(run: Run) -> SavedComparison:
    try:
        return SavedComparison.model_validate(_json(run))
    except ValueError as error:
        raise BadRecord(f"{run.path} is not a saved comparison, or is from a later Moyo") from error
