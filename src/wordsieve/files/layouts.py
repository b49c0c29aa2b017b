"""Finds the entries in a word file: a list, a table, JSON or a Hunspell dictionary."""

import contextlib
import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordsieve.errors import FileError
from wordsieve.files.text import cells, line_list, numbered_lines, unquoted
from wordsieve.rules.spelling import is_word

_SAMPLE = 200
_GROUPED = re.compile(r"\d{1,3}(?:[,\s'’]\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+|\d{1,3}")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?%?")
_LIST_SEPARATORS = re.compile(r"[\s,;|]+")
# What comes before a list that was copied out of a program, such as "const words = ".
_DECLARATION = re.compile(r"\A[\w \t:\[\]]{1,80}=[ \t]*(?=\[)")
_BULLETS = ("-", "*", "•")
_LIST_HEADERS = ("word", "words", "answers", "guesses", "solution", "solutions", "wordlist")
_COUNT_HEADER = re.compile("count|freq|weight|prob|occur", re.IGNORECASE)
_RANK_HEADER = re.compile("rank|index|number|^id$|^no|^#$", re.IGNORECASE)

Line = tuple[int, str]


class Entry(NamedTuple):
    """Something that a file offers as a word."""

    line: int
    text: str
    weight: float | None = None


@dataclass
class Layout:
    """A file's entries, the lines that could not be read, and remarks on how it was read."""

    entries: list[Entry] = field(default_factory=list)
    scraps: list[int] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unit: str = "line"


def find_entries(text: str, source: str) -> Layout:
    """The entries of a word file."""
    if text.lstrip()[:1] in ("[", "{"):
        for document in (text, f"[{','.join(filter(str.strip, text.splitlines()))}]"):
            with contextlib.suppress(json.JSONDecodeError, RecursionError):
                return _from_json(json.loads(document), source)
    text = _DECLARATION.sub("", text, count=1)
    lines = list(numbered_lines(text))
    if _is_hunspell(lines):
        stems = [Entry(n, re.split(r"[/\s]", line)[0]) for n, line in lines if not line.isdigit()]
        return Layout(
            stems, remarks=["a Hunspell dictionary has stems, so inflections are missing"]
        )
    if separator := _table_separator(lines):
        return _from_table([(n, _row(line, separator)) for n, line in lines], source)
    return _from_list(_word_column(lines) or lines)


def _word_column(lines: list[Line]) -> list[Line] | None:
    """The column headed "word" in a table with no numbers, such as words and their meanings."""
    for separator in "\t;|," if lines[1:] else "":
        header = [cell.lower() for cell in cells(lines[0][1], separator)]
        named = [at for at, cell in enumerate(header) if cell in _LIST_HEADERS]
        # In a list of several words a line, every entry of the first has the same length.
        if named and len(header) > 1 and (len(set(map(len, header))) > 1 or len(header) == 2):
            rows = [(at, cells(line, separator)) for at, line in lines[1:]]
            return [(at, row[named[0]]) for at, row in rows if len(row) > named[0]]
    return None


def number(cell: str) -> float | None:
    """The value of a number as people write them, such as 1234, 1,234, 0.5, 0,5 or 3e-4."""
    if _GROUPED.fullmatch(cell) and not cell.startswith("0"):
        value = float(re.sub(r"\D" if cell.count(".") > 1 else r"[^\d.]", "", cell))
    elif _DECIMAL.fullmatch(cell):
        value = float(cell.rstrip("%").replace(",", "."))
    else:
        return None
    return value if math.isfinite(value) else None


def _sample(lines: list[Any]) -> list[Any]:
    return lines[:: len(lines) // _SAMPLE + 1]


def _is_hunspell(lines: list[Line]) -> bool:
    flagged = sum(bool(re.match(r"[^\W\d]+/\S", line)) for _, line in _sample(lines))
    return flagged > 0 and (lines[0][1].isdigit() or flagged * 4 > len(_sample(lines)))


def _from_list(lines: list[Line]) -> Layout:
    layout = Layout()
    rest = _sample(lines[1:])
    one_a_line = sum(len(line.strip(",;").split()) == 1 for _, line in rest) * 2 > len(rest) > 1
    for at, line in lines:
        if line.isalpha():
            layout.entries.append(Entry(at, line))
            continue
        parts = [part for part in _LIST_SEPARATORS.split(line) if part and part not in _BULLETS]
        if at == lines[0][0] and len(parts) == 2 and all(_is_header([part]) for part in parts):
            layout.scraps.append(at)  # the header of a table that has lost its numbers
            continue
        if one_a_line and len(parts) > 1 and not re.search("[,;]", line):
            layout.scraps.append(at)  # a title or a phrase
            continue
        for part in parts:
            bare = unquoted(part.strip("[]"))
            if bare or len(parts) > 1:
                layout.entries.append(Entry(at, bare or part))
    if len(layout.entries) > 1 and layout.entries[0].text.lower() in _LIST_HEADERS and one_a_line:
        first, second = (entry.text for entry in layout.entries[:2])
        # In a list of five-letter words, "words" is taken as a word if it keeps their order.
        in_order = [entry.text for entry in layout.entries[:9]]
        if len(first) != len(second) or in_order != sorted(in_order):
            layout.remarks.append(
                f"took {first!r} on line {layout.entries.pop(0).line} as a header"
            )
    return layout


def _row(line: str, separator: str) -> list[str]:
    if separator == "," and '"' not in line:  # keep an unquoted 1,234 after the word in one cell
        line = re.sub(r"(?<=[^\W\d],) *(\d{1,3}(?:,\d{3})+)$", r'"\1"', line)
    if separator == " ":
        line = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3})", "", line)
    return cells(line, separator)


