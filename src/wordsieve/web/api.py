"""Carries HTTP requests to the service, keeping short ones ahead of long ones."""

import asyncio
import contextlib
import json
from collections import defaultdict
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from wordsieve import effort, service
from wordsieve.errors import WordsieveError
from wordsieve.service.fields import MalformedRequestError
from wordsieve.service.routing import Route, all_routes
from wordsieve.web.guard import check_private, is_local
from wordsieve.web.workers import Lane, ProcessLane

# The smallest searches are quick. Anything over 0.3 seconds is worth another process.
_QUICK_SECONDS, _MEDIUM_SECONDS = 0.04, 0.3
_THREADS = 3


class Api:
    """Every request starts in a quick lane, and starts again in another if it announces more work.

    Each route has its own quick lane, so work that nothing announces holds up no other route.
    """

    def __init__(self) -> None:
        self._quick = defaultdict[str, Lane](lambda: Lane(_QUICK_SECONDS, _THREADS))
        self._medium, self._long, self._slow = Lane(_MEDIUM_SECONDS), ProcessLane(), ProcessLane()
        self._closing = asyncio.Event()

    async def respond(self, request: Request) -> Response:
        """The reply to a request under /api. If its client leaves, its work is cancelled."""
        name = request.path_params["name"]
        route = _route(name, request)
        body = await _body(request, route.max_bytes) if route.request_type else None
        work = asyncio.create_task(self._handle(name, body, is_local(request)))
        tasks = [work, *map(asyncio.ensure_future, (_disconnection(request), self._closed()))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        if work not in done or work.cancelled():
            raise HTTPException(503, "The server has stopped.")
        return JSONResponse(work.result())

    async def warm_up(self) -> None:
        """Prepare today's opening, which is the page's first request and its slowest."""
        with contextlib.suppress(WordsieveError, HTTPException):
            await self._handle("suggest", {}, local=True)

    def close(self) -> None:
        """Refuse every request that is under way, and end the other processes."""
        self._closing.set()
        self._long.close()
        self._slow.close()

    async def _closed(self) -> None:
        await self._closing.wait()

    async def _handle(self, name: str, body: object, local: bool) -> Any:
        work, seconds = partial(service.handle, name, body, local=local), 0.0
        if all_routes()[name].slow:
            return await self._slow.run(work)
        for lane in (self._quick[name], self._medium):
            try:
                return await lane.run(work, seconds)
            except effort.OverBudget as refusal:
                seconds = refusal.seconds
            if seconds > _MEDIUM_SECONDS:
                break
        return await self._long.run(work, seconds)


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
