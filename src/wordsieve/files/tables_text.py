"""Finds the table in lines of text: its separator, its header and its records, or a plain list."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import mode

from wordsieve.files import tables
from wordsieve.files.cells import looks_like_date, with_date_joined
from wordsieve.files.tables import Role, Table, list_of, most, sample_of, table_of
from wordsieve.files.text import Line, csv_rows, numbered_lines, unquoted
from wordsieve.rules.spelling import is_playable, is_word

# The likelier first. A space stands for any white space.
_SEPARATORS = ("\t", ";", "|", ",", " - ", ":", "=", " ")
_LONGEST_RECORD = 20_000
_HEADING_LINES = 10
_RULE = re.compile(r'(?:[-=+|:,;\s]|"")++')
_AS_SPACES = str.maketrans(",;|", "   ")
_THIN_SPACE = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3})")
_THOUSANDS = re.compile(r"(?<=[^\W\d],) *(\d{1,3}(?:,\d{3})+)$")  # unquoted, after the word
_LABEL = re.compile(r"^[(\[]?(\d+)[)\].](?=\s|[^\W\d])")  # of an item in a numbered list
_BULLETS = ("-", "*", "•")

Fields = list[str]


def text_table(text: str, source: str, roles: Sequence[Role]) -> Table:
    """The table in some text. The first of the roles is that of the column that it must have."""
    lines = list(numbered_lines(text, indented=True))
    if most(_LABEL.match(line) for _, line in sample_of(lines)):
        lines = [(at, _LABEL.sub(r"\1. ", line)) for at, line in lines]
    titled = len(lines) > 1 and lines[1][0] > lines[0][0] + 1  # a blank line sets a title off
    sample = [line for _, line in sample_of(lines[titled:]) if len(line) < _LONGEST_RECORD]
    joined = with_date_joined if most(map(_has_spelt_out_date, sample[1:] or sample)) else str
    if separator := _separator([joined(line) for line in sample]):
        whole = [line for line in lines if not _RULE.fullmatch(line[1])]
        cut = _cut([(at, joined(line)) for at, line in whole], separator)
        places, rows = [at for at, _ in cut], [row for _, row in cut]
        if table := headed_table(source, places, rows, roles, spaced=separator == " "):
            return table
    return _plain_list(lines, source, roles)


def headed_table(
    source: str,
    places: Sequence[int],
    rows: list[Fields],
    roles: Sequence[Role],
    spaced: bool = False,
) -> Table | None:
    """Rows as a table under their header, or None if they are just a list, several to a row."""
    records = [row for row in sample_of(rows) if _is_record(row)]
    # Up to two lines are a title and a header.
    with_figures = bool(records) and len(records) * 2 > len(sample_of(rows)) - 2
    records = records if with_figures else [row for row in sample_of(rows) if _filled(row) > 1]
    if not records:
        return None
    width = Counter(map(len, reversed(records))).most_common(1)[0][0]
    records = [row for row in records if len(row) == width]
    if with_figures:
        start, header = _start_of_records(rows, records, roles)
    else:
        start, header = _start_of_words(rows, width, roles)
        named = header and not spaced and (width == 2 or len(set(map(len, header))) > 1)
        if not (named and rows[start:]) and not _columns_differ(records[bool(header) :], rows):
            return None
    if spaced and len(header) != width:  # its names have spaces in them
        header = []
    if len(header) == width - 1 and most(row[0].isdecimal() and row[-1] for row in records):
        header = ["", *header]  # as R heads a table with numbered rows
    width = max(width, len(header))
    kept = [at for at in range(start, len(rows)) if rows[at] != header]
    body = [_unindented(rows[at], width) for at in kept]
    table = table_of(source, [places[at] for at in kept], body, (header + [""] * width)[:width])
    if start > 2:
        table.remarks.append(f"took {table.where(places[:start])} as a heading")
    return table


def _has_spelt_out_date(line: str) -> bool:
    """Whether a line has a date and a word besides, unlike "march 12" in a table of counts."""
    joined = with_date_joined(line)
    return joined != line and any(map(is_word, re.findall(r"[\w-]+", joined)))


def _separator(sample: list[str]) -> str | None:
    """The likeliest separator that cuts most lines into a word and more, best of all a figure.

    A sniffer knows nothing of words, so titles, spelt-out dates and 1,234 mislead it.
    """
    lettered = most(any(map(str.isalpha, line)) for line in sample)
    fits = is_word if lettered else is_playable
    separators = [s for s in _SEPARATORS if lettered or s != "="]

    def is_divided(row: Fields) -> bool:
        return _filled(row) > 1 and any(map(fits, row))

    tests: tuple[Callable[[Fields], bool], ...] = (_is_record, is_divided)
    rows = {s: [_cut([(0, line)], s)[0][1] for line in sample if s in line] for s in separators}
    for test in tests:
        hits = {s: sum(map(test, rows[s])) for s in separators}
        best = max(hits.values())
        if best and best * 2 > len(sample) - 2:
            return next(s for s in separators if hits[s] >= best * 0.8)
    return None


def _cut(lines: list[Line], separator: str) -> list[tuple[int, Fields]]:
    """Each record's line number and cells."""
    lines = [(at, line[:_LONGEST_RECORD]) for at, line in lines]
    if separator == " ":
        parts = ((at, _THIN_SPACE.sub("", line).split()) for at, line in lines)
        return [(at, [unquoted(c.strip(",;:[]()")) for c in row]) for at, row in parts]
    if separator == " - ":
        return csv_rows([(at, line.replace(separator, "\t")) for at, line in lines], "\t")
    if separator == "," and any(line[-4:-3] == "," and line.count(",") > 1 for _, line in lines):
        # about,5,123 has two cells or three, as the lines that leave no doubt have.
        sure = [line for _, line in sample_of(lines) if not _THOUSANDS.search(line)]
        usual = mode(line.count(",") for line in reversed(["", *sure]))
        lines = [
            (at, text if '"' in text or text.count(",") == usual else _THOUSANDS.sub(r'"\1"', text))
            for at, text in lines
        ]
    return csv_rows(lines, separator)


