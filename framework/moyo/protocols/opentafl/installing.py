"""The .ini file by which OpenTafl finds an engine."""

from collections.abc import Sequence
from pathlib import Path

from moyo.errors import MoyoError, StorageError

INI_NAME = "moyo.ini"


def install(folder: Path, program: str, arguments: Sequence[str]) -> Path:
    """Write the file among the engines of the OpenTafl in this folder, unless it is there."""
    path = folder / "engines" / INI_NAME
    if not path.parent.is_dir():
        raise MoyoError(f"{folder} is not OpenTafl's folder, which has an `engines` folder in it")
    entries = {
        "name": "Moyo",
        "directory": ".",
        "filename": INI_NAME,  # OpenTafl only checks that it exists
        "command": program,
        "arguments": " ".join(arguments),
    }
    text = "[engine]\n" + "".join(f"{key}={value}\n" for key, value in entries.items())
    try:
        if path.exists() and path.read_bytes() != text.encode():
            raise MoyoError(f"{path} exists and may have been edited; delete it to have a new one")
        path.write_text(text, "utf-8")
    except OSError as error:
        raise StorageError(f"cannot write {path}: {error.strerror}") from error
    return path
