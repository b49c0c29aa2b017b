"""The stored past answers. The routes are private, since the store is the user's own."""

import base64
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from wordsieve.errors import WordsieveError
from wordsieve.messages import quoted
from wordsieve.nyt import puzzles
from wordsieve.nyt.history import as_csv, stored_history
from wordsieve.nyt.importing import Import, import_content
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import Request
from wordsieve.service.routing import route

_MOST_BYTES = 4_000_000


@dataclass(frozen=True, kw_only=True)
class HistoryImportRequest(Request):
    """A file of past answers, in any form that the command imports."""

    name: Annotated[str, Limit(0, 300), Note("What messages call the file.")] = "the file"
    base64: Annotated[str, Limit(0, _MOST_BYTES), Note(example="MCxjaWdhcg==")]
    replace: Annotated[bool, Note("Let the file overrule stored days.")] = False


@route("history-import", private=True, max_bytes=_MOST_BYTES)
def import_days(request: HistoryImportRequest) -> Import:
    """Adds past answers from a file."""
    try:
        content = base64.b64decode(request.base64, validate=True)
    except ValueError as error:
        raise WordsieveError("The file's content must be in Base64.") from error
    today = puzzles.read_date(request.today)
    return import_content(content, str(quoted(request.name)), replace=request.replace, today=today)


class HistoryExport(NamedTuple):
    """How many days are stored, and the content of a CSV file with them all."""

    days: int
    text: str


@route("history-export", private=True)
def export_days(request: Request) -> HistoryExport:
    """Gives the stored past answers as a file's text."""
    return HistoryExport(len(stored_history()), as_csv(stored_history()))
