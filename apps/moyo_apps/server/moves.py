"""Calls that change a game or move about in it. Each replies with the new state."""

from typing import Annotated, Any

from pydantic import Field

from moyo import Choice
from moyo.blackboard.as_data import move_as_text
from moyo.blackboard.effort import Watcher
from moyo.errors import MoyoError
from moyo.games.base import RESIGN, Edit, Result, opponent
from moyo_apps.server import views
from moyo_apps.server.calls import Word, call
from moyo_apps.server.limits import COMMENT_LENGTH, RECORD_NODES
from moyo_apps.server.sitting import Sitting

State = dict[str, Any]
Count = Annotated[int, Field(ge=0)]


@call
async def play(
    sitting: Sitting, moves: Annotated[list[Word], Field(max_length=2000)], variation: bool = False
) -> State:
    """Make moves. If one is illegal, none is made. A `variation` leaves the main line alone."""
    game, tree = sitting.game, sitting.tree
    _check_room(sitting, len(moves))
    with sitting.changing(grows=True):
        if sitting.seats:
            if tree.position.to_move not in sitting.people:
                raise MoyoError("it is the engine's turn")
            if len(moves) != 1:
                raise MoyoError("in a game, play one move at a time")
            tree.position.check(move := game.type.parse_move(moves[0]))
            sitting.make(move)
        else:
            game.play(*moves, variation=variation)
    return views.state(sitting)


@call
async def genmove(sitting: Sitting, variation: bool = False) -> State:
    """Let the engine move for the side to move. The reply also has its `move`."""
    game, node, position, watcher = (
        sitting.game,
        sitting.tree.node,
        sitting.game.position,
        Watcher(),
    )
    _check_room(sitting, 1)
    effort = game.engine.effort._replace(may_resign=not variation)
    analysis = await sitting.analyst.run(
        lambda: game.engine.think(position, effort, watcher), watcher
    )
    move = int(analysis[Choice].move)
    if game.position is not position:
        raise MoyoError("the position changed while the engine was thinking")
    sitting.note(node, analysis[Choice])
    with sitting.changing(grows=True):
        if sitting.seats:
            sitting.make(move)
        elif move == RESIGN:
            game.resign()
        else:
            game.play(move, variation=variation)
    return views.state(sitting) | {"move": move_as_text(game.type, move)}


@call
async def resign(sitting: Sitting) -> State:
    """For the person who plays the engine; otherwise for the side to move."""
    alone = len(sitting.people) == 1
    loser = min(sitting.people) if alone else sitting.game.position.to_move
    with sitting.changing(grows=True):
        if sitting.seats and sitting.tree.result:
            raise MoyoError("the game is over")
        sitting.tree.finish(Result(opponent(loser), how="resignation"))
    return views.state(sitting)


@call
async def undo(sitting: Sitting, moves: Count | None = None) -> State:
    """Take back so many moves; by default, back to a person's last move."""
    with sitting.changing():
        sitting.tree.take_back(sitting.people) if moves is None else sitting.tree.undo(moves)
    return views.state(sitting)


@call
async def redo(sitting: Sitting, moves: Count | None = None, variation: Count = 0) -> State:
    """Go forward so many moves; by default, to a person's next turn."""
    with sitting.changing():
        tree = sitting.tree
        tree.go_on(sitting.people) if moves is None else tree.redo(moves, variation)
    return views.state(sitting)


@call
async def go_to(sitting: Sitting, node: int) -> State:
    """Stand at any node of the tree."""
    with sitting.changing():
        sitting.tree.go_to(sitting.node(node))
    return views.state(sitting)


@call
async def comment(
    sitting: Sitting, node: int, text: Annotated[str, Field(max_length=COMMENT_LENGTH)]
) -> State:
    """Replace a node's comment."""
    sitting.tree.annotate(sitting.node(node), text)
    sitting.tell(lambda: {"event": "nodes", "nodes": views.nodes(sitting, [sitting.node(node)])})
    return views.state(sitting)


@call
async def set_up(
    sitting: Sitting, pieces: dict[Word, int] | None = None, to_move: int | None = None
) -> State:
    """In a study: put pieces on points, 0 to clear one, and name the side to move."""
    if sitting.seats:
        raise MoyoError("a position is set up in a study, not in a game")
    _check_room(sitting, 1)
    parse = sitting.game.type.parse_point
    placed = sorted((parse(point), piece) for point, piece in (pieces or {}).items())
    with sitting.changing(grows=True):
        sitting.tree.set_up(Edit(tuple(placed), to_move))
    return views.state(sitting)


@call
async def count(sitting: Sitting, dead: list[Word] | None = None) -> State:
    """End the game by counting it, with these pieces dead."""
    with sitting.changing(grows=True):
        sitting.game.count(map(sitting.game.type.parse_point, dead or ()))
    return views.state(sitting)


@call
async def mark_dead(sitting: Sitting, point: Word) -> State:
    """After the game has ended: count again with this chain dead, or alive if it was dead."""
    game, position = sitting.game, sitting.game.position
    if game.dead is None and position.over:
        dead = await sitting.analyst.run(lambda: game.engine.dead_pieces(position))
        if game.position is position:
            game.count(dead)
    with sitting.changing(grows=True):
        game.mark_dead(point)
    return views.state(sitting)


def _check_room(sitting: Sitting, nodes: int) -> None:
    if len(sitting.file.ids) + nodes > RECORD_NODES:
        raise MoyoError(f"a game may have at most {RECORD_NODES:,} nodes")
