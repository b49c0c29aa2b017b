"""Results as JSON values, so that the command and the page's API say the same thing.

A result declares its keys in `__json__`, where a first "*" stands for all its fields. The keys
of a named tuple or a msgspec struct are its fields.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from wordsieve.messages import Message


def keys_of(kind: type) -> tuple[str, ...] | None:
    """The keys that some kind of result has in JSON, if it is written as an object."""
    keys: tuple[str, ...] | None = getattr(kind, "__json__", None)
    if keys is None:
        return getattr(kind, "_fields", None) or getattr(kind, "__struct_fields__", None)
    return (*(field.name for field in fields(kind)), *keys[1:]) if "*" in keys else keys


def payload(value: Any, wording: Callable[[Message], str] = str) -> Any:
    """A result as JSON values, with its messages in some wording."""
    if isinstance(value, Message):
        return wording(value)
    if isinstance(value, str | int | float | None):
        return value
    if keys := keys_of(type(value)):
        return {key: payload(getattr(value, key), wording) for key in keys}
    if isinstance(value, Mapping):
        return {str(key): payload(item, wording) for key, item in value.items()}
    return [payload(item, wording) for item in value]
