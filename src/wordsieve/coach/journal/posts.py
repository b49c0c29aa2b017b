"""Who wrote what in a chat that is plain text, exported or pasted.

A layout is known by the line that opens each message. Its date only has to look like one: the
puzzle's number says which day a game was, so the order of day and month never matters.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from wordsieve.rules.sharing import without_direction_marks


class Post(NamedTuple):
    """Some text, and its sender's name if the chat gives one."""

    sender: str | None
    text: str
    account: str = ""
    """What tells two senders of one name apart."""


class _Opening(NamedTuple):
    """Where the opening of a message stands, and whom it names."""

    start: int
    end: int
    sender: str | None


_DATE = r"\d{1,4}[./年-] ?(?:\d{1,2}|[^\W\d]{3,4}\.?)[./月-] ?\d{1,4}"
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\[\]]{0,20}?"  # such as "klo", "p. m." or "da manhã"
_NAME = r"[^\n]{1,100}?"

_ANDROID = rf"{_DATE}{_WORDS}{_TIME}{_WORDS}(?: [-–] |: )"
_IOS = rf"\[(?:{_DATE}{_WORDS}{_TIME}{_WORDS}|{_WORDS}{_TIME}{_WORDS}{_DATE}\.?)\] "
_COPIED = rf"\[(?:\d\d?[./]\d\d?)?{_WORDS}{_TIME}{_WORDS}(?:\d\d?[./]\d\d?)?\] ?"
# "Name: text" in WhatsApp and in Discord's compact view. A name alone on its line in Discord's
# text export, and there WhatsApp's own remarks do no harm, since no text follows them.
_STAMP_FIRST = re.compile(
    rf"^(?:{_ANDROID}|{_IOS}|{_COPIED}(?={_NAME}:(?: |$)))"
    rf"(?:~ )?(?:({_NAME}):(?: |$)|([^\n]*?)(?: \(pinned\))?$)",
    re.MULTILINE,
)
_WHEN = rf"(?:{_DATE}(?:{_WORDS}{_TIME})?|{_WORDS}{_TIME})(?: ?[^\d\s]{{1,5}}){{0,2}}"
# A badge beside the name pushes the dash on to a line of its own.
_BADGE = r" ?\[[^\]\n]{1,4}\],.*|Role icon, .*"
_DISCORD = re.compile(
    rf"^({_NAME})(?:\n(?:OP|BOT|APP|{_BADGE})){{0,3}}\n? — {_WHEN}$", re.MULTILINE
)
_TELEGRAM = re.compile(
    rf"^({_NAME}), \[{_WORDS}\d[^\n\]]{{0,24}}?{_TIME}{_WORDS}\]:?$", re.MULTILINE
)
_SLACK = re.compile(rf"^({_NAME})\n?  \[?{_TIME}(?: [AP]M)?\]?$", re.MULTILINE)
_LABELLED = re.compile(r"^([^\n:]{1,40}):\s(?=Wordle )", re.MULTILINE)
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f]")


def read_posts(text: str) -> list[Post]:
    """The messages of a chat, in the layout that most of its lines have."""
    lines = _ODD_SPACES.sub(" ", without_direction_marks(text)).splitlines()
    text = "\n".join(line.rstrip() for line in lines)
    openings = max((layout(text) for layout in _LAYOUTS), key=len) or _labels(text)
    openings.insert(0, _Opening(0, 0, None))
    ends = [*(opening.start for opening in openings[1:]), len(text)]
    return [Post(o.sender, text[o.end : end]) for o, end in zip(openings, ends, strict=True)]


def _stamps(text: str) -> list[_Opening]:
    return [_Opening(*m.span(), m[1] or m[2]) for m in _STAMP_FIRST.finditer(text)]


def _names_above(pattern: re.Pattern[str], sign: str) -> Callable[[str], list[_Opening]]:
    """The layout of a pasted chat, whose openings all have a `sign` that is quick to look for."""

    def openings(text: str) -> list[_Opening]:
        found = pattern.finditer(text) if sign in text else ()
        return [_Opening(*m.span(), re.sub(_BADGE, "", m[1])) for m in found]

    return openings


def _labels(text: str) -> list[_Opening]:
    """Names typed before the games, if each game has one and they differ. "Phew:" is no name."""
    labels = [_Opening(*m.span(), m[1]) for m in _LABELLED.finditer(text)]
    several = len({label.sender for label in labels}) > 1
    return labels if several and len(labels) == len(re.findall(r"Wordle \d", text)) else []


_LAYOUTS = (
    _stamps,
    _names_above(_DISCORD, " — "),
    _names_above(_TELEGRAM, ", ["),
    _names_above(_SLACK, "  "),
)
