"""`moyo serve`: the workbench."""

import socket
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from moyo.errors import MoyoError
from moyo.language import ENGLISH, spoken
from moyo_apps.cli.options import Pace, Team

USUAL_PORT = 6696  # MOYO on a telephone
_LOOPBACK = "127.0.0.1"
_SWITCH_SECONDS = 0.001  # for which a module in plain Python can keep the page waiting
_PARTING_SECONDS = 1


def serve(
    team: Team,
    pace: Pace,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any.")] = USUAL_PORT,
    lab: Annotated[
        list[Path] | None, Option(metavar="FOLDER", help="Also list the matches in this folder.")
    ] = None,
    browser: Annotated[bool, Option(help="Open the page, if this is a terminal.")] = True,
) -> None:
    """Play, study and watch the modules think, in a browser."""
    import threading
    import webbrowser

    import uvicorn

    from moyo.play.engine import check_effort
    from moyo_apps.server.app import make_app
    from moyo_apps.server.house import House
    from moyo_apps.server.limits import MESSAGE_BYTES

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
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise MoyoError(f"cannot listen on port {port} ({error.strerror}); give --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # connections inherit it
    address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    print(f"Moyo is at {address} (Ctrl-C stops it)", flush=True)
    if browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    settings = uvicorn.Config(
        make_app(house),
        log_level="warning",
        proxy_headers=False,
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_PARTING_SECONDS,
    )
    uvicorn.Server(settings).run([listener])
