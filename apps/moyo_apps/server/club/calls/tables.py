"""Calls of the players and spectators at a table."""

from moyo.blackboard.as_data import move_as_text
from moyo.errors import MoyoError
from moyo.games.base import Result, opponent
from moyo_apps.server import views
from moyo_apps.server.arguments import Word, Words
from moyo_apps.server.club import events, limits
from moyo_apps.server.club.calls.declaring import (
    DEAR,
    Number,
    call,
    unlock,
    watched_table,
)
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Event, Visitor
from moyo_apps.server.club.table import Favour, Table
from moyo_apps.server.replies import Busy, Forbidden


@call(DEAR)
async def watch(club: Club, visitor: Visitor, table: Number, password: Word = "") -> None:
    wanted, member = await club.table(table), visitor.member
    if not wanted.card.admits(member, table):
        await unlock(club, visitor, wanted.card.password, password, f"game {table}")
        member.admitted.add(table)
    if table not in visitor.watched and len(visitor.watched) >= limits.WATCHED_TABLES:
        raise Busy(f"you are already watching {limits.WATCHED_TABLES} games")
    wanted.join(visitor)


@call()
def unwatch(club: Club, visitor: Visitor, table: Number) -> None:
    if table in visitor.watched:
        visitor.watched[table].leave(visitor)


@call()
def legal(club: Club, visitor: Visitor, table: Number) -> Event:
    watched = watched_table(visitor, table)
    view = views.position_view(watched.game, watched.tree.position)
    return {key: view[key] for key in ("move_number", "legal", "routes")}


@call()
def play(club: Club, visitor: Visitor, table: Number, move: Word, number: Number) -> None:
    own, side = _seat(visitor, table)
    own.play(side, own.game.parse_move(move), number)
    if own.tree.position.move_number < number:
        raise MoyoError("the game ended before that move")


@call()
def resign(club: Club, visitor: Visitor, table: Number) -> None:
    own, side = _seat(visitor, table)
    own.finish(Result(opponent(side), how="resignation"))


@call()
def claim(club: Club, visitor: Visitor, table: Number) -> None:
    own, side = _seat(visitor, table)
    own.claim(side)


@call(DEAR)
def ask(club: Club, visitor: Visitor, table: Number, favour: Favour) -> None:
    own, side = _seat(visitor, table)
    own.ask(side, favour)


@call()
def answer(club: Club, visitor: Visitor, table: Number, favour: Favour, agree: bool) -> None:
    own, side = _seat(visitor, table)
    own.answer(side, favour, agree)


@call()
def count(
    club: Club, visitor: Visitor, table: Number, dead: Words, toggle: Word | None = None
) -> Event:
    """How the game would come out. It changes nothing."""
    watched = watched_table(visitor, table)
    if watched.phase != "counting":
        raise MoyoError("the game is not being counted")
    changed = _units(watched, [toggle] if toggle else [])
    return events.count(watched, _units(watched, dead) ^ changed)


@call(DEAR)
def propose(club: Club, visitor: Visitor, table: Number, dead: Words, insist: bool = False) -> None:
    own, side = _seat(visitor, table)
    own.propose(side, _units(own, dead), insist)


@call(DEAR)
async def hint(club: Club, visitor: Visitor, table: Number, moves: Number | None = None) -> Event:
    watched = watched_table(visitor, table)
    # A spectator could be a player under another name.
    if not (watched.ending or watched.card.help or watched.has_engine):
        raise Forbidden("while a game is being played, engine help takes both players' consent")
    club.check_unaided(visitor.member)
    position = watched.tree.position_at(watched.tree.record.line(moves)[-1])
    if position.over:
        raise MoyoError("play has ended there")
    choice = await club.engines.hint(position)
    return {
        "move_number": position.move_number,
        "move": move_as_text(watched.game, choice.move),
        "route": views.route(watched.game, position, choice.move),
        "win_rate": choice.win_rate,
    }


def _seat(visitor: Visitor, table: int) -> tuple[Table, int]:
    own = visitor.member.tables.get(table) or watched_table(visitor, table)
    return own, own.side_of(visitor.member)


def _units(table: Table, names: list[str]) -> frozenset[int]:
    """With all the pieces that live or die with these."""
    found: frozenset[int] = frozenset()
    for point in map(table.game.parse_point, names):
        if point not in found:
            found |= table.game.unit_at(table.tree.position, point)
    return found
