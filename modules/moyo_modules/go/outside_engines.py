"""`gtp:COMMAND` as a player and as an implementation. Nothing is imported until one is named."""

from typing import TYPE_CHECKING, Any

from moyo.blackboard.hooks import EngineProtocol
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType
from moyo.games.game_type import GameType

if TYPE_CHECKING:
    from moyo.protocols.gtp.player import GtpPlayer


def _player(game: GameType, command: str, **options: Any) -> "GtpPlayer":
    from moyo.protocols.gtp.player import GtpPlayer

    return GtpPlayer(game, command, **options)


def _stand_in(game: GameType, module_type: ModuleType, command: str) -> Implementation:
    from moyo.protocols.gtp.stand_in import stand_in

    return stand_in(game, module_type, command)


GTP = EngineProtocol("gtp", _player, _stand_in)
