"""The protocols, as engine and as controller. Nothing of one is imported until it is used."""

import pkgutil
from collections.abc import Callable
from typing import Any, NoReturn

from moyo.blackboard.hooks import EngineProtocol
from moyo.errors import MoyoError


def _later(name: str) -> Callable[..., Any]:
    return lambda *args, **options: pkgutil.resolve_name(f"moyo.protocols.{name}")(*args, **options)


def _not_a_player(*_: object) -> NoReturn:
    raise MoyoError("Moyo drives KataGo over GTP: write 'gtp:katago gtp ...'")


PROTOCOLS = (
    EngineProtocol(
        "gtp",
        player=_later("gtp.player:GtpPlayer"),
        stand_in=_later("gtp.stand_in:stand_in"),
        serve=_later("gtp.engine:serve"),
    ),
    EngineProtocol(
        "katago",
        player=_not_a_player,
        stand_in=_not_a_player,
        serve=_later("katago.engine:serve"),
        game="go",
    ),
    EngineProtocol(
        "nboard",
        player=_later("nboard.player:NBoardPlayer"),
        stand_in=_later("nboard.player:stand_in"),
        serve=_later("nboard.engine:serve"),
        game="othello",
    ),
    EngineProtocol(
        "opentafl",
        player=_later("opentafl.player:OpenTaflPlayer"),
        stand_in=_later("opentafl.player:stand_in"),
        serve=_later("opentafl.engine:serve"),
        game="tafl",
        greeting=b"hello\n",
    ),
)
