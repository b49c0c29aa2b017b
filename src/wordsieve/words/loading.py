"""Makes a lexicon from a name, a file, a language or some words."""

import datetime
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from numbers import Real
from pathlib import Path

from wordsieve import storage
from wordsieve.errors import FileError, WordsieveError, counted, nearest, quoted
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH, Spelling, letters
from wordsieve.words import bundled, prior, puzzles
from wordsieve.words.history import History, missing_days, stored_history
from wordsieve.words.languages import language_list
from wordsieve.words.layouts import Entry, Layout, find_entries
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.lists import USUAL_LENGTH, WordList, clean
from wordsieve.words.text import read_text

Words = str | os.PathLike[str] | Iterable[str] | Mapping[str, float]
"""A word set's name, a file, some words, or words with counts."""

_STALE_DAYS = 7
_DAYS_AHEAD = 366


def load_lexicon(
    words: Words | None = None,
    *,
    guesses: Words | None = None,
    length: int | None = None,
    language: str | None = None,
    date: puzzles.When | None = None,
    history: bool = True,
    fold_accents: bool = False,
    keep_capitalised: bool = False,
) -> Lexicon:
    """The words of a game.

    `words` is "nyt" (the default), "classic", "wordlebot", a file, some words, or a mapping of
    words to counts. `guesses` allows more words as guesses. Without `words`, a `language` or a
    `length` other than five takes the commonest words from the languages extra. `date` and
    `history` say which puzzle "nyt" is weighted for, and whether past answers count.
    """
    reader = Reader(language, fold_accents, keep_capitalised, length)
    return reader.lexicon(words, guesses, date, history)


def as_lexicon(words: Words | Lexicon | None) -> Lexicon:
    """A lexicon itself, or the one that loads with no options."""
    return words if isinstance(words, Lexicon) else load_lexicon(words)


