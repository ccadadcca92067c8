"""What `moyo compare` and `moyo match` share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from moyo_apps.cli.options import Json

if TYPE_CHECKING:
    from moyo.lab import Comparison, MatchResult


@dataclass(frozen=True)
class Scale:
    workers: Annotated[
        int | None, Option(metavar="N", help="Jobs at a time. [default: cores / threads]")
    ] = None
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None


@dataclass(frozen=True)
class Output:
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report here.")] = None
    as_json: Json = False

    @contextmanager
    def awaiting(self, *files: Path | None) -> Iterator[None]:
        """Around a run: refuse first what could not be written after it, and keep stdout clean."""
        from moyo.folders import check_writable

        for path in filter(None, (self.html, *files)):
            check_writable(path)
        with redirect_stdout(sys.stderr):  # a plugin may print as it loads
            yield

    def publish(self, result: "Comparison | MatchResult") -> None:
        print(json.dumps(result.to_data()) if self.as_json else result, flush=True)
        if self.html:
            result.save_html(self.html)
