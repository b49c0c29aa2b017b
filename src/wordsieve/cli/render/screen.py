"""The terminal: tiles, tables, bars, notices and progress. Text is never read as markup.

Rich is imported on first use, since JSON and plain text have no need of it.
"""

import contextlib
import csv
import io
import itertools
import json
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from wordsieve.results import payload
from wordsieve.rules.spelling import Spelling, tiles_of
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, Row

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_USUAL = {GREEN: "#3f7d3a", YELLOW: "#a8860b", GREY: "#4b4e52"}
_COLOUR_BLIND = {GREEN: "#d95f1a", YELLOW: "#2f7fd1", GREY: "#4b4e52"}
# The nearest of sixteen colours would not keep the tiles apart, so they are chosen by hand.
_USUAL_16 = {GREEN: "green", YELLOW: "yellow", GREY: "bright_black"}
_COLOUR_BLIND_16 = {GREEN: "red", YELLOW: "blue", GREY: "bright_black"}
_WIDTH_IN_A_PIPE = 200


def can_encode(text: str) -> bool:
    """Whether standard output can show some text."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def make_room_for(text: str) -> None:
    """Write UTF-8 to a pipe or a file whose encoding would turn some text into question marks."""
    for stream in () if can_encode(text) else (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")


def percent(chance: float) -> str:
    """A chance, never rounded to 0% or 100% unless it is so."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return "-" if chance < 0.5 else "100%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def text_of(*parts: "str | Text | tuple[str, str]", style: str = "") -> "Text":
    """Some parts as one text. A pair is some text and its style."""
    from rich.text import Text

    return Text.assemble(*parts, style=style)


def csv_text(lines: Iterable[Sequence[object]]) -> str:
    """Some lines as CSV."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue().rstrip("\n")


class Screen:
    """Results go to standard output, and notices and progress to standard error."""

    def __init__(self, spelling: Spelling | None = None, *, colour_blind: bool = False) -> None:
        self.spelling, self.colour_blind = spelling or Spelling(), colour_blind
        self.held_notices: list[str] = []
        """Shown before the first output, so that bad input gets its one message alone."""

    @cached_property
    def console(self) -> "Console":
        """Standard output."""
        from rich.console import Console

        width = None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
        return Console(markup=False, highlight=False, emoji=False, width=width)

    @property
    def has_colour(self) -> bool:
        """Whether tiles can be shown by colour alone."""
        return self.console.color_system is not None and not self.console.no_color

    def colour(self, tile: str) -> str:
        """The colour of a tile."""
        if self.console.color_system in ("standard", "windows"):
            return (_COLOUR_BLIND_16 if self.colour_blind else _USUAL_16)[tile]
        return (_COLOUR_BLIND if self.colour_blind else _USUAL)[tile]

    def notice(self, *messages: str) -> None:
        """Say something beside the result."""
        held, self.held_notices = self.held_notices, []
        dim = bool(held) and sys.stderr.isatty() and self.has_colour
        for message in (*held, *messages):
            text = textwrap.fill(message, self.console.width) if sys.stderr.isatty() else message
            print(f"\x1b[2m{text}\x1b[0m" if dim and message in held else text, file=sys.stderr)

    def say(self, *parts: "str | Text | tuple[str, str]", style: str = "") -> None:
        """Print one line. A pair is some text and its style."""
        self.notice()
        self.console.print(text_of(*parts, style=style), soft_wrap=not sys.stdout.isatty())

    def write(self, text: str) -> None:
        """Print text exactly as it is, for other programs to read."""
        self.notice()
        print(text, flush=True)

    def json(self, value: object) -> None:
        """Print a result as the one JSON object."""
        is_unicode = sys.stdout.encoding.lower().startswith("utf")
        self.write(json.dumps(payload(value), ensure_ascii=not is_unicode))

    def key(self, letter: str, tile: str | None) -> "Text":
        """A letter on a tile."""
        style = f"bold bright_white on {self.colour(tile)}" if tile else ""
        return text_of(f" {self.spelling.capital(letter)} ", style=style)

    def row(self, row: Row) -> "Text":
        """A row as coloured tiles, or as letters where there is no colour."""
        if not self.has_colour:
            return text_of(f"{row.guess} {row.tiles}")
        return text_of(*map(self.key, tiles_of(row.guess), row.tiles))

    def bar(self, share: float, width: int) -> "Text":
        """A bar for a share of the full width. Any share above zero shows."""
        cells = max(round(share * width), share > 0)
        return text_of(("█" if can_encode("█") else "#") * cells, style=self.colour(GREEN))

    def table(self, headings: Sequence[str], rows: Iterable[Sequence["str | Text"]]) -> None:
        """Print a table. A heading that starts with > makes its column right-aligned."""
        from rich.table import Table

        table = Table(
            box=None,
            header_style="dim",
            pad_edge=False,
            show_header=any(heading.lstrip(">") for heading in headings),
        )
        for heading in headings:
            side = "right" if heading.startswith(">") else "left"
            table.add_column(heading.lstrip(">"), justify=side, overflow="fold")  # type: ignore[arg-type]
        for cells in rows:
            table.add_row(*cells)
        self.notice()
        self.console.print(table)

    def histogram(self, counts: dict[str, int], width: int) -> None:
        """Print each count beside its label, with a bar. The longest has the full `width`."""
        most = max(counts.values(), default=1)
        lines = [(label, f"{n:,}", self.bar(n / most, width)) for label, n in counts.items()]
        self.table([">", ">", ""], lines)

    @contextlib.contextmanager
    def progress(self, label: str) -> Iterator[Callable[[float], None]]:
        """A progress bar with an estimate, on a terminal. Yields a function of the share done."""
        self.notice()
        if not sys.stderr.isatty():
            yield lambda share: None
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("about"),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left"),
            console=Console(stderr=True),
            transient=True,
            speed_estimate_period=600,
        ) as bar:
            task = bar.add_task(label, total=1.0)
            yield lambda share: bar.update(task, completed=share)

    @contextlib.contextmanager
    def counter(self, label: str, total: int) -> Iterator[Callable[[], None]]:
        """A progress bar over so many steps. Yields a function to call after each."""
        done = itertools.count(1)
        with self.progress(label) as progress:
            yield lambda: progress(next(done) / total)


def reply(as_json: bool, result: object, text: str, *notices: str) -> None:
    """Print a short command's result, as JSON or else as its text, and then some notices."""
    screen = Screen()
    if as_json:
        screen.json(result)
    else:
        screen.write(text)
    screen.notice(*notices)
