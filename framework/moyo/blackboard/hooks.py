"""How plugins are found. Hooks only discover; the registry checks what they bring."""

import hashlib
import importlib.util
import logging
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType as PythonModule
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import pluggy

from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType
from moyo.errors import BadPlugin, unknown
from moyo.folders import check_plain
from moyo.games.game_type import GameType
from moyo.protocols.streams import Arrival

if TYPE_CHECKING:
    from moyo.play.game import Game

hookspec = pluggy.HookspecMarker("moyo")
hookimpl = pluggy.HookimplMarker("moyo")

_SLOW_IMPORT = 5.0  # seconds, after which a plugin is named; a big library may rightly take longer


class Hooks:
    """A plugin that has none of these hooks is searched for declarations.

    They are for the games that it declares or imports or, if there are none, for any game.
    """

    @hookspec
    def moyo_games(self) -> Iterable[str]:
        """The names of the games that this plugin adds."""
        raise NotImplementedError

    @hookspec
    def moyo_declarations(self, game: str) -> Iterable[object]:
        """What this plugin has for a game, or Python modules that hold it.

        That is a GameType, module and helper types, implementations, NamedLineups and Starters.
        Importing inside the hook keeps other games' code unloaded; yield the GameType first.
        It is also asked for a game's family, by the family's name.
        """
        raise NotImplementedError

    @hookspec
    def moyo_protocols(self) -> Iterable["EngineProtocol"]:
        """The protocols that this plugin speaks. No game is loaded when this is asked."""
        raise NotImplementedError


@dataclass(frozen=True)
class NamedLineup:
    """A line-up that is chosen by the name of its file."""

    game: str
    path: Path


@dataclass(frozen=True)
class Starter:
    """What `moyo new` writes for the type that the file is named after. It defines `starter`."""

    game: str
    path: Path


class Connection(NamedTuple):
    """How `moyo engine` is connected to its controller, and how it was asked to behave."""

    source: BinaryIO
    sink: BinaryIO
    ponders: bool = False
    cleans_up: bool = False
    # After a greeting a clock may run while the game loads, so `source` is already being read.
    lines: Iterator[Arrival] | None = None


@dataclass(frozen=True)
class EngineProtocol:
    """Both ends of a protocol: `NAME:COMMAND` in the lab, and `moyo engine --protocol NAME`."""

    name: str
    player: Callable[[GameType, str], Any]
    stand_in: Callable[[GameType, ModuleType, str], Implementation]
    serve: "Callable[[Game, Connection], None] | None" = None  # until the controller leaves
    game: str | None = None  # the one game that it is for, which naming it then implies
    greeting: bytes = b""  # sent before the game is loaded, for a controller that will not wait


class _Holder:
    """The hooks of a plugin that only holds declarations."""

    def __init__(self, held: object) -> None:
        self._held = held

    @hookimpl
    def moyo_games(self) -> Iterable[str]:
        return [game.name for game in contents(self._held) if isinstance(game, GameType)]

    @hookimpl
    def moyo_declarations(self, game: str) -> Iterable[object]:
        return [self._held] if game in (self.moyo_games() or [game]) else []

    @hookimpl
    def moyo_protocols(self) -> Iterable[EngineProtocol]:
        return [each for each in contents(self._held) if isinstance(each, EngineProtocol)]


def contents(held: object) -> list[object]:
    return list(vars(held).values()) if isinstance(held, PythonModule) else [held]


def plugin_manager(plugins: Iterable[object]) -> pluggy.PluginManager:
    """The installed plugins, and these: Python modules or single declarations."""
    manager = pluggy.PluginManager("moyo")
    manager.add_hookspecs(Hooks)
    try:
        manager.load_setuptools_entrypoints("moyo")
    except (Exception, SystemExit) as error:
        raise BadPlugin(f"an installed plugin cannot be loaded: {_describe(error)}") from error
    for plugin in plugins:
        if not isinstance(plugin, PythonModule):
            manager.register(_Holder(plugin))
        elif not manager.is_registered(plugin):
            manager.register(plugin, name=str(id(plugin)))
    for _, plugin in manager.list_name_plugin():
        if not manager.get_hookcallers(plugin):
            manager.register(_Holder(plugin))
    return manager


def imported(plugins: Iterable[object]) -> tuple[object, ...]:
    """With each file among them run."""
    return tuple(import_file(Path(p)) if isinstance(p, str | os.PathLike) else p for p in plugins)


def protocols(plugins: Iterable[object] = ()) -> dict[str, EngineProtocol]:
    """Of every game, by name."""
    found = reversed(plugin_manager(imported(plugins)).hook.moyo_protocols())
    return {protocol.name: protocol for each in found for protocol in each}


def game_types(plugins: Iterable[object] = ()) -> Iterator[GameType]:
    """Every game, the built-in ones first. Each is imported in its turn, without its modules."""
    hooks = plugin_manager(imported(plugins)).hook
    return (game_named(hooks, name) for name in game_names(hooks))


def game_names(hooks: pluggy.HookRelay) -> list[str]:
    return list(dict.fromkeys(name for names in reversed(hooks.moyo_games()) for name in names))


def game_named(hooks: pluggy.HookRelay, name: str) -> GameType:
    if name not in (names := game_names(hooks)):
        raise unknown("game", name, names)
    found = declarations(hooks, name)
    return next(each for each in found if isinstance(each, GameType) and each.name == name)


def declarations(hooks: pluggy.HookRelay, game: str) -> Iterator[object]:
    for given in reversed(hooks.moyo_declarations(game=game)):
        for held in given:
            yield from contents(held)


def import_file(path: Path) -> PythonModule:
    """Run a plugin file, once for each content that it has had."""
    check_plain(path)
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BadPlugin(f"cannot read the plugin {path}: {error.strerror}") from error
    path, digest = path.resolve(), hashlib.sha256(source).hexdigest()[:16]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # so that plugins can import each other's types
    importlib.invalidate_caches()
    name = path.stem if _imports_as_itself(path) else f"moyo_plugin_{digest}"
    if name in sys.modules and vars(sys.modules[name]).setdefault("__digest__", digest) == digest:
        return sys.modules[name]
    module = sys.modules[name] = PythonModule(name)
    vars(module).update(__file__=str(path), __digest__=digest)
    notice = threading.Timer(
        _SLOW_IMPORT, logging.getLogger("moyo").warning, ("still loading the plugin %s", path)
    )
    notice.start()
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise BadPlugin(f"the plugin {path} cannot be loaded: {_describe(error)}") from error
    finally:
        notice.cancel()
    return module


def _imports_as_itself(path: Path) -> bool:
    if path.stem in sys.modules:
        return getattr(sys.modules[path.stem], "__file__", None) == str(path)
    spec = importlib.util.find_spec(path.stem) if path.stem.isidentifier() else None
    return spec is not None and spec.origin == str(path)


def _describe(error: BaseException) -> str:
    if isinstance(error, BadPlugin | SyntaxError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"
