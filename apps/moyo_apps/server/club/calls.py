"""What a visitor can ask for. Whoever calls acts as the member that their connection logged in."""

import inspect
import re
import time
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from moyo.blackboard.as_data import move_as_text
from moyo.errors import MoyoError
from moyo.games.base import Result, opponent
from moyo_apps.server import views
from moyo_apps.server.analyst import in_thread
from moyo_apps.server.calls import Word, Words, arguments_of
from moyo_apps.server.club import events, limits
from moyo_apps.server.club.accounts import OWNER
from moyo_apps.server.club.archive import Sitter
from moyo_apps.server.club.challenges import Offer, seating
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Event, Visitor, tell
from moyo_apps.server.club.seats import HouseEngine, NetworkPlayer
from moyo_apps.server.club.table import Favour, Table
from moyo_apps.server.club.terms import Wish
from moyo_apps.server.club.tournaments import Plan, Tournament
from moyo_apps.server.replies import Busy, Forbidden, NotFound

F = TypeVar("F", bound=Callable[..., Any])

Number = Annotated[int, Field(ge=0, lt=2**63)]
Side = Literal[1, 2]
_DEAR = 5  # the cost of a call whose answer may be long


def _one_line(text: str) -> str:
    if not re.fullmatch(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]+", text := text.strip()):
        raise MoyoError("write one line of text, with no control characters")
    return text


Line = Annotated[str, Field(max_length=limits.CHAT_LENGTH), AfterValidator(_one_line)]


class Call(NamedTuple):
    function: Callable[..., Any]
    arguments: type[BaseModel]
    cost: int  # against the limit on rate
    may_wait: bool


CALLS: dict[str, Call] = {}


def call(cost: int = 1) -> Callable[[F], F]:
    def declare(function: F) -> F:
        may_wait = inspect.iscoroutinefunction(function)
        CALLS[function.__name__] = Call(function, arguments_of(function, 2), cost, may_wait)
        return function

    return declare


@call(_DEAR)
def lobby(club: Club, visitor: Visitor, on: bool = True) -> None:
    if on:
        club.lobby.enter(visitor)
    else:
        club.lobby.audience.discard(visitor)


@call()
def say(
    club: Club,
    visitor: Visitor,
    text: Line,
    table: Number | None = None,
    to: Word | None = None,
) -> None:
    member = visitor.member
    if not member.chatter.take():
        raise Busy("you are chatting too fast")
    line = {"from": member.name, "text": text, "at": round(time.time(), 3)}
    if to is not None:
        hearer = club.accounts.named(to)
        if not hearer.visitors:
            raise NotFound(f"{hearer.name} is not here")
        private = line | {"event": "chat", "to": hearer.name}
        tell(club.ledger, hearer.visitors | member.visitors, lambda: private)
    elif table is not None:
        watched = _watched(visitor, table)
        watched.chat.append(line)
        watched.tell(lambda: line | {"event": "chat", "table": table})
    else:
        club.lobby.say(line)


@call(_DEAR)
async def challenge(
    club: Club,
    visitor: Visitor,
    terms: Wish = Wish(),  # noqa: B008 (pydantic copies it)
    side: Side | None = None,
    to: Word | None = None,
    password: Word | None = None,
) -> Event:
    checked = await club.terms(terms, visitor.address)
    hashed = await _lock(club, visitor, password)
    game, invited = club.house.game_type(checked.setup.game), to and club.accounts.named(to)
    offer = Offer(visitor.member, game, checked, side, invited or None, hashed)
    return {"offer": club.challenges.make(offer)}


@call(_DEAR)
async def challenge_engine(
    club: Club,
    visitor: Visitor,
    terms: Wish = Wish(),  # noqa: B008
    side: Side | None = None,
    lineup: Word | None = None,
    level: Annotated[int, Field(ge=1, le=10)] | None = None,
    password: Word | None = None,
) -> Event:
    checked, engine = await club.terms(terms, visitor.address), HouseEngine(lineup, level)
    await in_thread(lambda: club.engines.entrant(checked.setup.game, engine))
    hashed = await _lock(club, visitor, password)
    if terms.saved:  # which could be the position of a live game
        club.check_unaided(visitor.member)
    tables = (table for member in club.present for table in member.tables.values())
    if sum(table.has_engine for table in tables) >= limits.ENGINE_TABLES:
        raise Busy(f"the engines are playing {limits.ENGINE_TABLES} games; try later")
    players = seating(NetworkPlayer(visitor.member), NetworkPlayer.for_engine(engine), side)
    return {"table": club.begin(checked, players, hashed).number}


