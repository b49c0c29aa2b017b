"""Word lists for other languages and lengths, from wordfreq's counts and simplemma's words."""

import json
import logging
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from wordsieve.errors import WordsieveError, optional_module
from wordsieve.messages import Either, Message, quote
from wordsieve.rules.spelling import FINAL_FORM_OF, Spelling, is_word, letters
from wordsieve.storage import read_cache, write_cache
from wordsieve.words.lexicon import WordList

# More words than this would be too rare to be answers, and would only slow the advice.
MOST_WORDS = 8000
# Rarer letters come from foreign words. German's rarest, q, is about five times this share.
_OWN_LETTER_SHARE = 4e-5
# Letters that are rarer still, and yet a language's own.
_RARE_LETTERS = {"es": "ü", "de": "ß", "fr": "ëïüœ", "nl": "ï"}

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


def language_codes() -> list[str]:
    """The languages that have a list."""
    return sorted(optional_module("wordfreq", "languages").available_languages())


@lru_cache(maxsize=4)
def language_list(language: str, length: int, spelling: Spelling) -> WordList:
    """A language's commonest real words of one length, with their frequencies."""
    from importlib.metadata import version

    optional_module("simplemma", "languages")
    if language not in language_codes():
        remedy = Either(f"Choose from {', '.join(language_codes())}.", "Choose one in Settings.")
        unknown = f"No word list for the language {quote(language)}."
        raise WordsieveError(Message("{} {}", unknown, remedy))
    # A dictionary takes seconds to load.
    code = Path(__file__).read_bytes()
    sources = "-".join((version("wordfreq"), version("simplemma"), f"{zlib.crc32(code):x}"))
    name = f"languages/{sources}/{language}-{length}{'-folded' if spelling.fold_accents else ''}"
    if not (content := read_cache(name)):
        write_cache(name, content := json.dumps(_commonest(language, length, spelling)).encode())
    counts, checked = json.loads(content)
    if not counts:
        raise WordsieveError(f"The list for {quote(language)} has no word of {length} letters.")
    doubt = f"No dictionary checks the list for {quote(language)}, so it may hold names."
    return WordList(tuple(counts), counts, () if checked else (doubt,))


def _commonest(language: str, length: int, spelling: Spelling) -> tuple[dict[str, float], bool]:
    """The words with their frequencies, and whether a dictionary has checked them."""
    logging.getLogger("wordfreq").setLevel(logging.ERROR)
    wordfreq, dictionary = optional_module("wordfreq", "languages"), Dictionary.of(language)
    # Bucket i holds the words of frequency 10 ** (-i / 100).
    frequencies = [
        (word, 10 ** (-rank / 100))
        for rank, bucket in enumerate(wordfreq.get_frequency_list(language))
        for word in bucket
        if is_word(word)
    ]
    alphabet = _own_characters(frequencies[:30_000]) | set(_RARE_LETTERS.get(language, ""))
    counts: dict[str, float] = {}
    for text, frequency in frequencies:
        if len(counts) >= MOST_WORDS:
            break
        shortened = text.count("ss") if language == "de" else 0
        if not alphabet.issuperset(text):
            continue
        if not 0 <= len(letters(spelling.normal(text))) - length <= shortened:
            continue
        if language == "el":  # wordfreq folds the final sigma
            text = text[:-1] + FINAL_FORM_OF.get(text[-1], text[-1])
        forms = dictionary.spellings(text) if dictionary else [text]
        for word in map(spelling.normal, forms):
            if len(letters(word)) == length:
                counts[word] = counts.get(word, 0) + frequency / len(forms)
    return counts, dictionary is not None


def _own_characters(frequencies: list[tuple[str, float]]) -> set[str]:
    """The characters that a language really uses: common enough, and of its main script."""
    usage: Counter[str] = Counter()
    for word, frequency in frequencies:
        usage.update(dict.fromkeys(word, round(frequency * 1e9)))
    floor = usage.total() * _OWN_LETTER_SHARE
    latin = {c for c in usage if unicodedata.name(c, "").startswith("LATIN")}
    mainly_latin = usage.most_common(1)[0][0] in latin
    return {c for c, used in usage.items() if used >= floor and (c in latin) == mainly_latin}


class Dictionary:
    """Says which entries of a frequency list are real words. The list folds case, and ß to ss."""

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
        # A German name takes an s in the genitive.
        if word != lemma and (self._language != "de" or word != lemma + "s"):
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
