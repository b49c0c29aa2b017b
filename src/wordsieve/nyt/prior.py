"""How likely each word is to be the New York Times's answer on a given day.

The answer is one of three kinds: an original answer not used yet, a repeat, or a new word. The
kinds' shares follow the recent puzzles, and within a kind a word's weight follows a few traits.
docs/nyt.md explains the model, and scripts/fit_prior.py fits it.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wordsieve.nyt.history import History, missing_days
from wordsieve.words import bundled
from wordsieve.words.lexicon import Floats, Mask

MODEL_FILE = Path(__file__).with_name("prior.json")

UNUSED, REPEAT, NEW = range(3)
KINDS = ("unused", "repeat", "new")

BUNDLED_DAYS = 1564
"""The bundled list holds the answers of the puzzles before this one, without their dates."""
FIRST_REPEAT = 1689
EARLY_PUZZLES = 300

# The fitted shares count as this many days beside the recent ones.
_SHARES_WEIGHT_DAYS = 20
# With fewer unused originals than this, the editor is taken to draw on them less.
_RUNNING_OUT = 150
# A word that the web counts lack is taken to be this rare. The counts stop near 12,700.
_MISSING_COUNT = 5000


@dataclass(frozen=True)
class Model:
    """The fitted numbers."""

    half_life: float
    """The days after which a puzzle counts half towards the shares."""
    shares: dict[str, list[float]]
    """The kinds' shares "before" and "since" repeats began."""
    effects: dict[str, dict[str, float]]
    """For each kind, the log of the factor that one unit of each trait brings."""


@dataclass(frozen=True)
class Past:
    """What is known on one day about the days before it. Arrays have an item for each word."""

    last_used: Floats
    """A puzzle number, or not a number if no dated day used the word."""
    used: Mask
    undated: list[int]
    """The days whose answers are known only from the bundled list."""
    unknown: list[int]
    kinds: dict[int, int]
    """The kind of each dated day's answer."""


@cache
def fitted_model() -> Model:
    """The model that ships with the package."""
    return Model(**json.loads(MODEL_FILE.read_text(encoding="utf-8")))


@cache
def places() -> dict[str, int]:
    """Each allowed word's place in the arrays."""
    return {word: place for place, word in enumerate(bundled.guesses_of("nyt"))}


@cache
def members(list_name: str) -> Mask:
    """Which words are in a bundled list."""
    mask = np.zeros(len(places()), dtype=np.bool_)
    mask[[places()[word] for word in bundled.word_list(list_name)]] = True
    return mask


@cache
def word_traits() -> dict[str, Floats]:
    """What a word's weight depends on, apart from when it was used."""
    words, counts = bundled.guesses_of("nyt"), bundled.web_counts()
    spelt = np.frombuffer("".join(words).encode(), dtype="S1").reshape(len(words), -1)
    fourth, last = spelt[:, -2], spelt[:, -1]
    frequency = np.log10([counts.get(word, _MISSING_COUNT) for word in words]) - 6
    traits = {
        "frequency": frequency,
        "frequency squared": frequency**2,
        "on WordleBot's list": members("wordlebot-answers"),
        "plural": (last == b"s") & ~np.isin(fourth, [b"s", b"u", b"i"]),
        "past tense": (fourth == b"e") & (last == b"d"),
        "ends in -er": (fourth == b"e") & (last == b"r"),
    }
    return {name: np.asarray(values, dtype=np.float64) for name, values in traits.items()}


def age_traits(puzzles: Floats) -> dict[str, Floats]:
    """What the chance of a repeat depends on, given the puzzle that last used the word."""
    return {
        "early puzzle": (puzzles < EARLY_PUZZLES).astype(np.float64),
        "log of puzzle number": np.log((puzzles + 30) / EARLY_PUZZLES),
    }


def days_bundled(puzzle: int) -> int:
    """The days that the bundled list may speak for: none, if it would give away later answers."""
    return BUNDLED_DAYS if puzzle >= BUNDLED_DAYS else 0


