"""The journal. Its routes are private, since it is the user's own."""

import base64
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from wordsieve.coach.journal import records, saving, sources, store
from wordsieve.coach.journal.entries import JournalEntry, saved_message
from wordsieve.coach.journal.players import own_name
from wordsieve.coach.journal.stats import PlayerStats
from wordsieve.coach.journal.store import Imported, Journal
from wordsieve.errors import FileError
from wordsieve.files.storage import named
from wordsieve.search.effort import announce
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import MOST_ROWS, Date, GameRequest, Pasted, Request, RowText, Word
from wordsieve.service.routing import route

_MOST_BYTES = 60_000_000
_BYTES_A_SECOND = 2_000_000

PlayerName = Annotated[str, Limit(0, 200), Note(example="me")]


@dataclass(frozen=True, kw_only=True)
class PlayerRequest(Request):
    """One player, or else everyone."""

    player: PlayerName | None = None


class Stats(NamedTuple):
    """The league table, and the name under which the user's own games are saved."""

    players: list[PlayerStats]
    own: str


@route("stats", private=True)
def stats(request: PlayerRequest) -> Stats:
    """Sums up the journal."""
    return Stats(Journal().stats(request.player), own_name())


@dataclass(frozen=True, kw_only=True)
class ListRequest(PlayerRequest):
    """The latest games."""

    last: Annotated[int, Limit(1, 10**9)] = 20


class Games(NamedTuple):
    """The latest games, oldest first, and how many there are in all."""

    games: list[JournalEntry]
    total: int


@route("journal-list", private=True)
def list_games(request: ListRequest) -> Games:
    """Lists the journal's games."""
    games = Journal().games(request.player)
    return Games(games[-request.last :], len(games))


@dataclass(frozen=True, kw_only=True)
class SaveRequest(GameRequest):
    """A finished game: its guesses, with or without tiles, or its share text, or both."""

    guesses: Annotated[tuple[RowText, ...], Limit(0, MOST_ROWS)] = ()
    answer: Word | None = None
    share: Pasted | None = None
    player: PlayerName | None = None
    replace: bool = False


class Saved(NamedTuple):
    """The game as it is stored, or None if another result for its puzzle is in the way."""

    saved: JournalEntry | None
    message: str


@route("journal-add", private=True)
def add(request: SaveRequest) -> Saved:
    """Saves a finished game."""
    entry = saving.typed_entry(request.options, request.guesses, request.answer, request.share)
    try:
        saved = store.save(Journal(), entry, request.player, replace=request.replace)
    except store.AnotherResultError as error:
        return Saved(None, str(error))
    return Saved(saved, saved_message(saved))


@dataclass(frozen=True, kw_only=True)
class Upload:
    """A file."""

    name: Annotated[str, Limit(1, 300)]
    base64: Annotated[str, Limit(0, _MOST_BYTES)]


@dataclass(frozen=True, kw_only=True)
class ImportRequest(Request):
    """Some files, or else pasted text. Bare share texts go to `player`."""

    files: Annotated[tuple[Upload, ...], Limit(0, 10_000)] = ()
    text: Annotated[str, Limit(0, _MOST_BYTES)] = ""
    player: PlayerName | None = None


@route("journal-import", private=True, max_bytes=_MOST_BYTES)
def import_games(request: ImportRequest) -> Imported:
    """Adds the games of a chat or of an exported journal."""
    files = [file for upload in request.files for file in sources.unpacked(_file(upload))]
    announce((len(request.text) + sum(len(file.content) for file in files)) / _BYTES_A_SECOND)
    if not request.files:
        return Journal().import_text(request.text, request.player)
    source = "these files" if request.files[1:] else named(request.files[0].name)
    return store.import_files(Journal(), files, source, request.player)


def _file(upload: Upload) -> sources.File:
    try:
        return sources.File(upload.name, base64.b64decode(upload.base64, validate=True))
    except ValueError as error:
        raise FileError(f"{named(upload.name)} did not come as base64: {error}.") from error


@dataclass(frozen=True, kw_only=True)
class RemoveRequest(Request):
    """Some games of one player, each named as the command names them."""

    games: Annotated[tuple[Date, ...], Limit(1, 100)]
    player: PlayerName | None = None


class Removed(NamedTuple):
    """How many games are gone."""

    removed: int


@route("journal-remove", private=True)
def remove(request: RemoveRequest) -> Removed:
    """Removes games from the journal."""
    return Removed(len(Journal().remove(*request.games, player=request.player)))


@dataclass(frozen=True, kw_only=True)
class ExportRequest(Request):
    """The form of the file."""

    format: Literal["json", "csv"] = "json"


class Exported(NamedTuple):
    """The content of a file with every game."""

    text: str


@route("journal-export", private=True)
def export(request: ExportRequest) -> Exported:
    """Gives the journal as a file's text."""
    as_text = records.as_csv if request.format == "csv" else records.as_json
    return Exported(as_text(Journal().games()))
