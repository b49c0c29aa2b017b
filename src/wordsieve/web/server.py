"""Puts the page and the API together, and serves them."""

import importlib
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from wordsieve import __version__
from wordsieve.analysis.advice import suggest
from wordsieve.errors import WordsieveError, quoted
from wordsieve.web import api
from wordsieve.web.comparisons import Comparisons
from wordsieve.web.games import new_game
from wordsieve.web.guard import Guard, is_loopback, problem
from wordsieve.web.schemas import Setup

_STATIC = Path(__file__).parent / "static"


def create_app(host: str = "127.0.0.1") -> FastAPI:
    """The application, for a server that listens on `host`."""
    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = FastAPI(title="wordsieve", version=__version__, docs_url=None, redoc_url=None)
    app.state.comparisons = Comparisons()
    # Load the engine before any request does: two threads cannot import Numba at once.
    for module in ("planner", "solver"):
        importlib.import_module(f"wordsieve.engine.{module}")
    app.add_middleware(Guard, host=host)
    app.include_router(api.router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.get("/", include_in_schema=False)(lambda: FileResponse(_STATIC / "index.html"))
    for kind in (WordsieveError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refusal)
    return app


def _refusal(_: Request, error: Any) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"][1:] if isinstance(part, str))
        if not field:
            return problem(422, "Send a JSON object, with Content-Type: application/json.")
        return problem(422, f"{quoted(field)}: {first['msg'].replace('tuple', 'list')}.")
    return problem(400, str(error))


def run(host: str, port: int, *, browse: bool) -> None:
    """Serve until interrupted."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise WordsieveError(
            f"Cannot listen on {quoted(host)}, port {port}: {error}. Try another --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    if not is_loopback(host):
        print("Anyone who can reach this address can use the page.", file=sys.stderr)
    app = create_app(host)
    print(f"Serving on {address}/ (Ctrl-C stops it)", flush=True)
    # Today's opening is the page's first request, and the slowest.
    threading.Thread(target=lambda: suggest(new_game(Setup())), daemon=True).start()
    if browse:
        webbrowser.open(address)
    config = uvicorn.Config(app, log_level="warning", lifespan="off")

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.comparisons.close()  # or its request would hold the shutdown up
            await super().shutdown(sockets)

    Server(config).run([listener])
