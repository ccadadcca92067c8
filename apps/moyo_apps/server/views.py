"""Games, positions and searches as the API gives them, with points and moves by name."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from moyo import Choice, Point, Position
from moyo.blackboard.as_data import drawing_as_data, move_as_text
from moyo.blackboard.explanation import Explanation, candidates_of
from moyo.games.base import FIRST, SECOND, Result, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Node, Record
from moyo.language import _
from moyo.play.clocks import Clock

if TYPE_CHECKING:
    from moyo_apps.server.sitting import Sitting

_CANDIDATES = 12
_FAINTEST = 0.05  # ownership that is worth sending


def whole(sitting: "Sitting") -> dict[str, Any]:
    """All that a viewer needs on arriving. Later it is sent only what changes."""
    game = sitting.game
    return (
        {"id": sitting.name, "seats": list(sitting.seats.values())}
        | header(game.type, game.record)
        | {"nodes": nodes(sitting, game.record.root.walk()), "outlooks": sitting.outlooks}
        | {"state": state(sitting)}
    )


def header(game: GameType, record: Record) -> dict[str, Any]:
    setup = record.setup
    return {
        "setup": setup._asdict(),
        "rows": [[game.point_name(point) for point in row] for row in game.rows(setup)],
        "landmarks": [game.point_name(point) for point in game.landmarks(setup)],
        "sides": [_(name) for name in game.side_names],
        "players": record.players,
    }


def state(sitting: "Sitting") -> dict[str, Any]:
    game, node, position = sitting.game.type, sitting.tree.node, sitting.tree.position
    ended = sitting.tree.result
    dead = sitting.game.dead if ended and ended.how == "count" else None
    return {
        "node": sitting.file.ids[node],
        "move_number": position.move_number,
        "to_move": position.to_move,
        "pieces": pieces(game, position),
        "last": game.move_name(node.step.move) if isinstance(node.step, Turn) else None,
        "legal": [game.move_name(move) for move in position.legal_moves()],
        "notes": [game.side_notes(position, side) for side in (FIRST, SECOND)],
        "comment": node.comment,
        "markup": drawing_as_data(game, position, game.markup(position.setup, node)),
        "over": position.over,
        "result": result(game, ended),
        "finished": sitting.game.record.result is not None,
        "dead": None if dead is None else [game.point_name(point) for point in sorted(dead)],
        "owners": {} if dead is None else _by_name(game, game.owners(position, dead)),
        "clocks": [_clock(each) for each in sitting.clocks.values()],
        "seconds_used": sitting.seconds_used,
        "activity": sitting.activity,
    }


def pieces(game: GameType, position: Position) -> dict[str, int]:
    return _by_name(game, position.pieces())


def _by_name(game: GameType, by_point: Mapping[Point, int]) -> dict[str, int]:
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


def _clock(clock: Clock) -> dict[str, Any]:
    control = clock.control
    return {
        "main": clock.main,
        "period": clock.period,
        "remaining": clock.remaining,
        "overtime": "byo-yomi" if control.periods else "canadian" if control.stones else None,
    }
