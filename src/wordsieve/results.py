"""Results as JSON values and as records, so that the command, the API and the library agree.

The keys of a dataclass, a named tuple or a msgspec struct are its public fields. A result with
other keys lists them in `__json__`, where a first "*" stands for those fields. A result that is a
table names the attribute that holds its lines in `__records__`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.messages import Message, quote


def keys_of(kind: type) -> tuple[str, ...] | None:
    """The keys that some kind of result has in JSON, if it is written as an object."""
    keys: tuple[str, ...] | None = getattr(kind, "__json__", ("*",) if is_dataclass(kind) else None)
    if keys is None:
        return getattr(kind, "_fields", None) or getattr(kind, "__struct_fields__", None)
    if keys[0] != "*":
        return keys
    return (*(field.name for field in fields(kind) if not field.name.startswith("_")), *keys[1:])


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


def records(results: object) -> list[dict[str, Any]]:
    """A dict for each game of a benchmark, turn of a review, suggestion or ranked opener.

    `results` is one result or several. Where a result names its strategy, each record does. Any
    other result, such as a journal's game or a player's figures, is one record.
    """
    if lines := getattr(results, "__records__", None):
        shared = {"strategy": results.strategy} if hasattr(results, "strategy") else {}
        return [shared | record for record in records(getattr(results, lines))]
    if keys := keys_of(type(results)):
        return [{key: getattr(results, key) for key in keys}]
    if isinstance(results, str) or not isinstance(results, Iterable):
        raise WordsieveError(f"There are no records for {quote(results)}.")
    return [record for result in results for record in records(result)]
