"""The one reader of tables: text or JSON in, named columns out. A list is a table too."""

import contextlib
import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, count, product, repeat
from statistics import mode
from typing import Any, TypeVar

from wordsieve.errors import FileError
from wordsieve.rules.spelling import is_playable, is_word
from wordsieve.storage import check_json_size, parse_json
from wordsieve.words.cells import with_dates_joined
from wordsieve.words.text import Line, numbered_lines

MAX_ENTRIES = 2_000_000
MAX_COLUMNS = 100

_SAMPLE = 200
_TOP_LINES = 10
_LINES_IN_A_CELL = 20
_JSON = re.compile(r"\s*+(?:\{|\[(?!\d+\]\s*\w))")  # [1] may start a numbered list
_LABEL = re.compile(r"^[(\[]?(\d+)[)\].](?=\s(?!\d+\.)|[^\W\d])")  # of an item in such a list
_RULE = re.compile(r'(?:[-=+|:,;\s]|"")++')
_SPACES = re.compile(r"(?<!\d)\s|\s(?!\d{3})|[ \t]|(?<=[^\W\d])[:=]|[:=](?=[^\W\d])")
_AROUND_A_CELL = " \t\n\xa0\"'“”‘’`•,;|"

has_digit = re.compile(r"\d").search

T = TypeVar("T")
Row = Sequence[str]


@dataclass
class Table:
    """A file's records, under their header if they have one."""

    source: str
    rows: Sequence[Row] = ()
    places: Sequence[int] = ()
    """Where each row is in the file."""
    header: Row = ()
    separator: str | None = None
    """What divides the cells of a text, or None in JSON. A space stands for any white space."""

    @property
    def width(self) -> int:
        """How many columns it has."""
        usual = mode(map(len, reversed([(), *sample_of(self.rows)])))
        return min(len(self.header) or usual, MAX_COLUMNS)

    def column(self, at: int) -> list[str]:
        """A column's cells, one for each row."""
        return [row[at] if at < len(row) else "" for row in self.rows]

    def holding(self, fits: Callable[[str], object]) -> list[int]:
        """The columns in which most cells that are not blank pass a test."""
        sample = replace(self, rows=sample_of(self.rows))
        columns = (
            list(filter(None, (sample if any(sample.column(at)) else self).column(at)))
            for at in range(self.width)
        )
        return [at for at, cells in enumerate(columns) if most(map(fits, sample_of(cells)))]

    def named(self, names: Sequence[str]) -> int | None:
        """The first column whose heading matches the earliest of some patterns."""
        cells = list(enumerate(self.header[:MAX_COLUMNS]))
        return next((at for name in names for at, cell in cells if is_named(cell, [name])), None)

    def only(self, columns: Sequence[int], name: str) -> int | None:
        """The one of some columns whose cells differ. Several are refused, with the remedy."""
        varied = [at for at in columns if len(set(self.column(at)) - {""}) > 1] or columns
        if len(varied) > 1:
            raise FileError(
                f"{self.source} could have its {name}s in columns {varied[0] + 1} and "
                f"{varied[1] + 1}. Give it a header, with {name!r} above the one to use."
            )
        return varied[0] if varied else None

    def where(self, places: Iterable[int]) -> str:
        """Places for a notice, such as "lines 3, 8, 9, 12, 20 and 40 more"."""
        distinct, unit = sorted(set(places)), "item" if self.separator is None else "line"
        more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
        return f"{unit}{'s' if distinct[1:] else ''} {', '.join(map(str, distinct[:5]))}{more}"


def read_table(text: str, source: str, names: Sequence[str]) -> Table:
    """The table in some text or JSON. `names` are patterns for the headings that are wanted."""
    if _JSON.match(text):
        table = _json_table(_json_value(text, source), source, names)
    else:
        table = text_table(list(numbered_lines(text)), source)
    check_entries(len(table.rows), source)
    return table if table.header else _under_header(table, names)


