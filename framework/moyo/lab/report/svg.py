"""SVG and HTML elements, with all text escaped."""

from collections.abc import Iterable

from markupsafe import Markup


def element(tag: str, style: str, *content: str, **attributes: object) -> Markup:
    """`style` is its CSS class. An underscore in an attribute's name becomes a hyphen."""
    written = Markup().join(
        Markup(' {}="{}"').format(name.replace("_", "-"), _text(value))
        for name, value in ({"class": style} | attributes).items()
        if value != ""
    )
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, Markup().join(content))


def picture(style: str, width: float, height: float, label: str, parts: Iterable[str]) -> Markup:
    box = f"0 0 {width:g} {height:g}"
    return element("svg", style, *parts, viewBox=box, role="img", aria_label=label)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_text(x)},{_text(y)}" for x, y in corners)


def _text(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
