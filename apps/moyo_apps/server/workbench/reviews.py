"""Calls that review a whole game. A review has an engine of its own, so play and study go on."""

import asyncio
from dataclasses import replace
from typing import Any

from moyo import Engine
from moyo.blackboard.effort import Watcher
from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Turn
from moyo.games.record import Record
from moyo.language import _
from moyo.review import Reviewer
from moyo.review.review import Note
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.limits import REVIEWED_MOVES
from moyo_apps.server.replies import Busy
from moyo_apps.server.workbench import sitting_views
from moyo_apps.server.workbench.calls import call
from moyo_apps.server.workbench.sitting import Sitting


@call
async def review(sitting: Sitting) -> dict[str, Any] | None:
    """Review the line that runs through the current node, with `review` events for progress."""
    *_rest, end = sitting.tree.node.main_line()
    moves = [sitting.file.ids[node] for node in end.path() if isinstance(node.step, Turn)]
    if sitting.is_reviewing:
        raise Busy("this game is already being reviewed")
    if not 0 < len(moves) <= REVIEWED_MOVES:
        raise MoyoError(f"a review takes 1 to {REVIEWED_MOVES:,} moves, not {len(moves):,}")
    record = Record.from_flat(replace(sitting.game.record, current=end).flat())
    model, watcher, loop = sitting.game.engine, Watcher(), asyncio.get_running_loop()

    def report(note: Note, done: int, total: int) -> None:
        sitting.keep_outlook(moves[note.number - 1], *note.outlook)
        sitting.tell(lambda: {"event": "review", "done": done, "total": total})

    def work() -> Reviewer:
        with Engine(model.lineup, threads=model.blackboard.threads) as engine:
            visits = model.effort.visits if model.effort.is_fixed else None
            reviewer = Reviewer(engine, record, visits=visits, stop=watcher.stop)
            for note in reviewer:
                loop.call_soon_threadsafe(report, note, reviewer.done, reviewer.total)
        return reviewer

    sitting.is_reviewing = True
    try:
        sitting.review = ((await in_thread(work, watcher)).review, moves)
    finally:
        sitting.is_reviewing = False
    sitting.keep_outlook(0, *sitting.review[0].start)
    sitting.save_outlooks()
    return await last_review(sitting)


@call
async def last_review(sitting: Sitting) -> dict[str, Any] | None:
    """The mistakes and notable moves, if the game has been reviewed since it was opened."""
    if sitting.review is None:
        return None
    found, nodes = sitting.review

    def move(note: Note) -> dict[str, Any]:
        return {"node": nodes[note.number - 1], "title": note.title}

    return {
        "sides": [found.summary(side)._asdict() for side in (FIRST, SECOND)],
        "mistakes": [
            move(note)
            | {"verdict": note.verdict, "line": [found.game.move_name(x) for x in note.best]}
            | {"better": note.better and sitting_views.explanation(note.better, note.position)}
            for note in found.costliest
        ],
        "events": [
            move(note) | {"section": _(claim.section), "words": claim.words}
            for note, claim in found.events
        ],
    }
