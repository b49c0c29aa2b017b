"""What every request must pass before it reaches a route, and the headers of every reply."""

import ipaddress
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 32_000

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


class Guard:
    """Checks the Host header and the size of the body.

    The Host check stops another site from reaching this server through a name of its own.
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
        body, more = b"", True
        while more and len(body) <= MAX_BODY_BYTES:
            part = await receive()
            body, more = body + part.get("body", b""), part.get("more_body", False)
        if len(body) > MAX_BODY_BYTES:
            refusal = problem(413, f"A request may have at most {MAX_BODY_BYTES:,} bytes.")
            return await refusal(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_with_headers)

    def _is_ours(self, header: str) -> bool:
        name = (header[1:].partition("]")[0] if header[:1] == "[" else header.split(":")[0]).lower()
        if is_loopback(name) or is_loopback(self._host):
            return is_loopback(name)
        try:
            return bool(ipaddress.ip_address(name))  # no other site can pose as a bare address
        except ValueError:
            return name in (self._host, socket.gethostname().lower())
