"""The API's schema, drawn from the types of the service's requests and replies."""

from functools import cache
from typing import Any, NamedTuple

import msgspec

from wordsieve.service.fields import model
from wordsieve.service.routing import all_routes
from wordsieve.version import __version__

_REFUSALS = ("400", "403", "413", "422", "429", "503")


class Problem(NamedTuple):
    """Why a request was refused."""

    error: str


@cache
def schema() -> dict[str, Any]:
    """The OpenAPI document."""
    routes = all_routes()
    kinds = [Problem, *(k for r in routes.values() for k in (r.request_type, r.reply_type) if k)]
    schemas, components = msgspec.json.schema_components(
        map(model, kinds), ref_template="#/components/schemas/{name}"
    )

    def content(kind: Any, description: str) -> dict[str, Any]:
        found = {"schema": schemas[kinds.index(kind)]}
        return {"description": description, "content": {"application/json": found}}

    paths = {}
    for name, route in routes.items():
        method = "post" if route.request_type else "get"
        operation: dict[str, Any] = {
            "operationId": name,
            "description": route.handler.__doc__,
            "responses": {"200": content(route.reply_type, "The reply")}
            | dict.fromkeys(_REFUSALS, content(Problem, "A refusal")),
        }
        if route.request_type:
            operation["requestBody"] = content(route.request_type, "") | {"required": True}
        paths[f"/api/{name}"] = {method: operation}
    return {
        "openapi": "3.1.0",
        "info": {"title": "wordsieve", "version": __version__},
        "paths": paths,
        "components": {"schemas": components},
    }
