"""Finds the entries in a word file: which column has the words, and which their counts."""

import re
from typing import NamedTuple

from wordsieve.errors import FileError
from wordsieve.files.cells import looks_like_date, number, numbers
from wordsieve.files.tables import Column, Role, Table, list_of, most, sample_of
from wordsieve.files.tables_json import json_table
from wordsieve.files.tables_text import text_table
from wordsieve.files.text import numbered_lines
from wordsieve.rules.spelling import is_numeric, is_playable, is_word
from wordsieve.words.lexicon import USUAL_LENGTH

_WORD = Role(
    "word",
    (
        "words?",
        "answers?|solutions?|guesses|word ?list|primes|equations?",
        "(?:.* )?(?:words?|headword|lemma|term|token|key|wort|mot|palabra|parola|palavra)",
    ),
    is_word,
)
_NUMERIC_WORD = Role(
    "word",
    ("words?|primes?|equations?|expressions?",),
    lambda cell: is_playable(cell) and is_numeric(cell) and not looks_like_date(cell),
)
_NOT_COUNTS = (
    r"rank|index|number|length|letter|syllable|vowel|puzzle|unnamed|#"
    r"|\b(?:id|no|nr|num|len|pos|position|order|day|date|year|level|game|wordle|epoch)\b"
)
_COUNT = Role(
    "count",
    (
        "counts?",
        "(?:number|no|num) (?:of )?(?:occur|use|hit).*",
        rf"(?!.*(?:{_NOT_COUNTS}|countr)).*(?:count|freq|weight|prob|occur|häufig|fréq|frec).*",
    ),
    lambda cell: number(cell) is not None,
)
_ROLES = (_WORD, _COUNT, _NUMERIC_WORD._replace(names=("prime|expressions?",)))
# With fewer numbers than this, an even spread may be chance, and only small ones are ranks.
_ENOUGH, _HIGHEST_RANK = 8, 200


class Entries(NamedTuple):
    """What a table offers as words, each with a count if it has counts."""

    table: Table
    texts: list[str]
    counts: list[float | None] | None = None


def find_entries(text: str, source: str) -> Entries:
    """The entries of a word file."""
    table = (
        json_table(text, source, _ROLES)
        or _hunspell_stems(text, source)
        or text_table(text, source, _ROLES)
    )
    if len(table.columns) == 1:
        if _is_counts_alone(table.columns[0]):
            raise FileError(
                f"{source} has counts but no words. If its numbers are the words, head them 'word'."
            )
        return Entries(table, table.columns[0].cells)
    words = _word_column(table)
    if words is None:
        return Entries(table, [])
    counts = _count_column(table, words)
    table.note_choice(words=words, counts=counts)
    return Entries(table, words.cells, numbers(counts.cells) if counts else None)


def _is_counts_alone(column: Column) -> bool:
    """Whether a list is of counts: so headed, or of mixed lengths and not rising as primes do."""
    if column.name or not column.holds(number):
        return False
    sizes, values = list(map(len, column.sample)), _values(column)
    alike = max(map(sizes.count, sizes)) / len(sizes)
    is_mixed = alike < (1 if values == sorted(values, reverse=True) else 0.8)
    return bool(_COUNT.sureness(column.cells[0])) or (is_mixed and values != sorted(set(values)))


def _hunspell_stems(text: str, source: str) -> Table | None:
    """The stems, if this is a Hunspell dictionary. Its lines that start with a tab are comments."""
    if not re.search(r"/\S", text) and not re.match(r"\d+\s*?\n\t", text):
        return None
    lines = list(numbered_lines(text, indented=True))
    stems = [(at, line) for at, line in lines if line[0] != "\t"]
    flags = [bool(re.match(r"[^\W\d]+/\S", line)) for _, line in sample_of(stems)]
    is_counted = bool(stems) and stems[0][1].isdigit()
    commented = len(lines) > len(stems) > 1 and not stems[1][1].isdigit()
    if not (is_counted and (any(flags) or commented)) and sum(flags) * 4 <= len(flags):
        return None
    stems = stems[is_counted:]
    entries = [re.split(r"[/\s]", line, maxsplit=1)[0] for _, line in stems]
    table = list_of(source, entries, [at for at, _ in stems])
    table.remarks.append("a Hunspell dictionary has stems, so inflections are missing")
    return table


def _word_column(table: Table) -> Column | None:
    """The column of words. They are of letters, unless a name says otherwise or there are none."""
    evidence = (
        lambda column: not column.holds(str.isdecimal) or not _is_ranks(column, leads=False),
        lambda column: len(set(map(len, column.sample))) == 1,
        lambda column: set(map(len, column.sample)) == {USUAL_LENGTH},
    )
    numeric = None if table.named(_WORD) else table.named(_NUMERIC_WORD)
    words = numeric or table.choose(_WORD, *evidence) or table.choose(_NUMERIC_WORD, *evidence)
    return None if words and _COUNT.sureness(words.name) else words


def _count_column(table: Table, words: Column) -> Column | None:
    """The column of counts. Ranks, days and lengths are not counts."""
    dated = any(column.holds(looks_like_date) for column in table.columns)

    def could_be_counts(column: Column) -> bool:
        return not (
            column.is_named(_NOT_COUNTS)
            or _is_ranks(column, leads=column.at < words.at)
            or (dated and sorted(values := _values(column)) in (values, values[::-1]))
            or all(cell == str(len(w)) for cell, w in zip(column.cells, words.cells, strict=True))
        )

    numeric = [c for c in table.fitting(_COUNT) if c is not words and c.varies]
    possible = list(filter(could_be_counts, numeric))
    if counts := table.named(_COUNT):
        table.chose |= any(column is not counts for column in possible)
        return counts
    counts = table.only([c for c in possible if not _counts_lines(c)] or possible, _COUNT)
    if counts is None and numeric:
        table.remarks.append(
            f"the words weigh the same, since column {numeric[0]} does not look like counts "
            "(head it 'count' if it is)"
        )
    elif counts:
        others = [column for column in numeric if column is not counts]
        may_be_ranks = counts.at < words.at and _values(counts) == sorted(set(_values(counts)))
        table.chose |= bool(counts.name) or may_be_ranks or not all(map(_counts_lines, others))
    return counts


def _values(column: Column) -> list[float]:
    return [value for value in map(number, column.cells) if value is not None]


def _counts_lines(column: Column) -> bool:
    values = _values(column)
    return any(values == list(range(start, start + len(values))) for start in (0, 1))


def _is_ranks(column: Column, *, leads: bool) -> bool:
    """Whether numbers are places in a list: whole, different, and evenly spread.

    A rising column that `leads` the words may have gaps, as when other lengths were taken out.
    """
    values = _values(column)
    if column.holds(lambda cell: cell.endswith(".")):
        return True
    if len(set(values)) < len(values) * 0.95 or not most(map(float.is_integer, values)):
        return False
    rising = leads and len(values) > 1 and values == sorted(values)
    if len(values) >= _ENOUGH:  # counts that rise are far from even: the last dwarfs the middle one
        is_dense = max(values) - min(values) < len(values) * 1.25
        return is_dense or (rising and values[-1] <= values[len(values) // 2] * 4)
    return (rising and values[-1] < _HIGHEST_RANK) or (len(values) > 2 and _counts_lines(column))
