"""Moyo: game AI built from swappable analysis modules.

Scripts start with `Game`. Authors of modules start with `module_type` and `implements`.

    blackboard, kernels      the core, which knows no game, and its compiler
    games                    what the core knows of any game, and each game's rules and types
    play, storage, client    a game with its engine: in memory, in a file, or on a server
    protocols                talking to other programs, from both ends
    lab, review, authoring   measuring modules, commenting on games, and starting a new module
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moyo.blackboard.advice import Advice as Advice
    from moyo.blackboard.advice import RatedMove as RatedMove
    from moyo.blackboard.advice import Reason as Reason
    from moyo.blackboard.analysis import Analysis as Analysis
    from moyo.blackboard.choice import Candidate as Candidate
    from moyo.blackboard.choice import Choice as Choice
    from moyo.blackboard.claims import Claim as Claim
    from moyo.blackboard.drawing import Drawing as Drawing
    from moyo.blackboard.effort import Budget as Budget
    from moyo.blackboard.effort import Effort as Effort
    from moyo.blackboard.effort import Seed as Seed
    from moyo.blackboard.explanation import Explanation as Explanation
    from moyo.blackboard.implementations import InChecks as InChecks
    from moyo.blackboard.implementations import implements as implements
    from moyo.blackboard.lineup import Lineup as Lineup
    from moyo.blackboard.memo import Memo as Memo
    from moyo.blackboard.questions import Stone as Stone
    from moyo.blackboard.questions import ToMove as ToMove
    from moyo.blackboard.questions import checked_question as checked_question
    from moyo.blackboard.questions import question as question
    from moyo.blackboard.replies import Unspoken as Unspoken
    from moyo.blackboard.state import State as State
    from moyo.blackboard.types import helper_type as helper_type
    from moyo.blackboard.types import module_type as module_type
    from moyo.client import RemoteGame as RemoteGame
    from moyo.errors import MoyoError as MoyoError
    from moyo.games.base import RESIGN as RESIGN
    from moyo.games.base import Move as Move
    from moyo.games.base import Point as Point
    from moyo.games.base import Position as Position
    from moyo.games.base import Side as Side
    from moyo.games.base import opponent as opponent
    from moyo.kernels import kernel as kernel
    from moyo.play.engine import Engine as Engine
    from moyo.play.game import Game as Game

# Names load on first use, so that `moyo --help` does not wait for numpy.
_EXPORTS = {
    "blackboard.advice": ("Advice", "RatedMove", "Reason"),
    "blackboard.analysis": ("Analysis",),
    "blackboard.choice": ("Candidate", "Choice"),
    "blackboard.claims": ("Claim",),
    "blackboard.drawing": ("Drawing",),
    "blackboard.effort": ("Budget", "Effort", "Seed"),
    "blackboard.explanation": ("Explanation",),
    "blackboard.implementations": ("InChecks", "implements"),
    "blackboard.lineup": ("Lineup",),
    "blackboard.memo": ("Memo",),
    "blackboard.questions": ("Stone", "ToMove", "checked_question", "question"),
    "blackboard.replies": ("Unspoken",),
    "blackboard.state": ("State",),
    "blackboard.types": ("helper_type", "module_type"),
    "client": ("RemoteGame",),
    "errors": ("MoyoError",),
    "games.base": ("RESIGN", "Move", "Point", "Position", "Side", "opponent"),
    "kernels": ("kernel",),
    "play.engine": ("Engine",),
    "play.game": ("Game",),
}
_HOMES = {name: home for home, names in _EXPORTS.items() for name in names}

__version__ = "0.1.0"

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name == "lab":
            return importlib.import_module("moyo.lab")
        if name not in _HOMES:
            raise AttributeError(f"module 'moyo' has no attribute {name!r}")
        return getattr(importlib.import_module(f"moyo.{_HOMES[name]}"), name)
