"""Games and positions as both APIs give them, with points and moves by name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from moyo import Point, Position
from moyo.games.base import FIRST, SECOND, Result, Setup, Turn
from moyo.games.game_type import GameType
from moyo.language import _
from moyo.play.clocks import Clock

T = TypeVar("T")

_LOOKS = {path.stem for path in (Path(__file__).parents[1] / "web" / "games").glob("*.js")}
SIDES = (FIRST, SECOND)


def title(game: GameType) -> str:
    return _(game.title) if game.title else game.name


def terms(game: GameType, setup: Setup) -> list[str]:
    """Those that the game leaves to the players, each in a word or two."""
    offer = game.offer
    said = {
        f"{setup.width}\N{MULTIPLICATION SIGN}{setup.height}": offer.sizes,
        game.rules_title(setup): len(game.rule_names) > 1 or offer.takes_rules_text,
        _("Komi {points}").format(points=f"{setup.komi:g}"): offer.has_komi,
    }
    return [words for words, applies in said.items() if applies]


def description(game: GameType, setup: Setup) -> dict[str, Any]:
    """What a board needs to know of a game before it can show a position."""
    kinds = {
        number: kind._asdict() | {"title": _(kind.title or game.side_name(kind.side)).capitalize()}
        for number, kind in game.piece_kinds(setup).items()
    }
    return {
        "setup": setup._asdict(),
        "look": game.name if game.name in _LOOKS else "plain",
        "rows": [[game.point_name(point) for point in row] for row in game.rows(setup)],
        "landmarks": [game.point_name(point) for point in game.landmarks(setup)],
        "sides": [_(name) for name in game.side_names],
        "special": by_name(game, game.special_points(setup)),
        "kinds": kinds,
        "pass": None if game.pass_move is None else game.move_name(game.pass_move),
    }


def position_view(game: GameType, position: Position) -> dict[str, Any]:
    """What a board shows, and the moves that it may take."""
    last = [position.step.move] if isinstance(position.step, Turn) else []
    legal = position.legal_moves()
    names = {move: game.move_name(move) for move in (*legal, *last)}
    routes = {name: route(game, position, move) for move, name in names.items()}
    return {
        "move_number": position.move_number,
        "to_move": position.to_move,
        "pieces": pieces(game, position),
        "last": names[last[0]] if last else None,
        "taken": by_name(game, _taken(game, position)),
        "legal": [names[move] for move in legal],
        "routes": {name: points for name, points in routes.items() if points != [name]},
        "notes": [game.side_notes(position, side) for side in SIDES],
        "caption": game.caption(position),
        "over": position.over,
    }


def route(game: GameType, position: Position, move: int) -> list[str]:
    ends = (game.origin(move), game.destination(move))
    return [game.point_name(end) for end in ends if end is not None and end in position]


def _taken(game: GameType, position: Position) -> dict[Point, int]:
    """The pieces that the last move took off the board."""
    if position.previous is None or not isinstance(position.step, Turn):
        return {}
    kept = {*position.pieces(), game.origin(position.step.move)}
    return {at: kind for at, kind in position.previous.occupants().items() if at not in kept}


def pieces(game: GameType, position: Position) -> dict[str, int]:
    return by_name(game, position.occupants())


def by_name(game: GameType, by_point: Mapping[Point, T]) -> dict[str, T]:
    return {game.point_name(point): value for point, value in by_point.items()}


def result(game: GameType, ending: Result | None) -> dict[str, Any] | None:
    if ending is None:
        return None
    return ending._asdict() | {"text": game.result_text(ending), "words": game.verdict(ending)}


def clock(clock: Clock) -> dict[str, Any]:
    control = clock.control
    return {
        "main": clock.main,
        "period": clock.period,
        "length": control.period,
        "remaining": clock.remaining,
        "overtime": "byo-yomi" if control.periods else "canadian" if control.stones else None,
    }
