"""`moyo gtp` and `moyo engine`: be an engine for a board program, a server or a match runner."""

import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

from typer import Exit, Option

from moyo.errors import unknown
from moyo_apps.cli.options import INTERRUPTED, GameFilePath, Pace, Team, Terms, open_game

Ponder = Annotated[bool, Option("--ponder", help="Think on the opponent's time.")]
CleanUp = Annotated[
    bool, Option("--clean-up", help="Capture dead stones before passing, whatever the rules.")
]
_PROTOCOLS = ("gtp",)


def gtp(
    terms: Terms,
    team: Team,
    pace: Pace,
    file: GameFilePath = None,
    ponder: Ponder = False,
    clean_up: CleanUp = False,
) -> None:
    """Be an engine over the Go Text Protocol."""
    from moyo.protocols.gtp.engine import open_session
    from moyo.protocols.gtp.server import Server
    from moyo.protocols.streams import claim_standard_streams

    source, sink = claim_standard_streams()  # before any plugin can print
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that outside engines are ended
    with open_game(terms, team, pace, file=file) as game:
        session, code = open_session(game, ponders=ponder, cleans_up=clean_up), 0
        try:
            Server(session, source, sink).run()
        except KeyboardInterrupt:
            code = INTERRUPTED
    with suppress(OSError):
        sink.close()
    if session.is_preparing:
        # The compiler cannot be stopped, and crashes if the interpreter is taken down around it.
        sys.stderr.flush()
        os._exit(code)
    raise Exit(code)


def engine(
    terms: Terms,
    team: Team,
    pace: Pace,
    protocol: Annotated[str, Option(metavar="NAME", help="What to speak.")] = "gtp",
    file: GameFilePath = None,
    ponder: Ponder = False,
    clean_up: CleanUp = False,
) -> None:
    """Be an engine over a protocol."""
    if protocol.lower() not in _PROTOCOLS:
        raise unknown("protocol", protocol, _PROTOCOLS)
    gtp(terms, team, pace, file, ponder, clean_up)
