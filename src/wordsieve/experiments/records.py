"""Results as plain records, which pandas and the csv module take."""

from collections.abc import Iterable
from typing import Any

from wordsieve.coach.advice import Advice
from wordsieve.coach.reviews import Review
from wordsieve.errors import WordsieveError
from wordsieve.experiments.benchmarks import Benchmark
from wordsieve.experiments.openers import OpenerRanking
from wordsieve.messages import quoted
from wordsieve.payloads import keys_of
from wordsieve.search.optimum import Optimum

# The results that are tables, and the attribute that holds each one's lines.
_LINES = {
    Benchmark: "outcomes",
    Review: "turns",
    Advice: "suggestions",
    Optimum: "openers",
    OpenerRanking: "openers",
}


def records(results: object) -> list[dict[str, Any]]:
    """A dict for each game of a benchmark, turn of a review, suggestion or ranked opener.

    `results` is one result or several. Where a result names its strategy, each record does. Any
    other result, such as a journal's game or a player's figures, is one record.
    """
    for kind, lines in _LINES.items():
        if isinstance(results, kind):
            shared = {"strategy": results.strategy} if hasattr(results, "strategy") else {}
            return [shared | record for record in records(getattr(results, lines))]
    if keys := keys_of(type(results)):
        return [{key: getattr(results, key) for key in keys}]
    if isinstance(results, str) or not isinstance(results, Iterable):
        raise WordsieveError(f"There are no records for {quoted(results)}.")
    return [record for result in results for record in records(result)]
