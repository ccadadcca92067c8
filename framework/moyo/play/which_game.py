"""Which game is meant, when the user has not said."""

import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from moyo.blackboard.hooks import game_types, protocols
from moyo.blackboard.lineup import Lineup, implied_game
from moyo.blackboard.registry import load_registry
from moyo.errors import BadRecord, unknown
from moyo.games.files import plain_name, read_head
from moyo.games.game_type import GameType
from moyo.storage.game_file import is_game_file, read_setup

_MOST_LOOKED_AT = 100  # files in a folder


def which_game(
    game: str | None,
    *,
    files: Iterable[str | os.PathLike[str] | None] = (),
    players: Iterable[object] = (),
    lineup: Lineup | str | os.PathLike[str] | None = None,
    plugins: Iterable[object] = (),
    rules: str | None = None,
) -> str:
    """The game named, or the first implied by a file, a player, the rules, line-up or plugins."""
    plugins, players = tuple(plugins), tuple(players)

    def implied() -> Iterator[str | None]:
        yield game and game.lower()
        yield from (_of_path(Path(file), plugins) for file in files if file)
        yield from (_of_player(player, plugins) for player in players)
        yield lineup.game if isinstance(lineup, Lineup) else None
        if rules:
            yield from (each.name for each in game_types(plugins) if each.has_rules(rules))
            names = (name for each in game_types(plugins) for name in each.rule_names)
            raise unknown("rules", rules[:40], names)

    return next(filter(None, implied()), None) or implied_game([lineup, *players], plugins)


def which_game_type(
    game: str | None,
    file: str | os.PathLike[str] | None = None,
    plugins: Iterable[object] | None = None,
    rules: str | None = None,
) -> GameType:
    """The same game, loaded."""
    plugins = tuple(plugins or ())
    return load_registry(which_game(game, files=[file], plugins=plugins, rules=rules), plugins).game


def _of_path(path: Path, plugins: tuple[object, ...]) -> str | None:
    """A file that cannot be read implies nothing; whatever goes on to read it says why."""
    games = list(game_types(plugins))
    # Records are asked first, and suites never: a remark may look like any game's moves.
    suffixes = tuple(suffix for game in games for suffix in game.record_suffixes)
    suites = tuple({s for game in games for s in game.suite_readers()}.difference(suffixes))
    found = itertools.islice(path.rglob("*"), _MOST_LOOKED_AT) if path.is_dir() else [path]
    for file in sorted(found, key=lambda file: not plain_name(file).endswith(suffixes)):
        with suppress(BadRecord):
            if not file.is_file():  # looking into a pipe would use it up
                continue
            if is_game_file(file):
                return read_setup(file).game
            name = plain_name(file)
            if not name.endswith(suites) and (game := claimant(games, name, read_head(file))):
                return game.name
    return None


def claimant(games: Iterable[GameType], name: str, head: str) -> GameType | None:
    """The game that recognises a file. A comment may look like another's moves, so suffixes win."""
    by_text = None
    for game in games:
        if game.recognises(name, head):
            if name.endswith(game.record_suffixes):
                return game
            by_text = by_text or game
    return by_text


def _of_player(player: object, plugins: tuple[object, ...]) -> str | None:
    """As `NAME=--time 1 nboard:COMMAND` is a player of Othello."""
    if isinstance(player, Lineup):
        return player.game
    known = protocols(plugins)
    named = (
        word.partition(":")[0] for word in str(player).replace("=", " ").split() if ":" in word
    )
    return next((known[name].game for name in named if name in known), None)
