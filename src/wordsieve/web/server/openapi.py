"""The API's schema, drawn from the types of its requests and replies."""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from wordsieve.results import keys_of
from wordsieve.version import __version__
from wordsieve.web.api.routing import all_routes

Schema = dict[str, Any]

_REFUSAL = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}


@cache
def schema() -> Schema:
    """The OpenAPI document."""
    requests, components = msgspec.json.schema_components(
        [route.request_type for route in all_routes().values()],
        ref_template="#/components/schemas/{name}",
    )
    paths = {}
    for (name, route), request in zip(all_routes().items(), requests, strict=True):
        reply = _result(get_type_hints(route.handler)["return"])
        replies = {
            "200": {"description": "The reply", "content": _json(reply)},
            "default": {"description": "A refusal", "content": _json(_REFUSAL)},
        }
        operation: Schema = {"description": route.handler.__doc__, "responses": replies}
        if route.request_type:
            operation["requestBody"] = {"required": True, "content": _json(request)}
        paths[f"/api/{name}"] = {route.method.lower(): operation}
    return {
        "openapi": "3.1.0",
        "info": {"title": "wordsieve", "version": __version__},
        "paths": paths,
        "components": {"schemas": components},
    }


def _json(body: Schema) -> Schema:
    return {"application/json": {"schema": body}}


def _result(kind: Any) -> Schema:
    """The schema of what `payload` writes for a type. A result's keys may be properties."""
    if keys := keys_of(kind):
        hints = get_type_hints(kind)
        for key in keys - hints.keys():
            hints[key] = get_type_hints(getattr(kind, key).fget)["return"]
        properties = {key: _result(hints[key]) for key in keys}
        return {"type": "object", "properties": properties, "required": keys}
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part is not ...]
    if origin in (Union, UnionType):
        return {"anyOf": list(map(_result, parts))}
    if origin in (None, Literal):
        return msgspec.json.schema(kind, schema_hook=lambda _: {"type": "string"})  # a Message
    if issubclass(origin, Mapping):
        return {"type": "object", "additionalProperties": _result(parts[1])}
    return {"type": "array", "items": {"anyOf": list(map(_result, parts))}}
