"""A position, and a module's drawing on it, in the terminal."""

import re

from rich.console import Console
from rich.text import Text

from moyo.blackboard.drawing import Drawing
from moyo.games.base import FIRST, SECOND, Position, Turn
from moyo.games.game_type import GameType

_WOOD = (220, 179, 92)
_TINTS = {FIRST: (70, 90, 130), SECOND: (255, 250, 240)}  # where heat is at its fullest
_INK = {FIRST: "#000000", SECOND: "#ffffff"}
_LINES, _NOTES = "#8a6a28", "bold #a01010"
_MARKS = {"circle": "()", "square": "[]", "triangle": "<>", "cross": "><"}
_PLAIN_HEAT = 0.5  # from which a plain diagram shows whose an empty point is


def console(stderr: bool = False) -> Console:
    """Users' text, such as a player's name, is never markup."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def diagram(
    game: GameType,
    position: Position,
    drawing: Drawing | None = None,
    notes: list[str] | None = None,
) -> Text:
    """In colour on a terminal, and otherwise in plain X and O. `notes` go down the side."""
    screen = console()
    in_colour = (
        screen.color_system is not None
        and not screen.no_color
        and screen.encoding.startswith("utf")
    )
    if drawing is None:
        drawing = Drawing(
            marks={position.step.move: "circle"} if isinstance(position.step, Turn) else {}
        )
    labels = {
        move: str(n) for line in drawing.lines[:1] for n, move in reversed(list(enumerate(line, 1)))
    }
    labels = dict(drawing.labels) or labels
    rows, pieces = game.rows(position.setup), position.pieces()
    landmarks = set(game.landmarks(position.setup))
    frame = f"{_LINES} on {_shade(0)}" if in_colour else ""
    columns = "".join(re.sub(r"\d", "", game.point_name(point)).center(3) for point in rows[0])
    lines = [Text(f"   {columns}   ", frame)]
    for y, row in enumerate(rows):
        number = re.sub(r"\D", "", game.point_name(row[0]))
        line = Text(f"{number:>2} ", frame)
        for x, point in enumerate(row):
            piece, heat = pieces.get(point), drawing.heat.get(point, 0.0)
            if in_colour:
                cell = _crossing(x, y, len(row), len(rows), point in landmarks)
                cell = f"{cell[0]}●{cell[2]}".replace("─", " ") if piece else cell
            else:
                owner = ".xo"[0 if abs(heat) < _PLAIN_HEAT else FIRST if heat > 0 else SECOND]
                cell = " {} ".format(
                    ".XO"[piece] if piece else "+" if point in landmarks and owner == "." else owner
                )
            line += _cell(cell, piece, labels.get(point), drawing.marks.get(point), heat, in_colour)
        lines.append(line.append(f" {number:<2}", frame))
    lines.append(lines[0].copy())
    for index, note in enumerate(notes or ()):
        lines += [Text()] * (index + 2 - len(lines))
        lines[index + 1] = Text.assemble(lines[index + 1], f"  {note}")
    return Text("\n").join(lines)


def printable(text: str) -> str:
    """Text from a file, without the control characters that would drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _cell(
    cell: str, piece: int | None, label: str | None, mark: str | None, heat: float, in_colour: bool
) -> Text:
    left, middle, right = list(cell)
    if label and not piece:
        left, middle, right = list(label[:3].center(3))
    elif label:
        left, right = list(label[:2]) if len(label) > 1 else (left, label)
    elif mark:
        left, right = list(_MARKS.get(mark, "()"))
    if not in_colour:
        return Text(left + middle + right)
    sides = _NOTES if label or mark else _LINES
    centre = _INK[piece] if piece else _NOTES if label else _LINES  # type: ignore[index]
    return Text.assemble(
        (left, sides), (middle, centre), (right, sides), style=f"on {_shade(heat)}"
    )


def _crossing(x: int, y: int, width: int, height: int, landmark: bool) -> str:
    across = 0 if x == 0 else 2 if x == width - 1 else 1
    down = 0 if y == 0 else 2 if y == height - 1 else 1
    middle = "╋" if landmark else ("┌┬┐", "├┼┤", "└┴┘")[down][across]
    return " ──"[across] + middle + "── "[across]


def _shade(heat: float) -> str:
    tint, share = _TINTS[FIRST if heat > 0 else SECOND], 0.7 * min(abs(heat), 1.0)
    return "#" + "".join(
        f"{round(wood + (to - wood) * share):02x}" for wood, to in zip(_WOOD, tint, strict=True)
    )
