"""What goes back to a caller: JSON, or a refusal that says why."""

import json
import logging
from typing import Any
from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.websockets import WebSocket

from moyo.errors import ModuleFault, MoyoError, StorageError

log = logging.getLogger("moyo")

_REFUSED = 4000  # added to the status, it is the code with which a WebSocket is closed


class NotFound(MoyoError):
    """There is no game or lab run by that name."""


class Busy(MoyoError):
    """A limit has been reached for now."""


class Forbidden(MoyoError):
    """It takes another login, or a password."""


_STATUS: dict[type[Exception], int] = {Forbidden: 403, NotFound: 404, Busy: 429}


def reply(data: object, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


def refusal(error: Exception) -> Response:
    return reply({"error": complaint(error), "kind": type(error).__name__}, status_of(error))


def attachment(name: str, text: str) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(text.encode(errors="replace"), 200, saved_as, "application/octet-stream")


async def close_refusing(socket: WebSocket, error: MoyoError) -> None:
    await socket.send_text(as_json({"event": "error", "error": str(error)}))
    await socket.close(_REFUSED + status_of(error))


def status_of(error: Exception) -> int:
    return error.status_code if isinstance(error, HTTPException) else _STATUS.get(type(error), 400)


def complaint(error: BaseException) -> str:
    """In words for the caller. What was not the caller's fault goes in the log too."""
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"] if part != "body")
        return f"{where or 'the request'}: {first['msg'].lower()}"
    if isinstance(error, HTTPException):
        return error.detail
    if not isinstance(error, MoyoError):
        log.error("the server failed", exc_info=error)
        return "the server failed; see its log"
    if isinstance(error, ModuleFault | StorageError):
        log.warning("%s", error)
    return str(error)


def as_json(data: object) -> str:
    """Modules may give numpy's numbers, and numbers that are not finite, which become null."""
    try:
        return json.dumps(data, separators=(",", ":"), default=_plain, allow_nan=False)
    except ValueError:
        return as_json(json.loads(json.dumps(data, default=_plain), parse_constant=lambda _: None))


def _plain(number: Any) -> object:
    return number.item()
