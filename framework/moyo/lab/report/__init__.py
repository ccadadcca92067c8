"""Reports: one HTML file with no scripts and no links to anything it needs.

Start with `page`. A template in `templates/` extends `base.html`, which has the style, light and
dark, and ends the page with its provenance. `charts` and `diagram` draw SVG to put in it.
"""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.lab.report.charts import Dot, Series, chart
from moyo.lab.report.diagram import diagram

__all__ = ["Dot", "Series", "chart", "diagram", "page", "save"]


def page(template: str, title: str, provenance: Mapping[str, Any], **context: Any) -> str:
    return _templates().get_template(template).render(context, title=title, provenance=provenance)


def save(path: Path, html: str) -> None:
    try:
        write_atomically(path, html.encode(errors="replace"))
    except OSError as error:
        raise MoyoError(f"cannot write the report {path}: {error.strerror}") from error


@functools.cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
