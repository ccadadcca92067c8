"""The saved games' files: finding, listing and deleting them."""

import functools
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from moyo.errors import MoyoError, StorageError
from moyo.games.base import Step, Turn
from moyo.games.record import Record
from moyo.play.files import games_folder
from moyo.storage.game_file import SUFFIX, read_games, read_settings
from moyo.storage.lock import WriterLock
from moyo_apps.server import views
from moyo_apps.server.house import House
from moyo_apps.server.replies import NotFound
from moyo_apps.server.workbench import sitting_views

_NAME = re.compile(r"\w[\w .-]{0,99}")
_GLANCES_KEPT = 1024


def path_of(name: str) -> Path:
    path = games_folder() / f"{name}{SUFFIX}"
    with suppress(OSError):  # such as a name that is too long
        if _NAME.fullmatch(name) and path.is_file():
            return path
    raise NotFound("there is no such game")


def erase(path: Path) -> None:
    lock = WriterLock(path)
    try:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"cannot delete {path}: {error.strerror}") from error
    finally:
        lock.release()


def listing(house: House, start: int, count: int) -> dict[str, Any]:
    """The latest first."""
    paths = (path for path in games_folder().glob(f"*{SUFFIX}") if _NAME.fullmatch(path.stem))
    stamped = sorted(((_changed(path), path) for path in paths), reverse=True)
    games = [_entry(house, path, changed) for changed, path in stamped[start : start + count]]
    return {"total": len(stamped), "games": games}


def _entry(house: House, path: Path, changed: float) -> dict[str, Any]:
    entry = {"id": path.stem, "changed": changed}
    try:
        record, seats, steps = _glance(path, changed)
        game = house.game_type(record.setup.game)
        position = game.skim(record.setup, steps)
    except MoyoError as error:
        return entry | {"error": str(error)}
    return (entry | sitting_views.header(game, record)) | {
        "title": views.title(game),
        "terms": views.terms(game, record.setup),
        "seats": seats,
        "moves": sum(isinstance(step, Turn) for step in steps),
        "pieces": views.pieces(game, position),
        "result": views.result(game, record.result),
    }


@functools.lru_cache(_GLANCES_KEPT)
def _glance(path: Path, _changed: float) -> tuple[Record, list[str], list[Step | None]]:
    """A record without its tree, its seats, and the steps of its main line."""
    (record,), settings = read_games(path, only_last=True), read_settings(path)
    is_puzzle = "puzzle" in settings  # whose end would give it away
    steps = [node.step for node in (record.line() if is_puzzle else record.root.main_line())]
    bare = Record(record.setup, players=record.players, result=None if is_puzzle else record.result)
    return bare, list(settings.get("seats") or ()), steps


def _changed(path: Path) -> float:
    """The log beside a file is empty until something is written, and goes when it is closed."""
    latest = 0.0
    for file in (path, Path(f"{path}-wal")):
        with suppress(OSError):
            if (facts := file.stat()).st_size:
                latest = max(latest, facts.st_mtime)
    return latest
