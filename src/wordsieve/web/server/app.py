"""Serves the page and the API, and tells the user their address."""

import asyncio
import ipaddress
import mimetypes
import os
import socket
import sys
import webbrowser
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from wordsieve.errors import WordsieveError, optional_module
from wordsieve.messages import quote
from wordsieve.web.api.routing import MalformedRequestError
from wordsieve.web.server import openapi
from wordsieve.web.server.endpoints import Api
from wordsieve.web.server.guard import Guard, is_loopback, problem

_PAGE = Path(__file__).parents[1] / "page"
# Windows takes these from its registry, where .js may be text/plain, which browsers will not run.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_EVERY_INTERFACE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def create_app(host: str = "127.0.0.1") -> Starlette:
    """The application, for a server that listens on `host`."""
    app = Starlette()
    app.state.api = Api()
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.add_middleware(Guard, host=host)
    app.add_route("/api/{name:path}", app.state.api.respond, methods=["GET", "POST"])
    app.add_route("/openapi.json", lambda _: JSONResponse(openapi.schema()))
    app.mount("/static", StaticFiles(directory=_PAGE))
    app.add_route("/", lambda _: FileResponse(_PAGE / "index.html"))
    for error in (WordsieveError, HTTPException, ClientDisconnect):
        app.add_exception_handler(error, _refusal)
    return app


def _refusal(_: Request, error: Any) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    return problem(422 if isinstance(error, MalformedRequestError) else 400, str(error))


def run(host: str, port: int, *, browse: bool) -> None:
    """Serve until interrupted."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise WordsieveError(
            f"Cannot listen on {quote(host)}, port {port}: {error}. Try another --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app, port = create_app(host), listener.getsockname()[1]
    address = _address(_EVERY_INTERFACE.get(host, host), port)
    print(f"Serving on {address} (Ctrl-C stops it)", flush=True)
    show_phone_address(host, port)
    if browse:
        webbrowser.open(address)
    # A quick request lets go of the interpreter at each kernel, and must get it back at once.
    sys.setswitchinterval(0.0002)
    app.state.api.start("suggest", {})  # today's opening: the page's first request, and its slowest
    _Server(app).run([listener])


class _Server(uvicorn.Server):
    """Ends at once on a signal, since a thread that is searching cannot be stopped."""

    def __init__(self, app: Starlette) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", proxy_headers=False))
        self._api: Api = app.state.api

    def handle_exit(self, sig: int, frame: object) -> None:
        asyncio.get_running_loop().call_soon_threadsafe(self._end, sig)

    def _end(self, sig: int) -> None:
        self._api.close()
        os._exit(128 + sig)


def show_phone_address(host: str, port: int) -> None:
    """Print the address for other devices, if the server listens to them."""
    if is_loopback(host):
        return
    hosts = _network_hosts(ipv6=":" in host) if host in _EVERY_INTERFACE else [host]
    if not hosts:
        print("This computer is on no network, so no phone can reach it.", file=sys.stderr)
        return
    first, *others = (_address(host, port) for host in hosts)
    print(f"On a phone on the same network, open {first}")
    blocks = sys.stdout.encoding.lower().startswith("utf")
    optional_module("segno", "web").make_qr(first).terminal(compact=blocks, border=2)
    if others:
        print(f"If that fails, try {' or '.join(others)}")
    print("Anyone there can use the page, but the journal opens only here.", flush=True)


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _network_hosts(*, ipv6: bool) -> list[str]:
    """This computer's addresses. Home networks use 192.168 most, and containers 172."""
    found = [
        ipaddress.ip_address(address.ip[0] if ipv6 else address.ip)
        for adapter in optional_module("ifaddr", "web").get_adapters()
        for address in adapter.ips
        if address.is_IPv6 == ipv6
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