@call(_DEAR)
async def accept(club: Club, visitor: Visitor, offer: Number, password: Word = "") -> Event:
    made = club.challenges.offer(offer, visitor.member)
    if made.invited is None:
        await _unlock(club, visitor, made.password, password, f"offer {offer}")
    return {"table": club.challenges.accept(offer, visitor.member).number}


@call()
def decline(club: Club, visitor: Visitor, offer: Number) -> None:
    club.challenges.decline(offer, visitor.member)


@call(_DEAR)
async def watch(club: Club, visitor: Visitor, table: Number, password: Word = "") -> None:
    wanted, member = await club.table(table), visitor.member
    if not wanted.card.admits(member, table):
        await _unlock(club, visitor, wanted.card.password, password, f"game {table}")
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
    watched = _watched(visitor, table)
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


@call(_DEAR)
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
    watched = _watched(visitor, table)
    if watched.phase != "counting":
        raise MoyoError("the game is not being counted")
    changed = _units(watched, [toggle] if toggle else [])
    return events.count(watched, _units(watched, dead) ^ changed)


@call(_DEAR)
def propose(club: Club, visitor: Visitor, table: Number, dead: Words, insist: bool = False) -> None:
    own, side = _seat(visitor, table)
    own.propose(side, _units(own, dead), insist)


@call(_DEAR)
async def hint(club: Club, visitor: Visitor, table: Number, moves: Number | None = None) -> Event:
    watched = _watched(visitor, table)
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


@call(_DEAR)
async def organise(
    club: Club,
    visitor: Visitor,
    name: Annotated[str, Field(max_length=60), AfterValidator(_one_line)],
    terms: Wish = Wish(),  # noqa: B008
    games: Annotated[int, Field(ge=1)] = 2,
    size: Annotated[int, Field(ge=2)] | None = None,
    password: Word | None = None,
) -> Event:
    checked = await club.terms(terms, visitor.address)
    hashed = await _lock(club, visitor, password)
    organiser = Sitter(visitor.member.id, visitor.member.name, None)
    plan = Plan(name, organiser, checked, games, size, hashed)
    return {"tournament": club.tournaments.open(plan, visitor.address)}


@call()
async def enter(club: Club, visitor: Visitor, tournament: Number, password: Word = "") -> None:
    wanted = club.tournaments.get(tournament)
    await _unlock(club, visitor, wanted.plan.password, password, f"tournament {tournament}")
    club.tournaments.enter(wanted, visitor.member)


@call()
def withdraw(club: Club, visitor: Visitor, tournament: Number, name: Word | None = None) -> None:
    member = club.accounts.named(name) if name else visitor.member
    is_own = member is visitor.member
    wanted = club.tournaments.get(tournament) if is_own else _organised(club, visitor, tournament)
    club.tournaments.withdraw(wanted, member)


@call()
def ready(club: Club, visitor: Visitor, tournament: Number, on: bool = True) -> None:
    club.tournaments.mark_ready(club.tournaments.get(tournament), visitor.member, on)


@call()
def start(club: Club, visitor: Visitor, tournament: Number) -> None:
    club.tournaments.start(_organised(club, visitor, tournament))


@call()
def close(club: Club, visitor: Visitor, tournament: Number) -> None:
    club.tournaments.close(_organised(club, visitor, tournament))


def _watched(visitor: Visitor, table: int) -> Table:
    if table not in visitor.watched:
        raise NotFound(f"you are not watching game {table}")
    return visitor.watched[table]


def _seat(visitor: Visitor, table: int) -> tuple[Table, int]:
    own = visitor.member.tables.get(table) or _watched(visitor, table)
    return own, own.side_of(visitor.member)


def _organised(club: Club, visitor: Visitor, number: int) -> Tournament:
    tournament, member = club.tournaments.get(number), visitor.member
    if member.id != tournament.plan.organiser.id and member.name != OWNER:
        raise Forbidden("that is for the tournament's organiser")
    return tournament


def _units(table: Table, names: list[str]) -> frozenset[int]:
    """With all the pieces that live or die with these."""
    found: frozenset[int] = frozenset()
    for point in map(table.game.parse_point, names):
        if point not in found:
            found |= table.game.unit_at(table.tree.position, point)
    return found


async def _lock(club: Club, visitor: Visitor, password: str | None) -> str | None:
    return await club.accounts.passwords.hash(password, visitor.address) if password else None


async def _unlock(club: Club, visitor: Visitor, hashed: str | None, given: str, what: str) -> None:
    if hashed is not None:
        if not given:
            raise Forbidden("it takes a password")
        await club.accounts.passwords.check(hashed, given, visitor.address, what)
