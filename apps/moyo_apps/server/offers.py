"""What the form for a new game may offer."""

from typing import Any

from moyo import Lineup
from moyo.games.game_type import GameType
from moyo.language import _
from moyo_apps.server import views
from moyo_apps.server.choices import offered_options
from moyo_apps.server.house import House


def offers(house: House) -> list[dict[str, Any]]:
    """Every installed game with the terms that apply to it. None of their modules is loaded."""
    return [_offer(game) for game in house.games.values()]


def _offer(game: GameType) -> dict[str, Any]:
    return game.offer._asdict() | {
        "name": game.name,
        "title": views.title(game),
        "sides": [_(name) for name in game.side_names],
        "rules": {name: _(title) for name, title in game.rule_names.items()},
    }


def lineups(house: House, game: str) -> list[dict[str, Any]]:
    """A game's line-ups. The first is the one that it gets if none is named."""
    usual = house.lineup_named(None, house.game_type(game).name)
    others = sorted(usual.registry.lineups.keys() - {usual.name})
    every = [usual, *(house.lineup_named(name, usual.game) for name in others)]
    return [{"name": each.name, "has_levels": _has_levels(each)} for each in every]


def _has_levels(lineup: Lineup) -> bool:
    return "level" in offered_options(lineup.graph.module("move"))
