"""Pickling jobs so that line-ups arrive whole, with their files and any code typed at a prompt.

These pickles pass only between the user's own processes, and are never stored.
"""

import functools
import importlib
import io
import os
import pickle
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import ModuleType as PythonModule
from typing import Any, NamedTuple

import cloudpickle  # type: ignore[import-untyped]

from moyo.blackboard.hooks import import_file
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.types import ModuleType, type_of
from moyo.blackboard.versions import file_digest
from moyo.errors import MoyoError
from moyo.folders import cache_folder
from moyo.kernels import Kernel


class Parcel(NamedTuple):
    """A file that workers need, as it was when the run began."""

    path: Path
    digest: str

    @property
    def copy(self) -> Path:
        """Where a cluster's worker keeps it."""
        return cache_folder() / "shipped" / self.digest[:32] / self.path.name

    def find(self) -> Path:
        for path in (self.path, self.copy):
            if path.is_file() and file_digest(path) == self.digest:
                return path
        raise MoyoError(f"{self.path} has changed since the run began")


class Packer:
    def __init__(self, ship: Callable[[Parcel], None]) -> None:
        self._ship = ship
        self._parcels: dict[Path, Parcel] = {}
        self._lineups: dict[int, tuple[Lineup, bytes]] = {}  # by id, which holding it keeps unique

    def pack(self, content: object) -> bytes:
        buffer = io.BytesIO()
        try:
            _Pickler(buffer, self).dump(content)
        except (pickle.PicklingError, TypeError, AttributeError, RecursionError) as error:
            raise MoyoError(
                f"this cannot be sent to a worker process: {error}; "
                "put the implementation in a file, and give that as a plugin"
            ) from error
        return buffer.getvalue()

    def parcel(self, path: str | os.PathLike[str]) -> Parcel:
        path = Path(path).resolve()
        if path not in self._parcels:
            self._parcels[path] = Parcel(path, file_digest(path))
            self._ship(self._parcels[path])
        return self._parcels[path]

    def lineup(self, lineup: Lineup) -> bytes:
        if id(lineup) not in self._lineups:
            plugins = tuple(
                self.parcel(plugin) if isinstance(plugin, str | os.PathLike) else plugin
                for plugin in lineup.plugins
            )
            options = {name: dict(chosen) for name, chosen in lineup.options.items()}
            for name, chosen in options.items():
                for option in chosen:
                    value = lineup.graph.modules[name].options[option]
                    if isinstance(value, Path) and value.is_file():
                        chosen[option] = self.parcel(value)
            fields = (lineup.name, lineup.game, plugins, lineup.uses, options)
            self._lineups[id(lineup)] = (lineup, self.pack(fields))
        return self._lineups[id(lineup)][1]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """The registry knows declarations by identity, so those in files go by name, not by value."""

    def __init__(self, buffer: io.BytesIO, packer: Packer) -> None:
        super().__init__(buffer)
        self._packer = packer

    def reducer_override(self, held: Any) -> Any:
        match held:
            case Lineup():
                return _lineup, (self._packer.lineup(held),)
            case PythonModule() if hasattr(held, "__digest__"):
                return _plugin, (self._packer.parcel(str(held.__file__)),)
            case ModuleType() if _home(held.result, held.result):
                return type_of, (held.result,)
            case Implementation() if home := _home(held, held.written):
                return getattr, home
            case Kernel():
                home = _home(held, held.function)
                return (getattr, home) if home else (Kernel, _definition(held))
            case type() if (home := _home(held, held)) and hasattr(home[0], "__digest__"):
                return getattr, home
        return super().reducer_override(held)


def _home(held: object, written: Any) -> tuple[PythonModule, str] | None:
    """The importable module that has this as a global, and its name there."""
    module = sys.modules.get(written.__module__)
    if module is None or written.__module__ == "__main__":
        return None
    name = written.__name__
    return (module, name) if getattr(module, name, None) is held else None


def _definition(kernel: Kernel) -> tuple[Any, ...]:
    return kernel.function, kernel.allocates, kernel.inline


def _plugin(parcel: Parcel) -> PythonModule:
    importlib.invalidate_caches()
    return import_file(parcel.find())


@functools.lru_cache(maxsize=64)
def _lineup(packed: bytes) -> Lineup:
    sent = Lineup(*pickle.loads(packed))

    def found(value: Any) -> Any:
        return value.find() if isinstance(value, Parcel) else value

    options = {
        name: {option: found(value) for option, value in chosen.items()}
        for name, chosen in sent.options.items()
    }
    plugins = tuple(map(found, sent.plugins))
    for plugin in plugins:  # so that plugins can import each other, wherever their copies lie
        if isinstance(plugin, Path) and str(plugin.parent) not in sys.path:
            sys.path.append(str(plugin.parent))
    return replace(sent, plugins=plugins, options=options).changed()
