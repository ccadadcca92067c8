"""Keep other sites out. Any page in the user's browser can send requests to a local port."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moyo_apps.server.limits import MESSAGE_BYTES, UPLOAD_BYTES
from moyo_apps.server.replies import refusal

UPLOADS = "/api/records"

# Any port, so that a tunnel works. Another name would be a site that has pointed itself at us.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_POLICY_VIOLATION = 1008
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, is_public: bool) -> None:
        self._app, self._is_public = app, is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        objection = None if scope["type"] == "lifespan" else _objection(scope, self._is_public)
        if objection is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        else:
            await refusal(HTTPException(*objection))(scope, receive, send_with_headers)


def _objection(scope: Scope, is_public: bool) -> tuple[int, str] | None:
    headers, path = Headers(scope=scope), scope["path"]
    host = headers.get("host", "")
    is_relayed = any(name in headers for name in _PROXY_HEADERS)
    if not is_public and (is_relayed or not _LOOPBACK.fullmatch(host)):
        return 403, "without --host, Moyo answers only at localhost"
    own = (None, f"http://{host}", *[f"https://{host}"] * is_public)
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if headers.get("origin") not in own or (from_elsewhere and path != "/"):
        return 403, "Moyo answers only its own page"
    if "transfer-encoding" in headers:
        return 411, "give the length of the request"
    what, most = ("record", UPLOAD_BYTES) if path == UPLOADS else ("request", MESSAGE_BYTES)
    if int(headers.get("content-length", 0)) > most:
        return 413, f"a {what} may hold at most {most // 2**10:,} KiB"
    return None
