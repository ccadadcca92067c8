"""Who is calling, and whether they may use the workbench."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from moyo_apps.server.club.accounts import OWNER
from moyo_apps.server.club.members import Member
from moyo_apps.server.replies import Forbidden


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share a host's cookies among its ports, so each server has a name of its own."""
    return f"moyo-{connection.scope['server'][1]}"


def token_of(connection: HTTPConnection) -> str:
    bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
    return bearer or connection.cookies.get(cookie_name(connection), "")


def caller(connection: HTTPConnection) -> Member | None:
    """Whoever has logged in."""
    member: Member | None = None
    if club := connection.app.state.club:
        with suppress(Forbidden):
            member, _session = club.accounts.session_of(token_of(connection))
    return member


def is_owner(connection: HTTPConnection) -> bool:
    """Unless the server is public, only the owner's own machine can connect."""
    member = caller(connection)
    return not connection.app.state.is_public or bool(member and member.name == OWNER)


def check_workbench(connection: HTTPConnection) -> None:
    """It has an engine, so it is shut even to the owner while they play a live game."""
    if not is_owner(connection):
        raise Forbidden("the workbench, the saved games and the lab take the owner's login")
    if member := caller(connection):
        connection.app.state.club.check_unaided(member)
