"""Records on disk, whether in a game file or in one of the game's own formats."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from moyo.errors import BadRecord, MoyoError, StorageError
from moyo.folders import data_folder, fresh_name, write_atomically, writing
from moyo.games.collection import outcomes
from moyo.games.files import plain_name, read_head
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.storage.game_file import SUFFIX, is_game_file, read_games


def new_game_file() -> Path:
    """A name for a game that the user gave no file."""
    folder = games_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MoyoError(
            f"cannot save games in {folder} ({error.strerror}); give --file, or set MOYO_HOME"
        ) from error
    return folder / (fresh_name() + SUFFIX)


def games_folder() -> Path:
    return data_folder() / "games"


def read_records(game: GameType, path: Path) -> Iterator[Record]:
    """The games in a game file, or in any format of this game."""
    return iter(_saved_games(game, path)) if is_game_file(path) else game.read(path)


def _saved_games(game: GameType, path: Path, only_last: bool = False) -> list[Record]:
    records = read_games(path, only_last)
    if (saved := records[-1].setup.game) != game.name:
        raise BadRecord(f"{path} holds a game of {saved[:20]}, not of {game.name}")
    return records


def read_outcomes(game: GameType, path: Path) -> Iterator[Record | MoyoError]:
    """As `read_records`, with a refusal in place of each game, or a file, that cannot be read."""
    try:
        yield from outcomes(read_records(game, path))
    except MoyoError as error:
        yield error


def holds_records(game: GameType, file: Path) -> bool:
    """For going through a folder, where a suffix such as .txt or .sgf does not tell."""
    try:
        has_suffix = file.name.lower().endswith(game.record_suffixes)
        return has_suffix and file.is_file() and game.recognises(plain_name(file), read_head(file))
    except BadRecord:
        return True  # reading it will say what is wrong


def first_record(game: GameType, path: Path) -> Record:
    """The game that a file is about: the first of a collection, or the latest in a game file."""
    records = _saved_games(game, path, only_last=True) if is_game_file(path) else game.read(path)
    for record in records:
        return record
    raise BadRecord(f"{path} holds no game")


def write_record(game: GameType, record: Record | Iterable[Record], path: Path) -> None:
    """One game or a collection, in the format that the suffix names, or else the usual one."""
    target, write = (
        check_destination(game, path),
        game.writers().get(path.suffix.lower(), game.write),
    )
    text = "".join(map(write, [record] if isinstance(record, Record) else record))
    write_atomically(target, text.encode())


def check_destination(game: GameType, path: Path) -> Path:
    """Where a record would go. It never takes the place of a game file, a folder or a device."""
    name, usual = path.name.lower(), " or ".join(game.writers())
    if name.endswith(game.record_suffixes) and not name.endswith(tuple(game.writers())):
        raise StorageError(f"{path} names another format; name a {usual} file")
    with writing(path):
        if is_game_file(path):
            raise StorageError(f"{path} would be a game file; name a {usual} file")
        target = Path(os.path.realpath(path))
        if not (target.is_file() if target.exists() else target.parent.is_dir()):
            raise StorageError(f"cannot write {path}: it is not a plain file in an existing folder")
    return target


def under_terms(game: GameType, record: Record, rules: str | None, komi: float | None) -> Record:
    """The record under other rules or komi. A komi that was only assumed follows the rules."""
    old = record.setup
    size = (old.width, old.height)
    rules = game.setup(size, rules or old.rules).rules
    if komi is None and (rules == old.rules or "komi" not in record.assumed):
        komi = old.komi
    return replace(record, setup=game.setup(size, rules, komi, old.handicap))
