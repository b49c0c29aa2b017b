"""Openers for several boards. scripts/build_openers.py writes those that ship with the package."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from wordsieve.game.multiboard import SPARE_GUESSES, MultiGame
from wordsieve.strategies.multiboard.forecasts import Forecaster
from wordsieve.strategies.plans import cached_search
from wordsieve.strategies.protocol import Choice

BOOK = Path(__file__).with_name("book.json")
# With fewer answers the start is searched as any position is, and at once.
_MANY_ANSWERS = 200


@lru_cache(maxsize=8)
def ranking(start: MultiGame) -> list[Choice]:
    """The best openers: the shipped ones, or else those of a shorter search, which is cached."""
    if len(start.lexicon.answers) < _MANY_ANSWERS:
        return list(Forecaster(start).ranking())
    rules = (len(start.boards), start.sequence, start.max_guesses)
    return _shipped(start) or cached_search(start.lexicon, rules, lambda: search_openers(start))


def search_openers(start: MultiGame, care: int = 1) -> list[Choice]:
    """The best openers that a search finds. Its time grows with the square of `care`."""
    from wordsieve.engine.multiboard.opener_search import openers

    search = Forecaster(start)
    return list(map(search.choice, openers(search.engine, len(start.open), care)))


def _shipped(start: MultiGame) -> list[Choice]:
    count, lexicon = len(start.boards), start.lexicon
    usual = not start.sequence and not 0 < start.max_guesses < count + SPARE_GUESSES
    openers = _book().get(lexicon.fingerprint, {}) if usual and lexicon.word_set else {}
    return [Choice(*fields) for fields in openers.get(str(count), ())]


@cache
def _book() -> Any:
    return json.loads(BOOK.read_bytes())
