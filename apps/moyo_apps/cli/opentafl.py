"""The command `opentafl`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from moyo.language import _

_ARGUMENTS = ("-m", "moyo_apps.cli", "engine", "--protocol", "opentafl")


def opentafl(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where OpenTafl is installed.")],
) -> None:
    """Add Moyo to OpenTafl's engines, and compile it so that its first game starts at once."""
    from moyo import Game
    from moyo.protocols.opentafl.installing import install

    path = install(folder, sys.executable, _ARGUMENTS)
    with Game("tafl") as game:
        game.engine.prepare()
    print(_("Wrote {file}").format(file=path))
