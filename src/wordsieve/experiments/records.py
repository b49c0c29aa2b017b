"""Results as plain records, which pandas and the csv module take."""

from collections.abc import Iterable
from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.messages import quoted
from wordsieve.payloads import keys_of

# The attribute that holds each kind of result's lines.
_LINES = ("outcomes", "turns", "suggestions", "openers")


def records(results: object) -> list[dict[str, Any]]:
    """A dict for each game of a benchmark, turn of a review, suggestion or ranked opener.

    `results` is one result or several. Where a result names its strategy, each record does.
    """
    name = next((name for name in _LINES if hasattr(results, name)), None)
    if name is None:
        if isinstance(results, str) or not isinstance(results, Iterable):
            raise WordsieveError(f"There are no records for {quoted(results)}.")
        return [record for result in results for record in records(result)]
    shared = {"strategy": results.strategy} if hasattr(results, "strategy") else {}
    return [shared | _record(line) for line in getattr(results, name)]


def _record(line: object) -> dict[str, Any]:
    return {key: getattr(line, key) for key in keys_of(type(line)) or ()}
