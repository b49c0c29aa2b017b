"""The API's schema, drawn from the types of the service's requests and replies."""

import dataclasses
import operator
import types
from functools import cache, reduce
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi
from pydantic import ConfigDict, Field, create_model

from wordsieve.payloads import keys_of
from wordsieve.service.fields import Limit, Note, field_types
from wordsieve.service.routing import Route, all_routes
from wordsieve.version import __version__

_SCHEMA_NAMES = {"BoardReply": "Board", "Row": "PlayedRow"}
_REFUSALS = (400, 403, 413, 422, 429, 503)


class Problem(NamedTuple):
    """Why a request was refused."""

    error: str


@cache
def schema() -> dict[str, Any]:
    """The OpenAPI document."""
    router = APIRouter(responses={status: {"model": _model(Problem)} for status in _REFUSALS})
    for name, route in all_routes().items():
        router.add_api_route(
            f"/api/{name}",
            _signature_of(route),
            methods=["POST" if route.request_type else "GET"],
            response_model=_translated(route.reply_type),
            name=name,
            description=route.handler.__doc__,
        )
    return get_openapi(title="wordsieve", version=__version__, routes=router.routes)


def _signature_of(route: Route) -> Any:
    """A function from which FastAPI can read a route's request."""
    if route.request_type is None:
        return lambda: None

    def endpoint(request: Any) -> None: ...

    endpoint.__annotations__["request"] = _model(route.request_type)
    return endpoint


@cache
def _model(kind: Any) -> Any:
    hints, keys = field_types(kind), keys_of(kind)
    if keys:
        fields: Any = {key: (_translated(_key_type(kind, key)), ...) for key in keys}
    else:
        fields = {
            f.name: (
                _translated(hints[f.name]),
                ... if f.default is dataclasses.MISSING else f.default,
            )
            for f in dataclasses.fields(kind)
        }
    name = _SCHEMA_NAMES.get(kind.__name__, kind.__name__)
    config = ConfigDict() if keys else ConfigDict(extra="forbid")
    return create_model(name, __doc__=kind.__doc__, __config__=config, **fields)


def _key_type(kind: type, key: str) -> Any:
    """The type of a result's key, which may be a field or a property."""
    member = getattr(kind, key, None)
    if isinstance(member, property):
        return get_type_hints(member.fget)["return"]
    return field_types(kind)[key]


def _translated(hint: Any) -> Any:
    """A type as Pydantic needs it."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner: Any = (_translated(parts[0]), *(_field(parts[0], note) for note in parts[1:]))
        return Annotated[inner]
    if origin in (Union, types.UnionType):
        return reduce(operator.or_, map(_translated, parts))
    if origin is not None and origin is not Literal:
        return origin[tuple(map(_translated, parts))]
    is_record = isinstance(hint, type) and (keys_of(hint) or dataclasses.is_dataclass(hint))
    return _model(hint) if is_record else hint


def _field(hint: Any, note: Limit | Note) -> Any:
    if isinstance(note, Note):
        examples = None if note.example is None else [note.example]
        return Field(description=note.description, examples=examples)
    if int in (hint, *get_args(hint)) and get_origin(hint) is not tuple:
        return Field(ge=note.least, le=note.most)
    return Field(min_length=note.least or None, max_length=note.most)
