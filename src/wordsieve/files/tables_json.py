"""Finds the table in JSON, in JSON Lines, or in the source of a program."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from wordsieve.errors import FileError, counted
from wordsieve.files import tables
from wordsieve.files.formats import check_json_size, parse_json
from wordsieve.files.tables import Role, Table, check_entries, list_of, most, table_of
from wordsieve.files.tables_text import headed_table
from wordsieve.messages import quoted
from wordsieve.rules.spelling import MIN_LENGTH, is_playable, is_word

_FEW_KEYS = 30
_DEEPEST = 10
_LONG_ARRAY = 20
_MUCH_CODE = 1000
# json5 takes about 15 seconds for this much.
_LONGEST_JSON5 = 1_000_000

_GAP = r"(?:\s++|(?://|#)[^\n]{0,200}+|/\*[^*]{0,500}+\*/){0,30}+"
_STRING = "|".join(rf"{quote}[^{quote}\n]{{0,60}}+{quote}" for quote in "\"'`")
_WORD = "|".join(rf"""{quote}[\w(][^\s"'`,]{{0,60}}+{quote}""" for quote in "\"'`")
_STRINGS = re.compile(rf"(?:{_WORD})(?:{_GAP},{_GAP}(?:{_STRING}))++")
_ITEM = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*[^*]*\*/")
_FLAT_ARRAY = re.compile(rf"{_GAP}[\[{{]{_GAP}{_STRINGS.pattern}{_GAP},?{_GAP}[\]}}]")
_SPLIT_STRING = re.compile(r"""["'`]([^"'`]++)["'`]{1,3}\)?(?:\s*+\.\w+\(\))?\s*+\.split\(""")
_STRING_JOIN = re.compile(r"""(["'])(?:\s*+\+|[ \r]*+\n)\s*+\1""")
_LIST_IN_CODE = re.compile(
    rf"""(?:=|export default)[^\n"',=]{{0,40}}?[\[({{]{_GAP}(?:{_WORD}){_GAP},{_GAP}["'`]"""
    rf"|{_SPLIT_STRING.pattern}"
)
_DECLARATION = re.compile(
    rf"(?:{_GAP}import .*+)*+{_GAP}(?:[\w \t:.<>\[\]]{{1,80}}=|export default)?\s*+(?=[\[{{])"
)


def json_table(text: str, source: str, roles: Sequence[Role]) -> Table | None:
    """The table in a text, or None if it is neither JSON nor a program with a list in it.

    The first of the roles is that of the column that it must have.
    """
    if (value := _value_in(text, source)) is not None:
        return _table(value, source, roles)
    # Looking for plain strings is many times faster than the patterns.
    may_be_code = ("=" in text or "export default" in text) and any(q in text for q in "\"'`")
    if _FLAT_ARRAY.match(text) or (may_be_code and _LIST_IN_CODE.search(text)):
        return _arrays_in(text, source)
    if re.match(r'\s*+[\[{][\s\[{]*+"', text):
        parse_json(text, source)  # says where it is broken
    if len(text) > _LONGEST_JSON5 and re.match(rf"{_DECLARATION.pattern}\[?\s*+{{", text):
        raise FileError(f"{source} is over 1 MB, so its records must be strict JSON.")
    return None


def _value_in(text: str, source: str) -> Any:
    """The one value in a text: JSON, JSON Lines, or JSON5, which is how programs write data."""
    if not (declaration := _DECLARATION.match(text)):
        return None
    check_json_size(text, source)
    data = text[declaration.end() :]
    with contextlib.suppress(ValueError, RecursionError):
        value, end = _first_value(data)
        if not (rest := data[end:].strip()):
            return value
        if rest.lstrip(", \r\n").startswith(data[0]):
            return [_only_value(line.strip(", \t")) for line in data.splitlines() if line.strip()]
        is_code = "=" in declaration[0] or rest.startswith(";")
        lists = _FLAT_ARRAY.match(data) or _STRINGS.search(rest) or _SPLIT_STRING.search(data)
        return value if is_code and not lists else None
    return None


def _only_value(line: str) -> Any:
    """The value on a line of JSON Lines. A ValueError if more than a comment follows it."""
    value, end = _first_value(line)
    if not re.fullmatch(f"{_GAP},?{_GAP}", line[end:]):
        raise ValueError(line)
    return value


def _first_value(data: str) -> tuple[Any, int]:
    """The value that some data starts with, and where it ends. A ValueError if there is none."""
    try:
        return json.JSONDecoder().raw_decode(data)
    except ValueError:
        if len(data) > _LONGEST_JSON5 or _FLAT_ARRAY.match(data):
            raise
    import json5

    value, error, end = json5.parse(data, consume_trailing=False)
    if error:
        raise ValueError(error)
    return value, end


def _arrays_in(text: str, source: str) -> Table:
    """The strings of a program's long lists."""
    check_entries(text.count(","), source)
    arrays = [
        [_unescaped(string[1:-1]) for string in _ITEM.findall(found[0]) if string]
        for found in _STRINGS.finditer(text)
    ]
    arrays += [
        re.split(r"[\s,;.|]+", _unescaped(string).strip(), maxsplit=tables.MAX_ENTRIES)
        for string in _SPLIT_STRING.findall(_STRING_JOIN.sub("", text) if ".split(" in text else "")
    ]
    wordy = [array for array in arrays if not _is_programs_own(array, len(text))]
    longest = max(wordy, key=len, default=[])
    even = len(set(map(len, longest))) == 1
    lists = [
        array
        for array in wordy
        if len(array) >= min(len(longest) / 3, _LONG_ARRAY)
        and (not even or most(len(string) == len(longest[0]) for string in array))
    ]
    table = list_of(source, list(chain.from_iterable(lists)))
    if len(arrays) > 1:
        sizes = ", ".join(f"{len(array):,}" for array in lists[:5])
        table.remarks.append(f"took {counted(len(lists), 'array')} from its code ({sizes} items)")
    return table


def _is_programs_own(array: list[str], code_length: int) -> bool:
    """Whether a list is of keys, or is a few unlike strings that are lost in much code."""
    is_stray = len(array) < _LONG_ARRAY and len(set(map(len, array))) > 1
    is_stray &= code_length > _MUCH_CODE or "enter" in map(str.lower, array)
    return is_stray or not most(len(string) >= MIN_LENGTH for string in array)


def _unescaped(string: str) -> str:
    if "\\" not in string:
        return string
    return string.encode("latin-1", "backslashreplace").decode("unicode_escape", "replace")


def _table(value: Any, source: str, roles: Sequence[Role]) -> Table:
    remarks = []
    while isinstance(value, dict) and (key := _key_of_data(value, source, roles)) is not None:
        if sum(isinstance(part, list) for part in value.values()) > 1:
            remarks.append(f"took its list {quoted(key)}")
        value = value[key]
    items = _records_of(value, roles) if isinstance(value, dict) else value
    check_entries(len(items), source)
    kinds = set(map(type, items))
    if dict in kinds:
        table = _table_of_objects(items, source)
    elif list in kinds:
        rows = [list(map(_cell, item if isinstance(item, list) else [item])) for item in items]
        headed = headed_table(source, range(1, len(rows) + 1), rows, roles)
        table = headed or list_of(source, list(chain.from_iterable(rows)))
    else:
        table = list_of(source, list(map(_cell, items)))
    table.unit, table.remarks = "item", table.remarks + remarks
    return table


def _key_of_data(value: dict[str, Any], source: str, roles: Sequence[Role]) -> str | None:
    """The key under which an object wraps its data, or None if it is the data itself."""
    if len(value) > _FEW_KEYS or _is_record(value, roles[0]) or _is_by_column(value, roles):
        return None
    inner = {key: part for key, part in value.items() if isinstance(part, list | dict) and part}
    lists = [key for key, part in inner.items() if isinstance(part, list)]
    named = [key for key in inner if roles[0].sureness(key) > 1 or key == "data"]
    if len(named) == 1 and (len(inner) <= 3 or len(inner) < len(value)):
        return named[0]
    if len(only := lists or list(inner)) == 1 and not re.search(r"^\d", only[0]):
        return only[0]
    of_words = [key for key in lists if all(map(is_playable, map(_cell, inner[key][:9])))]
    if len([key for key in of_words if isinstance(inner[key][0], str)]) > 1 or len(named) > 1:
        raise FileError(f"{source} holds several lists. Save the one to use on its own.")
    return None


def _is_record(value: dict[str, Any], role: Role) -> bool:
    """Whether an object is one record, with a word under a key that names the role."""
    return len(value) <= _FEW_KEYS and any(
        role.sureness(key) > 1 and is_word(_cell(part)) for key, part in value.items()
    )


def _is_by_column(value: dict[str, Any], roles: Sequence[Role]) -> bool:
    """Whether an object has a named column under each key, as pandas writes a table."""
    if len(value) > _FEW_KEYS or not all(isinstance(part, list | dict) for part in value.values()):
        return False
    others = [key for key in value if not roles[0].sureness(key)]
    is_named = len(others) < len(value) and any(r.sureness(k) for r in roles for k in others)
    return is_named and len(set(map(len, value.values()))) == 1


def _records_of(value: dict[str, Any], roles: Sequence[Role]) -> list[dict[str, Any]]:
    """An object's records: itself, one for each row of its columns, or some under each key."""
    if _is_record(value, roles[0]):
        return [value]
    if _is_by_column(value, roles):
        columns = [part.values() if isinstance(part, dict) else part for part in value.values()]
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return [{"(key)": key, **_fields(item)} for key, part in value.items() for item in _items(part)]


def _items(part: Any) -> list[Any]:
    """What one key holds: each of a list of like things, or else one thing."""
    return part if isinstance(part, list) and len(set(map(type, part))) == 1 else [part]


def _fields(item: Any, depth: int = 0) -> dict[Any, Any]:
    """An item's values by name or by position, with those of the objects inside it."""
    if not isinstance(item, dict):
        return dict(enumerate(item[: tables.MAX_COLUMNS])) if isinstance(item, list) else {0: item}
    if depth == _DEEPEST or dict not in map(type, item.values()):
        return item
    inner = (_fields(part, depth + 1) for part in item.values() if isinstance(part, dict))
    return {key: part for fields in inner for key, part in fields.items()} | item


def _table_of_objects(items: list[Any], source: str) -> Table:
    records = [_fields(item) for item in items]
    keys = [key for key, _ in Counter(chain.from_iterable(records)).most_common(tables.MAX_COLUMNS)]
    check_entries(len(records) * len(keys) // 10, source)
    rows = [[_cell(record.get(key)) for key in keys] for record in records]
    header = [key if isinstance(key, str) else "" for key in keys]
    return table_of(source, range(1, len(rows) + 1), rows, header)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return str(value) if type(value) in (int, float) else ""
