"""Who wrote what in a chat that is plain text, exported or pasted.

A layout is known by the line that opens each message. Its date only has to look like one: the
puzzle's number says which day a game was. What follows an opening in any other layout is nobody's.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from wordsieve.rules.sharing import around_headers, find_shares, is_remark, without_direction_marks


class Post(NamedTuple):
    """A message: some text, and its sender's name if that is clear."""

    sender: str | None
    text: str
    account: str = ""
    """What tells two senders of one name apart."""
    stamp: str = ""
    """Some text that holds its date."""


class _Opening(NamedTuple):
    """Where the opening of a message stands, and whom it names."""

    start: int
    end: int
    sender: str | None


_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
DATE = (
    r"(?:\d{1,4}[./年-] ?(?:\d{1,2}|[^\W\d]{3,4}\.?)[./月-] ?\d{1,4}"
    rf"|{_MONTH} \d\d?, \d{{4}}|\d\d? {_MONTH},? \d{{4}})"
)
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?"
_NOON = r"(?: ?[AaPp]\.? ?[Mm]\b\.?)?+"
_WORDS = r"[^\d\n\[\]:]{0,20}?"  # such as "klo", "p. m." or "da manhã"
_NAME = r"[^\n]{1,100}?"
_SAYS = rf"(?={_NAME}:(?: |$))"

_ANDROID = rf"{DATE}{_WORDS}{_TIME}(?:{_WORDS} [-–] |{_NOON}(?:: |,?[ \t]+{_SAYS}))"
_IOS = rf"\[(?:{DATE}{_WORDS}{_TIME}{_WORDS}|{_WORDS}{_TIME}{_WORDS}{DATE}\.?)\] "
_COPIED = rf"\[(?:\d\d?[./]\d\d?)?{_WORDS}{_TIME}{_WORDS}(?:\d\d?[./]\d\d?)?\] ?{_SAYS}"
# "Name: text" in WhatsApp, Signal and Telegram. A name alone on its line in Discord's text export.
# WhatsApp's own remarks name nobody.
_STAMP_FIRST = re.compile(
    rf"^(?:(?:{_ANDROID}|{_IOS}|{_COPIED})(?:~ )?({_NAME}):(?: |$)"
    rf"|{_IOS}({_NAME})(?: \(pinned\))?$|{_ANDROID}.*)",
    re.MULTILINE,
)
_WHEN = rf"(?:{DATE}(?:{_WORDS}{_TIME})?|{_WORDS}{_TIME})(?: ?[^\d\s]{{1,5}}){{0,2}}"
# A badge beside the name pushes the dash on to a line of its own.
_BADGE = r" ?\[[^\]\n]{1,4}\],.*|Role icon, .*"
_DISCORD = re.compile(
    rf"^({_NAME})(?:\n(?:OP|BOT|APP|Verified App|{_BADGE})){{0,3}}\n? — {_WHEN}$", re.MULTILINE
)
_TELEGRAM = re.compile(
    rf"^({_NAME}), \[{_WORDS}\d[^\n\]]{{0,24}}?{_TIME}{_WORDS}\]:?$", re.MULTILINE
)
_SLACK = re.compile(
    rf"^({_NAME})(?:\n?:[\w+-]+:)?\n?  \[?(?:\w+(?: \d\w+)? at )?{_TIME}{_NOON}\]?$", re.MULTILINE
)
_IMESSAGE = re.compile(
    rf"^ *{_MONTH} \d\d?, \d{{4}} +\d\d?:\d\d:\d\d{_NOON}(?: \(.*\))?\n *({_NAME})$", re.MULTILINE
)
_MAC = re.compile(r"(?:\A\n*|^)> (.{1,64}):$", re.MULTILINE)  # Telegram's
# Telegram on Android, and names that are typed before the games.
_LABEL = re.compile(r"(?:\A\n*|^)(?:> )?(.{1,64}(?=:$)|[^\n:]{1,40}(?=: )):(?:$| )", re.MULTILINE)
_NO_REMARK = re.compile(rf"{DATE}|day at |\]")
_GAME = re.compile("Wordle |Archive ")
_ANY_TIME = re.compile(r"[:.h] ?\d\d")
_ANY_STAMP = re.compile(
    rf"^(?:.{{0,100}}?(?:{DATE}{_WORDS}{_TIME}|{_TIME}{_WORDS}{DATE})"
    rf"|(?:[A-Z]\w{{1,20}} ?){{1,3}}+(?:\W{{0,3}}|— .{{0,30}}?)\d\d?:\d\d)",
    re.MULTILINE,
)

