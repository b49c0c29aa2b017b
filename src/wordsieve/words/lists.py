"""Turns the entries of a word file into words of one length, and says what was left out."""

from collections import Counter
from dataclasses import dataclass

from wordsieve.errors import FileError, counted
from wordsieve.files.layouts import Entry, Layout
from wordsieve.files.text import line_list
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH, Spelling, identity, is_word, letters

USUAL_LENGTH = 5
_PUNCTUATION = str.maketrans("", "", "'’-.")


@dataclass(frozen=True)
class WordList:
    """Words of one length in their file's order, with counts if the file had them."""

    words: tuple[str, ...]
    counts: dict[str, float] | None = None
    notices: tuple[str, ...] = ()


def clean(
    layout: Layout,
    source: str,
    spelling: Spelling,
    *,
    length: int | None = None,
    likely_length: int | None = None,
    keep_capitalised: bool = False,
) -> WordList:
    """The words among a file's entries.

    Without a `length`, a file of mixed lengths gives `likely_length` if it has such words.
    """
    scraps, punctuated = list(layout.scraps), 0
    found: list[tuple[str, Entry]] = []
    for entry in layout.entries:
        if is_word(word := spelling.normal(entry.text)):
            found.append((word, entry))
        elif is_word(word.translate(_PUNCTUATION)):
            punctuated += 1
        else:
            scraps.append(entry.line)
    sizes = {word: len(letters(word)) for word, _ in found}
    length = _chosen_length(Counter(sizes.values()), source, length, likely_length)
    fitting = [(word, entry) for word, entry in found if sizes[word] == length]

    # Capitals mark names only in a file where most words have none.
    lower = [(word, entry) for word, entry in fitting if not _has_capital(entry.text)]
    kept = lower if len(lower) * 2 >= len(fitting) and not keep_capitalised else fitting

    spellings: dict[str, str] = {}
    counts: dict[str, float] = {}
    seen: set[tuple[str, float | None]] = set()
    for word, entry in kept:
        word = spellings.setdefault(identity(word), word)
        if entry.weight is not None and entry.weight < 0:
            raise FileError(f"{source} has a negative count on {layout.unit} {entry.line}.")
        # A repeated line adds nothing, but spellings that fold to one word pool their counts.
        repeated = (entry.text, entry.weight) in seen
        seen.add((entry.text, entry.weight))
        counts[word] = min(counts.get(word, 0) + (0 if repeated else entry.weight or 0), 1e300)

    dropped = [
        counted(number, what, plural)
        for number, what, plural in [
            (len(found) - len(fitting), "word of another length", "words of other lengths"),
            (len(fitting) - len(kept), "capitalised word", ""),
            (punctuated, "possessive or compound", "possessives and compounds"),
        ]
        if number
    ]
    remarks = [f"dropped {', '.join(dropped)}"] if dropped else []
    if len(kept) < len(fitting):
        remarks[0] += " (--keep-capitalised keeps the capitalised ones)"
    if scraps:
        places = line_list(sorted(scraps)).replace("line", layout.unit)
        remarks.append(f"skipped what is not a word on {places}")
    weighted = any(counts.values())
    if weighted and (missing := [word for word, count in counts.items() if not count]):
        remarks.append(f"{counted(len(missing), 'word')} with no count rank below the rarest")
    remarks += layout.remarks
    notice = f"{source}: read {counted(len(counts), 'word')} of {length} letters; "
    return WordList(
        tuple(counts),
        _positive(counts) if weighted else None,
        (notice + "; ".join(remarks) + ".",) if remarks else (),
    )


def _has_capital(text: str) -> bool:
    return text != text.lower() and text not in ("TRUE", "FALSE")  # as spreadsheets respell them


def _positive(counts: dict[str, float]) -> dict[str, float]:
    """Counts as weights that are never zero, nor too small to compute with."""
    rarest = min(count for count in counts.values() if count)
    floor = max(max(counts.values()) * 1e-30, 1e-300)
    return {word: max(count or rarest / 2, floor) for word, count in counts.items()}


def _chosen_length(sizes: Counter[int], source: str, wanted: int | None, likely: int | None) -> int:
    if not sizes:
        raise FileError(f"{source} has no words in it.")
    playable = Counter({n: count for n, count in sizes.items() if MIN_LENGTH <= n <= MAX_LENGTH})
    if wanted is None and playable:
        commonest, count = playable.most_common(1)[0]
        if likely and likely in playable:
            return likely
        mixed = count < 0.75 * playable.total()
        return USUAL_LENGTH if mixed and USUAL_LENGTH in playable else commonest
    if wanted is None or wanted not in playable:
        raise FileError(
            f"{source} has no word of {wanted or f'{MIN_LENGTH} to {MAX_LENGTH}'} letters. "
            f"Most of its words have {sizes.most_common(1)[0][0]}."
        )
    return wanted
