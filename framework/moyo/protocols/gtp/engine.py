"""A GTP engine for a game, put together from the layers of commands."""

import pkgutil
from pathlib import Path

from moyo.blackboard.hooks import Connection
from moyo.play.game import Game
from moyo.protocols.gtp import general, streaming, timing, tools
from moyo.protocols.gtp.server import Server
from moyo.protocols.gtp.session import Session


def open_session(
    game: Game, *, ponders: bool = False, cleans_up: bool = False, folder: Path = Path()
) -> Session:
    """`open_session(Game(size=9)).answer("genmove", ["b"])` needs no process or stream."""
    commands = {**general.COMMANDS, **timing.COMMANDS, **streaming.COMMANDS, **tools.COMMANDS}
    session = Session(game, commands, ponders=ponders, cleans_up=cleans_up, folder=folder)
    if game.type.gtp_dialect:
        pkgutil.resolve_name(game.type.gtp_dialect)(session, commands)
    return session


def serve(game: Game, connection: Connection) -> None:
    session = open_session(game, ponders=connection.ponders, cleans_up=connection.cleans_up)
    Server(session, connection.source, connection.sink).run()
