"""Calls of a tournament's organiser and entrants."""

from typing import Annotated

from pydantic import AfterValidator, Field

from moyo_apps.server.arguments import Word
from moyo_apps.server.club.accounts import OWNER
from moyo_apps.server.club.archive import Sitter
from moyo_apps.server.club.calls.declaring import (
    DEAR,
    Number,
    call,
    lock,
    one_line,
    unlock,
)
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Event, Visitor
from moyo_apps.server.club.terms import Wish
from moyo_apps.server.club.tournaments import Plan, Tournament
from moyo_apps.server.replies import Forbidden


@call(DEAR)
async def organise(
    club: Club,
    visitor: Visitor,
    name: Annotated[str, Field(max_length=60), AfterValidator(one_line)],
    terms: Wish = Wish(),  # noqa: B008
    games: Annotated[int, Field(ge=1)] = 2,
    size: Annotated[int, Field(ge=2)] | None = None,
    password: Word | None = None,
) -> Event:
    checked = await club.terms(terms, visitor.address)
    hashed = await lock(club, visitor, password)
    organiser = Sitter(visitor.member.id, visitor.member.name, None)
    plan = Plan(name, organiser, checked, games, size, hashed)
    return {"tournament": club.tournaments.open(plan, visitor.address)}


@call()
async def enter(club: Club, visitor: Visitor, tournament: Number, password: Word = "") -> None:
    wanted = club.tournaments.get(tournament)
    await unlock(club, visitor, wanted.plan.password, password, f"tournament {tournament}")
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


def _organised(club: Club, visitor: Visitor, number: int) -> Tournament:
    tournament, member = club.tournaments.get(number), visitor.member
    if member.id != tournament.plan.organiser.id and member.name != OWNER:
        raise Forbidden("that is for the tournament's organiser")
    return tournament
