"""Calls that ask the engine about the position, or about the whole game."""

from typing import Annotated, Any

from pydantic import Field

from moyo import Choice
from moyo.blackboard.as_data import drawing_as_data
from moyo.blackboard.effort import Watcher
from moyo.blackboard.replies import is_spoken, parse_arguments, to_text
from moyo.errors import unknown
from moyo_apps.server import views
from moyo_apps.server.calls import Word, call
from moyo_apps.server.inspection import packed, rival_blackboard
from moyo_apps.server.sitting import Sitting

Words = Annotated[list[Word], Field(max_length=400)]


@call
async def state(sitting: Sitting) -> dict[str, Any]:
    """Where the game stands, with the steps that lead there."""
    position = sitting.game.position
    return views.state(sitting) | {"setup": position.setup._asdict(), "steps": position.steps()}


@call
async def variations(sitting: Sitting) -> list[str]:
    """The moves that have been tried from here, the main line first."""
    return sitting.game.variations()


@call
async def hint(sitting: Sitting) -> dict[str, Any]:
    """What the engine would play, and what else it weighed."""
    engine, node, position = sitting.game.engine, sitting.tree.node, sitting.game.position
    effort, watcher = engine.effort._replace(may_resign=not sitting.seats), Watcher()
    analysis = await sitting.analyst.run(lambda: engine.think(position, effort, watcher), watcher)
    sitting.note(node, analysis[Choice])
    return views.choice(sitting, node, analysis[Choice]) | {"packed": packed(analysis[Choice])}


@call
async def why(sitting: Sitting, move: Word | None = None) -> dict[str, Any]:
    """The reasons for a move of the side to move; by default, for the last move."""
    game, engine, position = sitting.game.type, sitting.game.engine, sitting.game.position
    node, named = sitting.file.ids[sitting.tree.node], move and game.parse_move(move)
    explanation = await sitting.analyst.run(lambda: engine.why(position, named if move else None))
    claims = [
        claim.to_data() | {"drawing": drawing_as_data(game, position, claim.drawing)}
        for claim in explanation.claims
    ]
    words = {"title": explanation.title, "outlook": explanation.outlook}
    return explanation.to_data() | words | {"node": node, "claims": claims}


@call
async def ask(
    sitting: Sitting, question: Word, arguments: Words | None = None, rival: Word | None = None
) -> dict[str, Any]:
    """Put a question to its module, or to a `rival` implementation of that type."""
    game, engine, position = sitting.game.type, sitting.game.engine, sitting.game.position
    spoken = {name: asked for name, asked in engine.questions.items() if is_spoken(asked)}
    if question not in spoken:
        raise unknown("question", question, spoken)
    asked = spoken[question]
    values = parse_arguments(asked, arguments or [], game)

    def work() -> Any:
        owner = engine.lineup.registry.type(asked.owner).name
        blackboard = rival_blackboard(sitting, owner, rival) if rival else engine.blackboard
        return blackboard.ask(asked, position, *values, effort=engine.effort)

    reply = await sitting.analyst.run(work)
    return {"text": to_text(reply, asked.reply, game), "packed": packed(reply)}


@call
async def result(sitting: Sitting) -> dict[str, Any] | None:
    """How the game ended, or else the count as it stands."""
    game, position, ended = sitting.game, sitting.game.position, sitting.tree.result
    counted = ended or await sitting.analyst.run(
        lambda: position.result(game.engine.dead_pieces(position))
    )
    return views.result(game.type, counted)
