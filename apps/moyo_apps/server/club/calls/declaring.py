"""How a call is declared, and the checks that calls share."""

import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from moyo.errors import MoyoError
from moyo_apps.server.arguments import arguments_of
from moyo_apps.server.club import limits
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.members import Visitor
from moyo_apps.server.club.table import Table
from moyo_apps.server.replies import Forbidden, NotFound

F = TypeVar("F", bound=Callable[..., Any])

Number = Annotated[int, Field(ge=0, lt=2**63)]
Side = Literal[1, 2]
DEAR = 5  # the cost of a call whose answer may be long


def one_line(text: str) -> str:
    if not re.fullmatch(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]+", text := text.strip()):
        raise MoyoError("write one line of text, with no control characters")
    return text


Line = Annotated[str, Field(max_length=limits.CHAT_LENGTH), AfterValidator(one_line)]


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


def watched_table(visitor: Visitor, table: int) -> Table:
    if table not in visitor.watched:
        raise NotFound(f"you are not watching game {table}")
    return visitor.watched[table]


async def lock(club: Club, visitor: Visitor, password: str | None) -> str | None:
    return await club.accounts.passwords.hash(password, visitor.address) if password else None


async def unlock(club: Club, visitor: Visitor, hashed: str | None, given: str, what: str) -> None:
    if hashed is not None:
        if not given:
            raise Forbidden("it takes a password")
        await club.accounts.passwords.check(hashed, given, visitor.address, what)