def _is_header(row: list[str]) -> bool:
    return any(cell.lower() in _LIST_HEADERS or _COUNT_HEADER.match(cell) for cell in row)


def _is_record(row: list[str]) -> bool:
    return any(map(is_word, row)) and any(number(cell) is not None for cell in row)


def _table_separator(lines: list[Line]) -> str | None:
    """The separator with which most lines hold a word and a number."""
    sample = [line for _, line in _sample(lines) if len(line) < 2000]
    records = {s: sum(_is_record(_row(line, s)) for line in sample) for s in "\t;|,: "}
    best = max(records, key=records.__getitem__)
    # Up to two lines are a title and a header.
    return best if records[best] and records[best] * 2 > len(sample) - 2 else None


def _from_table(rows: list[tuple[int, list[str]]], source: str) -> Layout:
    records = [row for _, row in _sample(rows) if _is_record(row)]
    width = Counter(map(len, reversed(records))).most_common(1)[0][0]
    records = [row for row in records if len(row) == width]
    columns = list(zip(*records, strict=True))
    word_at = max(range(width), key=lambda at: len(set(filter(is_word, columns[at]))))
    numeric = [
        at
        for at, column in enumerate(columns)
        if sum(number(cell) is not None for cell in column) * 2 > len(column)
    ]

    def fits(row: list[str]) -> bool:
        return len(row) >= width and all(number(row[at]) is not None for at in numeric)

    first = next((i for i, (_, row) in enumerate(rows) if fits(row) and _is_record(row)), 0)
    # Lines between a recognisable header and the first good record are records too.
    first = next((i + 1 for i in reversed(range(first)) if _is_header(rows[i][1])), first)
    header = rows[first - 1][1] if first else []
    body = rows[first:]
    count_at = _count_column(
        numeric, header, [row for _, row in body[:_SAMPLE] if fits(row)], source
    )
    layout = Layout()
    if first > 2:
        layout.remarks.append(f"took {line_list([at for at, _ in rows[:first]])} as a heading")
    if count_at is None:
        layout.remarks.append("its numbers only count the lines, so the words weigh the same")
    counts = [row[count_at] for _, row in body if count_at is not None and len(row) > count_at]
    dotted = all(map(_DOTTED_THOUSANDS.fullmatch, counts)) and not all("." in c for c in counts)
    for at, row in body:
        if len(row) <= word_at or row == header:
            layout.scraps.append(at)
            continue
        cell = row[count_at] if count_at is not None and len(row) > count_at else ""
        weight = number(cell.replace(".", "") if dotted else cell)
        layout.entries.append(Entry(at, row[word_at], weight))
    return layout


def _count_column(
    numeric: list[int], header: list[str], rows: list[list[str]], source: str
) -> int | None:
    """Which column holds the counts. None if there are only ranks."""

    def titled(at: int, pattern: re.Pattern[str]) -> bool:
        return at < len(header) and bool(pattern.search(header[at]))

    def is_rank(at: int) -> bool:
        values = [number(row[at]) for row in rows]
        counts_up = any(values == list(range(start, start + len(rows))) for start in (0, 1))
        return titled(at, _RANK_HEADER) or (counts_up and (len(rows) > 2 or len(numeric) > 1))

    named = [at for at in numeric if titled(at, _COUNT_HEADER) and not titled(at, _RANK_HEADER)]
    others = named[:1] or [at for at in numeric if not is_rank(at)]
    if len(others) > 1:
        places = " and ".join(str(at + 1) for at in others)
        raise FileError(
            f"{source} has numbers in columns {places}. Head the one to use with 'count'."
        )
    return others[0] if others else None


def _from_json(value: Any, source: str) -> Layout:
    if isinstance(value, dict):
        lists = [item for item in value.values() if isinstance(item, list | dict)]
        if len(lists) > 1:
            raise FileError(f"{source} holds several lists. Save the one to use on its own.")
        if lists:
            return _from_json(lists[0], source)
        value = list(value.items())
    layout = Layout(unit="item")
    for at, item in enumerate(value, 1):
        if isinstance(item, dict):
            item = [part for key, part in item.items() if not _RANK_HEADER.search(key)]
        parts = [str(part) for part in item] if isinstance(item, list | tuple) else [item]
        words = [part for part in parts if isinstance(part, str) and number(part) is None]
        weights = [number(part) for part in parts if isinstance(part, str) and part not in words]
        if words:
            layout.entries.append(Entry(at, words[0].strip(), weights[0] if weights else None))
        else:
            layout.scraps.append(at)
    return layout
