"""An analysis as plain data for JSON, with points and moves by name."""

import dataclasses
import enum
import math
from collections.abc import Iterable, Mapping
from typing import Any

from moyo.blackboard.advice import RatedMove
from moyo.blackboard.analysis import Analysis
from moyo.blackboard.choice import Choice
from moyo.blackboard.drawing import Drawing
from moyo.games.base import RESIGN, Position
from moyo.games.game_type import GameType


def findings_as_data(analysis: Analysis, names: Iterable[str]) -> dict[str, Any]:
    game = analysis.graph.registry.game
    data = {
        name: run_as_data(analysis, name)
        | {"result": plain(analysis[name], game)}
        | shown_as_data(analysis, name)
        for name in names
        if name in analysis.findings
    }
    if "move" in data:
        data["move"]["move"] = move_as_text(game, analysis[Choice].move)
    return data


def shown_as_data(analysis: Analysis, name: str) -> dict[str, Any]:
    """A module's drawing and its advice."""
    game = analysis.graph.registry.game
    advice = [
        {
            "move": game.move_name(rated.move),
            "value": float(rated.value),
            "confidence": float(rated.confidence),
            "why": advice_in_words(analysis, name, rated),
            "line": [game.move_name(move) for move in _line(rated)],
        }
        for rated in ranked_advice(analysis, name)
    ]
    drawing = drawing_as_data(game, analysis.position, analysis.drawing(name))
    return {"drawing": drawing, "advice": advice}


def drawing_as_data(game: GameType, position: Position, drawing: Drawing) -> dict[str, Any]:
    drawing = game.placed(drawing)
    layers = {
        layer: {
            game.point_name(point): plain(value, game)
            for point, value in getattr(drawing, layer).items()
            if point in position
        }
        for layer in ("marks", "labels", "heat")
    }
    lines = [[game.move_name(move) for move in line] for line in drawing.lines]
    return layers | {"lines": lines, "text": drawing.text}


def run_as_data(analysis: Analysis, name: str) -> dict[str, Any]:
    module, finding = analysis.graph.modules[name], analysis.findings.get(name)
    data = {
        "number": module.type.number,
        "implementation": module.implementation.name,
        "needs": module.needs,
        "helpers": module.helpers,
        "advisers": module.advisers,
        "how": analysis.how.get(name, "missing"),
    }
    figures = finding and {
        "seconds": finding.seconds,
        "readings_reused": finding.reused,
        "readings_made": finding.fresh,
    }
    return data | (figures or {})


def ranked_advice(analysis: Analysis, name: str) -> list[RatedMove]:
    advice = analysis.graph.modules[name].type.advice(analysis[name])
    return sorted(advice, key=lambda rated: -abs(rated.value * rated.confidence))


def advice_in_words(analysis: Analysis, name: str, rated: RatedMove) -> str:
    return "; ".join(claim.words for claim in analysis.claims(name, rated))


def _line(rated: RatedMove) -> tuple[int, ...]:
    return max((tuple(reason.line) for reason in rated.reasons), key=len, default=()) or (
        rated.move,
    )


def move_as_text(game: GameType, move: int) -> str:
    return "resign" if move == RESIGN else game.move_name(move)


def plain(value: Any, game: GameType) -> Any:
    if isinstance(value, Position):
        return game.position_text(value)
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name), game)
            for field in dataclasses.fields(value)
        }
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        items = value.items() if isinstance(value, Mapping) else value._asdict().items()
        return {str(key): plain(item, game) for key, item in items}
    if isinstance(value, tuple | list | frozenset | set):
        return [
            plain(item, game)
            for item in (value if isinstance(value, tuple | list) else sorted(value))
        ]
    if isinstance(value, enum.Enum):
        return value.name.lower()
    if isinstance(value, bytes):
        return value.hex()
    if hasattr(value, "tolist"):
        return plain(value.tolist(), game)
    return None if isinstance(value, float) and not math.isfinite(value) else value
