"""The table of routes. Each module in `routes` declares its own."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

import msgspec

from wordsieve.errors import WordsieveError
from wordsieve.messages import on_page, quote
from wordsieve.results import payload
from wordsieve.rules.spelling import Spelling

MAX_BYTES = 32_000

Handler = TypeVar("Handler", bound=Callable[..., Any])


class MalformedRequestError(WordsieveError):
    """A request that does not have the shape that its route takes."""


@dataclass(frozen=True)
class Route:
    """A function from a request to a reply. Its annotations give the types of both."""

    handler: Callable[..., Any]
    private: bool
    """Whether it reads or changes the user's own data, which other machines may not."""
    slow: bool
    """Whether it may take a minute, and so must not share a process with advice."""
    max_bytes: int

    @property
    def request_type(self) -> type | None:
        """A struct, or None for a route that is given the names of the routes on offer instead."""
        return get_type_hints(self.handler).get("request")

    @property
    def method(self) -> str:
        """The HTTP method."""
        return "POST" if self.request_type else "GET"


_declared: dict[str, Route] = {}


def route(
    name: str, *, private: bool = False, slow: bool = False, max_bytes: int = MAX_BYTES
) -> Callable[[Handler], Handler]:
    """Declare a function as a route. One that is named after a command gives its JSON."""

    def declare(handler: Handler) -> Handler:
        _declared[name] = Route(handler, private, slow, max_bytes)
        return handler

    return declare


@cache
def all_routes() -> dict[str, Route]:
    """Every route, by name."""
    package = importlib.import_module("wordsieve.web.api.routes")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return _declared


def handle(name: str, body: object = None, *, local: bool = True) -> Any:
    """A route's reply to a request, both as JSON values. Bad input raises WordsieveError.

    A caller who is not `local` is on another machine, and is offered no private route.
    """
    offered = {name: found for name, found in all_routes().items() if local or not found.private}
    found = offered.get(name)
    if found is None:
        raise WordsieveError(f"There is no route {quote(name)}.")
    if found.request_type is None:
        return payload(found.handler(list(offered)))
    try:
        request: Any = msgspec.convert(body, found.request_type, strict=False)
    except ValueError as error:
        raise MalformedRequestError(f"The request does not fit the schema. {error}") from None
    if not request.page:
        return payload(found.handler(request))
    wording = partial(on_page, capital=Spelling(getattr(request, "language", None)).capital)
    try:
        return payload(found.handler(request), wording)
    except WordsieveError as error:
        error.args = (wording(error.message),)
        raise
