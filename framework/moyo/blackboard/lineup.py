"""Line-ups: which implementation serves each type, and with which options."""

import functools
import logging
import os
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, get_args

from moyo.blackboard.graph import NONE, Graph
from moyo.blackboard.hooks import contents, game_names, game_types, imported, plugin_manager
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.registry import USUAL_GAME, Registry, load_registry
from moyo.blackboard.types import type_of
from moyo.errors import MoyoError, unknown
from moyo.games.game_type import GameType

_FILE_LIMIT = 2**20  # bytes
_DEEPEST_EXTENSION = 16


@dataclass(frozen=True)
class Lineup:
    """Plain data, so it can be sent to other processes. Changing one makes another."""

    name: str
    game: str
    plugins: tuple[object, ...] = ()  # files, Python modules or single declarations
    uses: Mapping[str, str] = field(default_factory=dict)  # by type
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by type

    @classmethod
    def load(
        cls,
        source: str | os.PathLike[str] = "default",
        game: str | None = None,
        plugins: Iterable[object] = (),
        use: Mapping[Any, Any] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> Self:
        """A built-in line-up or a TOML file, changed as by `changed`."""
        plugins = tuple(plugins)
        bare = cls(Path(source).stem, (game or implied_game([source], plugins)).lower(), plugins)
        if source == "default" and "default" not in bare.registry.lineups:
            return bare.changed(use, options)
        return bare._extended(str(source), Path(), 0).changed(use, options)

    @functools.cached_property
    def registry(self) -> Registry:
        return load_registry(self.game, self.plugins)

    @functools.cached_property
    def graph(self) -> Graph:
        return Graph(self.registry, self.uses, self.options)

    def changed(
        self, use: Mapping[Any, Any] | None = None, options: Mapping[str, Any] | None = None
    ) -> Self:
        """With `use={"tactics": "simple"}` and `options={"tactics.budget": 500}`, checked.

        A type that gets another implementation loses the old one's options.
        """
        lineup = self._merged(use or {}, options or {})
        _ = lineup.graph
        return lineup

    def to_data(self) -> dict[str, Any]:
        """The choices, as a game file or a report holds them. Plugins are never among them."""
        options = {
            f"{type_name}.{name}": str(Path(value).resolve())
            if self._is_path(type_name, name)
            else value
            for type_name, chosen in self.options.items()
            for name, value in chosen.items()
        }
        return {"name": self.name, "use": dict(self.graph.uses), "options": options}

    def restored(self, data: Mapping[str, Any]) -> Self:
        """With the choices of `to_data`, less those that need a program or an absent plugin."""
        use = {}
        for type_name, name in data["use"].items():
            rivals = self.registry.implementations.get(type_name)
            if rivals is not None and (name in rivals or name == NONE):
                use[type_name] = name
            elif name != NONE:
                _notice(f"{type_name}={name}", "it is not loaded (give --plugin or --use again)")
        options = {key: value for key, value in data["options"].items() if key.split(".")[0] in use}
        try:
            return replace(self, name=data["name"], options={}).changed(use, options)
        except MoyoError as error:
            _notice("its own line-up", str(error))
            return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.__dataclass_fields__}

    def _is_path(self, type_name: str, option: str) -> bool:
        module = self.graph.modules.get(type_name)
        return module is not None and isinstance(module.options.get(option), Path)

    def _takes_path(self, type_name: str, option: str) -> bool:
        rivals = self.registry.implementations.get(type_name, {}).values()
        hints = (each.options[option].annotation for each in rivals if option in each.options)
        return any(Path in (hint, *get_args(hint)) for hint in hints)

    def _merged(self, use: Mapping[Any, Any], options: Mapping[str, Any]) -> Self:
        given = [chosen for chosen in use.values() if isinstance(chosen, Implementation)]
        plugins = (*self.plugins, *(chosen for chosen in given if chosen not in self.plugins))
        registry = load_registry(self.game, plugins) if given else self.registry
        uses, settings = dict(self.uses), {name: dict(old) for name, old in self.options.items()}
        for which, chosen in use.items():
            type_name = registry.type(which).name
            name = chosen.name if isinstance(chosen, Implementation) else chosen or NONE
            if name == NONE or uses.get(type_name, name) != name:
                settings.pop(type_name, None)
            uses[type_name] = name
        for key, value in options.items():
            type_name, dot, name = key.partition(".")
            if not dot:
                raise MoyoError(f"{key!r} is not an option; write TYPE.OPTION")
            settings.setdefault(registry.type(type_name).name, {})[name] = value
        merged = replace(self, plugins=plugins, uses=uses, options=settings)
        vars(merged)["registry"] = registry
        return merged

    def _extended(self, source: str, folder: Path, depth: int) -> Self:
        path = self.registry.lineups.get(source, folder / source)
        if not path.is_file():
            raise unknown("line-up", source, [*self.registry.lineups, "a TOML file"])
        if depth > _DEEPEST_EXTENSION:
            raise MoyoError(f"the line-up {path} extends itself")
        table = _read_toml(path)
        if (game := str(table.pop("game", self.game)).lower()) != self.game:
            raise MoyoError(f"the line-up {path} is for {game}, not {self.game}")
        built_in = source in self.registry.lineups
        base = table.pop("extends", None if built_in else "default")
        lineup = self if base is None else self._extended(str(base), path.parent, depth + 1)
        use = {}
        options: dict[str, Any] = {}
        for type_name, entry in table.items():
            settings = dict(entry) if isinstance(entry, dict) else {"use": entry}
            if "use" in settings:
                use[type_name] = str(settings.pop("use"))
            for name, value in settings.items():
                is_file = isinstance(value, str) and self._takes_path(type_name, name)
                options[f"{type_name}.{name}"] = str(path.parent / value) if is_file else value
        return lineup._merged(use, options)


def implied_game(lineups: Iterable[object], plugins: Iterable[object]) -> str:
    """The `game` of a line-up's file, or else that of a plugin's modules, or else the usual one."""
    for source in lineups:
        with suppress(OSError):  # a player's text may be too long for a file's name
            path = Path(source) if isinstance(source, str | os.PathLike) else Path()
            if path.is_file() and (game := _read_toml(path).get("game")):
                return str(game)
    loaded = imported(plugins)
    held = [each for plugin in loaded for each in contents(plugin)]  # imported or declared there
    if game := next((each.name for each in held if isinstance(each, GameType)), None):
        return game
    scope = next((kind.game for kind in map(type_of, held) if kind and kind.game), None)
    return _game_within(scope, loaded) if scope else USUAL_GAME


def _game_within(scope: str, plugins: tuple[object, ...]) -> str:
    """A game's name, or that of a family which has only one game."""
    if scope in game_names(plugin_manager(plugins).hook):
        return scope
    games = [game.name for game in game_types(plugins) if game.family == scope]
    if len(games) != 1:
        choices = ", ".join(games) or "none is loaded"
        raise MoyoError(f"the plugin is for {scope} games; say which with --game ({choices})")
    return games[0]


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _FILE_LIMIT:
            raise ValueError(f"it is over {_FILE_LIMIT:,} bytes")
        return tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise MoyoError(f"the line-up {path} is not UTF-8 text, as TOML must be") from error
    except (OSError, ValueError, RecursionError) as error:
        raise MoyoError(f"cannot read the line-up {path}: {error}") from error


def _notice(what: str, why: str) -> None:
    logging.getLogger("moyo").warning("the game goes on without %s: %s", what, why)
