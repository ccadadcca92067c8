"""From a record to SGF."""

import re

from moyo import __version__
from moyo.errors import BadRecord
from moyo.games.base import Edit, Turn
from moyo.games.go.game_type import GO
from moyo.games.go.points import BLACK, PASS
from moyo.games.go.records.coordinates import SETUP_COLOURS, SIDES, names_by_point
from moyo.games.go.records.reading import is_handicap
from moyo.games.go.records.syntax import Properties
from moyo.games.record import Node, Record

_LETTERS = {side: letter for letter, side in SIDES.items()}
_SETUP_NAMES = {colour: name for name, colour in SETUP_COLOURS.items()}
_STEP_NAMES = {*SIDES, *SETUP_COLOURS, "PL"}
_RULES_NAMES = {"aga": "AGA", "new-zealand": "NZ"}  # as the SGF standard spells them
_NAME = re.compile(r"[A-Z][A-Z0-9_]*")
_NODES_PER_LINE = 10


def write_sgf(record: Record) -> str:
    """The game with its variations, as FF[4] text to be saved in UTF-8."""
    names = names_by_point(record.setup.width, record.setup.height)
    node = record.root
    properties = _header(record)
    if opening := _plain_opening(node):  # other programs look for a handicap in the root
        node = node.children[0]
        if not node.children and is_handicap(opening.pieces):  # else White would get the turn
            opening = opening._replace(to_move=opening.to_move or BLACK)
        properties |= _step(opening, names)
    parts = ["(", _text(_with_notes(properties, record.root)), "\n"]
    waiting, written = [")\n", *_continuations(node)], 0
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        written += 1
        parts.append(_text(_with_notes(_step(item.step, names), item)))
        if written % _NODES_PER_LINE == 0 and item.children:
            parts.append("\n")
        waiting += _continuations(item)
    return "".join(parts)


def _continuations(node: Node) -> list[Node | str]:
    """What follows a node, last first."""
    if len(node.children) == 1:
        return [node.children[0]]
    return [item for child in reversed(node.children) for item in (")", child, "(")]


def _plain_opening(root: Node) -> Edit | None:
    if len(root.children) != 1:
        return None
    child = root.children[0]
    return (
        child.step if isinstance(child.step, Edit) and not (child.comment or child.extras) else None
    )


def _header(record: Record) -> Properties:
    _, width, height, rules, komi, handicap = record.setup
    header = {
        "GM": "1",
        "FF": "4",
        "CA": "UTF-8",
        "AP": f"Moyo:{__version__}",
        "SZ": str(width) if width == height else f"{width}:{height}",
        "RU": _RULES_NAMES.get(rules, rules.title()),
        "KM": _decimal(komi),
        "HA": str(handicap or ""),
        "PB": record.players[0],
        "PW": record.players[1],
        "RE": GO.result_text(record.result) if record.result else "",
    }
    return {name: [value] for name, value in header.items() if value}


def _step(step: Turn | Edit | None, names: dict[int, str]) -> Properties:
    properties: Properties = {}
    try:
        if isinstance(step, Turn):
            properties[_LETTERS[step.side]] = ["" if step.move == PASS else names[step.move]]
        elif step is not None:
            for point, colour in dict(step.pieces).items():
                properties.setdefault(_SETUP_NAMES[colour], []).append(names[point])
            if step.to_move:
                properties["PL"] = [_LETTERS[step.to_move]]
    except KeyError:
        raise BadRecord(f"cannot write {step}: it does not fit the board") from None
    return properties


def _with_notes(properties: Properties, node: Node) -> Properties:
    if node.time_left and isinstance(node.step, Turn):
        letter, (seconds, count) = _LETTERS[node.step.side], node.time_left
        properties[f"{letter}L"] = [_decimal(seconds)]
        if count:
            properties[f"O{letter}"] = [str(count)]
    if node.comment:
        properties["C"] = [node.comment]
    for name, values in node.extras.items():
        if not _NAME.fullmatch(name) or name in _STEP_NAMES:
            raise BadRecord(f"cannot write {name[:20]!r} as the name of an extra SGF property")
        properties.setdefault(name, values or [""])
    return properties


def _text(properties: Properties) -> str:
    return ";" + "".join(
        f"{name}[{']['.join(map(_escaped, values))}]" for name, values in properties.items()
    )


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("]", "\\]")


def _decimal(value: float) -> str:
    """To a thousandth, and never with an exponent, which SGF does not have."""
    return f"{value:.3f}".rstrip("0").rstrip(".")
