"""Who wrote what in a chat that is plain text, exported or pasted.

Each message opens with a stamp and a name. The stamp only has to look like a time or a date, since
the puzzle's number says which day a game was.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wordsieve.rules.sharing import around_headers, without_direction_marks

_MAY_QUOTE = re.compile('[>{"“„«]|Forwarded')  # far quicker to look for than the next two
_QUOTED_LINE = re.compile(r"^ ?>(?!>> |!).*", re.MULTILINE)
# How apps mark that the rest of a message is someone else's: a forward, an embed or a quotation.
_PASSED_ON = re.compile(
    r"^[^\w\n]{0,4}(?:Forwarded(?: [Mm]essage| from .*)?[^\w\n]*$"
    r"|(?<=\[)Forwarded|(?<=\{)(?:Embed|Components))"
    r"|^>>> |^(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,20} to) [“\"]"
    r"|[“„«]\s?(?=Wordle )",
    re.MULTILINE,
)


class Post(NamedTuple):
    """A message: some text, and its sender's name if that is known."""

    sender: str | None
    text: str
    account: str = ""
    """What tells two senders of one name apart."""
    stamp: str = ""
    """Some text that holds its date and time."""

    @property
    def author(self) -> str:
        """The sender's account, or else their name."""
        return self.account or self.sender or ""

    def split_at_quotation(self) -> tuple[str, str]:
        """The sender's own text, and what they passed on of someone else's."""
        if not _MAY_QUOTE.search(self.text):
            return self.text, ""
        own, *passed_on = _PASSED_ON.split(_QUOTED_LINE.sub("", self.text), maxsplit=1)
        return own, "".join(passed_on)


_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
DATE = (
    r"(?:\d{1,4}[./年-] ?(?:\d{1,2}|[^\W\d]{3,4}\.?)[./月-] ?\d{1,4}"
    rf"|{_MONTH} \d\d?, \d{{4}}|\d\d? {_MONTH},? \d{{4}})"
)
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?"
_NOON = r"(?: ?[AaPp]\.? ?[Mm]\b\.?)?+"
_WORDS = r"[^\d\n\[\]:]{0,20}?"  # such as "klo", "p. m." or "da manhã"
_NAME = r"([^\n]{1,100}?)"
_ANDROID = rf"{DATE}{_WORDS}{_TIME}(?:{_WORDS} [-–] |{_NOON}(?:: |,?[ \t]+(?=.{{1,100}}:(?: |$))))"
_IOS = rf"\[(?:{DATE}{_WORDS}{_TIME}{_WORDS}|{_WORDS}{_TIME}{_WORDS}{DATE}\.?)\] "
_COPIED = rf"\[(?:\d\d?[./]\d\d?)?{_WORDS}{_TIME}{_WORDS}(?:\d\d?[./]\d\d?)?\] ?"
_BADGE = r" ?\[[^\]\n]{1,4}\],.*|Role icon, .*"  # beside a name in Discord
_LABEL = rf"OP|BOT|APP|Verified App|\[[^\]\n]{{1,4}}\]|{_BADGE}"  # on a line below that name
_AGO = r"(?:[Jj]ust now|(?:< ?)?\w{1,3} ?[a-z]{1,7} ago)"
_WHEN = rf"(?:{DATE}(?:{_WORDS}{_TIME})?|{_WORDS}{_TIME})(?: ?[^\d\s]{{1,5}}){{0,2}}"

