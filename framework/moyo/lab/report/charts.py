"""Charts of values with their intervals."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from moyo.lab.report.svg import element, picture, points

WIDE, _HEIGHT = 880, 320
_LEFT, _RIGHT_MARGIN, _TOP, _BOTTOM = 64, 24, 12, _HEIGHT - 46
_COLOURS = 6  # series-0 and so on, in base.html
_TICKS = 8  # at most
_MARGIN = 0.05  # of an axis's span


class Dot(NamedTuple):
    x: float
    y: float
    low: float | None = None  # an interval around y; either end may be infinite
    high: float | None = None


class Series(NamedTuple):
    """One dot is drawn with an error bar; several as a line in a band."""

    name: str
    dots: Sequence[Dot]


class _Axis:
    def __init__(self, values: list[float], start: float, end: float, log: bool = False) -> None:
        self._start, self._end, self._log = start, end, log
        usable = [value for value in values if math.isfinite(value) and (value > 0 or not log)]
        scaled = [math.log10(value) if log else value for value in usable] or [0.0]
        low, high = min(scaled), max(scaled)
        margin = _MARGIN * (high - low) or 1.0
        low, high = low - margin, high + margin
        self._low: float = math.floor(low) if log else low
        self._high: float = math.ceil(high) if log else high

    def __call__(self, value: float) -> float:
        """Where a value falls; at the edge, if it lies beyond."""
        if self._log:
            value = math.log10(value) if value > 0 else -math.inf
        share = min(max((value - self._low) / (self._high - self._low), 0.0), 1.0)
        return self._start + share * (self._end - self._start)

    def ticks(self) -> list[float]:
        if self._log:
            return [10.0**power for power in range(int(self._low), int(self._high) + 1)]
        rough = (self._high - self._low) / _TICKS
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        steps = range(math.ceil(self._low / step), math.floor(self._high / step) + 1)
        return [index * step for index in steps]


def chart(
    series: Sequence[Series],
    x_label: str,
    y_label: str,
    log_x: bool = False,
    y_range: tuple[float, float] | None = None,
    width: int = WIDE,
) -> Markup:
    """A chart and its legend. By default the vertical axis spans every finite value and bound."""
    dots = [dot for each in series for dot in each.dots]
    heights = [value for dot in dots for value in dot[1:] if value is not None]
    x = _Axis([dot.x for dot in dots], _LEFT, width - _RIGHT_MARGIN, log_x)
    y = _Axis(list(y_range or heights), _BOTTOM, _TOP)
    parts, legend = list(_frame(x, y, x_label, y_label)), []
    for index, each in enumerate(series):
        colour = f"series-{index % _COLOURS}"
        parts.append(element("g", colour, element("title", "", each.name), *_marks(each, x, y)))
        legend.append(element("li", colour, element("span", "", each.name)))
    drawn = picture("chart", width, _HEIGHT, f"{y_label} against {x_label}", parts)
    return drawn + element("ul", "legend", *legend)


def _frame(x: _Axis, y: _Axis, x_label: str, y_label: str) -> Iterator[Markup]:
    right = x(math.inf)
    for tick in x.ticks():
        yield element("line", "rule", x1=x(tick), x2=x(tick), y1=_TOP, y2=_BOTTOM)
        yield element("text", "middle", f"{tick:g}", x=x(tick), y=_BOTTOM + 18)
    for tick in y.ticks():
        style = "rule" if tick else "rule zero"
        yield element("line", style, x1=_LEFT, x2=right, y1=y(tick), y2=y(tick))
        yield element("text", "end", f"{tick:g}", x=_LEFT - 8, y=y(tick) + 4)
    yield element("text", "middle", x_label, x=(_LEFT + right) / 2, y=_HEIGHT - 6)
    yield element("text", "middle", y_label, x=-(_TOP + _BOTTOM) / 2, y=14, transform="rotate(-90)")


def _marks(series: Series, x: _Axis, y: _Axis) -> Iterator[Markup]:
    dots = [dot for dot in series.dots if not math.isnan(dot.y)]
    lows = [(x(dot.x), y(dot.y if dot.low is None else dot.low)) for dot in dots]
    highs = [(x(dot.x), y(dot.y if dot.high is None else dot.high)) for dot in dots]
    if len(dots) > 1:
        yield element("polygon", "band", points=points(lows + highs[::-1]))
        yield element("polyline", "curve", points=points((x(dot.x), y(dot.y)) for dot in dots))
    elif dots:
        yield element("polyline", "curve", points=points(lows + highs))
    for dot in dots[-1:]:
        yield element("circle", "dot", cx=x(dot.x), cy=y(dot.y), r=5)
