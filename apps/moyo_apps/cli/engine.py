"""`gtp`, `engine` and `opentafl`: be an engine for a board program, a server or a match runner."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from moyo.errors import MoyoError, unknown
from moyo.language import _
from moyo_apps.cli.options import (
    ClusterAddress,
    GameFilePath,
    Pace,
    Team,
    Terms,
    open_game,
    spread,
)

_OPENTAFL_ARGUMENTS = ("-m", "moyo_apps.cli", "engine", "--protocol", "opentafl")

Ponder = Annotated[bool, Option("--ponder", help="Think on the opponent's time.")]
CleanUp = Annotated[
    bool, Option("--clean-up", help="Capture dead stones before passing, whatever the rules.")
]


def gtp(
    terms: Terms,
    team: Team,
    pace: Pace,
    file: GameFilePath = None,
    ponder: Ponder = False,
    clean_up: CleanUp = False,
    cluster: ClusterAddress = None,
) -> None:
    """Be an engine over the Go Text Protocol."""
    engine(terms, team, pace, "gtp", file, ponder, clean_up, cluster)


def engine(
    terms: Terms,
    team: Team,
    pace: Pace,
    protocol: Annotated[
        str, Option(metavar="NAME", help="gtp, katago (Go), nboard (Othello) or opentafl (tafl).")
    ] = "gtp",
    file: GameFilePath = None,
    ponder: Ponder = False,
    clean_up: CleanUp = False,
    cluster: ClusterAddress = None,
) -> None:
    """Be an engine over a protocol."""
    from moyo.blackboard.hooks import Connection, protocols
    from moyo.protocols.streams import arrivals, claim_standard_streams

    source, sink = claim_standard_streams()  # before any plugin can print
    served = {name: each for name, each in protocols(team.plugins).items() if each.serve}
    if not ((spoken := served.get(protocol.lower())) and spoken.serve):
        raise unknown("protocol", protocol, served)
    team = replace(team, game=team.game or spoken.game)
    if spoken.game not in (None, str(team.game).lower()):
        raise MoyoError(f"{spoken.name} is a protocol for {spoken.game}, not {team.game}")
    sink.write(spoken.greeting)
    sink.flush()
    lines = arrivals(source) if spoken.greeting else None
    connection = Connection(source, sink, ponder, clean_up, lines)
    with open_game(terms, team, pace, file=file) as game:
        spread(game, cluster)
        spoken.serve(game, connection)
    with suppress(OSError):
        sink.close()
    _leave()


def opentafl(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where OpenTafl is installed.")],
) -> None:
    """Add Moyo to OpenTafl's engines, and compile it so that its first game starts at once."""
    from moyo import Game
    from moyo.protocols.opentafl.installing import install

    path = install(folder, sys.executable, _OPENTAFL_ARGUMENTS)
    with Game("tafl") as game:
        game.engine.prepare()
    print(_("Wrote {file}").format(file=path))


def _leave() -> None:
    from moyo.protocols.preparation import any_is_running

    if any_is_running():
        # The compiler cannot be stopped, and crashes if the interpreter is taken down around it.
        sys.stderr.flush()
        os._exit(0)