@dataclass(frozen=True)
class Reader:
    """The options that decide how word lists are read."""

    language: str | None = None
    fold_accents: bool = False
    keep_capitalised: bool = False
    length: int | None = None

    @property
    def spelling(self) -> Spelling:
        """How text becomes words."""
        code = self.language and re.split("[-_]", self.language.lower())[0]  # pt-BR is pt
        return Spelling(code, self.fold_accents)

    def lexicon(
        self,
        words: Words | None,
        guesses: Words | None,
        date: puzzles.When | None,
        history: bool,
        typed: Sequence[str] = (),
    ) -> Lexicon:
        """See `load_lexicon`. Any words `typed` so far give the length, where nothing else does."""
        if self.length is not None and not MIN_LENGTH <= self.length <= MAX_LENGTH:
            raise WordsieveError(f"The length must be from {MIN_LENGTH} to {MAX_LENGTH}.")
        day = puzzles.read_date("today" if date is None else date)
        if (day - puzzles.today()).days > _DAYS_AHEAD:
            raise WordsieveError(f"The puzzle of {day} is more than a year away.")
        typed = [self.spelling.normal(word) for word in typed]
        likely = len(letters(typed[0])) if typed else None
        likely = likely if likely and MIN_LENGTH <= likely <= MAX_LENGTH else None
        if words is None and not self.language and self.length in (None, USUAL_LENGTH):
            other_game = not self.length and likely not in (None, USUAL_LENGTH)
            words = None if other_game and self._are_english(typed) else "nyt"
        if date is not None and words != "nyt":
            raise WordsieveError("A date applies only to the nyt word set.")
        if isinstance(words, str) and words in bundled.WORD_SETS:
            self._check_bundled_length(words)
            base = nyt_lexicon(day, history) if words == "nyt" else _uniform_lexicon(words)
        else:
            base = self._from_list(words, likely)
        if guesses is None:
            return base
        extra = Reader(self.language, self.fold_accents, self.keep_capitalised, base.length).read(
            guesses, as_guesses=True
        )
        return base.with_guesses(extra.words, extra.notices)

    def read(
        self, words: Words, *, as_guesses: bool = False, likely_length: int | None = None
    ) -> WordList:
        """A list of words. A word set's name stands for its answers, or for its guesses."""
        if isinstance(words, str) and words in bundled.WORD_SETS:
            self._check_bundled_length(words)
            return WordList(bundled.guesses_of(words) if as_guesses else bundled.answers_of(words))
        if isinstance(words, str | os.PathLike):
            source = storage.named(words)
            layout = find_entries(_read_word_file(words, self.spelling.language), source)
        elif not isinstance(words, Iterable):
            raise WordsieveError(f"Expected a word set, a file or words, not {quoted(words)}.")
        else:
            source = "The word list"
            weights = words if isinstance(words, Mapping) else {}
            if not all(isinstance(w, Real) and math.isfinite(w) for w in weights.values()):
                raise WordsieveError("Every count must be a number.")
            entries = [Entry(at, str(w).strip(), weights.get(w)) for at, w in enumerate(words, 1)]
            layout = Layout(entries, unit="item")
        return clean(
            layout,
            source,
            self.spelling,
            length=self.length,
            likely_length=likely_length,
            # German writes every noun with a capital.
            keep_capitalised=self.keep_capitalised or self.spelling.language == "de",
        )

    def _are_english(self, typed: Sequence[str]) -> bool:
        """Whether words of an unusual length are a game of that length, and not a slip."""
        try:
            known = language_list("en", len(letters(typed[0])), self.spelling).words
        except WordsieveError:
            return False
        return all(word in known for word in typed)

    def _from_list(self, words: Words | None, likely_length: int | None) -> Lexicon:
        if words is None:
            language = self.spelling.language or "en"
            length = self.length or likely_length or USUAL_LENGTH
            name, found = f"{language}-{length}", language_list(language, length, self.spelling)
            if not self.language and not self.length:
                found = replace(found, notices=(f"Using English words of {length} letters.",))
        else:
            name = Path(words).name if isinstance(words, str | os.PathLike) else "custom"
            found = self.read(words, likely_length=likely_length)
        return Lexicon(
            name,
            found.words,
            weights=None if found.counts is None else list(found.counts.values()),
            counts=found.counts or bundled.web_counts(),
            spelling=self.spelling,
            notices=found.notices,
        )

    def _check_bundled_length(self, name: str) -> None:
        if self.length not in (None, USUAL_LENGTH):
            raise WordsieveError(f"The {name} words have five letters, not {self.length}.")


def _read_word_file(path: storage.StrPath, language: str | None) -> str:
    try:
        return read_text(path, language)
    except FileError as error:
        text = os.fspath(path)
        if text.isalnum() and isinstance(error.__cause__, FileNotFoundError):
            raise FileError(
                f"{storage.named(path)} is neither a file nor a word set. "
                + nearest(text, bundled.WORD_SETS)
            ) from error
        raise


@cache
def _uniform_lexicon(name: str) -> Lexicon:
    answers, guesses = bundled.answers_of(name), bundled.guesses_of(name)
    return Lexicon(name, answers, guesses, counts=bundled.web_counts())


def nyt_lexicon(day: datetime.date, history: History | bool) -> Lexicon:
    """All allowed words, weighted for one day. A `history` of True means the stored one."""
    number, notices = puzzles.number_of(day), []
    if history is True:
        try:
            history = stored_history()
        except FileError as error:
            history = {}
            notices.append(f"{error} Going on without it.")
        notices += _staleness(number, history)
    return Lexicon(
        "nyt",
        bundled.answers_of("nyt"),
        weights=prior.timeless_prior() if history is False else prior.prior(number, history),
        counts=bundled.web_counts(),
        date=None if history is False else day,
        notices=notices,
    )


def unknown_days(number: int, history: History) -> list[int]:
    """The puzzles before this one, and before today's, whose answers are not known."""
    played = min(number, puzzles.number_of(puzzles.today()))
    return [day for day in missing_days(history, played) if day >= prior.days_bundled(number)]


def _staleness(number: int, history: History) -> list[str]:
    unknown = len(unknown_days(number, history))
    if unknown <= _STALE_DAYS:
        return []
    return [
        f"The history lacks {counted(unknown, 'day')}; 'wordsieve history update' fetches them."
    ]
