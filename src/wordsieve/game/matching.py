"""Lists the words that fit some rows and some stated knowledge, without the engine."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from wordsieve.errors import WordsieveError, count_of
from wordsieve.game.wordle import Game
from wordsieve.messages import quote
from wordsieve.rules.knowledge import Knowledge
from wordsieve.rules.spelling import is_mark, is_word, letters
from wordsieve.words.lexicon import Lexicon, first_bits, indices_of

_BLANKS = "._-?*"


@dataclass(frozen=True)
class Matches:
    """The answers that fit, in list order, and a regular expression that says the same."""

    words: tuple[str, ...]
    regex: str


@dataclass(frozen=True)
class LetterCounts:
    """How often each letter occurs in the candidates, commonest first."""

    remaining: int
    overall: dict[str, int]
    by_position: tuple[dict[str, int], ...]


def matches(board: Game, stated: Knowledge | None = None) -> Matches:
    """The answers that fit a game's rows and whatever else is known."""
    lexicon, known = board.lexicon, board.knowledge & (stated or Knowledge())
    # Rows that clash among themselves are a typing slip, which is diagnosed elsewhere.
    rows_agree = not board.knowledge.contradiction(lexicon.length)
    if clash := (known if rows_agree else stated or Knowledge()).contradiction(lexicon.length):
        raise WordsieveError(f"That is contradictory: {clash}.")
    fitting = indices_of(lexicon.narrow(first_bits(len(lexicon.answers)), known))
    marks = "".join(sorted({c for letter in lexicon.alphabet for c in letter if is_mark(c)}))
    return Matches(tuple(lexicon.answers[at] for at in fitting), known.regex(lexicon.length, marks))


def stated_knowledge(
    lexicon: Lexicon,
    exact: str = "",
    without: str = "",
    misplaced: str = "",
    counts: Iterable[str] = (),
) -> Knowledge:
    """Knowledge written as `...r.`, `atn`, `er,,,e,e` and `e=1`."""
    blanks = "".join(blank for blank in _BLANKS if blank not in lexicon.alphabet)

    def read_letters(text: str, what: str) -> list[str]:
        text = lexicon.spelling.normal(re.sub(rf"[\s,{re.escape(blanks)}]", "", text))
        if text and not is_word(text) and not set(text) <= set(lexicon.alphabet):
            raise WordsieveError(f"Expected letters for {what}, not {quote(text)}.")
        return list(letters(text))

    def by_place(cells: list[str], text: str, what: str) -> frozenset[tuple[int, str]]:
        if text and len(cells) != lexicon.length:
            raise WordsieveError(
                f"{quote(text)} gives {count_of(len(cells), 'position')} for {what}, "
                f"but the words have {lexicon.length}."
            )
        places = enumerate(read_letters(cell, what) for cell in cells)
        return frozenset((at, letter) for at, some in places for letter in some)

    exact = lexicon.spelling.normal(exact)
    astray = by_place(misplaced.split(","), misplaced, "the misplaced letters")
    known_counts = []
    for item in " ".join(counts).replace(",", " ").split():
        match = re.fullmatch(r"(\S+)[=:](\d{1,2})", item)
        if not match or len(letter := read_letters(match[1], "a count")) != 1:
            raise WordsieveError(f"Expected a count such as e=1, not {quote(item)}.")
        known_counts.append((letter[0], int(match[2])))
    placed = by_place(list(letters(exact)), exact, "the exact letters")
    absent = read_letters(without, "the excluded ones")
    return Knowledge(
        at=placed,
        not_at=astray,
        at_least=frozenset([*known_counts, *((letter, 1) for _, letter in astray)]),
        at_most=frozenset([*known_counts, *((letter, 0) for letter in absent)]),
    )


def letter_counts(board: Game) -> LetterCounts:
    """Letter counts over the candidates, overall and for each position."""
    spelt = [letters(word) for word in board.candidates]
    places = [Counter(word[at] for word in spelt) for at in range(board.lexicon.length)]
    overall = _by_count(sum(places, Counter()))
    return LetterCounts(len(spelt), overall, tuple(map(_by_count, places)))


def _by_count(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
