"""`moyo serve`: the workbench and the game server."""

import gc
import logging
import resource
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from moyo.errors import MoyoError, StorageError
from moyo.language import ENGLISH, _, spoken
from moyo_apps.cli.options import Pace, Team

if TYPE_CHECKING:
    from moyo_apps.server.club.club import Club
    from moyo_apps.server.house import House

USUAL_PORT = 6696  # MOYO on a telephone
LOOPBACK = "127.0.0.1"
_SWITCH_SECONDS = 0.001  # for which a module in plain Python can keep the page waiting
_OPEN_FILES = 2**14  # enough for the limit on connections
_BACKLOG = 2048


def serve(
    team: Team,
    pace: Pace,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any.")] = USUAL_PORT,
    host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Let others in, at this address. The workbench then takes the owner's login.",
        ),
    ] = None,
    otp_port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help="Also speak Othello's text protocol here."),
    ] = None,
    database: Annotated[
        Path | None,
        Option(metavar="FILE", help="Accounts and played games. [default: in Moyo's data folder]"),
    ] = None,
    reset_password: Annotated[
        str | None, Option(metavar="NAME", help="Give this account a new password, and print it.")
    ] = None,
    lab: Annotated[
        list[Path] | None, Option(metavar="FOLDER", help="Also list the matches in this folder.")
    ] = None,
    browser: Annotated[bool, Option(help="Open the page, if this is a terminal.")] = True,
) -> None:
    """Play, study and watch the modules think, in a browser; and host games for others."""
    import threading
    import webbrowser

    from moyo.play.engine import check_effort
    from moyo_apps.server.app import Server
    from moyo_apps.server.club.accounts import OWNER
    from moyo_apps.server.house import House

    check_effort(**vars(pace))
    for folder in lab or ():
        if not folder.is_dir():
            raise MoyoError(f"there is no folder {folder}")
    house = House(
        team.load(),
        **vars(pace),
        language=None if spoken() == ENGLISH else spoken(),
        lab_folders=tuple(x.resolve() for x in lab or ()),
    )
    is_public = host is not None
    listener = _listen(host or LOOPBACK, port, "--port")
    text_listener = None if otp_port is None else _listen(host or LOOPBACK, otp_port, "--otp-port")
    club = _open_club(house, database, bool(is_public or text_listener or reset_password))
    if club and (
        name := reset_password or (OWNER if is_public and not club.accounts.has_owner else "")
    ):
        password = club.accounts.reset_password(name)
        club.ledger.flush()
        words = _("Log in as {name} with the password {password} (it is not shown again)")
        print(words.format(name=name, password=password))
    address = f"http://{_place(listener)}/"
    if text_listener:
        print(_("Othello programs connect to {address}").format(address=_place(text_listener)))
    print(_("Moyo is at {address} (Ctrl-C stops it)").format(address=address), flush=True)
    if browser and not is_public and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server = Server(house, club, is_public, text_listener)
    _tune_process()
    server.run([listener])


def _open_club(house: "House", database: Path | None, is_needed: bool) -> "Club | None":
    """A second workbench may run beside the first, which keeps the lobby."""
    from moyo.folders import data_folder
    from moyo_apps.server.club.club import Club

    try:
        return Club(house, database or data_folder() / "server.sqlite")
    except StorageError as error:
        if is_needed or database:
            raise
        logging.getLogger("moyo").warning(
            "%s; so this server has no lobby (give --database)", error
        )
        return None


def _listen(host: str, port: int, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        reason = getattr(error, "strerror", error)
        raise MoyoError(
            f"cannot listen on port {port} ({reason}); see {flag} and --host"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # connections inherit it
    return listener


def _place(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _tune_process() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS has a lower limit than it says
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
    gc.freeze()  # so that the collector's pauses do not cover the libraries
