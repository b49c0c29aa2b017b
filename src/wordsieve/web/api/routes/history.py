"""The stored past answers. The routes are private, since the store is the user's own."""

from typing import Annotated

from msgspec import Meta, Struct

from wordsieve.messages import quote
from wordsieve.web.api.requests import Request
from wordsieve.web.api.routing import route
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history import as_csv, stored_history
from wordsieve.words.nyt.importing import DisputeError, Import, import_content

_MOST_BYTES = 4_000_000


class HistoryImportRequest(Request):
    """A file of past answers, in any form that the command imports."""

    base64: Annotated[bytes, Meta(max_length=_MOST_BYTES, examples=["MCxjaWdhcg=="])]
    name: Annotated[str, Meta(max_length=300)] = "the file"
    """What messages call the file."""
    replace: bool = False
    """Let the file overrule stored days."""


@route("history-import", private=True, max_bytes=_MOST_BYTES)
def import_days(request: HistoryImportRequest) -> Import:
    """Adds past answers from a file."""
    today = puzzles.read_date(request.today)
    source = str(quote(request.name))
    try:
        return import_content(request.base64, source, replace=request.replace, today=today)
    except DisputeError as error:  # with the conflicts, the page can offer to overrule them
        return Import(0, 0, error.conflicts, (error.message,), last=0)


class HistoryExport(Struct):
    """How many days are stored, and the content of a CSV file with them all."""

    days: int
    text: str


@route("history-export", private=True)
def export_days(request: Request) -> HistoryExport:
    """Gives the stored past answers as a file's text."""
    return HistoryExport(len(stored_history()), as_csv(stored_history()))
