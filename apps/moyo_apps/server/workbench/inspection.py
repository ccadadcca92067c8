"""Calls that look inside the blackboard, and change what is on it."""

import base64
import functools
from typing import Any

from pydantic import TypeAdapter

from moyo.blackboard.as_data import findings_as_data, run_as_data, shown_as_data
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.codec import pack
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.graph import Module
from moyo.blackboard.implementations import Option
from moyo.blackboard.questions import Question, Stone
from moyo.blackboard.replies import is_spoken
from moyo.games.base import Move, Point
from moyo_apps.server.arguments import Word
from moyo_apps.server.choices import Choices, checked_change, offered_options
from moyo_apps.server.workbench.calls import call
from moyo_apps.server.workbench.sitting import Sitting

_GLANCE = Effort(visits=100, may_resign=False)  # for modules that think as long as they are told
_NOTABLE_HEAT = 0.5  # a difference of this much is a disagreement


@call
async def lineup(sitting: Sitting) -> dict[str, Any]:
    """Every type, with its implementation, its rivals, its options and its questions."""
    graph = sitting.game.engine.lineup.graph
    names = [module.name for module in graph.numbered]
    stages = [[module.name for module in stage] for stage in graph.stages(names)]
    types = {
        name: {
            "number": declared.number,
            "summary": declared.summary,
            "implementation": graph.uses[name],
            "rivals": {
                n: rival.summary for n, rival in graph.registry.implementations[name].items()
            },
            "advises": declared.advises,
            "questions": {
                asked.name: list(asked.arguments)
                for asked in declared.questions.values()
                if is_spoken(asked)
            },
            "pointed": [asked.name for asked in declared.questions.values() if _is_pointed(asked)],
        }
        | (_wiring(graph.modules[name]) if name in graph.modules else {})
        for name, declared in graph.registry.types.items()
    }
    return {"name": sitting.game.engine.lineup.name, "stages": stages, "types": types}


@call
async def use(
    sitting: Sitting, use: dict[Word, Word] | None = None, options: Choices | None = None
) -> dict[str, Any]:
    """Swap implementations or change options. Replies with the line-up."""
    game = sitting.game

    def swap() -> None:
        checked_change(game.engine.lineup, use or {}, options or {})
        game.use(use, options)

    await sitting.analyst.run(swap)
    with sitting.changing():
        sitting.tell(lambda: {"event": "lineup"})
    return await lineup(sitting)


@call
async def run(sitting: Sitting) -> dict[str, Any]:
    """Bring every module up to date. Gives each one's time, and what it reused."""
    blackboard, position, watcher = sitting.game.engine.blackboard, sitting.game.position, Watcher()
    node = sitting.file.ids[sitting.tree.node]
    work = functools.partial(blackboard.analyse, position, None, _GLANCE, watcher)
    analysis = await sitting.analyst.run(work, watcher)
    return {"node": node, "modules": {name: run_as_data(analysis, name) for name in analysis.how}}


@call
async def show(sitting: Sitting, type: Word, rival: Word | None = None) -> dict[str, Any]:
    """A module's drawing and advice; with a `rival`, that one's too, and where they disagree."""
    position, watcher = sitting.game.position, Watcher()
    node = sitting.file.ids[sitting.tree.node]

    def look(blackboard: Blackboard) -> dict[str, Any]:
        blackboard.graph.refuse_helpers([type])
        analysis = blackboard.analyse(position, [type], _GLANCE, watcher)
        return run_as_data(analysis, type) | shown_as_data(analysis, type)

    def work() -> dict[str, Any]:
        ours = look(sitting.game.engine.blackboard)
        if rival is None:
            return ours
        theirs = look(rival_blackboard(sitting, type, rival))
        return ours | {"rival": theirs, "disagreements": _disagreements(ours, theirs)}

    return {"node": node} | await sitting.analyst.run(work, watcher)


@call
async def findings(
    sitting: Sitting, types: list[Word] | None = None, node: int | None = None
) -> dict[str, Any]:
    """The whole results of these types and all beneath them; by default, of every module."""
    engine, position, watcher = sitting.game.engine, sitting.position_at(node), Watcher()

    def work() -> dict[str, Any]:
        engine.blackboard.graph.refuse_helpers(types or ())
        analysis = engine.blackboard.analyse(position, types, engine.effort, watcher)
        modules = findings_as_data(analysis, analysis.findings)
        for name, found in modules.items():
            found["packed"] = packed(analysis.findings[name].packed)
        return {"lineup": engine.lineup.name, "use": analysis.graph.uses, "modules": modules}

    return await sitting.analyst.run(work, watcher)


def packed(value: object) -> str:
    """For the Python client, which rebuilds the value from its annotation."""
    return base64.b64encode(value if isinstance(value, bytes) else pack(value)).decode()


def rival_blackboard(sitting: Sitting, type_name: str, implementation: str) -> Blackboard:
    """The game's line-up with one type swapped. Call it from the sitting's analyst."""
    ours = sitting.game.engine.blackboard
    swapped = checked_change(ours.lineup, {type_name: implementation}, {})
    if sitting.rival is None:
        sitting.rival = Blackboard(swapped, threads=ours.threads, seed=ours.seed)
    elif sitting.rival.lineup != swapped:
        sitting.rival.use(swapped)
    return sitting.rival


def _is_pointed(asked: Question) -> bool:
    """Whether its arguments can be picked on the board."""
    hints = asked.arguments.values()
    return bool(hints) and all(hint in (Point, Stone, Move) for hint in hints)


def _wiring(module: Module) -> dict[str, Any]:
    options = {
        name: _form(option) | {"value": getattr(value, "value", value)}
        for name, option in offered_options(module).items()
        for value in [module.options[name]]
    }
    return {"needs": module.needs, "advisers": module.advisers, "options": options}


def _form(option: Option) -> dict[str, Any]:
    """JSON Schema, from which the page makes a field."""
    return TypeAdapter(option.annotation).json_schema()


def _disagreements(ours: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    one, other = ours["drawing"], theirs["drawing"]
    points = {
        point
        for layer in ("marks", "labels")
        for point, _ in one[layer].items() ^ other[layer].items()
    }
    for point in one["heat"].keys() | other["heat"].keys():
        if abs(one["heat"].get(point, 0) - other["heat"].get(point, 0)) >= _NOTABLE_HEAT:
            points.add(point)
    advised = [{rated["move"] for rated in side["advice"]} for side in (ours, theirs)]
    return sorted(points | (advised[0] ^ advised[1]))
