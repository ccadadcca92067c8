"""A program's connection to a game server. docs/protocols/server.md lists the calls and events."""

import itertools
import json
import ssl
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from moyo.closing import Closing
from moyo.errors import MISSHAPEN, MoyoError

Event = dict[str, Any]

_PATIENCE = 30.0  # seconds, to connect or to be answered over HTTP
_LARGEST_MESSAGE = 2**24


class Disconnected(MoyoError):
    """The server cannot be reached just now."""


class Refused(MoyoError):
    """The server said no. `kind` names the error, such as IllegalMove, Forbidden or Busy."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


class Link(Closing):
    """Logs in to an account, or with no password comes in as a guest. For one thread at a time."""

    def __init__(
        self,
        address: str,
        name: str,
        password: str | None = None,
        *,
        register: bool = False,
        bot: bool = False,
    ) -> None:
        address = address if "://" in address else f"http://{address}"
        if not address.startswith(("http://", "https://")):
            raise MoyoError(f"{address} is not a server's address, such as http://localhost:6696")
        self.address, self.name = address.rstrip("/"), name
        self._password, self._is_bot = password, bot
        self._socket: ClientConnection | None = None
        self._connected = ExitStack()
        self._events: deque[Event] = deque()
        self._numbers = itertools.count()
        # The system's certificates, or those in SSL_CERT_FILE, for both kinds of request.
        self._tls = ssl.create_default_context() if address.startswith("https") else None
        # A proxy named in the environment could not reach this machine's loopback.
        self._http = httpx.Client(timeout=_PATIENCE, trust_env=False, verify=self._tls or True)
        try:
            with self._reaching():
                self._log_in(register)
            self.connect()
        except BaseException:
            self._http.close()
            raise

    def connect(self) -> None:
        """Again, after `Disconnected`. Games and the lobby must then be watched again."""
        self._hang_up()
        with self._reaching():
            if self.request("GET", "/api/about").json()["you"] is None:
                self._log_in(register=False)
        place = f"ws{self.address.removeprefix('http')}/api/club/socket?bot={self._is_bot}"
        with self._reaching():
            opening = connect(
                place,
                additional_headers={"Authorization": self._http.headers["Authorization"]},
                proxy=None,
                ssl=self._tls,
                open_timeout=_PATIENCE,
                max_size=_LARGEST_MESSAGE,
                max_queue=None,  # or it would miss the server's pings while an engine thinks
            )
            self._socket = self._connected.enter_context(opening)

    def call(self, name: str, /, **arguments: Any) -> Any:
        """The reply. Events that come first are kept for `event`."""
        number = next(self._numbers)
        request = json.dumps({"id": number, "call": name, "arguments": arguments})
        with self._reaching():
            self._open.send(request)
            while "event" in (message := json.loads(self._open.recv())) or message["id"] != number:
                if "event" in message:
                    self._events.append(message)
            if "error" in message:
                raise Refused(message["error"], message["kind"])
            return message["reply"]

    def event(self, timeout: float | None = None) -> Event | None:
        """The next, or None if there is none within so many seconds."""
        if self._events:
            return self._events.popleft()
        with self._reaching(), suppress(TimeoutError):
            event: Event = json.loads(self._open.recv(timeout))
            return event
        return None

    def record(self, table: int) -> bytes:
        """A game, in its usual format."""
        return self.request("GET", f"/api/club/games/{table}/record").content

    def request(self, method: str, path: str, **more: Any) -> httpx.Response:
        with self._reaching():
            response = self._http.request(method, self.address + path, **more)
            if response.is_server_error:  # as from a proxy, while the server restarts
                response.raise_for_status()
            if not response.is_success:
                raise Refused(response.json()["error"], response.json().get("kind", ""))
        return response

    def close(self) -> None:
        """Log out. A guest's name is then free, and their unfinished games are lost."""
        if not self._http.is_closed:
            with suppress(MoyoError):
                self.request("POST", "/api/club/logout")
        self._hang_up()
        self._http.close()

    @property
    def _open(self) -> ClientConnection:
        if self._socket is None:
            raise Disconnected(f"there is no connection to {self.address}")
        return self._socket

    def _log_in(self, register: bool) -> None:
        given = {"name": self.name} | ({"password": self._password} if self._password else {})
        way = "login" if self._password else "guest"
        try:
            session = self.request("POST", f"/api/club/{way}", json=given).json()
        except Refused as refusal:
            if not (register and refusal.kind == "NotFound"):
                raise
            session = self.request("POST", "/api/club/register", json=given).json()
        self.name = session["name"]
        self._http.headers["Authorization"] = f"Bearer {session['token']}"

    def _hang_up(self) -> None:
        self._connected.close()
        self._socket = None
        self._events.clear()

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (OSError, httpx.HTTPError, httpx.InvalidURL, WebSocketException) as error:
            raise Disconnected(f"no Moyo answers at {self.address}: {error}") from error
        except MISSHAPEN as error:
            raise Disconnected(f"what answers at {self.address} is not this Moyo") from error
