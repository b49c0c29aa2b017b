"""Messages as the page words them: no flags or codes, and guesses and letters in capitals.

The other layers write for a terminal. A word or letter that they quote needs no rule of its own.
"""

import re
from collections.abc import Callable
from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.messages import squares
from wordsieve.rules.spelling import Spelling, is_word

_PROSE_KEYS = {
    *("title", "notices", "message", "played"),
    *("hints", "topics", "reason", "remark", "ignored"),
}

_TAP = "Enter the word alone, then tap its tiles."
_NAME_ENDS = r"(?= answer| word| #|, \w+ mode|$)"
_REPHRASINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"Try --words \w+\.": "Try other words in Settings.",
        r"; 'wordsieve history update' fetches them": " of past answers",
        r"Use G for green[^.]*\.|Write a row as in [^.]*\.": _TAP,
        r"Choose from (?:[a-z]{2,3}, )+[a-z]{2,3}\.": "Choose one in Settings.",
        r", such as [BYG]{3,}\b": "",
        r"(?:^|(?<=\. ))[^.]*(?: --[a-z]|'wordsieve )[^.]*\. ?": "",
        rf"\bnyt{_NAME_ENDS}": "NYT",
        rf"\bclassic{_NAME_ENDS}": "Classic",
        rf"\bwordlebot{_NAME_ENDS}": "WordleBot",
        rf"\bprimes{_NAME_ENDS}": "Primel",
        r"^[a-z]{2,3}-(\d+)(?=,|$)": r"\1 letters",
        r"\b[a-z]{2,3}-(\d+)(?= answer| word)": r"\1-letter",
    }.items()
]
_TILES = re.compile(r"(?:([^\s:']+):|\b)([BYG]{3,10})\b")
_QUOTED = re.compile(r"(?<!\w)'([^\s']+)'(?!\w)")
# Phrases after which words or letters of the game stand unquoted.
_UNQUOTED = re.compile(
    r"(needs (?=\S+ in position)|(?:needs|can have only) (?:one|two|three|four|five|\d+) "
    r"|cannot have |has the letter |Position \d+ is |The answer is (?=\S+\.$)|guess now is "
    r"|did you mean |words do, such as |words fit (?=\S+ \())"
    r"(\S+ \([^)]*\)|[^\s,.?']+(?:, [^\s,.?']+(?=[,.]))*)"
)


def for_the_page(answer: Callable[[], Any], language: str | None) -> Any:
    """A route's reply or refusal, with its messages worded for the page."""
    spelling = Spelling(language)
    try:
        return _reworded(answer(), spelling)
    except WordsieveError as error:
        error.args = (worded(str(error), spelling),)
        raise


def worded(text: str, spelling: Spelling) -> str:
    """One message, for the page."""

    def shouted(words: str) -> str:
        return "".join(map(spelling.capital, words))

    for pattern, replacement in _REPHRASINGS:
        text = pattern.sub(replacement, text)
    text = _TILES.sub(lambda m: f"{shouted(m[1] or '')} {squares(m[2])}".lstrip(), text)
    text = _UNQUOTED.sub(lambda m: m[1] + shouted(m[2]), text)
    return _QUOTED.sub(lambda m: shouted(m[1]) if is_word(m[1]) else m[0], text).strip()


def _reworded(reply: Any, spelling: Spelling, *, is_prose: bool = False) -> Any:
    """A reply's JSON values, with each of its messages worded for the page."""
    if isinstance(reply, dict):
        return {k: _reworded(v, spelling, is_prose=k in _PROSE_KEYS) for k, v in reply.items()}
    if isinstance(reply, list):
        return [_reworded(item, spelling, is_prose=is_prose) for item in reply]
    return worded(reply, spelling) if is_prose and isinstance(reply, str) else reply