_IN_REPLY = (
    "in reply to|als Antwort auf|en r[eé](?:spuesta|ponse) [aà]|(?:in ri|em re)sposta a|в ответ"
)
_AFTER_A_NAME = re.compile(rf"{_BADGE}| (?:{_IN_REPLY}) .*| via @\w+$")
_NO_NAME = re.compile(
    rf"^(?!\+).*{DATE}|\d:\d\d|[\dX]/6|[🟩🟨]{{3}}|^<[^>]*> |^From .* to |[Ff]orwarded from "
)
_SPACES = dict.fromkeys("\u00a0\u2009\u202f", " ") | dict.fromkeys(
    "\r\x0b\x0c\x85\u2028\u2029", "\n"
)

_GRID_LINE = re.compile("[⬛⬜🔵🟠-🟫]|_square:")
_SCORE_OR_LINK = re.compile(r"(?<![\d/])[\dX]+/\d+(?![\d/])|https?://")
_TIME_OR_PHONE = re.compile(r"\d[:h]\d\d|\+\d[\d ()-]{6}")
_SIGN_OF_A_SENDER = re.compile(r"[:<\[(@|\t]|[,;]\S|\b(?:wrote|said|says|sent|[Ff]rom|by)\b")
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_DAY_OF_A_MONTH = re.compile(rf"{_MONTH} \d\w*|\d\w* {_MONTH}")


def read_posts(text: str) -> list[Post]:
    """The messages of a chat, in the layout that most of its lines have."""
    text = without_direction_marks(text).replace("\r\r\n", "\n").replace("\r\n", "\n")
    for odd, usual in _SPACES.items():
        text = text.replace(odd, usual)
    text = "\n".join(map(str.rstrip, text.split("\n")))
    pasted = (_DISCORD, " — "), (_TELEGRAM, ", ["), (_SLACK, "  ")
    found = [_stamps(text), _imessages(text), *(_names_above(*form, text) for form in pasted)]
    openings = max(found, key=_named)
    if sum(map(text.count, (":\n", ": Wordle ", ": Archive "))) > _named(openings):
        openings = max(openings, _labels(text), key=_named)
    if not _named(openings):
        return [Post(None, text)]
    strays = (one for others in found if others is not openings for one in others)
    cuts = [0, *(stray.start for stray in strays if _is_outside(stray, openings)), len(text)]
    openings = [*openings, *(_Opening(cut, cut, None) for cut in cuts)]
    openings.sort(key=attrgetter("start", "end"))
    return [
        post
        for (start, body, sender), (end, _, _) in pairwise(openings)
        for post in _cut_at_a_stamp(Post(sender, text[body:end], "", text[start:body]))
    ]


def possible_sender(text: str) -> str | None:
    """A line that may be a sender's, in a text whose layout is not known."""
    pieces = around_headers(text)
    if len({piece.rstrip(" ").endswith(">") for piece in pieces[:-1]}) > 1:
        return ">"  # some of the games are quoted
    for piece in pieces:
        lines = piece.split("\n")
        rows = [number for number, line in enumerate(lines) if _GRID_LINE.search(line)]
        # Between two grids stands another game's title.
        for line in [lines[0], *lines[rows[-1] + 1 :]] if rows else lines:
            if _may_name_someone(line[:200]):
                return line.strip()
    # Whatever they say, lines that head every game and differ are how a chat looks.
    above = [piece.strip().rpartition("\n")[2][:200] for piece in pieces[:-1]]
    is_plain = _GRID_LINE.search, _SCORE_OR_LINK.search, _is_remark, re.compile(r"[ -@]*$").match
    if len(set(above)) > 1 and not any(test(line) for line in above for test in is_plain):
        return above[0]
    return None


def _may_name_someone(line: str) -> bool:
    if _TIME_OR_PHONE.search(line):
        return True
    if _GRID_LINE.search(line) or _SCORE_OR_LINK.search(line) or is_remark(_undated(line)):
        return False
    is_nickname = re.fullmatch(r"\w+ \w+", line) and _is_nickname(line)
    return bool(is_nickname or _SIGN_OF_A_SENDER.search(line)) or is_name(_undated(line))


def _undated(line: str) -> str:
    return _DAY_OF_A_MONTH.sub("", line)


def is_name(text: str) -> bool:
    """Whether some text reads as a name: one word, or a few with a capital at each end."""
    words = _WORD.findall(text)
    if re.search(r"[!?]|['’]s\W*$", text) or _NO_NAME.search(text) or len(words) > 4:
        return False
    return len(words) < 2 or not (words[0][0].islower() or words[-1][0].islower())


@lru_cache(maxsize=1000)
def _sender(name: str | None) -> str | None:
    name = name and _AFTER_A_NAME.sub("", name)
    return None if not name or _NO_NAME.search(name) else name


