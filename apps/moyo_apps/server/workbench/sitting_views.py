"""An open game, its tree and its searches, as the workbench's API gives them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from moyo import Choice, Position
from moyo.blackboard.as_data import drawing_as_data, move_as_text
from moyo.blackboard.explanation import Explanation, candidates_of
from moyo.games.base import FIRST, Turn
from moyo.games.game_type import GameType
from moyo.games.problem import split_hints
from moyo.games.record import Node, Record
from moyo.language import _
from moyo.play.recorded_time import control_of, recorded_clocks
from moyo_apps.server import views

if TYPE_CHECKING:
    from moyo_apps.server.workbench.sitting import Sitting

_CANDIDATES = 36  # enough to give every move a value, in a game that has few
_FAINTEST = 0.05  # ownership that is worth sending


def whole(sitting: "Sitting") -> dict[str, Any]:
    """All that a viewer needs on arriving. Later it is sent only what changes."""
    game, record = sitting.game.type, sitting.game.record
    control = control_of(record)
    return header(game, record) | {
        "id": sitting.name,
        "seats": list(sitting.seats.values()),
        "title": views.title(game),
        "terms": views.terms(game, record.setup),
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


def header(game: GameType, record: Record) -> dict[str, Any]:
    return views.description(game, record.setup) | {"players": record.players}


def state(sitting: "Sitting") -> dict[str, Any]:
    game, node, position = sitting.game.type, sitting.tree.node, sitting.tree.position
    ended = sitting.tree.result
    dead = sitting.game.dead if ended and ended.how == "count" else None
    is_decided = position.over and not position.needs_agreement
    clocks = sitting.clocks if sitting.seats else recorded_clocks(sitting.tree.record, node)
    told, hints = split_hints(node.comment)
    return views.position_view(game, position) | {
        "node": sitting.file.ids[node],
        "comment": node.comment,
        "riddle": {"comment": told, "hints": hints} if hints else None,
        "markup": drawing_as_data(game, position, game.markup(position.setup, node)),
        "result": views.result(game, ended),
        "outcome": views.result(game, position.result()) if is_decided else None,
        "needs_agreement": position.needs_agreement,
        "finished": sitting.game.record.result is not None,
        "dead": None if dead is None else [game.point_name(point) for point in sorted(dead)],
        "owners": {} if dead is None else views.by_name(game, game.owners(position, dead)),
        "clocks": [
            views.clock(clocks[side]) if side in clocks else None for side in views.SIDES if clocks
        ],
        "seconds_used": sitting.seconds_used,
        "activity": sitting.activity,
    }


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
        "pieces": views.pieces(game, before),
        "claims": claims,
    }


def proof(game: GameType, node: Node, position: Position) -> dict[str, Any]:
    """A solution's tree, from a node and its position."""
    after = [proof(game, child, game.advance(position, child.step)) for child in node.children]
    return _turn(game, node) | {
        "comment": node.comment,
        "pieces": views.pieces(game, position),
        "children": after,
    }


def _turn(game: GameType, node: Node) -> dict[str, Any]:
    step = node.step
    return {"side": step.side, "move": game.move_name(step.move)} if isinstance(step, Turn) else {}
