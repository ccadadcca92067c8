"""The protocols, as engine and as controller. Nothing of one is imported until it is used."""

import pkgutil
from collections.abc import Callable
from typing import Any

from moyo.blackboard.hooks import EngineProtocol


def _later(name: str) -> Callable[..., Any]:
    return lambda *args, **options: pkgutil.resolve_name(f"moyo.protocols.{name}")(*args, **options)


PROTOCOLS = (
    EngineProtocol(
        "gtp",
        player=_later("gtp.player:GtpPlayer"),
        stand_in=_later("gtp.stand_in:stand_in"),
        serve=_later("gtp.engine:serve"),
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
