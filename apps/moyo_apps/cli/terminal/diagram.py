"""A position, and a module's drawing on it, in the terminal."""

import functools
import re
from dataclasses import replace
from typing import NamedTuple

from rich.cells import set_cell_size
from rich.console import Console
from rich.text import Text

from moyo.blackboard.drawing import Drawing
from moyo.games.base import FIRST, SECOND, Position, Turn
from moyo.games.game_type import GameType
from moyo.lab.wording import printable

_WOOD = (214, 170, 86)
_TINTS = {FIRST: (118, 104, 92), SECOND: (232, 214, 178)}  # where heat is at its fullest
_INK: dict[int, str] = {FIRST: "#000000", SECOND: "#ffffff"}
_LINES, _NOTES, _GLOW = "#8a6a28", "bold #a01010", "#d0502c"
_ON_PIECES = {"square": "■", "triangle": "▲", "cross": "✕"}
_ON_EMPTY = {"circle": "○", "square": "□", "triangle": "△", "cross": "✕"}
_PLAIN_MARKS = {"circle": "()", "square": "[]", "triangle": "/\\", "cross": "><"}
_PLAIN_HEAT = 0.5  # from which a plain diagram shows whose an empty point is
_CELLS_KEPT = 1024  # as drawn; a collection's diagrams share a few


class _Cell(NamedTuple):
    piece: int  # its side
    letter: str  # of the piece
    is_ordinary: bool
    label: str
    mark: str
    heat: float
    landmark: bool
    across: int  # 0 at the left edge, 2 at the right, else 1
    down: int


def console() -> Console:
    """Users' text, such as a player's name, is never markup."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def diagram(
    game: GameType,
    position: Position,
    drawing: Drawing | None = None,
    notes: list[str] | None = None,
) -> Text:
    """In colour on a terminal, and otherwise in plain letters. `notes` go down the side."""
    screen, rows = console(), game.rows(position.setup)
    coloured = bool(screen.color_system) and not screen.no_color and "utf" in screen.encoding
    cells = _cells(game, position, drawing)
    # Two characters to a point make a square board; labels need a third.
    width = 2 if coloured and not any(cell.label for row in cells for cell in row) else 3
    # Squares, which have no lines to keep joined, widen so that labels fit beside pieces.
    beside = [len(cell.label) for row in cells for cell in row if cell.piece and game.on_squares]
    room = max(beside) + 1 if max(beside, default=0) > 1 else 1
    frame = f"{_LINES} on {_shade(0)}" if coloured else ""
    letters = (re.sub(r"\d", "", game.point_name(point)) for point in rows[0])
    tops = (f" {letter} "[-width:] + " " * (room - 1) for letter in letters)
    heading = Text("   " + "".join(tops) + "   ", frame)
    lines = [heading]
    for row, points in zip(cells, rows, strict=True):
        number = re.sub(r"\D", "", game.point_name(points[0]))
        drawn: list[Text | str] = (
            [_coloured(cell, width, room, game.on_squares) for cell in row]
            if coloured
            else ["".join([_plain(cell, room) for cell in row])]
        )
        lines.append(Text.assemble((f"{number:>2} ", frame), *drawn, (f"{number:<3}", frame)))
    lines.append(heading)
    for index, note in enumerate(notes or (), 1):
        lines += [Text(" " * len(heading))] * (index + 1 - len(lines))
        lines[index] = Text.assemble(lines[index], f"  {note}")
    return Text("\n").join(lines)


def _cells(game: GameType, position: Position, drawing: Drawing | None) -> list[list[_Cell]]:
    if drawing is None:
        last = position.step
        drawing = Drawing(marks={last.move: "circle"} if isinstance(last, Turn) else {})
    line = [game.destination(move) for moves in drawing.lines[:1] for move in moves]
    numbers = {point: str(number) for number, point in reversed([*enumerate(line, 1)])}
    drawing = game.placed(replace(drawing, labels=drawing.labels or numbers))
    rows, pieces, letters = game.rows(position.setup), position.pieces(), game.letters()
    occupants = position.occupants()
    landmarks = {*game.landmarks(position.setup), *game.special_points(position.setup)}
    labels = {point: printable(str(label))[:3] for point, label in drawing.labels.items()}
    across, down = ([0, *[1] * (lines - 2), 2] for lines in (len(rows[0]), len(rows)))
    return [
        [
            _Cell(
                side := pieces.get(point, 0),
                letters.get(kind := occupants.get(point, 0), ""),
                kind == side,
                labels.get(point, ""),
                drawing.marks.get(point, ""),
                drawing.heat.get(point, 0.0),
                point in landmarks,
                across[column],
                down[number],
            )
            for column, point in enumerate(row)
        ]
        for number, row in enumerate(rows)
    ]


@functools.lru_cache(_CELLS_KEPT)
def _plain(cell: _Cell, room: int) -> str:
    label = cell.label if cell.piece else ""
    left, right = _sides(label, room, _PLAIN_MARKS.get(cell.mark, "  "))
    owned = ("x" if cell.heat > 0 else "o") if abs(cell.heat) >= _PLAIN_HEAT else ""
    middle = cell.letter if cell.piece else owned or ".+"[cell.landmark]
    text = cell.label.center(3) if cell.label and not cell.piece else left + middle + right
    return set_cell_size(text, room + 2)


@functools.lru_cache(_CELLS_KEPT)
def _coloured(cell: _Cell, width: int, room: int, on_squares: bool) -> Text:
    text = _painted(cell, width, room, on_squares)
    text.align("left", width + room - 1)
    return text


def _painted(cell: _Cell, width: int, room: int, on_squares: bool) -> Text:
    wood = f"on {_shade(cell.heat)}"
    if cell.label and not cell.piece:
        return Text(cell.label.center(3), f"{_NOTES} {wood}")
    if cell.piece:
        left, right = _sides(cell.label, room, "  ")
        glow = f" on {_GLOW}" if cell.mark == "circle" else ""
        shape = _ON_PIECES.get(cell.mark, "●") if cell.is_ordinary else cell.letter.upper()
        piece = (shape, _INK[cell.piece] + glow + " bold" * (not cell.is_ordinary))
        return Text.assemble((left * (width - 2), _NOTES), piece, (right, _NOTES), style=wood)
    crossing = "╋" if cell.landmark else ("┌┬┐", "├┼┤", "└┴┘")[cell.down][cell.across]
    left, right = " ──"[cell.across], "── "[cell.across]
    if on_squares:
        left, crossing, right = " ", "▒" if cell.landmark else "·", " "
    middle = (_ON_EMPTY[cell.mark], _NOTES) if cell.mark in _ON_EMPTY else (crossing, _LINES)
    return Text.assemble((left * (width - 2), _LINES), middle, (right, _LINES), style=wood)


def _sides(label: str, room: int, otherwise: str) -> tuple[str, str]:
    """A label on a piece goes beside it, where there is room for so many characters."""
    return (" ", label if len(label) <= room else "+") if label else (otherwise[0], otherwise[1])


def _shade(heat: float) -> str:
    tint, share = _TINTS[FIRST if heat > 0 else SECOND], min(1.0, abs(heat))
    mixed = (round(wood + (to - wood) * share) for wood, to in zip(_WOOD, tint, strict=True))
    return "#{:02x}{:02x}{:02x}".format(*mixed)
