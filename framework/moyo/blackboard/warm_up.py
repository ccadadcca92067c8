"""Compiling kernels and loading helpers ahead of time, so that none of it happens on a clock."""

import functools
import gc
import logging

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.effort import Effort
from moyo.blackboard.graph import NONE
from moyo.blackboard.helpers import Helpers
from moyo.blackboard.lineup import Lineup
from moyo.errors import ModuleFault, MoyoError

_EFFORT = Effort(visits=8)

log = logging.getLogger("moyo")


def warm_up(lineup: Lineup, helpers: Helpers) -> None:
    """Run each implementation that asks for it on the game's rehearsal positions.

    Other implementations never see those positions: built-in ones take their place.
    """
    registry = lineup.registry
    modules = lineup.graph.numbered
    wanted = [module.name for module in modules if module.implementation.warm_up]
    understudies = {
        module.name: next(
            (
                name
                for name, rival in registry.implementations[module.name].items()
                if rival.warm_up
            ),
            NONE,
        )
        for module in modules
        if module.name not in wanted
        and (module.type.is_board or _is_needed(lineup, module.name, wanted))
    }
    silenced = {
        f"{m.name}.advise": False
        for m in modules
        if m.type.advises and m.name not in (*wanted, *understudies)
    }
    for module in modules:
        for name in module.helpers:
            helpers.get(lineup.graph, name)
    try:
        rehearsal = lineup.changed(understudies, silenced)
        with Blackboard(rehearsal, threads=1, helpers=helpers) as blackboard:
            for position in registry.game.rehearsal():
                blackboard.analyse(position, wanted, _EFFORT)
                position.result()  # a move module may count before it passes
    except ModuleFault as fault:  # a real position will show it again, and be saved
        log.debug("warming up stopped: %s", fault)
    except MoyoError as error:
        log.warning("kernels may compile during play, since warming up stopped: %s", error)
    _spare_the_collector()


@functools.cache
def _spare_the_collector() -> None:
    """A full collection would walk all that numba has loaded, and could overrun a short clock."""
    gc.freeze()


def _is_needed(lineup: Lineup, name: str, goals: list[str]) -> bool:
    return name in lineup.graph.plan(tuple(goals)).essential
