"""Calls that ask the engine about the position, or about the whole game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypeVar

from moyo.blackboard.effort import Watcher
from moyo.blackboard.questions import Question
from moyo.blackboard.replies import is_spoken, parse_arguments, to_text
from moyo.errors import unknown
from moyo.games.base import Turn
from moyo.games.problem import Brief, Problem
from moyo_apps.server import views
from moyo_apps.server.arguments import Word, Words
from moyo_apps.server.limits import SOLVING_SECONDS
from moyo_apps.server.workbench import sitting_views
from moyo_apps.server.workbench.calls import call
from moyo_apps.server.workbench.inspection import packed, rival_blackboard
from moyo_apps.server.workbench.sitting import Sitting

T = TypeVar("T")


@call
async def state(sitting: Sitting) -> dict[str, Any]:
    """Where the game stands, with the steps that lead there."""
    position = sitting.game.position
    return sitting_views.state(sitting) | {"packed": packed((position.setup, position.steps()))}


@call
async def tree(sitting: Sitting) -> dict[str, Any]:
    """Every node."""
    record = sitting.game.record
    return {
        "nodes": sitting_views.nodes(sitting, record.root.walk()),
        "packed": packed(record.flat()),
    }


@call
async def variations(sitting: Sitting) -> list[str]:
    """The moves that have been tried from here, the main line first."""
    return sitting.game.variations()


@call
async def hint(sitting: Sitting) -> dict[str, Any]:
    """What the engine would play, and what else it weighed."""
    node = sitting.tree.node
    choice = await sitting.think(may_resign=not sitting.seats, analyses=True)
    return sitting_views.choice(sitting, node, choice) | {"packed": packed(choice)}


@call
async def why(sitting: Sitting, move: Word | None = None) -> dict[str, Any]:
    """The reasons for a move of the side to move; by default, for the last move."""
    game, engine, position = sitting.game.type, sitting.game.engine, sitting.game.position
    node, named = sitting.file.ids[sitting.tree.node], game.parse_move(move) if move else None
    explanation = await _consult(sitting, lambda: engine.why(position, named))
    before = (
        position
        if move
        else next(each.previous for each in position.history() if isinstance(each.step, Turn))
    )
    assert before is not None
    flat = [claim.flat() for claim in explanation.claims]
    facts = (explanation.side, explanation.move, flat, explanation.candidate, explanation.rank)
    return {"node": node, "packed": packed(facts)} | sitting_views.explanation(explanation, before)


@call
async def ask(
    sitting: Sitting,
    question: Word,
    arguments: Words | None = None,
    rival: Word | None = None,
    node: int | None = None,
) -> dict[str, Any]:
    """Put a question to its module, or to a `rival` implementation of that type."""
    game, engine, position = sitting.game.type, sitting.game.engine, sitting.position_at(node)
    asked = question_named(sitting, question)
    values, watcher = parse_arguments(asked, arguments or [], game), Watcher()

    def work() -> Any:
        owner = engine.lineup.registry.type(asked.owner).name
        blackboard = rival_blackboard(sitting, owner, rival) if rival else engine.blackboard
        with blackboard.until(watcher.stop):
            return blackboard.ask(asked, position, *values, effort=engine.effort)

    reply = await sitting.analyst.run(work, watcher)
    return {"text": to_text(reply, asked.reply, game), "packed": packed(reply)}


@call
async def solve(
    sitting: Sitting,
    target: Words | None = None,
    statement: Word = "",
    side: Literal[1, 2] | None = None,
    with_tree: bool = False,
) -> dict[str, Any]:
    """The verdict on a group, with this side moving first. The `tree` has each node's pieces."""
    game, engine, position = sitting.game.type, sitting.game.engine, sitting.game.position
    position = position.with_turn(side or position.to_move)
    brief = Brief(statement).about(game, position, target or ())
    problem = Problem(position, brief, engine.effort._replace(seconds=SOLVING_SECONDS), with_tree)

    def work() -> dict[str, Any]:
        solution = game.solve(engine.blackboard, problem)
        record = solution.record
        return solution.to_data(game) | {
            "tree": record and sitting_views.proof(game, record.line()[-1], position),
            "packed": packed((replace(solution, record=None), record and record.flat())),
        }

    return await _consult(sitting, work)


@call
async def result(sitting: Sitting) -> dict[str, Any] | None:
    """How the game ended, or else the count as it stands."""
    game, position, ended = sitting.game, sitting.game.position, sitting.tree.result
    counted = ended or await _consult(
        sitting, lambda: position.result(game.engine.dead_pieces(position))
    )
    return views.result(game.type, counted)


async def _consult(sitting: Sitting, work: Callable[[], T]) -> T:
    """The work is abandoned if the call is cancelled."""
    watcher = Watcher()
    until = sitting.game.engine.blackboard.until(watcher.stop)
    return await sitting.analyst.run(until(work), watcher)


def question_named(sitting: Sitting, name: str) -> Question:
    """Among those that can be put in words."""
    spoken = {n: asked for n, asked in sitting.game.engine.questions.items() if is_spoken(asked)}
    if name not in spoken:
        raise unknown("question", name, spoken)
    return spoken[name]
