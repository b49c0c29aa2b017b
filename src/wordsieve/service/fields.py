"""Reads a request's JSON into its dataclass. No field takes a path, and every one has a limit."""

import contextlib
import dataclasses
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from wordsieve.errors import WordsieveError
from wordsieve.messages import quoted

Request = TypeVar("Request")

_YES, _NO = ("true", "1", "yes", "on", "t", "y"), ("false", "0", "no", "off", "f", "n")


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
    hints = field_types(cast(type, kind))
    for name in body.keys() - hints.keys():
        raise MalformedRequestError(f"The field {quoted(name)} is not permitted here.")
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        if field.default is dataclasses.MISSING and field.name not in body:
            raise MalformedRequestError(f"The field {field.name!r} is missing.")
    return kind(**{name: _value(hints[name], value, name) for name, value in body.items()})


@cache
def field_types(kind: type) -> dict[str, Any]:
    """Each field's type, with its annotations."""
    return get_type_hints(kind, include_extras=True)


def _value(hint: Any, value: Any, name: str) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _limited(_value(parts[0], value, name), parts[1:], name)
    if type(None) in parts:
        return None if value is None else _value(parts[0], value, name)
    if origin is Literal:
        wanted = " or ".join(map(str, parts))
        if value in parts:
            return value
    elif origin is tuple:
        wanted = "a list"
        if isinstance(value, list | tuple):
            return tuple(_value(parts[0], item, name) for item in value)
    elif isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return read_request(hint, value)
    else:
        wanted = {str: "text", int: "a whole number", bool: "true or false"}[hint]
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            return _scalar(hint, value)
    raise MalformedRequestError(f"The field {name!r} must be {wanted}, not {quoted(value)}.")


def _scalar(kind: type, value: Any) -> object:
    """A value of a plain type. Numbers and truth values may also come as text."""
    if kind is bool and str(value).lower() in _YES + _NO:
        return str(value).lower() in _YES
    if kind is int and float(value).is_integer():
        return int(value if isinstance(value, int) else float(value))
    if kind is str and isinstance(value, str):
        return value
    raise ValueError


def _limited(value: Any, notes: tuple[object, ...], name: str) -> Any:
    for limit in notes:
        if isinstance(limit, Limit) and value is not None:
            size = value if isinstance(value, int) else len(value)
            if not limit.least <= size <= limit.most:
                unit = {"str": " characters", "tuple": " items"}.get(type(value).__name__, "")
                bound = (
                    f"at most {limit.most:,}" if size > limit.most else f"at least {limit.least}"
                )
                verb = "have" if unit else "be"
                raise MalformedRequestError(f"The field {name!r} must {verb} {bound}{unit}.")
    return value
