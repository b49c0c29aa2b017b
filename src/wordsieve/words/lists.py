"""Turns the entries of a word file into words of one length, and says what was left out."""

from collections import Counter

from wordsieve.errors import FileError, counted
from wordsieve.files.tables import sample_of
from wordsieve.messages import Either, Message, joined
from wordsieve.rules.spelling import (
    MAX_LENGTH,
    MIN_LENGTH,
    Spelling,
    identity,
    is_numeric,
    is_word,
    letters,
)
from wordsieve.words import lexicon
from wordsieve.words.entries import Entries
from wordsieve.words.lexicon import USUAL_LENGTH, WordList

_LONGEST_ENTRY = 200
_PUNCTUATION = str.maketrans("", "", "'’-.")


def clean(
    entries: Entries,
    spelling: Spelling,
    *,
    length: int | None = None,
    likely_length: int | None = None,
    keep_capitalised: bool = False,
) -> WordList:
    """The words among a file's entries.

    Without a `length`, a file of mixed lengths gives `likely_length` if it has such words.
    """
    table, texts, source = entries.table, entries.texts, entries.table.source
    normal = [spelling.normal(text) if len(text) < _LONGEST_ENTRY else "" for text in texts]
    # A file is of letters or of digits, and a stray number among words is a scrap.
    sample = sample_of(normal)
    numeric = sum(map(is_numeric, sample)) > sum(map(is_word, sample))
    fits = (lambda text: len(text) >= MIN_LENGTH and is_numeric(text)) if numeric else is_word
    sizes = [len(letters(word)) if fits(word) else 0 for word in normal]
    others = [at for at, size in enumerate(sizes) if not size]
    faulty = [at for at in others if numeric or not is_word(normal[at].translate(_PUNCTUATION))]
    scraps = [*table.scraps, *(table.places[at] for at in faulty)]
    distinct = dict(zip(normal, sizes, strict=True)).values()
    length = _chosen_length(Counter(filter(None, distinct)), source, length, likely_length)
    fitting = [at for at, size in enumerate(sizes) if size == length]

    # Capitals mark names only in a file where most words have none.
    lower = [at for at in fitting if not _has_capital(texts[at])]
    kept = lower if len(lower) * 2 >= len(fitting) and not keep_capitalised else fitting
    counts = _pooled_counts(entries, normal, kept)

    other_lengths = len(texts) - len(others) - len(fitting)
    dropped = [
        counted(number, what, plural)
        for number, what, plural in [
            (other_lengths, "word of another length", "words of other lengths"),
            (len(fitting) - len(kept), "capitalised word", ""),
            (len(others) - len(faulty), "possessive or compound", "possessives and compounds"),
        ]
        if number
    ]
    remarks = [f"dropped {', '.join(dropped)}"] if dropped else []
    if len(kept) < len(fitting):
        remedy = Either(" (--keep-capitalised keeps the capitalised ones)", "")
        remarks[0] = Message("{}{}", remarks[0], remedy)
    if scraps:
        remarks.append(f"skipped what is not a word on {table.where(scraps)}")
    weighted = any(counts.values())
    if weighted and (missing := [word for word, count in counts.items() if not count]):
        remarks.append(f"{counted(len(missing), 'word')} with no count rank below the rarest")
    remarks += table.remarks
    notice = f"{source}: read {counted(len(counts), 'word')} of {length} letters; "
    return WordList(
        tuple(counts),
        _positive(counts) if weighted else None,
        (Message("{}{}.", notice, joined(remarks, "; ")),) if remarks else (),
    )


def _pooled_counts(entries: Entries, normal: list[str], kept: list[int]) -> dict[str, float]:
    """Each word once, in its first spelling, with its count or else 0."""
    table = entries.table
    spellings: dict[str, str] = {}
    counts: dict[str, float] = {}
    seen: set[tuple[str, float]] = set()
    for at in kept:
        word = spellings.setdefault(identity(normal[at]), normal[at])
        count = (entries.counts and entries.counts[at]) or 0
        if count < 0:
            raise FileError(
                f"{table.source} has a negative count on {table.unit} {table.places[at]}."
            )
        # A repeated line adds nothing, but spellings that fold to one word pool their counts.
        if (entries.texts[at], count) not in seen:
            seen.add((entries.texts[at], count))
            counts[word] = min(counts.get(word, 0) + count, 1e300)
        if len(counts) > lexicon.MAX_WORDS:
            raise FileError(
                f"{table.source} is over the limit of {lexicon.MAX_WORDS:,} words of one length."
            )
    return counts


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
