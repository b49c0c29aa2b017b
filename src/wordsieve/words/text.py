"""Turns a file's bytes into text, and its text into lines."""

import re
from collections.abc import Iterator
from itertools import islice

from wordsieve import storage
from wordsieve.errors import FileError
from wordsieve.messages import quote

MAX_LINES = 2_000_000

_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_IGNORED = "\ufeff\u200b\x1a"
_CODE_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # as a chat puts around a file
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\x00-\x7f][^\x00-\x40]{0,20}")
# Not in quotes, a number such as #12, a column headed #, or a spreadsheet's error such as #REF!.
_COMMENT = re.compile(r'("[^"]*")|(?:^|\s)(?://|#(?![\d,;]| ?\||(?<=.#)\t|N/A|[A-Z/0]+[!?])).*')

Line = tuple[int, str]
"""A line's number and its text."""


def read_text(path: storage.StrPath) -> str:
    """The text of a file in any common encoding."""
    return decode_with_notices(storage.read_bytes(path), storage.path_text(path))[0]


def decode_with_notices(content: bytes, source: str) -> tuple[str, tuple[str, ...]]:
    """Bytes as text, with a notice if they are not Unicode. `source` names them in messages."""
    encoding, text = "utf-8", content.decode(errors="replace")
    if "\0" in text or ("\ufffd" in text and text.encode() != content):
        from chardet import EncodingEra, detect

        # With the old Mac encodings too, Western capitals and punctuation are often misread.
        eras = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.DOS
        encoding = detect(content, encoding_era=eras, max_bytes=len(content))["encoding"] or ""
        try:
            text = content.decode(encoding) if encoding else "\0"
        except UnicodeError as error:
            raise FileError(f"{source} is not all in {encoding}. Save it as UTF-8.") from error
    if "\0" in text or text.startswith("{\\rtf"):
        raise FileError(f"{source} is not a text file. Save it as plain text or CSV.")
    if any(end in text and text.count(end) > MAX_LINES for end in _LINE_ENDS):
        raise FileError(f"{source} is over the limit of {MAX_LINES:,} lines.")
    for character in _IGNORED:
        text = text.replace(character, "")
    text = _CODE_FENCE.sub("", text) if "```" in text else text
    if not text.strip():
        raise FileError(f"{source} is empty.")
    if encoding.lower().startswith("utf") or text.isascii():
        return text, ()
    words = ", ".join(quote(word[0]) for word in islice(_ACCENTED_WORD.finditer(text), 3))
    return text, (f"{source}: read as {encoding}, giving {words}. If wrong, save it as UTF-8.",)


def numbered_lines(text: str) -> Iterator[Line]:
    """The lines that say something, without comments, numbered as an editor would.

    They keep their leading tabs, which may stand for empty cells.
    """
    for number, line in enumerate(text.replace("\r\r\n", "\n").splitlines(), 1):
        line = _COMMENT.sub(r"\1", line) if "#" in line or "//" in line else line
        if stripped := line.strip():
            yield number, line.rstrip() if line[0] == "\t" else stripped