def _stamps(text: str) -> list[_Opening]:
    """Where most names have a colon, a line with none may be a message that lacks its sender."""
    found = list(_STAMP_FIRST.finditer(text))
    alone = 2 * sum(m[2] is not None for m in found) > len(found)
    return _credible([(m.span(), _sender(m[1] or m[2]), alone or bool(m[1])) for m in found])


def _credible(found: list[tuple[tuple[int, int], str | None, bool]]) -> list[_Opening]:
    """Openings, less the names that are not sure, do not read as names and do not come again.

    A remark such as "see you — 10:30" looks like an opening too.
    """
    times = Counter(name for _, name, _ in found)
    return [
        _Opening(*span, name if name and (sure or times[name] > 1 or is_name(name)) else None)
        for span, name, sure in found
    ]


def _names_above(pattern: re.Pattern[str], sign: str, text: str) -> list[_Opening]:
    """The layout of a pasted chat, whose openings all have a `sign` that is quick to look for."""
    found, is_sure = pattern.finditer(text) if sign in text else (), _NO_REMARK.search
    return _credible([(m.span(), _sender(m[1]), bool(is_sure(m[0], len(m[1])))) for m in found])


def _imessages(text: str) -> list[_Opening]:
    """If a game stands where the name should, the names are above their stamps."""
    found = [_Opening(*m.span(), _sender(m[1])) for m in _IMESSAGE.finditer(text)]
    return found if all(opening.sender for opening in found) else []


def _labels(text: str) -> list[_Opening]:
    """A name on a line of its own holds until the next. One before a game holds for that game."""
    if _MAC.match(text.lstrip()):
        return [_Opening(*m.span(), _sender(m[1])) for m in _MAC.finditer(text)]
    labels = [m for m in _LABEL.finditer(text) if not _is_remark(m[1])]
    inline = [m for m in labels if m[0].endswith(" ") and _GAME.match(text, m.end())]
    if inline:
        openings = [_Opening(*m.span(), m[1] if is_name(m[1]) else None) for m in inline]
        is_whole = len(inline) == len(around_headers(text)) - 1
        return openings if is_whole and len({o.sender for o in openings} - {None}) > 1 else []
    openings = []
    for label in labels:
        is_alone = label[0].endswith(":")
        # One that comes right after another may be the first line of that one's message.
        is_first_line = bool(openings) and openings[-1].end + 1 == label.start()
        if is_alone or (is_name(label[1]) and not is_first_line):
            name = label[1] if is_alone and not is_first_line else None
            openings.append(_Opening(*label.span(), name))
    openings = list(_proven(openings, text))
    several = len({opening.sender for opening in openings} - {None}) > 1
    return openings if several or (openings and openings[0].start == 0) else []


def _proven(openings: list[_Opening], text: str) -> Iterator[_Opening]:
    """Labels, less the names of those that may be a line of the last sender's, as "Recipe:" is.

    A sender comes again, or has a puzzle that the last one had too, or else plainly has a name
    and opens the text or a game.
    """
    times, before = Counter(opening.sender for opening in openings), set[int | None]()
    for (start, body, name), following in pairwise([*openings, _Opening(len(text), 0, None)]):
        turn = text[body : following.start].lstrip()
        puzzles = {share.puzzle for share in find_shares(turn)[0]}
        is_player = times[name] > 1 or bool(puzzles & before)
        is_likely = is_player or not start or not puzzles or _GAME.match(turn)
        is_sender = name and is_likely and (is_name(name) or (is_player and _is_nickname(name)))
        yield _Opening(start, body, name if is_sender else None)
        before = puzzles


def _is_nickname(label: str) -> bool:
    words = label.split()
    return len(words) < 4 and not any(map(_is_remark, words)) and not _NO_NAME.search(label)


def _is_remark(label: str) -> bool:
    """One letter alone is an initial."""
    is_wordy = len(label) > 1 and bool(_WORD.search(label))
    return (is_wordy and is_remark(_undated(label))) or label.endswith("/6")


def _is_outside(stray: _Opening, openings: list[_Opening]) -> bool:
    """Whether an opening of another layout is no part of one of this layout's."""
    before = bisect_left(openings, stray.end, key=attrgetter("start"))
    return not before or openings[before - 1].end <= stray.start


def _cut_at_a_stamp(post: Post) -> list[Post]:
    """A later line with a date and a time may open someone else's message."""
    second_line = post.text.find("\n")
    has_a_time = second_line >= 0 and _ANY_TIME.search(post.text, second_line)
    if not (stamp := has_a_time and _ANY_STAMP.search(post.text, second_line)):
        return [post]
    return [post._replace(text=post.text[: stamp.start()]), Post(None, post.text[stamp.start() :])]


def _named(openings: list[_Opening]) -> int:
    return len([opening for opening in openings if opening.sender])