# Each layout's opening, after some text that it must have, which is far quicker to look for.
# The first is "Name: text" in WhatsApp, Signal and Telegram, a name alone on its line in
# DiscordChatExporter's text, or one of WhatsApp's own remarks, which name nobody.
_LAYOUTS = {
    "stamp first": (
        "",
        rf"(?:(?:{_ANDROID}|{_IOS}|{_COPIED})(?:~ )?{_NAME}:(?: |$)"
        rf"|{_IOS}{_NAME}(?: \(pinned\))?$|{_ANDROID}.*)",
    ),
    "Discord": ("— ", rf"{_NAME}(?:\n(?:{_LABEL})){{0,3}}(?:\n ?| )— {_WHEN}$"),
    "Telegram": (", [", rf"{_NAME}, \[{_WORDS}\d[^\n\]]{{0,24}}?{_TIME}{_WORDS}\]:?$"),
    "Slack": (
        "  ",
        rf"{_NAME}(?:\n?:[\w+-]+:)?\n?  \[?(?:(?:\w+(?: \d\w+)? at )?{_TIME}{_NOON}|{_AGO})\]?$",
    ),
    "iMessage": (", 20", rf" *{_MONTH} \d\d?, \d{{4}} +{_TIME}{_NOON}(?: \(.*\))?\n *{_NAME}$"),
}
_IN_REPLY = (
    "in reply to|als Antwort auf|en r[eé](?:spuesta|ponse) [aà]|(?:in ri|em re)sposta a|в ответ"
)
_AFTER_A_NAME = re.compile(rf"{_BADGE}| (?:{_IN_REPLY}) .*| via @\w+$")
_NO_NAME = re.compile(
    rf"^(?!\+).*{DATE}|\d:\d\d|[\dX]/6|[🟩🟨]{{3}}|^<[^>]*> |^From .* to |[Ff]orwarded from "
)
# A stamp within a message: it may open someone else's, pasted in or in another layout. A time
# after some words, as in "Mini 0:45", is no stamp.
_STRAY_STAMP = re.compile(
    rf"\A{_COPIED}|\n(?:.{{0,100}}?(?:{DATE}{_WORDS}{_TIME}|{_TIME}{_WORDS}{DATE})|{_COPIED}.+: "
    rf"|.{{0,100}}— (?:.{{0,30}}?\d:\d\d{_NOON}|{_AGO})$|.+\n(?:\d\d?:\d\d ?[AP]M|{_AGO})$)",
    re.MULTILINE,
)
# Discord copies the message that is answered, on one line, above the opening of the answer.
# A message's own first line may start with @ too.
_REPLY_PREVIEW = re.compile(r"(?:(?<=[\s\S]\n)@.*\n?.*|^.*/6\*? +[⬛⬜🟦-🟩].*)\n*\Z", re.MULTILINE)
# Slack indents each stamp, in whatever words it has.
_INDENTED = re.compile(r"^(?::[\w+-]+:)?  \w", re.MULTILINE)
_ANY_TIME = re.compile(r"[:.h] ?\d\d| ago| now")
_BARE_TIME = re.compile(r"— (\d\d?):(\d\d)(?: ?([AaPp])\.?[Mm]\.?)?$")
_SPACES = dict.fromkeys("\u00a0\u2009\u202f", " ") | dict.fromkeys(
    "\r\x0b\x0c\x85\u2028\u2029", "\n"
)
_SQUARES = re.compile("[⬛⬜🔵🟠-🟫]")
# A time, a label such as "Ann:", a signature, a name in brackets or bold, or a quoted line.
_SIGN_OF_A_CHAT = re.compile(r"\d:\d\d|:(?:\s|$)|^(?:[<\[@]|[(–—-] ?\w|>(?!!)|\*\*\w.*\*\*)")
_MAY_BE_A_NAME = re.compile(r"[^\W\d]|\+\d|[\U0001f300-\U0001faff]")
_PART_OF_A_SHARE = re.compile(r"Archive|WordleBot|(?:Skill|Luck):? \d|With \d+ hints?:|https?://")
# A score, a sentence or a date.
_REMARK = re.compile(
    r"^\D*[\dX]+/\d+$| .*[.!?]$|^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\W*)?"
    rf"(?:{_MONTH} \d\w*|\d\w* {_MONTH})?[\d, ]*$"
)


