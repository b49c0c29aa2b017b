"""Carries HTTP requests to the API: quick routes in threads, and slow ones in a process."""

import asyncio
import contextlib
import gc
import json
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from pebble import ProcessExpired, ProcessPool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from wordsieve.web.api import handle
from wordsieve.web.api.routing import MalformedRequestError, Route, all_routes
from wordsieve.web.server.guard import check_private, is_local

# Kernels release the interpreter, so a short request shares the processor with long ones and
# does not wait behind them. One page never has this many under way.
_THREADS = 16


class Api:
    """Runs the requests under /api."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._process: Any = None

    async def respond(self, request: Request) -> Response:
        """The reply to a request. If its client leaves, its work is cancelled."""
        name = request.path_params["name"]
        route = _checked_route(name, request)
        body = await _body(request, route.max_bytes) if route.request_type else None
        work = asyncio.wrap_future(self.start(name, body, local=is_local(request)))
        leaving = asyncio.create_task(_disconnection(request))
        await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        if work.cancel():
            raise ClientDisconnect
        try:
            return JSONResponse(work.result())
        except ProcessExpired:
            raise HTTPException(503, "The work was cut short. Try again.") from None

    def start(self, name: str, body: object, *, local: bool = True) -> Future[Any]:
        """Begin a request. Cancelling ends a slow one, and a quick one only if it still waits."""
        work = partial(handle, name, body, local=local)
        if not all_routes()[name].slow:
            return self._threads.submit(work)
        if not (self._process and self._process.active):
            self.close()
            spawning: Any = multiprocessing.get_context("spawn")
            self._process = ProcessPool(1, initializer=_prepare_process, context=spawning)
        running: Future[Any] = self._process.schedule(work)
        return running

    def close(self) -> None:
        """End the other process, even in the middle of its work."""
        if self._process:
            self._process.stop()
            self._process.join()
            self._process = None
            gc.collect()  # frees the pool's semaphores, which would be reported as leaked


def _checked_route(name: str, request: Request) -> Route:
    route = all_routes().get(name)
    if route is None:
        raise HTTPException(404)
    if request.method != route.method:
        raise HTTPException(405, headers={"Allow": route.method})
    if route.private:
        check_private(request)
    return route


async def _body(request: Request, max_bytes: int) -> object:
    content = bytearray()
    async for part in request.stream():
        content += part
        if len(content) > max_bytes:
            raise HTTPException(413, f"A request may have at most {max_bytes:,} bytes.")
    # Another site's page cannot send this type without the server's leave.
    if request.headers.get("content-type", "").lower().startswith("application/json"):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(content)
    raise MalformedRequestError("Send a JSON object, with Content-Type: application/json.")


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _prepare_process() -> None:
    """Yield the processor to the server, end at once when told to, and never outlive it."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
