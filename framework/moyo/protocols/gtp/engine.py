"""A GTP engine for a game, put together from the layers of commands."""

import functools
from pathlib import Path

from moyo.play.game import Game
from moyo.protocols.gtp import general, streaming, timing, tools
from moyo.protocols.gtp.session import Session


def open_session(
    game: Game, *, ponders: bool = False, cleans_up: bool = False, folder: Path = Path()
) -> Session:
    """`open_session(Game(size=9)).answer("genmove", ["b"])` needs no process or stream."""
    commands = {**general.COMMANDS, **timing.COMMANDS, **streaming.COMMANDS, **tools.COMMANDS}
    session = Session(game, commands, ponders=ponders, cleans_up=cleans_up, folder=folder)
    if game.type.name == "go":
        from moyo.protocols.gtp import go

        commands |= go.COMMANDS
        session.on_change = functools.partial(go.follow_handicap, session)
    return session