def read_posts(text: str) -> list[Post]:
    """The messages of a chat, in the layout that finds the most. Other text has none."""
    text = without_direction_marks(text).replace("\r\r\n", "\n").replace("\r\n", "\n")
    for space, usual in _SPACES.items():
        text = text.replace(space, usual)
    text = "\n".join(map(str.rstrip, text.split("\n")))
    found = {
        app: list(re.finditer(f"^{opening}", text, re.MULTILINE)) if sign in text else []
        for app, (sign, opening) in _LAYOUTS.items()
    }
    senders = {app: list(map(_sender, openings)) for app, openings in found.items()}
    app = max(found, key=lambda app: sum(map(bool, senders[app])))
    openings, times = found[app], Counter(senders[app])
    if not any(times):
        return []
    odd = _doubtful_in_discord(openings) if app == "Discord" else _without_colons(openings)
    ends = [*(opening.start() for opening in openings[1:]), len(text)]
    posts = [Post(None, text[: openings[0].start()])]
    for opening, name, end in zip(openings, senders[app], ends, strict=True):
        # An odd opening names a sender only if another opening does too.
        is_sure = times[name] > 1 or opening not in odd
        post = Post(name if is_sure else None, text[opening.end() : end], "", opening[0])
        preview = _REPLY_PREVIEW.search(post.text) if app == "Discord" and end < len(text) else None
        indented = _INDENTED.search(post.text) if app == "Slack" else None
        stray = _STRAY_STAMP.search(post.text) if _ANY_TIME.search(post.text) else None
        if cuts := [cut.start() for cut in (preview, indented, stray) if cut]:
            # The sender's own text ends there, and the rest is nobody's.
            own, rest = post.text[: min(cuts)], post.text[min(cuts) :]
            posts += post._replace(text=own), Post(None, rest)
        else:
            posts.append(post)
    return posts


def possible_sender(text: str) -> str | None:
    """A line that has a sign of a chat, or that stands between two games and may be a name."""
    pieces = around_headers(text)
    for number, piece in enumerate(pieces):
        lines = [line.strip()[:200] for line in piece.split("\n")]
        # Above the last row of squares, a line may be another game's title.
        last_row = max((n for n, line in enumerate(lines) if _SQUARES.search(line)), default=-1)
        for at, line in enumerate(lines):
            is_between = 0 < number < len(pieces) - 1 and (at == 0 or at > last_row)
            if _SQUARES.search(line) or _PART_OF_A_SHARE.match(line):
                continue
            may_be_a_name = is_between and _MAY_BE_A_NAME.search(line) and not _REMARK.search(line)
            if may_be_a_name or _SIGN_OF_A_CHAT.search(line):
                return line
    return None


def _sender(opening: re.Match[str]) -> str | None:
    return _name(opening[opening.lastindex]) if opening.lastindex else None


@lru_cache(maxsize=1000)
def _name(written: str) -> str | None:
    name = _AFTER_A_NAME.sub("", written)
    return None if not name or _NO_NAME.search(name) else name


def _without_colons(openings: list[re.Match[str]]) -> set[re.Match[str]]:
    """The openings that lack the colon after a name, if another has it."""
    has_colons = any(opening.lastindex == 1 for opening in openings)
    return {opening for opening in openings if has_colons and opening.lastindex == 2}


def _doubtful_in_discord(openings: list[re.Match[str]]) -> set[re.Match[str]]:
    """The openings that may be lines of a message, as "see you — 10:30" is.

    No message is empty. Only the last day's have a bare time, and those are in order on one clock.
    """
    odd = {below for above, below in pairwise(openings) if below.start() == above.end() + 1}
    clocks = {one: _BARE_TIME.search(one[0]) for one in openings if one not in odd}
    last_dated = max((one.start() for one, clock in clocks.items() if not clock), default=0)
    has_noon, today = openings[0][0].endswith("M"), {}
    for one, clock in clocks.items():
        if clock and (one.start() < last_dated or (has_noon and not clock[3])):
            odd.add(one)
        elif clock:
            today[one] = hour_of(*clock.groups())
    hours = [0, *today.values(), 24]
    for one, before, hour, after in zip(today, hours, hours[1:], hours[2:], strict=False):
        if one is not openings[0] and before <= after and not before <= hour <= after:
            odd.add(one)
    return odd


def hour_of(hour: str, minute: str, half: str | None) -> float:
    """A time in hours since midnight. Its `half` is the first letter of AM or PM, if it has one."""
    return (int(hour) % 12 + (12 if half in "Pp" else 0) if half else int(hour)) + int(minute) / 60
