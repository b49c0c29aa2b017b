"""Word lists for other languages and lengths, from the wordfreq package."""

import logging
import unicodedata
from collections import Counter
from functools import lru_cache

from wordsieve.errors import WordsieveError, optional_module, quoted
from wordsieve.rules.spelling import FINAL_FORMS, Spelling, is_word, letters
from wordsieve.words.lists import WordList

# Further down a frequency list, most entries are names and misspellings.
MOST_WORDS = 8000
# Rarer letters come from foreign words. German's rarest, q, is about five times this share.
_OWN_LETTER_SHARE = 4e-5
_WITH_FINAL_FORM = {ordinary: final for final, ordinary in FINAL_FORMS.items()}


def language_codes() -> list[str]:
    """The languages that have a list."""
    return sorted(optional_module("wordfreq", "languages").available_languages())


@lru_cache(maxsize=4)
def language_list(language: str, length: int, spelling: Spelling) -> WordList:
    """A language's commonest words of one length, with their frequencies."""
    if language not in language_codes():
        raise WordsieveError(
            f"No word list for the language {quoted(language)}. "
            f"Choose from {', '.join(language_codes())}."
        )
    logging.getLogger("wordfreq").setLevel(logging.ERROR)
    wordfreq = optional_module("wordfreq", "languages")
    # Bucket i holds the words of frequency 10 ** (-i / 100).
    frequencies = [
        (word, 10 ** (-rank / 100))
        for rank, bucket in enumerate(wordfreq.get_frequency_list(language))
        for word in bucket
        if is_word(word)
    ]
    alphabet = _own_characters(frequencies[:30_000])
    counts: dict[str, float] = {}
    for text, frequency in frequencies:
        if len(text) >= length and alphabet.issuperset(text):
            if language == "el":  # wordfreq folds the final sigma
                text = text[:-1] + _WITH_FINAL_FORM.get(text[-1], text[-1])
            word = spelling.normal(text)
            if len(letters(word)) == length:
                counts[word] = counts.get(word, 0) + frequency
                if len(counts) == MOST_WORDS:
                    break
    if not counts:
        raise WordsieveError(f"The list for {quoted(language)} has no word of {length} letters.")
    return WordList(tuple(counts), counts)


def _own_characters(frequencies: list[tuple[str, float]]) -> set[str]:
    """The characters that a language really uses: common enough, and of its main script."""
    usage: Counter[str] = Counter()
    for word, frequency in frequencies:
        usage.update(dict.fromkeys(word, round(frequency * 1e9)))
    floor = usage.total() * _OWN_LETTER_SHARE
    latin = {c for c in usage if unicodedata.name(c, "").startswith("LATIN")}
    mainly_latin = usage.most_common(1)[0][0] in latin
    return {c for c, used in usage.items() if used >= floor and (c in latin) == mainly_latin}
