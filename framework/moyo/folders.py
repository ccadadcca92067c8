"""Where Moyo keeps things when the user names no file."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Compiled kernels and converted networks. Everything in it can be rebuilt."""
    return Path(os.environ.get("MOYO_CACHE") or platformdirs.user_cache_dir("moyo"))


def data_folder() -> Path:
    """Saved games, positions where a module failed, and lab runs."""
    return Path(os.environ.get("MOYO_HOME") or platformdirs.user_data_dir("moyo"))


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file so that a crash or a second process sees all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
