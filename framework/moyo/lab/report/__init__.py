"""Reports: one HTML file with no scripts and no links to anything it needs.

Start with `page`. A template in `templates/` extends `base.html`, which has the style, light and
dark, and ends the page with its provenance. `charts` and `diagram` draw SVG to put in it.
"""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from moyo.folders import write_atomically
from moyo.lab.report.charts import Dot, Series, chart
from moyo.lab.report.diagram import diagram
from moyo.lab.report.svg import element
from moyo.lab.wording import Table

__all__ = ["Dot", "Series", "chart", "diagram", "page", "save", "table"]


def page(template: str, title: str, provenance: Mapping[str, Any], **context: Any) -> str:
    context |= {"title": title, "provenance": provenance, "table": table}
    return _templates().get_template(template).render(context)


def table(rows: Table, left: int = 1) -> Markup:
    """The first `left` columns are names, and the rest figures."""

    def line(tag: str, cells: list[str]) -> Markup:
        made = (element(tag, "left" if at < left else "", cell) for at, cell in enumerate(cells))
        return element("tr", "", *made)

    head = element("thead", "", line("th", rows[0]))
    body = element("tbody", "", *(line("td", cells) for cells in rows[1:]))
    return element("div", "card", element("table", "", head, body))


def save(path: Path, html: str) -> None:
    write_atomically(path, html.encode(errors="replace"))


@functools.cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
