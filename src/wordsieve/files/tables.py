"""The one model of a table, and how a column is chosen for a role.

A column's name decides its meaning. Failing that, clear evidence does. Failing that, the reader
is told of the doubt and how to settle it.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from wordsieve.errors import FileError
from wordsieve.messages import quoted

MAX_ENTRIES = 2_000_000
MAX_COLUMNS = 100

_SAMPLE = 200
_LONGEST_NAME = 60

T = TypeVar("T")


class Role(NamedTuple):
    """What a column may mean."""

    title: str
    """The heading that settles a doubt."""
    names: tuple[str, ...]
    """Patterns for a whole name in lower-case words, the surest first."""
    fits: Callable[[str], object]
    """Whether a cell could be in such a column."""

    def sureness(self, name: str) -> int:
        """How surely a name means this role, or 0 if it does not."""
        words = _in_words(name)
        matching = (at for at, pattern in enumerate(self.names) if re.fullmatch(pattern, words))
        return len(self.names) - next(matching, len(self.names))


@dataclass(eq=False)
class Column:
    """A cell for each record of a table."""

    at: int
    name: str
    cells: list[str]

    def __str__(self) -> str:
        return quoted(self.name) if self.name else str(self.at + 1)

    @cached_property
    def sample(self) -> list[str]:
        """Some of the cells that are not blank, from top to bottom."""
        return sample_of(list(filter(None, self.cells)))

    @property
    def varies(self) -> bool:
        """Whether its cells differ."""
        return len(set(self.sample)) > 1

    def holds(self, fits: Callable[[str], object]) -> bool:
        """Whether most of its cells that are not blank pass a test."""
        return most(map(fits, self.sample))

    def variety(self, fits: Callable[[str], object]) -> int:
        """How many different cells pass a test, among the same few records in any column."""
        return len(set(filter(fits, sample_of(self.cells))))

    def is_named(self, pattern: str) -> bool:
        """Whether its name, in lower-case words, has a pattern in it."""
        return bool(re.search(pattern, _in_words(self.name)))


@dataclass
class Table:
    """A file's records, by column. A plain list is a table of one column."""

    source: str
    places: Sequence[int]
    """Where each record is in the file."""
    columns: list[Column]
    unit: str = "line"
    scraps: list[int] = field(default_factory=list)
    """The places of what is no record."""
    remarks: list[str] = field(default_factory=list)
    """What a notice should say of how it was read."""
    chose: bool = False
    """Whether another column might have been read."""

    def named(self, role: Role) -> Column | None:
        """The column whose name most surely gives it a role, if some cell bears that out."""
        named = [c for c in self.columns if role.sureness(c.name) and any(map(role.fits, c.sample))]
        best = max(named, key=lambda column: role.sureness(column.name), default=None)
        self.chose |= len(named) > 1
        return best

    def fitting(self, role: Role) -> list[Column]:
        """The columns whose cells could have a role."""
        return [column for column in self.columns if column.holds(role.fits)]

    def choose(self, role: Role, *evidence: Callable[[Column], object]) -> Column | None:
        """The column that tells the records apart: by name, else by variety and other evidence."""
        fitting = self.fitting(role)
        named = self.named(role)
        self.chose |= len({*(c for c in fitting if c.varies), named} - {None}) > 1
        if named or not fitting:
            return named
        richest = max(column.variety(role.fits) for column in fitting)
        fitting = [column for column in fitting if column.variety(role.fits) * 3 > richest * 2]
        for sign in evidence:
            fitting = list(filter(sign, fitting)) or fitting
        return self.only(fitting, role)

    def only(self, columns: Sequence[Column], role: Role) -> Column | None:
        """The one column that is left for a role, if any is."""
        if len(columns) > 1:
            raise FileError(
                f"{self.source} could have its {role.title}s in columns "
                f"{', '.join(map(str, columns[:-1][:5]))} and {columns[-1]}. "
                f"Head the one to use with {role.title!r}."
            )
        return columns[0] if columns else None

    def note_choice(self, **read: Column | None) -> None:
        """Remark on which columns were read, if others might have been."""
        if self.chose:
            parts = (f"{what} from column {column}" for what, column in read.items() if column)
            self.remarks.append(f"took {', '.join(parts)}")

    def where(self, places: Iterable[int]) -> str:
        """Places for a notice, such as "lines 3, 8, 9, 12, 20 and 40 more"."""
        distinct = sorted(set(places))
        more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
        return f"{self.unit}{'s' * (len(distinct) > 1)} {', '.join(map(str, distinct[:5]))}{more}"


def table_of(
    source: str, places: Sequence[int], rows: Sequence[Sequence[str]], header: Sequence[str]
) -> Table:
    """Rows as a table with a column for each name in the header, which may be blank."""
    names = header[:MAX_COLUMNS]
    check_entries(len(rows) * max(len(names) // 10, 1), source)
    columns = [
        Column(at, name, [row[at] if at < len(row) else "" for row in rows])
        for at, name in enumerate(names)
    ]
    return Table(source, places, columns)


def list_of(source: str, entries: list[str], places: Sequence[int] | None = None) -> Table:
    """Entries as a table of one column. Without their lines, they are counted as items."""
    check_entries(len(entries), source)
    columns = [Column(0, "", entries)]
    if places is None:
        return Table(source, range(1, len(entries) + 1), columns, "item")
    return Table(source, places, columns)


def check_entries(count: int, source: str) -> None:
    """Refuse more entries than a file may have."""
    if count > MAX_ENTRIES:
        raise FileError(f"{source} is over the limit of {MAX_ENTRIES:,} entries.")


def sample_of(items: list[T]) -> list[T]:
    """A few items, evenly spread."""
    return items[:: len(items) // _SAMPLE + 1]


def most(outcomes: Iterable[object]) -> bool:
    """Whether more than half are true."""
    truths = list(map(bool, outcomes))
    return sum(truths) * 2 > len(truths)


def _in_words(name: str) -> str:
    """A name such as printDate or Print_Date as "print date"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_NAME])
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
