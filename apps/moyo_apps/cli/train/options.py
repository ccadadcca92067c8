"""What the trainers' commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

Seed = Annotated[int, Option(min=0, max=2**32 - 1)]


def output_file(metavar: str, help: str) -> Any:
    """An option that is checked before the work, which may take hours."""
    return Option(metavar=metavar, help=help, callback=_checked)


def _checked(output: Path) -> Path:
    from moyo.folders import check_writable

    check_writable(output)
    return output


BookPath = Annotated[Path, output_file("FILE.npz", "The book to write.")]