def _unindented(row: Fields, width: int) -> Fields:
    return row[1:] if len(row) > width and not row[0] and row[-1] else row


def _filled(row: Fields) -> int:
    return len(row) - row.count("")


def _is_figure(cell: str) -> bool:
    """Whether a cell is a number or a date, perhaps with a label, as in "Wordle #12"."""
    return bool(re.match(r"[-+.#]?\d|\w{1,9} #?\d[\d,]{0,9}$", cell)) or looks_like_date(cell)


def _is_record(row: Fields) -> bool:
    return any(map(is_word, row)) and any(map(_is_figure, row))


def _roles_named(row: Fields, roles: Sequence[Role]) -> int:
    return sum(any(map(role.sureness, row[: tables.MAX_COLUMNS])) for role in roles)


def _start_of_records(
    rows: list[Fields], records: list[Fields], roles: Sequence[Role]
) -> tuple[int, Fields]:
    """Where the records of a table with figures start, and the header above them."""
    figures = [
        at for at, column in enumerate(zip(*records, strict=True)) if most(map(_is_figure, column))
    ]

    def is_whole(row: Fields) -> bool:
        return _is_record(row) and all(at < len(row) and _is_figure(row[at]) for at in figures)

    def is_blank_or_whole(row: Fields) -> bool:
        return all(not row[at] or _is_figure(row[at]) for at in figures if at < len(row))

    def is_header(row: Fields, names: int) -> bool:
        unnamed = (cell for cell in row if not _roles_named([cell], roles))
        return _roles_named(row, roles) >= names and not any(map(_is_figure, unnamed))

    first = next((at for at, row in enumerate(rows) if is_whole(row)), 0)
    # A title may pass for a record, and lines under a header are records, however faulty.
    headers = [at for at, row in enumerate(rows[:_HEADING_LINES]) if is_header(row, 2)][:1]
    headers = headers or [at for at in range(first)[:100] if is_header(rows[at], 1)]
    if headers:
        at = max(headers, key=lambda at: (_filled(rows[at]) > 1, -at))
        return at + 1, rows[at]
    # Records with blank figures may come first, so only a full row is a header.
    above = [at for at in range(first) if _filled(rows[at]) > 1 and not _is_record(rows[at])]
    if above:
        return above[-1] + 1, rows[above[-1]]
    partial = (at for at in range(first) if _is_record(rows[at]) and is_blank_or_whole(rows[at]))
    return next(partial, first), []


def _start_of_words(rows: list[Fields], width: int, roles: Sequence[Role]) -> tuple[int, Fields]:
    """Where the records of a table of words alone, or of figures alone, start, and its header."""
    for at, row in enumerate(rows[:_HEADING_LINES]):
        if _filled(row) > 1 and len(row) >= width:
            return (at + 1, row) if _roles_named(row, roles) else (at, [])
    return 0, []


def _columns_differ(records: list[Fields], rows: list[Fields]) -> bool:
    """Whether rows are regular, with columns of different kinds. A list's are all alike."""

    def kind(column: Sequence[str]) -> tuple[bool, ...]:
        playable = most(map(is_playable, column))
        if len(column) < max(len(records[0]), 4):  # too few to show more
            return (playable,)
        return playable, len(set(map(len, column))) == 1, len(set(column)) * 2 > len(column)

    columns = [column for column in zip(*records, strict=True) if any(column)]
    regular = len(records) > 1 and len(records) >= len(sample_of(rows)) * 0.8 - 2
    return regular and len({kind(c) for c in columns if c[0] not in _BULLETS}) > 1


def _plain_list(lines: list[Line], source: str, roles: Sequence[Role]) -> Table:
    """The entries of a list, one or several to a line."""
    rest = [line[:_LONGEST_RECORD].strip().strip(",;") for _, line in sample_of(lines[1:])]
    one_a_line = len(rest) > 1 and most(len(line.split()) == 1 for line in rest)
    entries: list[str] = []
    places: list[int] = []
    scraps = []
    for at, line in lines:
        if line.isalnum():
            entries.append(line)
            places.append(at)
            continue
        parts = line.translate(_AS_SPACES).split(maxsplit=tables.MAX_ENTRIES)
        tables.check_entries(len(entries) + len(parts), source)
        parts = [part for part in dict.fromkeys(parts) if part not in _BULLETS]
        is_phrase = one_a_line and len(parts) > 1 and not re.search("[,;]", line)
        if is_phrase or (at == lines[0][0] and len(parts) == 2 == _roles_named(parts, roles)):
            scraps.append(at)  # a title, or the header of a table that has lost its figures
            continue
        entries += [part if part.isalnum() else unquoted(part.strip("[]")) for part in parts]
        places += [at] * len(parts)
    table = list_of(source, entries, places)
    table.scraps = scraps
    if one_a_line and len(entries) > 1 and _is_lone_header(entries, roles[0]):
        table.columns[0].name = entries.pop(0)
        table.remarks.append(f"took {table.columns[0]} on line {places.pop(0)} as a header")
    return table


def _is_lone_header(entries: list[str], role: Role) -> bool:
    """Whether a list starts with its name. Among five-letter words in order, "words" is a word."""
    in_order = entries[:9] == sorted(entries[:9])
    surely_a_name = role.sureness(entries[0]) >= len(role.names) - 1
    return surely_a_name and (len(entries[0]) != len(entries[1]) or not in_order)
