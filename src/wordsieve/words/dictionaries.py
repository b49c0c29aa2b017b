"""Which entries of a frequency list are real words of its language, by simplemma's dictionaries."""

import re
from collections.abc import Mapping

from wordsieve.errors import optional_module

_SIMPLEMMA_CODES = {"sh": "hbs", "fil": "tl"}
# A loan is at home in German if it is at least this common there, as a share of its use in English.
_AT_HOME = 0.2
# English text uses German names too, but has a German noun less than once in this many.
_NATIVE = 300
# A word is too rare to account for a form of it that is this many times as common.
_UNACCOUNTED = 20
# The dictionary also holds old and Swiss spellings. Today ß follows a diphthong or a long vowel.
_LONG_STEM = re.compile(
    "(?:ei|ie|[aeä]u|(?:gr|[bkf]l|st|s|sch)[oö]|(?:^|sp|m|s|str|g|fr)[aä]|fä|(?:f|gr|s|b)[uü])ß"
    "|^muße|^ruß$"
)
_ENDINGS = {"en": ("s", "es", "d", "ed", "ing"), "de": ("e", "en", "n", "er", "es", "nen")}


class Dictionary:
    """One language's word forms. The frequency list has folded their case, and ß to ss."""

    def __init__(self, language: str, lemmas: Mapping[str, str], english: Mapping[str, str]):
        self._language, self._lemmas, self._english = language, lemmas, english
        frequencies = optional_module("wordfreq", "languages").get_frequency_dict
        self._frequency, self._in_english = frequencies(language), frequencies("en")

    @classmethod
    def of(cls, language: str) -> "Dictionary | None":
        """A language's dictionary, if it has one."""
        module = optional_module("simplemma.strategies.dictionaries", "languages")
        load = module.DefaultDictionaryFactory().get_dictionary
        try:
            lemmas = load(_SIMPLEMMA_CODES.get(language, language))
        except ValueError:
            return None
        return cls(language, lemmas, load("en"))

    def spellings(self, entry: str) -> list[str]:
        """The real words that an entry stands for: none for a name or a foreign word."""
        if self._is_english_name(entry):
            return []
        if self._language == "de":
            return self._german_spellings(entry)
        return [entry] if self._has_in_lower_case(entry) else []

    def _has_in_lower_case(self, word: str) -> bool:
        lemma = self._lemmas.get(word)
        return lemma is not None and lemma == lemma.lower()

    def _is_english_name(self, word: str) -> bool:
        """Whether English knows it as a name alone, and this language hardly uses it more."""
        if word.title() not in self._english:
            return False
        if self._language == "en":
            return not (self._is_inflected(word) or word.endswith("ies"))
        return word not in self._english and self._share(word) < 2

    def _share(self, word: str) -> float:
        return float(self._frequency.get(word, 0) / self._in_english.get(word, 1e-9))

    def _is_inflected(self, word: str) -> bool:
        """Whether a word is a form of another, or has other forms, as a name does not."""
        lemma = self._lemmas.get(word)
        if lemma is None:
            return False
        if word not in (lemma, lemma + "s" * (self._language == "de")):
            return True
        return any(self._lemmas.get(lemma + end) == lemma for end in _ENDINGS[self._language])

    # German writes its nouns with a capital, as it does names and English loans.

    def _german_spellings(self, entry: str) -> list[str]:
        sharp = (f"{entry[: m.start()]}ß{entry[m.end() :]}" for m in re.finditer("ss", entry))
        found = [word for word in sharp if _LONG_STEM.search(word) and self._lemma(word)]
        if self._is_german(entry) and all(self._is_distinct(entry, word) for word in found):
            found.append(entry)
        return found

    def _lemma(self, word: str) -> str | None:
        return self._lemmas.get(word) or self._lemmas.get(word.title())

    def _is_german(self, word: str) -> bool:
        if self._has_in_lower_case(word):
            return True
        if word.title() not in self._lemmas:
            return False
        if word in self._english:
            is_name = word.title() in self._english and not self._is_inflected(word.title())
            return self._share(word) >= _AT_HOME and not is_name
        return self._is_inflected(word.title()) or self._share(word) >= _NATIVE

    def _is_distinct(self, word: str, sharp: str) -> bool:
        """Whether a word with ss is another word, as Masse is, and no mere Swiss spelling."""
        lemma = (self._lemma(word) or "").casefold()
        if lemma == (self._lemma(sharp) or "").casefold() or re.search("(?:ei|ie|[aeä]u)ss", word):
            return False
        return bool(self._frequency.get(lemma, 0) * _UNACCOUNTED > self._frequency[word])
