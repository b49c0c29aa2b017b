"""Results as JSON values, so that the command and the page's API say the same thing."""

import dataclasses
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordsieve.analysis.benchmark import Benchmark


def payload(value: Any) -> Any:
    """A result as JSON values. Its fields are the keys, less the bulky ones that its repr omits."""
    if isinstance(value, str | int | float | None):
        return value
    if dataclasses.is_dataclass(value):
        return {
            f.name: payload(getattr(value, f.name)) for f in dataclasses.fields(value) if f.repr
        }
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): payload(item) for key, item in value.items()}
    return [payload(item) for item in value]


def benchmark_payload(result: "Benchmark", *, detail: bool) -> Any:
    """A benchmark, with every game if `detail` is set."""
    if not detail:
        return payload(result)
    outcomes = [{**payload(game), "guesses": list(game.guesses)} for game in result.outcomes]
    return {**payload(result), "outcomes": outcomes}
