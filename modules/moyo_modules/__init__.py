"""The built-in implementations, by game and module type. They register as any plugin does.

Beside the code lie the named `lineups`, the weights of their `councils`, and the `starters` that
`moyo new` copies. `protocols` registers the ways to reach outside engines.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from moyo.blackboard.hooks import EngineProtocol, NamedLineup, Starter, hookimpl
from moyo_modules.protocols import PROTOCOLS

_GAMES = ("go", "othello", "tafl")
_FAMILIES = ("grid",)  # whose games come from plugins


@hookimpl
def moyo_games() -> tuple[str, ...]:
    return _GAMES


@hookimpl
def moyo_protocols() -> tuple[EngineProtocol, ...]:
    return PROTOCOLS


@hookimpl
def moyo_declarations(game: str) -> Iterator[object]:
    if game in _GAMES + _FAMILIES:
        yield importlib.import_module(f"moyo.games.{game}")
        package = importlib.import_module(f"{__name__}.{game}")
        yield package
        for found in pkgutil.iter_modules(package.__path__):
            yield importlib.import_module(f"{package.__name__}.{found.name}")
        yield importlib.import_module(f"{__name__}.random_move")
        for path in sorted((Path(__file__).parent / "lineups" / game).glob("*.toml")):
            yield NamedLineup(game, path)
        for path in (Path(__file__).parent / "starters" / game).glob("*.py"):
            yield Starter(game, path)
