"""The one reader of word files: finds their entries, and keeps the words of one length."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wordsieve.errors import FileError, count_of
from wordsieve.messages import Either, Message, join
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH, Spelling, is_numeric, is_word, letters
from wordsieve.words import lexicon
from wordsieve.words.cells import number, numbers
from wordsieve.words.lexicon import USUAL_LENGTH, WordList
from wordsieve.words.tables import Table, check_entries, has_digit, is_named, read_table, sample_of
from wordsieve.words.text import numbered_lines

_LIST_NAME = "words?|answers?|solutions?|guesses|word ?list"
_DIGITS_NAME = "word|primes?|equations?"
_WORD_NAMES = ("words?", _LIST_NAME, _DIGITS_NAME, "(?:.* )?words?|headword|lemma|term|token")
_COUNT_NAMES = ("counts?", "(?!.*(?:rank|letter|countr|log)).*(?:count|freq|weight|prob|occur).*")
_CODE = re.compile(r"""\w\W{0,9}= *[\[{("'`]|\w.{0,99}[\[{]\s*$|\[["']|\{ *["'\w]+ *[:,]""", re.M)
_HUNSPELL = re.compile(r"\s*+\d++\s.*?^[^\W\d]++/\S", re.MULTILINE | re.DOTALL)
_PUNCTUATION = str.maketrans("", "", "'’-.")
_LONGEST_ENTRY = 200
_EXAMPLE = (
    "A word file has a word on each line, or rows such as crane,120 under the header word,count, "
    'or JSON such as ["crane", "slate"] or {"crane": 120}.'
)


class Entries(NamedTuple):
    """What a table offers as words, with the place of each and perhaps its count."""

    table: Table
    texts: list[str]
    places: Sequence[int]
    counts: Sequence[float | None] = ()
    remark: str = ""


def find_entries(text: str, source: str) -> Entries:
    """The entries of a word file."""
    if _HUNSPELL.match(text):
        lines = [line for line in numbered_lines(text) if line[1][0] != "\t"][1:]
        stems = [line.split()[0].partition("/")[0] for _, line in lines]
        remark = "a Hunspell dictionary has stems, so inflections are missing"
        return Entries(Table(source, separator=""), stems, [n for n, _ in lines], (), remark)
    try:
        table = read_table(text, source, _WORD_NAMES + _COUNT_NAMES)
    except FileError as error:
        raise FileError(f"{error} {_EXAMPLE}") from error
    top = ",".join([*table.header, *(row[0] for row in table.rows[:5] if row)])
    if table.separator is not None and _CODE.search((top if table.header else text)[:2000]):
        raise _refusal(source, "looks like a program's source")
    cells = [cell for row in sample_of(table.rows) for cell in sample_of(row) if cell]
    lengths = Counter(map(len, cells))
    is_even = max(lengths.values(), default=0) >= 0.8 * len(cells) < 1.5 * len(set(cells))
    lettered, figures = table.holding(is_word), table.holding(has_digit)
    if table.header or (lettered and figures):
        return _table_entries(table, lettered)
    if len(table.holding(bool)) <= 1:
        return _list_entries(table)
    if is_even or (len(table.rows) == 1 and table.separator != " " and " " not in "".join(cells)):
        return _grid_entries(table)
    if lettered:
        raise _refusal(source, "is prose, or a table with no header that names its words")
    return _table_entries(table, lettered)


def _list_entries(table: Table) -> Entries:
    """A word on each line, perhaps under a heading. In a sorted list, "words" is a word."""
    texts, places = list(map(str.strip, map(" ".join, table.rows))), list(table.places)
    at = next((at for at, text in enumerate(texts[:5]) if is_word(text)), 0)
    top = texts[at : at + 9]
    is_listed = not top[1:] or (len(top[0]) == len(top[1]) and top == sorted(top))
    if not is_listed and is_named(top[0], [_LIST_NAME]) and table.separator is not None:
        remark = f"took {texts.pop(at)!r} on line {places.pop(at)} as a header"
        return Entries(table, texts, places, (), remark)
    return Entries(table, texts, places)


def _grid_entries(table: Table) -> Entries:
    """Several words on each line, perhaps under a shorter line that names them."""
    rows = list(table.rows)
    check_entries(sum(map(len, rows)), table.source)
    if rows[1:] and len(rows[0]) < len(rows[1]) and is_named(" ".join(rows[0]), _WORD_NAMES):
        rows[0] = ()
    places = [place for place, row in zip(table.places, rows, strict=True) for cell in row if cell]
    return Entries(table, [cell for row in rows for cell in row if cell], places)


def _table_entries(table: Table, lettered: list[int]) -> Entries:
    """The column of words, and that of counts. Without names, there must be only one of each."""
    words, counts = table.named(_WORD_NAMES), table.named(_COUNT_NAMES)
    if lettered and words not in lettered and words != table.named([_DIGITS_NAME]):
        words = None  # what seemed a header is a title, such as "Daily words"
    is_headed = words is not None
    if not is_headed and (table.separator is not None or not table.header):
        digits = [at for at in table.holding(is_numeric) if _is_one_length(table.column(at))]
        words = table.only(lettered or digits, "word")
    if words is None:
        raise _refusal(table.source, "has no column of words")
    texts, remark = table.column(words), ""
    numeric = [at for at in table.holding(_is_number) if at != words]
    known = {at: [n for n in numbers(table.column(at)) if n is not None] for at in numeric}
    known = {at: values for at, values in known.items() if len(set(values)) > 1}
    if counts is None and (tally := table.named(["n"])) in known and not _is_run(known[tally]):
        counts = tally  # n may head counts or the rows' numbers
    if counts is None and not is_headed:
        is_object = table.separator is None and words == 0
        # In a short object of counts, a run such as 1, 2, 3 is chance.
        unranked = [at for at in known if not _is_run(known[at]) or (is_object and len(texts) < 9)]
        if (counts := table.only(unranked, "count")) is not None:
            rise = known[counts] == sorted(known[counts])
            if rise and not is_object:
                cause = f"has rising numbers in column {counts + 1}, as ranks do"
                raise _refusal(table.source, cause)
            if rise:
                remark = "took the numbers as counts, though they rise as ranks do"
            elif not is_object and known[counts] != sorted(known[counts], reverse=True):
                remark = f"took column {counts + 1} as counts (if not, head the words 'word')"
    if counts is None and any(at > words or known[at] != sorted(known[at]) for at in known):
        remark = "no column is headed 'count', so the words weigh the same"
    values = _counts_in(table, counts)
    if values and texts[-1].lower() == "total" and _is_sum(values):  # a spreadsheet's last row
        texts, values = texts[:-1], values[:-1]
    return Entries(table, texts, table.places, values, remark)


def _counts_in(table: Table, at: int | None) -> list[float | None]:
    if at is None:
        return []
    values, width = numbers(table.column(at)), table.width
    for place, row, value in zip(table.places, table.rows, values, strict=True):
        if value is not None and (value < 0 or (len(row) > width and row[-1].isdecimal())):
            fault = "a negative count" if value < 0 else "too many cells (1,234 needs quotes)"
            raise FileError(f"{table.source} has {fault} on {table.where([place])}.")
    return values


def _is_sum(values: list[float | None]) -> bool:
    """Whether the last of some numbers is the sum of the others."""
    return math.isclose(values[-1] or 0, sum(filter(None, values[:-1])), rel_tol=0.001)


def _is_number(cell: str) -> bool:
    return number(cell) is not None


def _is_one_length(cells: list[str]) -> bool:
    return len(set(map(len, cells))) == 1 and len(cells[0]) >= MIN_LENGTH


def _is_run(values: list[float]) -> bool:
    """Whether numbers count the rows, in any order, as ranks and line numbers do."""
    return all(after - before == 1 for before, after in pairwise(sorted(values)))


def _refusal(source: str, cause: str) -> FileError:
    return FileError(f"{source} {cause}. {_EXAMPLE}")


def word_list_of(
    entries: Entries, spelling: Spelling, length: int | None, likely: int | None, names: bool
) -> WordList:
    """The words among some entries, with capitalised ones only if `names` are wanted.

    Without a `length`, a file of mixed lengths gives the `likely` one if it has such words.
    """
    texts, source = entries.texts, entries.table.source
    normal = [
        text if text.isascii() and text.islower() else spelling.normal(text[:_LONGEST_ENTRY])
        for text in texts
    ]
    # A file is of letters or of digits, and a stray number among words is a scrap.
    numeric = sum(is_numeric(word) - is_word(word) for word in sample_of(normal)) > 0
    if numeric:
        sizes = [len(w) if len(w) >= MIN_LENGTH and is_numeric(w) else 0 for w in normal]
    else:
        sizes = [len(w) if w.isalpha() else len(letters(w)) if is_word(w) else 0 for w in normal]
    others = [at for at, size in enumerate(sizes) if not size]
    scraps = [at for at in others if numeric or not is_word(normal[at].translate(_PUNCTUATION))]
    if len(others) == len(texts) or len(scraps) > len(texts) / 2 + 1:
        raise _refusal(source, "has no words in it" if not any(sizes) else "is mostly not words")
    lengths = Counter(filter(None, dict(zip(normal, sizes, strict=True)).values()))
    if numeric and not (length or likely) and max(lengths.values()) < 0.75 * lengths.total():
        raise _refusal(source, "has numbers of mixed lengths, as counts are (or give --length)")
    length = _chosen_length(lengths, source, length, likely)
    fitting = [at for at, size in enumerate(sizes) if size == length]
    # Capitals mark names only where most words have none. Spreadsheets respell true and false.
    lower = [at for at in fitting if texts[at] in (texts[at].lower(), "TRUE", "FALSE")]
    kept = lower if len(lower) * 2 >= len(fitting) and not names else fitting
    counts = _pooled_counts(entries, normal, kept)
    is_weighted = any(counts.values())

    dropped = {
        ("word of another length", "words of other lengths"): len(texts) - len(others + fitting),
        ("capitalised word", ""): len(fitting) - len(kept),
        ("possessive or compound", "possessives and compounds"): len(others) - len(scraps),
    }
    remarks: list[str] = []
    if parts := [count_of(count, *nouns) for nouns, count in dropped.items() if count]:
        remedy = " (--keep-capitalised keeps the capitalised ones)" if kept != fitting else ""
        remarks.append(Message("dropped {}{}", ", ".join(parts), Either(remedy, "")))
    if scraps:
        where = entries.table.where(entries.places[at] for at in scraps)
        remarks.append(f"skipped what is not a word on {where}")
    if is_weighted and (missing := list(counts.values()).count(0)):
        remarks.append(f"{count_of(missing, 'word')} with no count rank below the rarest")
    remarks += filter(None, [entries.remark])
    summary = f"{source}: read {count_of(len(counts), 'word')} of {length} letters"
    notices = (Message("{}; {}.", summary, join(remarks, "; ")),) if remarks else ()
    return WordList(tuple(counts), _positive(counts) if is_weighted else None, notices)


def _pooled_counts(entries: Entries, normal: list[str], kept: list[int]) -> dict[str, float]:
    """Each word once, with its count or else 0. A repeated line adds nothing."""
    counts: dict[str, float] = dict.fromkeys((normal[at] for at in kept), 0)
    if entries.counts:
        lines = ((normal[at], entries.texts[at], entries.counts[at]) for at in kept)
        for word, _, count in dict.fromkeys(lines):
            counts[word] = min(counts[word] + (count or 0), 1e300)
    if len(counts) > lexicon.MAX_WORDS:
        limit = f"{lexicon.MAX_WORDS:,} words of one length"
        raise FileError(f"{entries.table.source} is over the limit of {limit}.")
    return counts


def _positive(counts: dict[str, float]) -> dict[str, float]:
    """Counts as weights that are never zero, nor too small to compute with."""
    rarest = min(count for count in counts.values() if count)
    floor = max(max(counts.values()) * 1e-30, 1e-300)
    return {word: max(count or rarest / 2, floor) for word, count in counts.items()}


def _chosen_length(sizes: Counter[int], source: str, wanted: int | None, likely: int | None) -> int:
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
