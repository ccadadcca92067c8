"""From a record to SGF."""

import functools
import re
from collections.abc import Callable, Mapping

from moyo import __version__
from moyo.errors import BadRecord
from moyo.games.base import Edit, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Node, Record
from moyo.games.sgf.letters import SETUP_COLOURS, SIDES, Letters, letters_of
from moyo.games.sgf.syntax import Properties
from moyo.games.sgf.values import decimal

_LETTERS = {side: letter for letter, side in SIDES.items()}
_SETUP_NAMES = {colour: name for name, colour in SETUP_COLOURS.items()}
_STEP_NAMES = {*SIDES, *SETUP_COLOURS, "PL"}
_NAME = re.compile(r"[A-Z][A-Z0-9_]*")
_NODES_PER_LINE = 10


def write_game(
    game: GameType,
    record: Record,
    terms: Mapping[str, str],
    opening: Edit | None,
    is_implied: Callable[[Node], bool] = lambda node: False,
) -> str:
    """The game with its variations, as FF[4] text to be saved in UTF-8.

    `terms` are GM and the game's other own properties. `opening` is set up in the root, in place
    of any `plain_opening`. Nodes that a reader will put back by itself are left out.
    """
    letters, root = letters_of(game, record.setup), record.root
    properties = _header(game, record, terms) | _step(opening, letters)
    parts = ["(", _text(_with_notes(properties, root)), "\n"]
    waiting, written = (
        [")\n", *_continuations(root.children[0] if plain_opening(root) else root)],
        0,
    )
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        if not is_implied(item):
            written += 1
            parts.append(_node_text(item, letters))
            if written % _NODES_PER_LINE == 0 and item.children:
                parts.append("\n")
        waiting += _continuations(item)
    return "".join(parts)


def _node_text(node: Node, letters: Letters) -> str:
    if isinstance(node.step, Turn) and not (node.comment or node.time_left or node.extras):
        return _turn_text(node.step, letters)
    return _text(_with_notes(_step(node.step, letters), node))


@functools.lru_cache(maxsize=4096)
def _turn_text(turn: Turn, letters: Letters) -> str:
    return _text(_step(turn, letters))


def _continuations(node: Node) -> list[Node | str]:
    """What follows a node, last first."""
    if len(node.children) == 1:
        return [node.children[0]]
    return [item for child in reversed(node.children) for item in (")", child, "(")]


def plain_opening(root: Node) -> Edit | None:
    """The setup that a game starts with, if it has no notes of its own."""
    if len(root.children) != 1:
        return None
    child = root.children[0]
    return (
        child.step if isinstance(child.step, Edit) and not (child.comment or child.extras) else None
    )


def _header(game: GameType, record: Record, terms: Mapping[str, str]) -> Properties:
    _, width, height, *_ = record.setup
    header = {
        "GM": terms["GM"],
        "FF": "4",
        "CA": "UTF-8",
        "AP": f"Moyo:{__version__}",
        "SZ": str(width) if width == height else f"{width}:{height}",
        **terms,
        "PB": record.players[0],
        "PW": record.players[1],
        "RE": game.result_text(record.result) if record.result else "",
    }
    return {name: [value] for name, value in header.items() if value}


def _step(step: Turn | Edit | None, letters: Letters) -> Properties:
    properties: Properties = {}
    try:
        if isinstance(step, Turn):
            name = "" if step.move == letters.pass_move else letters.names[step.move]
            properties[_LETTERS[step.side]] = [name]
        elif step is not None:
            for point, colour in dict(step.pieces).items():
                properties.setdefault(_SETUP_NAMES[colour], []).append(letters.names[point])
            if step.to_move:
                properties["PL"] = [_LETTERS[step.to_move]]
    except KeyError:
        raise BadRecord(f"cannot write {step}: it does not fit the board") from None
    return properties


def _with_notes(properties: Properties, node: Node) -> Properties:
    if node.time_left and isinstance(node.step, Turn):
        letter, (seconds, count) = _LETTERS[node.step.side], node.time_left
        properties[f"{letter}L"] = [decimal(seconds)]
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
