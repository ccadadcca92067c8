"""A board diagram for any game, from its rows, its pieces and a Drawing."""

from collections.abc import Iterator
from os.path import commonprefix

from markupsafe import Markup

from moyo.blackboard.drawing import Drawing, Mark
from moyo.games.base import FIRST, SECOND, Point, Position, opponent
from moyo.games.game_type import GameType
from moyo.lab.report.svg import element, picture, points

_Places = dict[Point, tuple[float, float]]

_CELL = 24
_ARROWS = 4  # more would cross too often to be followed
_PIECE, _MARK, _HEAT, _LANDMARK = 11.3, 6.0, 5.0, 2.5  # half their widths
_SIDES: dict[int | None, str] = {FIRST: "first", SECOND: "second", None: "empty"}
_CORNERS = {
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.2), (1.1, 0.7), (-1.1, 0.7)),
    "cross": ((-1, -1), (1, 1), (0, 0), (-1, 1), (1, -1), (0, 0)),
}


def diagram(game: GameType, position: Position, drawing: Drawing | None = None) -> Markup:
    """The drawing's first line is numbered: as pieces put down, or as arrows where pieces move.

    Whatever is off the board is left out.
    """
    drawing = game.placed(drawing or Drawing())
    rows, pieces = game.rows(position.setup), position.pieces()
    at = {
        point: (_CELL * (column + 1.5), _CELL * (row + 1.5))
        for row, points_in_row in enumerate(rows)
        for column, point in enumerate(points_in_row)
    }
    line = drawing.lines[0] if drawing.lines else ()
    arrows = [move for move in line[:_ARROWS] if game.origin(move) is not None]
    numbers = {game.destination(move): n for n, move in reversed([*enumerate(arrows or line, 1)])}
    labels = _letters(game, position) | {point: str(n) for point, n in numbers.items()}
    labels |= drawing.labels
    sides = (opponent(position.to_move), position.to_move)
    put_down = {} if arrows else {Point(point): sides[n % 2] for point, n in numbers.items()}
    pieces = put_down | dict(pieces)
    landmarks = set(game.landmarks(position.setup))
    width, height = _CELL * (len(rows[0]) + 2), _CELL * (len(rows) + 2)
    parts = [element("rect", "wood", width=width, height=height, rx=6)]
    parts += _grid(game, position, at, height)
    for point, (x, y) in at.items():
        if point in pieces:
            style = _SIDES[pieces[point]] + " numbered" * (point in put_down)
            parts.append(element("circle", style, cx=x, cy=y, r=_PIECE - game.on_squares))
    parts += (_arrow(game, move, at) for move in arrows)
    for point, (x, y) in at.items():
        under = _SIDES[pieces.get(point)]
        if point not in pieces and (point in labels or point in drawing.marks):
            parts.append(element("circle", "wood", cx=x, cy=y, r=_PIECE - 2))
        elif point not in pieces and point in landmarks:
            parts.append(element("circle", "landmark", cx=x, cy=y, r=_LANDMARK))
        parts += _heat(float(drawing.heat.get(point, 0)), x, y)
        if point in drawing.marks:
            parts.append(_mark(drawing.marks[point], f"mark on-{under}", x, y, point in labels))
        if point in labels:
            parts.append(element("text", f"label on-{under}", str(labels[point]), x=x, y=y))
    return picture("board", width, height, drawing.text or "board", parts)


def _letters(game: GameType, position: Position) -> dict[int, str]:
    """Of the pieces that are not of their side's ordinary kind."""
    letters, sides = game.letters(), position.pieces()
    occupants = position.occupants().items()
    return {point: letters[kind].upper() for point, kind in occupants if kind != sides[point]}


def _grid(game: GameType, position: Position, at: _Places, height: float) -> Iterator[Markup]:
    rows, special = game.rows(position.setup), game.special_points(position.setup)
    for point, (x, y) in at.items() if game.on_squares else ():
        style, corner = "square" + " special" * (point in special), _CELL / 2
        yield element("rect", style, x=x - corner, y=y - corner, width=_CELL, height=_CELL)
    for rule in (*rows, *zip(*rows, strict=True)):
        (x1, y1), (x2, y2) = at[rule[0]], at[rule[-1]]
        if not game.on_squares:
            yield element("line", "grid", x1=x1, y1=y1, x2=x2, y2=y2)
        name = _shared([game.point_name(point) for point in rule])
        x, y = (_CELL * 0.55, y1) if y1 == y2 else (x1, height - _CELL * 0.55)
        yield element("text", "coordinate", name, x=x, y=y)


def _arrow(game: GameType, move: int, at: _Places) -> Markup:
    ends = (game.origin(move), game.destination(move))
    return element("polyline", "route", points=points(at[Point(e)] for e in ends if e in at))


def _shared(names: list[str]) -> str:
    """What the names in a row or column have in common, such as the D of D1 to D19."""
    return commonprefix(names) or commonprefix([name[::-1] for name in names])[::-1]  # noqa: RUF071


def _heat(heat: float, x: float, y: float) -> Iterator[Markup]:
    if half := _HEAT * min(abs(heat), 1.0):
        side = _SIDES[FIRST if heat > 0 else SECOND]
        size = 2 * half
        yield element("rect", f"heat {side}", x=x - half, y=y - half, width=size, height=size)


def _mark(mark: Mark, style: str, x: float, y: float, around_label: bool) -> Markup:
    reach = _PIECE - 1 if around_label else _MARK
    if mark not in _CORNERS:
        return element("circle", style, cx=x, cy=y, r=reach)
    corners = ((x + reach * dx, y + reach * dy) for dx, dy in _CORNERS[mark])
    return element("polygon", style, points=points(corners))
