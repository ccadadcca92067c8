"""The course of a game as a graph that fits any width, with its lettering always the same size."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from moyo.lab.report.svg import element, points

_TICKS = 8  # along the moves, at most
_TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def graph(
    heights: Sequence[float | None],
    labels: Mapping[float, str],
    flags: Mapping[int, tuple[str, str]],
    title: str,
) -> Markup:
    """`heights` are by move number, from -1 to 1 for the first side; `labels` are by height.

    `flags` are by move number: the side's style and a hint. Each links to the anchor of that move.
    """
    last = max(len(heights) - 1, 1)
    curve = {
        number: (100 * number / last, _down(height))
        for number, height in enumerate(heights)
        if height is not None
    }
    line = list(curve.values())
    area = points([(line[0][0], 50.0), *line, (line[-1][0], 50.0)])
    halves = [
        _stretched(style, top, 50, element("polygon", "", points=area))
        for style, top in (("ahead", 0), ("behind", 50))
    ]
    parts = [*halves]
    for height, label in labels.items():
        y = _percent(_down(height))
        parts.append(element("line", "rule" if height else "rule zero", x2="100%", y1=y, y2=y))
        parts.append(element("text", "end", label, dx=-6, dy=4, y=y))
    step = next((step for step in _TICK_STEPS if last <= _TICKS * step), last)
    for number in range(0, last + 1, step):
        x = _percent(100 * number / last)
        parts.append(element("text", "middle", str(number), x=x, y="100%", dy=18))
    parts.append(_stretched("", 0, 100, element("polyline", "trace", points=points(line))))
    for number, (style, hint) in flags.items():
        if number in curve:
            x, y = map(_percent, curve[number])
            dot = element("circle", f"flag {style}", element("title", "", hint), cx=x, cy=y, r=5)
            parts.append(element("a", "", dot, href=f"#move-{number}"))
    return element("svg", "chart course", *parts, role="img", aria_label=title)


def _stretched(style: str, top: int, height: int, shape: Markup) -> Markup:
    """A band of the plot, which cuts off what lies outside it."""
    box = {"viewBox": f"0 {top} 100 {height}", "preserveAspectRatio": "none"}
    return element("svg", style, shape, y=_percent(top), height=_percent(height), **box)


def _down(height: float) -> float:
    return 50 - 50 * min(max(height, -1.0), 1.0)


def _percent(share: float) -> str:
    return f"{share:.2f}%"