def text_table(lines: list[Line], source: str) -> Table:
    """Lines as rows of cells, with no header. A numbered list's labels become cells such as #2."""
    lines = [line for line in lines if line[1][0].isalnum() or not _RULE.fullmatch(line[1])]
    if most(with_dates_joined(line) != line for _, line in sample_of(lines)):
        lines = [(at, with_dates_joined(line)) for at, line in lines]
    if most(_LABEL.match(line) for _, line in sample_of(lines)):
        lines = [(at, _LABEL.sub(r"#\1 ", line)) for at, line in lines]
    separator = _separator([(at, line[:1000]) for at, line in sample_of(lines)])
    check_entries(sum(line.count(separator) for _, line in lines) // 10 if separator else 0, source)
    places, rows = _cut(lines, separator)
    return Table(source, rows, places, separator=separator)


def _separator(sample: list[Line]) -> str:
    """A separator that cuts a word out of most lines, but for a title and a header.

    A cell may hold another such separator, so the one that cuts the most lines wins.
    Spaces are the last resort.
    """
    for fits, separators in product((is_word, is_playable), ("\t;|,", " ")):
        shares = {}
        for separator in separators:
            rows = _cut(sample, separator)[1]
            cut = [row for row in rows if len(row) > 1]
            hits = sum(any(map(fits, row)) for row in cut)
            if hits and hits * 2 > len(rows) - 2 + (separator == " "):
                shares[separator] = len(cut) / len(rows)
        if shares:
            return max(shares, key=shares.__getitem__)
    return ""


def _cut(lines: list[Line], separator: str) -> tuple[list[int], list[Row]]:
    """Each record's line number and cells. A quoted cell may run over a few lines."""
    places, texts = [at for at, _ in lines], [line for _, line in lines]
    if not separator:
        return places, [
            (t if t.isalpha() else t.lstrip("-* ").strip(_AROUND_A_CELL),) for t in texts
        ]
    if separator == " ":
        rows = (t.split() if t.replace(" ", "").isalnum() else _spaced_cells(t) for t in texts)
        return places, list(map(_trim, rows))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    with contextlib.suppress(csv.Error):  # a stray quote must not swallow the lines after it
        records = [(_trim(row), reader.line_num) for row in reader]
        starts = [0, *(end for _, end in records)]
        if all(end - at <= _LINES_IN_A_CELL for at, (_, end) in zip(starts, records, strict=False)):
            return [places[at] for at in starts[:-1]], [row for row, _ in records]
    return places, [_trim(text.split(separator)) for text in texts]


def _spaced_cells(line: str) -> list[str]:
    cells = (cell.strip(":()[],;") for cell in _SPACES.split(line))
    return [cell for cell in cells if cell.strip("-–—*•")]


def _trim(cells: list[str]) -> Row:
    """A row without the quotes around its cells, or the blank cells at its end."""
    cells = [cell.strip(_AROUND_A_CELL) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _under_header(table: Table, names: Sequence[str]) -> Table:
    """A table under its header: the row near the top that has the most names, and is no record.

    Without one, a title above rows with figures is left as an empty row, for a notice to name.
    """

    def figures(row: Row) -> tuple[int, ...]:
        return tuple(at for at, cell in enumerate(row[:MAX_COLUMNS]) if has_digit(cell))

    def names_in(row: Row) -> int:
        hits = sum(is_named(cell, names) for cell in row[:MAX_COLUMNS])
        is_listed = is_spaced or len(set(map(len, row))) == 1  # a list of words may have "words"
        is_unlike = hits > 1 or len(figures(row)) < len(usual) if usual else not is_listed
        spans = len(row) == width if is_spaced else max(width, 2) <= len(row) <= MAX_COLUMNS
        return hits if is_unlike and spans else 0

    rows, top, is_spaced = table.rows, table.rows[:_TOP_LINES], table.separator == " "
    width, usual = table.width, mode(map(figures, reversed([(), *sample_of(rows)])))
    if names_in(header := max(top, key=names_in, default=())):
        body = [at for at in range(top.index(header), len(rows)) if rows[at] != header]
        places = [table.places[at] for at in body]
        return replace(table, header=header, rows=[rows[at] for at in body], places=places)
    records = ({*usual} <= {*figures(row)} and (len(row) == width or not is_spaced) for row in top)
    start = next(compress(count(), records), 0) if usual and width > 1 else 0
    return replace(table, rows=[*repeat((), start), *rows[start:]])


def _json_value(text: str, source: str) -> Any:
    """The value of JSON, or the records of JSON Lines."""
    check_json_size(text, source)
    with contextlib.suppress(ValueError, RecursionError):
        if re.match(r"\s*+[\[{].*[\]}]\s*\n\s*+[\[{]", text):
            return [json.loads(line) for line in text.split("\n") if line.strip()]
    return parse_json(text, source)


def _json_table(value: Any, source: str, names: Sequence[str]) -> Table:
    """An array of cells, rows or records, or an object of pairs, perhaps under one wrapping key."""
    if isinstance(value, dict):
        inner = [key for key, part in value.items() if isinstance(part, list | dict)]
        named = [key for key in inner if is_named(key, [*names, "data"])]
        if len(named) == 1 or (len(value) == 1 and inner):
            value = value[(named or inner)[0]]
        elif inner:
            raise FileError(f"{source} holds several lists or nested data. Save one list alone.")
    if isinstance(value, dict):
        is_record = any(is_word(_cell(v)) and is_named(k, names) for k, v in value.items())
        value = [value] if is_record else list(map(list, value.items()))
    check_entries(len(value), source)
    keys = Counter(chain.from_iterable(item for item in value if isinstance(item, dict)))
    if header := [key for key, _ in keys.most_common(MAX_COLUMNS)]:
        check_entries(len(value) * len(header) // 10, source)
        value = (list(map(v.get, header)) if isinstance(v, dict) else [] for v in value)
    rows = [tuple(map(_cell, v)) if isinstance(v, list) else (_cell(v),) for v in value]
    return Table(source, rows, range(1, len(rows) + 1), header)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return str(value) if type(value) in (int, float) else ""


def is_named(heading: str, names: Sequence[str]) -> bool:
    """Whether a heading, with printDate or Print_Date read as "print date", matches a pattern."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:60]).lower()
    return bool(re.fullmatch("|".join(names), " ".join(re.findall(r"[^\W_]+|#", spaced))))


def check_entries(entries: int, source: str) -> None:
    """Refuse more entries than a file may have."""
    if entries > MAX_ENTRIES:
        raise FileError(f"{source} is over the limit of {MAX_ENTRIES:,} entries.")


def sample_of(items: Sequence[T]) -> Sequence[T]:
    """A few items, evenly spread."""
    return items[:: len(items) // _SAMPLE + 1]


def most(outcomes: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if outcome else -1 for outcome in outcomes) > 0
