"""Word lists for other languages and lengths, from the wordfreq package."""

import json
import logging
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache
from pathlib import Path

from wordsieve import effort
from wordsieve.errors import WordsieveError, optional_module
from wordsieve.files.cache import read_cache, write_cache
from wordsieve.messages import Either, Message, quoted
from wordsieve.rules.spelling import FINAL_FORMS, Spelling, is_word, letters
from wordsieve.words import dictionaries
from wordsieve.words.lexicon import WordList

# More words than this would be too rare to be answers, and would only slow the advice.
MOST_WORDS = 8000
# Rarer letters come from foreign words. German's rarest, q, is about five times this share.
_OWN_LETTER_SHARE = 4e-5
# Letters that are rarer still, and yet a language's own.
_RARE_LETTERS = {"es": "ü", "de": "ß", "fr": "ëïüœ", "nl": "ï"}
_WITH_FINAL_FORM = {ordinary: final for final, ordinary in FINAL_FORMS.items()}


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
        unknown = f"No word list for the language {quoted(language)}."
        raise WordsieveError(Message("{} {}", unknown, remedy))
    # A dictionary takes seconds to load.
    code = b"".join(Path(file).read_bytes() for file in (__file__, dictionaries.__file__))
    sources = "-".join((version("wordfreq"), version("simplemma"), f"{zlib.crc32(code):x}"))
    name = f"languages/{sources}/{language}-{length}{'-folded' * spelling.fold_accents}"
    if not (content := read_cache(name)):
        effort.announce(3)
        write_cache(name, content := json.dumps(_commonest(language, length, spelling)).encode())
    counts, checked = json.loads(content)
    if not counts:
        raise WordsieveError(f"The list for {quoted(language)} has no word of {length} letters.")
    doubt = f"No dictionary checks the list for {quoted(language)}, so it may hold names."
    return WordList(tuple(counts), counts, () if checked else (doubt,))


def _commonest(language: str, length: int, spelling: Spelling) -> tuple[dict[str, float], bool]:
    """The words with their frequencies, and whether a dictionary has checked them."""
    logging.getLogger("wordfreq").setLevel(logging.ERROR)
    wordfreq, dictionary = (
        optional_module("wordfreq", "languages"),
        dictionaries.Dictionary.of(language),
    )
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
            text = text[:-1] + _WITH_FINAL_FORM.get(text[-1], text[-1])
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
