"""Carries HTTP requests to the service, keeping cheap ones ahead of dear ones."""

import asyncio
import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from wordsieve import service
from wordsieve.errors import WordsieveError
from wordsieve.search import effort
from wordsieve.service.fields import MalformedRequestError
from wordsieve.service.routing import Route, all_routes
from wordsieve.web.guard import check_private, is_local
from wordsieve.web.workers import Lane

MOST_WAITING = 64

_CHEAP_SECONDS = 0.3
_THREADS = 3


class Api:
    """Every request starts in a thread here. One that announces long work moves to a lane."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._waiting = 0
        self._dear, self._slow = Lane(), Lane()
        self._closing = asyncio.Event()

    async def respond(self, request: Request) -> Response:
        """The reply to a request under /api. If its client leaves, its work is cancelled."""
        name = request.path_params["name"]
        route = _route(name, request)
        body = await _body(request, route.max_bytes) if route.request_type else None
        work = asyncio.create_task(self._handle(name, body, route))
        tasks = [work, *map(asyncio.ensure_future, (_disconnection(request), self._closed()))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if work not in done or work.cancelled():
            raise HTTPException(503, "The server has stopped.")
        reply = work.result()
        if name == "options" and not is_local(request):
            reply["routes"] = [each for each, found in all_routes().items() if not found.private]
        return JSONResponse(reply)

    async def warm_up(self) -> None:
        """Prepare today's opening, which is the page's first request and its slowest."""
        with contextlib.suppress(WordsieveError, HTTPException):
            await self._handle("suggest", {}, all_routes()["suggest"])

    def close(self) -> None:
        """Refuse every request that is under way, and end the work in both lanes."""
        self._closing.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._dear.close()
        self._slow.close()

    async def _closed(self) -> None:
        await self._closing.wait()

    async def _handle(self, name: str, body: object, route: Route) -> Any:
        if route.slow:
            return await self._slow.handle(name, body)
        if self._waiting >= MOST_WAITING:
            raise HTTPException(503, "The server is busy. Try again.", {"Retry-After": "1"})
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(_if_cheap, name, body))
        except effort.OverBudget:
            pass
        finally:
            self._waiting -= 1
        return await self._dear.handle(name, body)


def _if_cheap(name: str, body: object) -> Any:
    with effort.at_most(_CHEAP_SECONDS):
        return service.handle(name, body)


def _route(name: str, request: Request) -> Route:
    route = all_routes().get(name)
    if route is None:
        raise HTTPException(404)
    method = "POST" if route.request_type else "GET"
    if request.method != method:
        raise HTTPException(405, headers={"Allow": method})
    if route.private:
        check_private(request)
    return route


async def _body(request: Request, max_bytes: int) -> object:
    content = bytearray()
    async for part in request.stream():
        content += part
        if len(content) > max_bytes:
            raise HTTPException(413, f"A request may have at most {max_bytes:,} bytes.")
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        if kind.startswith("application/") and kind.endswith("json"):
            return json.loads(content)
    except (ValueError, RecursionError):
        pass
    raise MalformedRequestError("Send a JSON object, with Content-Type: application/json.")


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
