"""Checks a request against its dataclass. No field takes a path, and every one has a limit."""

import dataclasses
import operator
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from wordsieve.errors import WordsieveError
from wordsieve.messages import quoted
from wordsieve.payloads import keys_of

Request = TypeVar("Request")


class MalformedRequestError(WordsieveError):
    """A request that does not have the shape that its route takes."""


@dataclasses.dataclass(frozen=True)
class Limit:
    """Annotates a field: the range of a number, or of the length of a text or a list."""

    least: int
    most: int


class Note(NamedTuple):
    """Annotates a field for the API's schema."""

    description: str | None = None
    example: object = None


def read_request(kind: type[Request], body: object) -> Request:
    """A request of some kind. A misspelt field is an error, not a default."""
    if not isinstance(body, dict):
        raise MalformedRequestError("Send a JSON object.")
    fields, values = _fields(kind), {}  # type: ignore[arg-type]
    for name in body.keys() - fields.keys():
        raise MalformedRequestError(f"The field {quoted(name)} is not permitted here.")
    for name, (hint, default) in fields.items():
        if name not in body and default is msgspec.NODEFAULT:
            raise MalformedRequestError(f"The field {name!r} is missing.")
        if name in body:
            try:
                value = msgspec.convert(body[name], model(hint), strict=False)
            except ValueError:
                wanted = _described(inspect.type_info(model(hint)))
                raise MalformedRequestError(f"The field {name!r} must be {wanted}.") from None
            values[name] = msgspec.convert(value, hint, from_attributes=True)
    return kind(**values)


def model(hint: Any, *notes: Limit | Note) -> Any:
    """The type of a request, a reply or a part of either, as msgspec checks and describes it."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return model(*parts, *notes)
    if origin in (Union, UnionType):
        return reduce(operator.or_, (p if p is NoneType else model(p, *notes) for p in parts))
    if origin:
        hint = origin[tuple(map(model, parts))]
    elif isinstance(hint, type) and (keys_of(hint) or dataclasses.is_dataclass(hint)):
        hint = _struct(hint)
    elif isinstance(hint, type) and issubclass(hint, str):
        hint = str
    return Annotated[(hint, *(_meta(hint, note) for note in notes))] if notes else hint


@cache
def _struct(kind: type) -> type:
    return msgspec.defstruct(
        kind.__name__,
        [(name, model(hint), default) for name, (hint, default) in _fields(kind).items()],
        module=kind.__module__,
        namespace={"__doc__": kind.__doc__},
        kw_only=True,
        forbid_unknown_fields=not keys_of(kind),
    )


@cache
def _fields(kind: type) -> dict[str, tuple[Any, Any]]:
    """The type and default of each field of a request, or of each key of a result."""
    hints = get_type_hints(kind, include_extras=True)
    if keys := keys_of(kind):
        for key in keys - hints.keys():
            hints[key] = get_type_hints(getattr(kind, key).fget)["return"]
        return {key: (hints[key], msgspec.NODEFAULT) for key in keys}
    return {name: (hint, getattr(kind, name, msgspec.NODEFAULT)) for name, hint in hints.items()}


def _meta(hint: Any, note: Limit | Note) -> msgspec.Meta:
    if isinstance(note, Note):
        examples = None if note.example is None else [note.example]
        return msgspec.Meta(description=note.description, examples=examples)
    if hint in (int, float):
        return msgspec.Meta(ge=note.least, le=note.most)
    return msgspec.Meta(min_length=note.least, max_length=note.most)


def _described(kind: inspect.Type) -> str:
    """The values that a type takes, in words."""
    match kind:
        case inspect.Metadata(inner) | inspect.UnionType((inner, *_)):
            return _described(inner)
        case inspect.LiteralType(values):
            return " or ".join(map(str, values))
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least:,} to {most:,}"
        case inspect.StrType(least, int(most)):
            return f"text of {f'{least} to' if least else 'at most'} {most:,} characters"
        case inspect.VarTupleType(item, least, int(most)):
            size = f"{f'{least} to' if least else 'at most'} {most:,} items"
            return f"a list of {size}, each {_described(item)}"
        case inspect.StructType(fields=fields):
            return "an object with " + ", ".join(f"{f.name} ({_described(f.type)})" for f in fields)
    return "true or false" if isinstance(kind, inspect.BoolType) else "as /openapi.json gives it"
