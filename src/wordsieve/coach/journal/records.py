"""The journal's file, which is also its export as JSON."""

import datetime
import functools
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from wordsieve.coach.habits import Fault
from wordsieve.coach.journal.entries import JournalEntry, day_of
from wordsieve.coach.journal.ledger import ME, Ledger, clean_name, is_me
from wordsieve.errors import FileError
from wordsieve.files import storage
from wordsieve.files.formats import Document, Format
from wordsieve.rules.tiles import GREEN

_GAMES_OF_AN_IDENTITY = 5

# A terminal would obey a control character, and a spreadsheet would run a formula.
_Text = Annotated[str, Meta(pattern=r"^(?![=+@-])[^\x00-\x1f\x7f-\x9f]*\Z", max_length=2000)]
_Count = Annotated[int, Meta(ge=1, lt=1000)]
_Percent = Annotated[int, Meta(ge=0, lt=100)]
_Fault = tuple[Annotated[int, Meta(ge=0)], _Text, Annotated[float, Meta(ge=0, lt=1000)], _Text]
_is_grid = re.compile("[GYB ]*").fullmatch
_clean_name = functools.lru_cache(maxsize=1000)(clean_name)
_new_entry = functools.partial(tuple.__new__, JournalEntry)  # twice as quick as `_make`


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    """A `JournalEntry` as it is stored. One with a puzzle needs no date."""

    player: str
    puzzle: Annotated[int, Meta(ge=0, lt=100_000)] | None = None
    date: datetime.date | None = None
    score: _Count | None
    hard: bool = False
    grid: str = ""
    guesses: _Text = ""
    answer: _Text | None = None
    skill: _Percent | None = None
    luck: _Percent | None = None
    solver: _Count | None = None
    faults: tuple[_Fault, ...] | None = None
    earlier: tuple[int | None, ...] = ()
    words: _Text | None = None
    archive: bool = False
    key: _Text | None = None

    @classmethod
    def of(cls, entry: JournalEntry) -> "Record":
        """The record of an entry."""
        fields = entry._asdict()
        fields["date"] = datetime.date.fromisoformat(entry.date) if entry.puzzle is None else None
        fields["grid"], fields["guesses"] = " ".join(entry.grid), " ".join(entry.guesses)
        return cls(**fields)

    def entry(self) -> JournalEntry:
        """The entry, or a `ValueError` if the fields do not make a game."""
        player, grid = _clean_name(self.player), tuple(self.grid.split())
        guesses = tuple(self.guesses.split()) if self.guesses else ()
        faults = self.faults and tuple(map(Fault._make, self.faults))
        if not player or (self.puzzle is None and self.date is None):
            raise ValueError("a game needs a player, and a puzzle or a date")
        date = str(self.date) if self.puzzle is None else day_of(self.puzzle)
        if not _is_grid(self.grid) or (
            grid and self.score and (self.score != len(grid) or grid[-1].strip(GREEN))
        ):
            raise ValueError(f"the grid of {player} on {date} does not show its score")
        if (guesses and len(guesses) != len(grid)) or (faults and max(faults)[0] >= len(guesses)):
            raise ValueError(f"the guesses of {player} on {date} do not match the game's turns")
        return _new_entry((
            player, self.puzzle, date, self.score, self.hard, grid, guesses, self.answer,
            self.skill, self.luck, self.solver, faults, self.earlier, self.words, self.archive,
            self.key,
        ))  # fmt: skip


class Step(msgspec.Struct):
    """One change that can be taken back: what it was, and how to reverse it."""

    change: str
    reverse: bytes


class Contents(msgspec.Struct, omit_defaults=True):
    """A `Ledger` as it is stored, with the steps that led to it, oldest first."""

    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    owner: str
    renames: dict[str, str]
    games: list[Record]
    undo: list[Step] = []

    @classmethod
    def of(cls, ledger: Ledger, steps: Sequence[Step] = ()) -> "Contents":
        """The contents of a file that holds a ledger."""
        games = list(map(Record.of, ledger.games))
        return cls(ledger.identity, ledger.owner, ledger.renames, games, list(steps))

    def ledger(self) -> Ledger:
        """The ledger, or a `ValueError` if a name or a game is not valid."""
        names = self.owner, *self.renames, *self.renames.values()
        if not all(name and name == clean_name(name) for name in names):
            raise ValueError("a name is blank, too long or not printable")
        return Ledger(map(Record.entry, self.games), self.owner, self.renames, self.identity)


def _with_renames(first: Document) -> Document:
    return first | {"renames": {}}


def with_owner(second: Document) -> Document:
    """A document of version 2 as version 3 has it, with an owner and an identity.

    The identity comes from the owner's first games, so that a journal shares it with the exports
    that were made before it had one.
    """
    games, renames = second["games"], second["renames"]
    given = [now for was, now in renames.items() if is_me(was)]
    owner = next(iter(given or (game["player"] for game in games if is_me(game["player"]))), ME)
    first = ([game for game in games if game["player"] == owner] or games)[:_GAMES_OF_AN_IDENTITY]
    facts = [[game.get(key) for key in ("puzzle", "date", "score", "grid")] for game in first]
    return second | {
        "identity": hashlib.sha256(ascii(facts).encode()).hexdigest()[:16],
        "owner": owner,
        "renames": {was: now for was, now in renames.items() if not is_me(was)},
    }


JOURNAL = Format("journal", (_with_renames, with_owner))


def default_path() -> Path:
    """Where the command keeps its journal."""
    return storage.data_folder() / "journal.json"


def read(path: Path) -> tuple[Ledger, list[Step]]:
    """What a journal's file holds. A missing file is an empty journal."""
    if not path.exists():
        return Ledger(), []
    return from_json(storage.read_bytes(path), storage.named(path))


def from_json(text: str | bytes, source: str) -> tuple[Ledger, list[Step]]:
    """The ledger and the steps in a journal of any version."""
    return from_document(JOURNAL.parse(text, source), source)


def from_document(document: Any, source: str) -> tuple[Ledger, list[Step]]:
    """The ledger and the steps in the JSON values of a journal of the present version."""
    try:
        contents = msgspec.convert(document, Contents)
        return contents.ledger(), contents.undo
    except ValueError as error:
        raise FileError(f"{source} is a damaged journal: {error}.") from error


def as_json(ledger: Ledger, steps: Sequence[Step] = ()) -> str:
    """The text of a journal's file. An export has no steps."""
    return JOURNAL.text(**msgspec.to_builtins(Contents.of(ledger, steps)))


def check(entry: JournalEntry) -> None:
    """Refuse an entry that could not be read back, since it would spoil the whole file."""
    try:
        msgspec.json.decode(msgspec.json.encode(Record.of(entry)), type=Record).entry()
    except ValueError as error:
        raise FileError(f"This game cannot be saved: {error}.") from error
