"""The one reader of text files: encodings, lines and cells, as other programs save them."""

import codecs
import csv
import re
from collections.abc import Iterator

from wordsieve.errors import FileError
from wordsieve.files import storage

MAX_LINES = 2_000_000

# UTF-32 comes first, since its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "cp1252"
_CODE_PAGES = {
    "cp1250": "cs hr hu pl ro sh sk sl",
    "cp1251": "bg mk ru uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_IGNORED = "\ufeff\u200b\x1a"
# Not in quotes, a number such as #12, a column headed #, or a spreadsheet's error such as #REF!.
_COMMENT = re.compile(r'("[^"]*")|(?:^|\s)(?://|#(?![\d,;]| ?\||(?<=.#)\t|N/A|[A-Z/0]+[!?])).*')
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # as a chat puts around a file
_QUOTES = "\"'“”‘’`"


def read_text(path: storage.StrPath, language: str | None = None) -> str:
    """The text of a file in any common encoding."""
    return decode(storage.read_bytes(path), storage.named(path), language)


def decode(content: bytes, source: str, language: str | None = None) -> str:
    """Bytes as text: by their mark, or else as UTF-16, UTF-8 or the language's Windows encoding."""
    binary = FileError(f"{source} is not a text file. Save it as plain text or CSV.")
    for encoding in _encodings(content, language):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        for character in _IGNORED:
            text = text.replace(character, "")
        if _CONTROL.search(text) or text.startswith("{\\rtf"):
            raise binary
        if encoding == _WESTERN and re.search("[^\x00-\x7f]{4}", text):
            raise FileError(
                f"{source} is in an unknown encoding. Save it as UTF-8, or give --language."
            )
        text = _CODE_FENCE.sub("", text) if "```" in text else text
        if not text.strip():
            raise FileError(f"{source} is empty.")
        if max(text.count("\n"), text.count("\r")) > MAX_LINES:
            raise FileError(f"{source} is over the limit of {MAX_LINES:,} lines.")
        return text
    raise binary


def _encodings(content: bytes, language: str | None) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    head = content[:4000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 20 and min(even, odd) == 0:
        return ("utf-16-le" if odd else "utf-16-be",)
    pages = [page for page, codes in _CODE_PAGES.items() if language in codes.split()]
    return ("utf-8", *(pages or [_WESTERN]))


def numbered_lines(text: str, *, indented: bool = False) -> Iterator[tuple[int, str]]:
    """The lines that say something, without comments, numbered as an editor would.

    If `indented`, they keep their leading tabs.
    """
    for number, line in enumerate(text.replace("\r\r\n", "\n").splitlines(), 1):
        line = _COMMENT.sub(r"\1", line) if "#" in line or "//" in line else line
        if stripped := line.strip():
            yield number, line.rstrip() if indented and line[0] == "\t" else stripped


def cells(line: str, separator: str) -> list[str]:
    """A line's cells, without quotes or stray spaces."""
    if '"' in line and len(separator) == 1 and len(line) < csv.field_size_limit():
        parts = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        parts = line.split(separator)
    return [unquoted(part.strip()) for part in parts]


def unquoted(cell: str) -> str:
    """A cell without the quotes around it."""
    quoted = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return cell[1:-1].strip() if quoted else cell


def line_list(numbers: list[int]) -> str:
    """Line numbers for a notice, such as "lines 3, 8 and 40 more"."""
    distinct = list(dict.fromkeys(numbers))
    more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
    return f"line{'s' * (len(distinct) > 1)} {', '.join(map(str, distinct[:5]))}{more}"
