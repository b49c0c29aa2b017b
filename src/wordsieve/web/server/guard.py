"""What every request must pass before it reaches a route, and the headers of every reply."""

import ipaddress
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def problem(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    """A refusal. The message may quote a request's text, which need not be valid Unicode."""
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this computer."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_local(request: Request) -> bool:
    """Whether a request was made on this computer, and not passed on by a proxy."""
    relayed = "forwarded" in request.headers or "x-forwarded-for" in request.headers
    if request.client is None or relayed:
        return False
    own_address = (request.scope.get("server") or ("",))[0]
    return is_loopback(request.client.host) or request.client.host == own_address


def check_private(request: Request) -> None:
    """Refuse the user's own data to other machines, and to other sites' pages."""
    origin = request.headers.get("origin")
    if not is_local(request) or (origin and origin.partition("://")[2] != request.url.netloc):
        raise HTTPException(403, "That is open only on the computer that runs wordsieve.")


class Guard:
    """Checks the Host header.

    That stops another site from reaching this server through a name of its own.
    """

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._host = app, host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if not self._is_ours(Headers(scope=scope).get("host", "")):
            refusal = problem(400, "This server does not answer to that host name.")
            return await refusal(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _is_ours(self, header: str) -> bool:
        name = (header[1:].partition("]")[0] if header[:1] == "[" else header.split(":")[0]).lower()
        if is_loopback(name) or is_loopback(self._host):
            return is_loopback(name)
        try:
            return bool(ipaddress.ip_address(name))  # no other site can pose as a bare address
        except ValueError:
            return name in (self._host, socket.gethostname().lower())
