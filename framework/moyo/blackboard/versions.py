"""Digests of code and data, so that saved analysis goes stale when what made it has changed."""

import functools
import hashlib
import importlib.util
import marshal
import sys
from pathlib import Path

from moyo.blackboard.implementations import Implementation
from moyo.errors import MoyoError
from moyo.folders import check_plain

_OWN_PACKAGES = ("moyo", "moyo_helpers", "moyo_modules")


@functools.lru_cache(maxsize=256)
def version_of(implementation: Implementation) -> str:
    """Covers Moyo, the implementation's own file or package, and the version that it declares."""
    written = implementation.written
    package = written.__module__.partition(".")[0]
    parts = [_package_digest(name) for name in (*_OWN_PACKAGES, package)]
    parts.append(getattr(sys.modules.get(package), "__digest__", ""))  # a plugin, as it was run
    if not Path(written.__code__.co_filename).is_file():  # typed at a prompt
        parts.append(marshal.dumps(written.__code__, 2).hex())
    return hashlib.sha256(repr((parts, implementation.version)).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """Empty for a folder. Every file that an option names comes here before it is read."""
    check_plain(path)
    try:
        status = path.stat()
        return (
            _content_digest(path.resolve(), status.st_size, status.st_mtime_ns)
            if path.is_file()
            else ""
        )
    except (OSError, ValueError) as error:
        raise MoyoError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error


@functools.lru_cache(maxsize=1024)
def _content_digest(path: Path, _size: int, _changed: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@functools.cache
def _package_digest(name: str) -> str:
    module = sys.modules.get(name)
    spec = None if module else importlib.util.find_spec(name)
    origin = spec.origin if spec else getattr(module, "__file__", None)
    if not origin or not Path(origin).is_file():
        return ""
    files = (
        Path(origin).parent.rglob("[!.]*.*") if origin.endswith("__init__.py") else [Path(origin)]
    )
    digests = [file_digest(path) for path in sorted(files) if "__pycache__" not in path.parts]
    return hashlib.sha256("".join(digests).encode()).hexdigest()
