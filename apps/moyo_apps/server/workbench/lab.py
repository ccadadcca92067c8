"""The lab's saved comparisons and matches."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from moyo import Drawing
from moyo.errors import BadRecord, MoyoError
from moyo.games.base import Setup
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.lab.comparison.saved import SavedComparison, comparisons_folder
from moyo.lab.matches.folder import RECORDS, REPORT, SUMMARY, matches_folder, record_path
from moyo.language import _
from moyo.play.files import first_record
from moyo.play.tree import record_of
from moyo_apps.server import views
from moyo_apps.server.house import House
from moyo_apps.server.replies import NotFound

_RUNS_LISTED = 200  # the latest
_GAMES_ON_A_PAGE = 50
_LARGEST_RUN = 64 * 2**20  # bytes


M = TypeVar("M", bound=BaseModel)


class Player(BaseModel, extra="allow"):
    name: str


class SavedMatch(BaseModel, extra="allow"):
    """As much of a match's summary as the server relies on."""

    setup: Setup
    players: list[Player]
    summary: list[str]


class Run(NamedTuple):
    kind: str
    path: Path  # of its JSON

    @property
    def id(self) -> str:
        return hashlib.sha256(bytes(self.path)).hexdigest()[:16]

    @property
    def changed(self) -> float:
        with suppress(OSError):  # a link to nothing, or a run that has just been removed
            return self.path.stat().st_mtime
        return 0.0


class Lab:
    def __init__(self, house: House) -> None:
        self._house = house

    def listing(self) -> list[dict[str, Any]]:
        runs = sorted(self._runs(), key=lambda run: -run.changed)
        return [self._entry(run) for run in runs[:_RUNS_LISTED]]

    def view(self, name: str, start: int) -> dict[str, Any]:
        run = self._find(name)
        if run.kind == "comparison":
            shown = {"name", "question", "expected", "answers"}
            saved = _read(run, SavedComparison)
            cases = [case.model_dump(include=shown) for case in saved.cases]
            return self._entry(run) | saved.model_dump(exclude={"cases"}) | {"cases": cases}
        match = _read(run, SavedMatch)
        return (
            self._entry(run) | match.model_dump(exclude={"setup"}) | self._games(run, match, start)
        )

    def report(self, name: str) -> Path:
        run = self._find(name)
        if run.kind != "match" or not (report := run.path.with_name(REPORT)).is_file():
            raise NotFound("there is no such report")
        return report

    def record(self, name: str, number: int) -> Record:
        """A match's game, or the position of a comparison's case, with a comment about it."""
        run = self._find(name)
        if run.kind == "match":
            game = self._house.game_type(_read(run, SavedMatch).setup.game)
            path = run.path.parent / record_path(number, game.record_suffix)
            if path not in _records(run, game):
                raise NotFound("there is no such game")
            return first_record(game, path)
        cases = _read(run, SavedComparison).cases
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
        entry = {"id": run.id, "kind": run.kind, "changed": run.changed}
        try:
            if run.kind == "comparison":
                saved = _read(run, SavedComparison)
                return entry | {"title": saved.heading, "detail": " ".join(saved.verdicts[:1])}
            match = _read(run, SavedMatch)
            game = views.title(self._house.game_type(match.setup.game))
            title = f"{game}: " + " · ".join(player.name for player in match.players)
            return entry | {"title": title, "detail": " ".join(match.summary[:1])}
        except MoyoError as error:
            return entry | {"title": run.path.name, "error": str(error)}

    def _games(self, run: Run, match: SavedMatch, start: int) -> dict[str, Any]:
        game = self._house.game_type(match.setup.game)
        paths, records = _records(run, game), []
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


def _records(run: Run, game: GameType) -> list[Path]:
    return sorted((run.path.parent / RECORDS).glob(f"[0-9]*{game.record_suffix}"))


def _read(run: Run, model: type[M]) -> M:
    try:
        if run.path.stat().st_size > _LARGEST_RUN:
            raise BadRecord(f"{run.path} is over {_LARGEST_RUN // 2**20} MB")
        return model.model_validate_json(run.path.read_bytes())
    except OSError as error:
        raise BadRecord(f"cannot read {run.path}: {error.strerror}") from error
    except ValueError as error:
        raise BadRecord(f"{run.path} is not a saved {run.kind}, or is from a later Moyo") from error
