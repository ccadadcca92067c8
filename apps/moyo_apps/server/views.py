"""Games, positions and searches as the API gives them, with points and moves by name."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from moyo import Choice, Point, Position
from moyo.blackboard.as_data import drawing_as_data, move_as_text
from moyo.blackboard.explanation import Explanation, candidates_of
from moyo.games.base import FIRST, SECOND, Result, Setup, Turn
from moyo.games.game_type import GameType
from moyo.games.problem import split_hints
from moyo.games.record import Node, Record
from moyo.language import _
from moyo.play.clocks import Clock
from moyo.play.recorded_time import control_of, recorded_clocks

if TYPE_CHECKING:
    from moyo_apps.server.sitting import Sitting

T = TypeVar("T")

_LOOKS = {path.stem for path in (Path(__file__).parents[1] / "web" / "games").glob("*.js")}
_SIDES = (FIRST, SECOND)
_CANDIDATES = 36  # enough to give every move a value, in a game that has few
_FAINTEST = 0.05  # ownership that is worth sending


def whole(sitting: "Sitting") -> dict[str, Any]:
    """All that a viewer needs on arriving. Later it is sent only what changes."""
    game, record = sitting.game.type, sitting.game.record
    control = control_of(record)
    return header(game, record) | {
        "id": sitting.name,
        "seats": list(sitting.seats.values()),
        "title": title(game),
        "terms": terms(game, record.setup),
        "rules": game.rules_in_words(record.setup),
        "formats": list(game.writers()),
        "lead_unit": game.lead_unit and _(game.lead_unit),
        "has_territory": game.has_territory,
        "has_solver": bool(game.solving_type),
        "time_control": control and str(control),
        "origin": sitting.file.settings.get("origin"),
        "puzzle": sitting.file.settings.get("puzzle"),
        "nodes": nodes(sitting, record.root.walk()),
        "outlooks": sitting.outlooks,
        "state": state(sitting),
    }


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


def header(game: GameType, record: Record) -> dict[str, Any]:
    return description(game, record.setup) | {"players": record.players}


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
        "special": _by_name(game, game.special_points(setup)),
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
        "taken": _by_name(game, _taken(game, position)),
        "legal": [names[move] for move in legal],
        "routes": {name: points for name, points in routes.items() if points != [name]},
        "notes": [game.side_notes(position, side) for side in _SIDES],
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


def state(sitting: "Sitting") -> dict[str, Any]:
    game, node, position = sitting.game.type, sitting.tree.node, sitting.tree.position
    ended = sitting.tree.result
    dead = sitting.game.dead if ended and ended.how == "count" else None
    is_decided = position.over and not position.needs_agreement
    clocks = sitting.clocks if sitting.seats else recorded_clocks(sitting.tree.record, node)
    told, hints = split_hints(node.comment)
    return position_view(game, position) | {
        "node": sitting.file.ids[node],
        "comment": node.comment,
        "riddle": {"comment": told, "hints": hints} if hints else None,
        "markup": drawing_as_data(game, position, game.markup(position.setup, node)),
        "result": result(game, ended),
        "outcome": result(game, position.result()) if is_decided else None,
        "needs_agreement": position.needs_agreement,
        "finished": sitting.game.record.result is not None,
        "dead": None if dead is None else [game.point_name(point) for point in sorted(dead)],
        "owners": {} if dead is None else _by_name(game, game.owners(position, dead)),
        "clocks": [clock(clocks[side]) if side in clocks else None for side in _SIDES if clocks],
        "seconds_used": sitting.seconds_used,
        "activity": sitting.activity,
    }


def pieces(game: GameType, position: Position) -> dict[str, int]:
    return _by_name(game, position.occupants())


def _by_name(game: GameType, by_point: Mapping[Point, T]) -> dict[str, T]:
    return {game.point_name(point): value for point, value in by_point.items()}


def result(game: GameType, ending: Result | None) -> dict[str, Any] | None:
    if ending is None:
        return None
    return ending._asdict() | {"text": game.result_text(ending), "words": game.verdict(ending)}


def nodes(sitting: "Sitting", wanted: Iterable[Node]) -> list[dict[str, Any]]:
    game, ids = sitting.game.type, sitting.file.ids
    return [
        {"id": ids[node], "children": [ids[child] for child in node.children]}
        | _turn(game, node)
        | ({"commented": True} if node.comment else {})
        for node in wanted
    ]


def choice(sitting: "Sitting", node: Node, chosen: Choice) -> dict[str, Any]:
    """Figures are for the side to move; ownership runs from -1, the second side's, to 1."""
    game, position = sitting.game.type, sitting.tree.position_at(node)
    owned = [] if chosen.ownership is None else chosen.ownership.tolist()
    sign = 1 if position.to_move == FIRST else -1
    return {
        "node": sitting.file.ids[node],
        "move": move_as_text(game, chosen.move),
        "win_rate": chosen.win_rate,
        "score": chosen.score,
        "visits": chosen.visits,
        "depth": chosen.depth,
        "candidates": [
            each._asdict()
            | {"move": game.move_name(each.move), "line": [game.move_name(m) for m in each.line]}
            for each in candidates_of(chosen)[:_CANDIDATES]
        ],
        "ownership": {
            game.point_name(point): round(sign * share, 2)
            for point, share in enumerate(owned)
            if abs(share) >= _FAINTEST and point in position
        },
    }


def explanation(explained: Explanation, before: Position) -> dict[str, Any]:
    """With each claim's drawing, and the pieces before the move, on which to show them."""
    game = explained.game
    claims = [
        claim.to_data() | {"drawing": drawing_as_data(game, before, claim.drawing)}
        for claim in explained.claims
    ]
    return explained.to_data() | {
        "title": explained.title,
        "outlook": explained.outlook,
        "mover": explained.side,
        "pieces": pieces(game, before),
        "claims": claims,
    }


def proof(game: GameType, node: Node, position: Position) -> dict[str, Any]:
    """A solution's tree, from a node and its position."""
    after = [proof(game, child, game.advance(position, child.step)) for child in node.children]
    return _turn(game, node) | {
        "comment": node.comment,
        "pieces": pieces(game, position),
        "children": after,
    }


def _turn(game: GameType, node: Node) -> dict[str, Any]:
    step = node.step
    return {"side": step.side, "move": game.move_name(step.move)} if isinstance(step, Turn) else {}


def clock(clock: Clock) -> dict[str, Any]:
    control = clock.control
    return {
        "main": clock.main,
        "period": clock.period,
        "length": control.period,
        "remaining": clock.remaining,
        "overtime": "byo-yomi" if control.periods else "canadian" if control.stones else None,
    }
