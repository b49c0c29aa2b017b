"""The journal's file, which is also its export as JSON."""

import codecs
import datetime
import functools
import hashlib
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from wordsieve import storage
from wordsieve.coach.habits import Fault
from wordsieve.errors import FileError
from wordsieve.journal.entries import JournalEntry, day_of
from wordsieve.journal.ledger import ME, Ledger, clean_name, is_me, spelling
from wordsieve.rules.tiles import GREEN
from wordsieve.storage import Document, Format

PUZZLES = range(100_000)
"""The numbers that a stored game may have."""

_GAMES_OF_AN_IDENTITY = 5

# A terminal would obey a control character, and a spreadsheet would run a formula.
_Text = Annotated[str, Meta(pattern=r"^(?![=+@-])[^\x00-\x1f\x7f-\x9f]*\Z", max_length=2000)]
_Count = Annotated[int, Meta(ge=1, lt=1000)]
_Percent = Annotated[int, Meta(ge=0, lt=100)]
_Fault = tuple[Annotated[int, Meta(ge=0)], _Text, Annotated[float, Meta(ge=0, lt=1000)], _Text]
_clean_name = functools.lru_cache(maxsize=1000)(clean_name)
_new_entry = functools.partial(tuple.__new__, JournalEntry)  # twice as quick as `_make`


class Record(msgspec.Struct, omit_defaults=True, gc=False):
    """A `JournalEntry` as it is stored. One with a puzzle needs no date."""

    player: str
    score: _Count | None
    puzzle: Annotated[int, Meta(ge=0, lt=PUZZLES.stop)] | None = None
    date: datetime.date | None = None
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
        player, puzzle, day, score, hard, grid, guesses = entry[:7]
        date = datetime.date.fromisoformat(day) if puzzle is None else None
        return cls(player, score, puzzle, date, hard, " ".join(grid), " ".join(guesses), *entry[7:])

    def entry(self) -> JournalEntry:
        """The entry, or a `ValueError` if the fields do not make a game."""
        player, grid = _clean_name(self.player), tuple(self.grid.split())
        guesses = tuple(self.guesses.split()) if self.guesses else ()
        faults = self.faults and tuple(map(Fault._make, self.faults))
        if not player or (self.puzzle is None and self.date is None):
            raise ValueError("a game needs a player, and a puzzle or a date")
        date = str(self.date) if self.puzzle is None else day_of(self.puzzle)
        if self.grid.encode().translate(None, b"GYB "):
            raise ValueError(f"the grid of {player} on {date} has tiles other than G, Y and B")
        if grid and self.score and (self.score != len(grid) or grid[-1].strip(GREEN)):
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

    identity: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")] | None
    """None in a journal from before version 3."""
    owner: str
    renames: dict[str, str]
    games: list[Record] = []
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
        ledger = Ledger(map(Record.entry, self.games), self.owner, self.renames, self.identity)
        if not self.identity:
            ledger.owner = spelling(ledger.owner, ledger.players)
            ledger.identity = _identity_of_games(ledger)
        return ledger


def _identity_of_games(ledger: Ledger) -> str:
    """An identity from the owner's first games, which a journal shares with its old exports."""
    games = ledger.games
    own = (game for game in games if game.player == ledger.owner)
    first = list(islice(own, _GAMES_OF_AN_IDENTITY)) or games[:_GAMES_OF_AN_IDENTITY]
    facts = [(game.date, game.score, game.grid) for game in first]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _with_renames(first: Document) -> Document:
    return first | {"renames": {}}


def _with_owner(second: Document) -> Document:
    """Version 2 has the owner's name among the renames."""
    renames = second["renames"]
    owner = next((now for was, now in renames.items() if is_me(was)), ME)
    others = {was: now for was, now in renames.items() if not is_me(was)}
    return second | {"identity": None, "owner": owner, "renames": others}


JOURNAL = Format("journal", (_with_renames, _with_owner))


def default_path() -> Path:
    """Where the command keeps its journal."""
    return storage.data_folder() / "journal.json"


def read(path: Path) -> tuple[Ledger, list[Step]]:
    """What a journal's file holds. A missing file is an empty journal."""
    if not path.exists():
        return Ledger(), []
    return from_json(
        storage.read_bytes(path).removeprefix(codecs.BOM_UTF8), storage.path_text(path)
    )


def from_json(text: str | bytes, source: str) -> tuple[Ledger, list[Step]]:
    """The ledger and the steps in a journal of any version."""
    try:
        # The games are alike in every version, and years of them must be parsed only once.
        parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        games = parts.pop("games", b"null")
        contents = msgspec.convert(JOURNAL.parse(msgspec.json.encode(parts), source), Contents)
        contents.games = msgspec.json.decode(games, type=list[Record])
        return contents.ledger(), contents.undo
    except FileError:
        raise
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is a damaged journal: {error}.") from error


def as_json(ledger: Ledger, steps: Sequence[Step] = ()) -> str:
    """The text of a journal's file. An export has no steps."""
    fields = json.loads(JOURNAL.text()) | msgspec.structs.asdict(Contents.of(ledger, steps))
    return msgspec.json.encode(fields).decode() + "\n"


def check(entry: JournalEntry) -> None:
    """Refuse an entry that could not be read back, since it would spoil the whole file."""
    try:
        msgspec.json.decode(msgspec.json.encode(Record.of(entry)), type=Record).entry()
    except ValueError as error:
        raise FileError(f"This game cannot be saved: {error}.") from error
