"""Calls that change a game or move about in it. Each replies with the new state."""

import asyncio
from typing import Annotated, Any

from pydantic import Field

from moyo import Position
from moyo.blackboard.as_data import move_as_text
from moyo.errors import MoyoError
from moyo.games.base import RESIGN, Edit, Result, opponent
from moyo_apps.server.arguments import Word
from moyo_apps.server.limits import COMMENT_LENGTH, MOVES_AT_ONCE
from moyo_apps.server.workbench import sitting_views
from moyo_apps.server.workbench.calls import call
from moyo_apps.server.workbench.sitting import Sitting

State = dict[str, Any]
Count = Annotated[int, Field(ge=0)]


@call
async def play(
    sitting: Sitting,
    moves: Annotated[list[Word], Field(max_length=MOVES_AT_ONCE)],
    variation: bool = False,
) -> State:
    """Make moves. If one is illegal, none is made. A `variation` leaves the main line alone."""
    position, parsed = sitting.game.position, list(map(sitting.game.type.parse_move, moves))
    if position.to_move not in sitting.people:
        raise MoyoError("it is the engine's turn")
    if sitting.seats and len(moves) != 1:
        raise MoyoError("in a game, play one move at a time")
    sitting.check_room(len(moves))
    for move in parsed:
        position.check(move)
        position = position.play(move)
    for made, move in enumerate(parsed):
        if made:  # each move waits for the disk, so others are served in between
            position = sitting.game.position
            await asyncio.sleep(0)
            _check_unmoved(sitting, position)
        _make(sitting, move, variation)
    return sitting_views.state(sitting)


@call
async def genmove(sitting: Sitting, variation: bool = False) -> State:
    """Let the engine move for the side to move. The reply also has its `move`."""
    game, position = sitting.game, sitting.game.position
    sitting.check_room(1)
    move = int((await sitting.think(may_resign=not variation)).move)
    _check_unmoved(sitting, position)
    _make(sitting, move, variation)
    return sitting_views.state(sitting) | {"move": move_as_text(game.type, move)}


@call
async def resign(sitting: Sitting) -> State:
    """For the person who plays the engine; otherwise for the side to move."""
    alone = len(sitting.people) == 1
    loser = min(sitting.people) if alone else sitting.game.position.to_move
    with sitting.changing(grows=True):
        if sitting.seats and sitting.tree.result:
            raise MoyoError("the game is over")
        sitting.tree.finish(Result(opponent(loser), how="resignation"))
    return sitting_views.state(sitting)


@call
async def undo(sitting: Sitting, moves: Count | None = None) -> State:
    """Take back so many moves; by default, back to a person's last move."""
    with sitting.changing():
        if moves is None and sitting.seats:
            sitting.tree.take_back(sitting.people)
        else:  # a study keeps its result
            sitting.tree.undo(1 if moves is None else moves)
    return sitting_views.state(sitting)


@call
async def redo(sitting: Sitting, moves: Count | None = None, variation: Count = 0) -> State:
    """Go forward so many moves; by default, to a person's next turn."""
    with sitting.changing():
        tree = sitting.tree
        tree.go_on(sitting.people) if moves is None else tree.redo(moves, variation)
    return sitting_views.state(sitting)


@call
async def go_to(sitting: Sitting, node: int) -> State:
    """Stand at any node of the tree."""
    with sitting.changing():
        sitting.tree.go_to(sitting.node(node))
    return sitting_views.state(sitting)


@call
async def comment(
    sitting: Sitting, node: int, text: Annotated[str, Field(max_length=COMMENT_LENGTH)]
) -> State:
    """Replace a node's comment."""
    with sitting.changing():
        sitting.tree.annotate(noted := sitting.node(node), text)
        sitting.tell(lambda: {"event": "nodes", "nodes": sitting_views.nodes(sitting, [noted])})
    return sitting_views.state(sitting)


@call
async def set_up(
    sitting: Sitting, pieces: dict[Word, int] | None = None, to_move: int | None = None
) -> State:
    """In a study: put pieces on points, 0 to clear one, and name the side to move."""
    if sitting.seats:
        raise MoyoError("a position is set up in a study, not in a game")
    sitting.check_room(1)
    parse = sitting.game.type.parse_point
    placed = sorted((parse(point), piece) for point, piece in (pieces or {}).items())
    with sitting.changing(grows=True):
        sitting.tree.set_up(Edit(tuple(placed), to_move))
    return sitting_views.state(sitting)


@call
async def count(sitting: Sitting, dead: list[Word] | None = None) -> State:
    """End the game by counting it, with these pieces dead."""
    with sitting.changing(grows=True):
        sitting.game.count(map(sitting.game.type.parse_point, dead or ()))
    return sitting_views.state(sitting)


@call
async def mark_dead(sitting: Sitting, point: Word) -> State:
    """After the game has ended: count again with this chain dead, or alive if it was dead."""
    game, position = sitting.game, sitting.game.position
    dead = game.dead
    if dead is None and position.over:
        dead = await sitting.analyst.run(lambda: game.engine.dead_pieces(position))
        _check_unmoved(sitting, position)
    with sitting.changing(grows=True):
        if game.dead is None and dead is not None:
            game.count(dead)
        game.mark_dead(point)
    return sitting_views.state(sitting)


def _make(sitting: Sitting, move: int, variation: bool) -> None:
    with sitting.changing(grows=True):
        if sitting.seats:
            sitting.make(move)
        elif move == RESIGN:
            sitting.game.resign()
        else:
            sitting.game.play(move, variation=variation)


def _check_unmoved(sitting: Sitting, position: Position) -> None:
    if sitting.game.position is not position:
        raise MoyoError("the position changed in the meantime")
