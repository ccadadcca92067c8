"""What the trainers' commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from moyo.errors import MoyoError

BookPath = Annotated[Path, Option(metavar="FILE.npz", help="The book to write.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1)]


def check_output(output: Path) -> None:
    """Before the work, which may take hours."""
    if output.is_dir() or not output.parent.is_dir():
        raise MoyoError(f"cannot write {output}: it is not a file in an existing folder")
