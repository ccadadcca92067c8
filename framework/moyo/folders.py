"""Where Moyo keeps things when the user names no file, and how any file is written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from moyo.errors import StorageError


def cache_folder() -> Path:
    """Compiled kernels and converted networks. Everything in it can be rebuilt."""
    return Path(os.environ.get("MOYO_CACHE") or platformdirs.user_cache_dir("moyo"))


def data_folder() -> Path:
    """Saved games, positions where a module failed, and lab runs."""
    return Path(os.environ.get("MOYO_HOME") or platformdirs.user_data_dir("moyo"))


def fresh_name() -> str:
    """For a new file or folder there. Such names sort by age."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(3).hex()}"


def check_plain(path: Path) -> None:
    """Refuse a device or a pipe, which may never end and must never be replaced."""
    with suppress(OSError, ValueError):  # whatever goes on to use the path will say why it cannot
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise StorageError(f"{path} is a device or a pipe, not a plain file")


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file so that a crash or a second process sees all of it or none."""
    check_plain(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Refuse, before long work, what `write_atomically` would refuse after it."""
    check_plain(path)
    if path.is_dir():
        raise StorageError(f"cannot write {path}: it is a folder")
    if not (parent := next(each for each in path.absolute().parents if each.exists())).is_dir():
        raise StorageError(f"cannot write {path}: {parent} is not a folder")
    if not os.access(parent, os.W_OK):
        raise StorageError(f"cannot write {path}: {parent} is read-only")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Say what is wrong with a file that cannot be written."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise StorageError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from error