def past_of(puzzle: int, history: History) -> Past:
    """All that the model may use for one puzzle. Nothing from that day on gets through."""
    original, listed = members("classic-answers"), members("used-answers")
    last_used = np.full(len(original), np.nan)
    kinds: dict[int, int] = {}
    seen: set[int] = set()
    for day in sorted(day for day in history if day < puzzle):
        if (word := places().get(history[day])) is not None:
            repeat = word in seen or (day >= BUNDLED_DAYS and listed[word])
            kinds[day] = REPEAT if repeat else UNUSED if original[word] else NEW
            last_used[word] = day
            seen.add(word)
    covered = days_bundled(puzzle)
    missing = missing_days(history, puzzle)
    return Past(
        last_used,
        used=~np.isnan(last_used) | (listed & bool(covered)),
        undated=[day for day in missing if day < covered],
        unknown=[day for day in missing if day >= covered],
        kinds=kinds,
    )


def era_of(puzzle: int) -> str:
    """Whether a puzzle comes "before" or "since" repeats began."""
    return "since" if puzzle >= FIRST_REPEAT else "before"


def recent_shares(puzzle: int, kinds: dict[int, int], model: Model) -> Floats:
    """The share of each kind, from the latest known days of the puzzle's era."""
    era = era_of(puzzle)
    recent = [kind for day, kind in reversed(kinds.items()) if era_of(day) == era]
    fading = 0.5 ** (np.arange(len(recent)) / model.half_life)
    counts = np.bincount(np.array(recent, dtype=np.intp), fading, minlength=len(KINDS))
    shares: Floats = counts + _SHARES_WEIGHT_DAYS * np.array(model.shares[era])
    return shares / float(shares.sum())


def prior(puzzle: int, history: History, model: Model | None = None) -> Floats:
    """Each word's chance of being a puzzle's answer, from earlier days only. None is zero."""
    model = model or fitted_model()
    past = past_of(puzzle, history)
    shares = recent_shares(puzzle, past.kinds, model)
    unused = members("classic-answers") & ~past.used

    def repeat_factor(days: list[int] | Floats) -> Floats:
        return _factor(age_traits(np.array(days, dtype=np.float64)), model.effects["repeat"])

    # A word with no date gets the mean factor of the days on which it may have been used.
    repeats = np.where(past.used, repeat_factor(past.undated or [0]).mean(), 0.0)
    dated = ~np.isnan(past.last_used)
    repeats[dated] = repeat_factor(past.last_used[dated])
    # The unknown days have used up some of the unused originals, and nobody can say which.
    gone = min(len(past.unknown) * shares[UNUSED], 0.99 * unused.sum())
    originals = unused * _factor(word_traits(), model.effects["unused"])
    if gone:
        still_unused = _survival(originals[unused], gone)
        originals[unused] *= still_unused
        repeats[unused] = (1 - still_unused) * repeat_factor(past.unknown).mean()
    shares[UNUSED] *= np.clip((unused.sum() - gone) / _RUNNING_OUT, 0.01, 1)

    return _mixed(shares, originals, repeats, _new_words(model) * ~past.used)


def _survival(weights: Floats, drawn: float) -> Floats:
    """Each word's chance of being left when some are drawn by weight, without replacement."""
    rate = 0.0
    for _ in range(20):  # Newton's method, for the rate at which that many are drawn
        left = np.exp(-rate * weights)
        rate += (drawn - (1 - left).sum()) / (weights * left).sum()
    return left


def timeless_prior() -> Floats:
    """Each word's chance in a game that has no history, such as a clone or a practice game."""
    model = fitted_model()
    unused, repeat, new = model.shares["since"]
    originals = members("classic-answers").astype(np.float64)
    return _mixed(np.array([unused + repeat, new]), originals, _new_words(model))


def _new_words(model: Model) -> Floats:
    return np.where(members("classic-answers"), 0.0, _factor(word_traits(), model.effects["new"]))


def _factor(traits: dict[str, Floats], effects: dict[str, float]) -> Floats:
    logs: Floats = np.sum([traits[name] * effect for name, effect in effects.items()], axis=0)
    return np.exp(logs)


def _mixed(shares: Floats, *kinds: Floats) -> Floats:
    parts = [
        share * kind / kind.sum() for share, kind in zip(shares, kinds, strict=True) if kind.any()
    ]
    mixture: Floats = np.sum(parts, axis=0)
    return mixture / float(mixture.sum())
