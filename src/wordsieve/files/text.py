"""The one reader of text files: their encoding, their lines, and the cells of those lines."""

import csv
import re
from collections.abc import Iterator, Sequence

from wordsieve.errors import FileError
from wordsieve.files import storage

MAX_LINES = 2_000_000

_CODE_PAGES = {
    "cp1250": "cs hr hu pl ro sh sk sl",
    "cp1251": "bg mk ru uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}
_ENCODINGS = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "mac-roman"),
    *("iso8859-2", "koi8-r", "gb18030", "cp932", "cp949", "utf-16-le", "utf-16-be", "utf-16"),
    "utf-32",
)
# A short list has too few accents to judge by. Without these odds on the language's own code page,
# or else the Western one, chardet reads naïve as naďve.
_USUAL_ODDS = 1.25
_TO_LOWER = bytes(range(256)).decode("latin-1").lower().encode("latin-1")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_LINES_IN_A_CELL = 20
_IGNORED = "\ufeff\u200b\x1a"
# Not in quotes, a number such as #12, a column headed #, or a spreadsheet's error such as #REF!.
_COMMENT = re.compile(r'("[^"]*")|(?:^|\s)(?://|#(?![\d,;]| ?\||(?<=.#)\t|N/A|[A-Z/0]+[!?])).*')
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # as a chat puts around a file
_QUOTES = "\"'“”‘’`"

Line = tuple[int, str]
"""A line's number and its text."""


def read_text(path: storage.StrPath, language: str | None = None) -> str:
    """The text of a file in any common encoding."""
    return decode(storage.read_bytes(path), storage.named(path), language)


def decode(content: bytes, source: str, language: str | None = None) -> str:
    """Bytes as text, unless they are empty, binary or too many lines. `source` names them."""
    text = content.decode(errors="replace")
    if "\0" in text or ("\ufffd" in text and text.encode() != content):
        text = _not_utf8(content, text, source, language)
    if any(end in text and text.count(end) > MAX_LINES for end in _LINE_ENDS):
        raise FileError(f"{source} is over the limit of {MAX_LINES:,} lines.")
    if "\0" in text or text.startswith("{\\rtf"):
        raise FileError(f"{source} is not a text file. Save it as plain text or CSV.")
    for character in _IGNORED:
        text = text.replace(character, "")
    text = _CODE_FENCE.sub("", text) if "```" in text else text
    if not text.strip():
        raise FileError(f"{source} is empty.")
    return text


def _not_utf8(content: bytes, as_utf8: str, source: str, language: str | None) -> str:
    """The text in chardet's likeliest encoding, or a null character if the bytes are no text."""
    import chardet

    stray = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - stray
    if sound * 2 >= stray and 0 not in content:  # chardet would take it for Chinese or Thai
        line = as_utf8.count("\n", 0, as_utf8.index("\ufffd")) + 1
        raise FileError(
            f"{source} is UTF-8, but line {line} is in another encoding. Retype that line."
        )
    usual = next((p for p, codes in _CODE_PAGES.items() if language in codes.split()), "cp1252")
    allowed = {usual, *_ENCODINGS}
    # chardet knows text in lower case, and takes a list in capitals for another alphabet.
    guesses = [
        (guess["confidence"] * _USUAL_ODDS ** (guess["encoding"] == usual), guess["encoding"] or "")
        for case in {content, content.translate(_TO_LOWER)}
        for guess in chardet.detect_all(
            case, True, max_bytes=len(case), compat_names=False, include_encodings=allowed
        )
    ]
    return content.decode(encoding, "replace") if (encoding := max(guesses)[1]) else "\0"


def numbered_lines(text: str, *, indented: bool = False) -> Iterator[Line]:
    """The lines that say something, without comments, numbered as an editor would.

    If `indented`, they keep their leading tabs.
    """
    for number, line in enumerate(text.replace("\r\r\n", "\n").splitlines(), 1):
        line = _COMMENT.sub(r"\1", line) if "#" in line or "//" in line else line
        if stripped := line.strip():
            yield number, line.rstrip() if indented and line[0] == "\t" else stripped


def csv_rows(lines: Sequence[Line], separator: str) -> list[tuple[int, list[str]]]:
    """Each record's line number and cells. A quoted cell may run over several lines."""
    found, start = [], 0
    reader = csv.reader(
        (line + "\n" for _, line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for row in reader:
            if reader.line_num > start + _LINES_IN_A_CELL:
                raise csv.Error
            found.append((lines[start][0], _bare(row)))
            start = reader.line_num
    except csv.Error:  # a stray quote must not swallow the lines after it
        loose = (csv.reader([line], reader.dialect, strict=False) for _, line in lines)
        return [(at, _bare(next(row))) for (at, _), row in zip(lines, loose, strict=True)]
    return found


def _bare(cells: list[str]) -> list[str]:
    return [cell if cell.isalnum() else unquoted(cell.strip()) for cell in cells]


def unquoted(cell: str) -> str:
    """A cell without the quotes around it."""
    quoted = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return cell[1:-1].strip() if quoted else cell
