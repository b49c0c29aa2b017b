"""The games in a chat's messages, each with its sender. Nothing else of the chat is kept."""

import datetime
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wordsieve.coach.journal.days import settled_dates
from wordsieve.coach.journal.entries import JournalEntry, day_of, is_out, shared_entry
from wordsieve.coach.journal.ledger import ME, clean_name
from wordsieve.coach.journal.posts import DATE, Post, is_name
from wordsieve.nyt import puzzles
from wordsieve.rules.sharing import Share, around_headers, find_shares, is_remark

UNNAMED = "\0"
"""The player of a game that is the importing user's own. No name can equal it."""

OTHER_GAME = "of another game, or with no Wordle header"
CONTRADICTORY = "whose header and squares disagree"
IMPOSSIBLE = "with a row that no answer gives"
TOO_EARLY = "whose puzzle is not out yet"
NO_SENDER = "forwarded, or with no sender"
UNCLEAR = "whose player is unclear"
NO_DAY = "from a Discord summary whose date is unclear"

_ACCOUNT = "account "
_QUOTED_LINE = re.compile(r"^ ?>(?!>> ).*", re.MULTILINE)
# All that follows one of these is someone else's: a forward, an embed, or a reaction that quotes.
_PASSED_ON = re.compile(
    r"^[^\w\n]{0,4}(?:Forwarded(?: [Mm]essage| from .*)?[^\w\n]*$"
    r"|(?<=\[)Forwarded|(?<=\{)(?:Embed|Components))"
    r"|^>>> |^(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,20} to) [“\"]"
    r"|[“„«]\s?(?=Wordle )",
    re.MULTILINE,
)
_ONLY_A_GAME = re.compile(r"\s*Wordle [\d,.]{1,6} [1-6X]/6(?:\W++|[a-z_]+_square)*+")
_WHOSE = r"^\W*(?:(?:[Tt]hat|[Hh]ere|[Tt]his)(?:['’]?s| is) |[Aa]nd )?(?:[Mm]y )?(\w+)['’]s"
# The line above a game: "Bob's score", "Bob got this", "posting for Bob", or only "Bob".
_CREDIT_ABOVE = re.compile(
    rf"{_WHOSE}(?: \w+)?\W*$|(\w+) (?:got|had|scored|sent|says)(?: this| it in| an?)?(?: \d)?\W*$"
    r"|\b(?:[Ff]or|[Ff]rom|behalf of) (?:my |our )?@?(\w+)(?: \w+)?\W*$"
    r"|^(?=\W*(\w+(?: \w+)*)[ :=-]*$)"
)
# The line below it: "that's Bob's", "from Bob", "(Bob)" or "- Bob".
_CREDIT_BELOW = re.compile(
    rf"{_WHOSE}(?: score| game| result)?\W*$|^\W*(?:[Ff]rom |[Ff]or |[(–—-] ?)([\w ]+)[).]?$"
)
# Whoever it names, in the chat or not: "Gary:", "Gary's score:" or "Gary got".
_LABEL = re.compile(
    r"(?:^|\] | - )@?(?:([^\]:]+?)(?:['’]s\b[^:]*)?:|([A-Z]\w+)(?<!ly) (?:got|scored)\W*)$"
)
_KIN = re.compile(
    r"gran(?:ny|d?[mp]a|d?dad)?|nana?|m[ou]m(?:my)?|dad(?:dy)?|wife|husband|hubby|partner|son"
    r"|daughter|sister|brother|aunt(?:ie)?|uncle|friend"
)
_DAYS_APART, _FEW_CLONES_REACH = 7, 1000
# Discord's Wordle app posts other people's games, and a summary of the day before.
_SUMMARY = re.compile(r"Here are yesterday['’]?s results")
_RESULT = re.compile(r"\b([1-6Xx])/6\**:[* ]*(.*?)(?=\b[1-6Xx]/6|$)", re.MULTILINE)
_MENTION = re.compile(r"<@!?(\d+)>|@((?:[^@<]|<(?!@))+)")
_APP = re.compile(r"wordle ?(?:app|bot)?(?:#\d{4})?", re.IGNORECASE)
_DAYS_AGO = re.compile(r" — (?:(Yesterday) at |Today at )?\d\d?:\d\d")


@dataclass
class Findings:
    """What the files of an import hold."""

    today: datetime.date
    aliases: dict[str, str]
    """The journal's name for each former name and account."""
    games: list[JournalEntry] = field(default_factory=list)
    """The games of chats and saved games. One with no sender, or sent by "Me", is `UNNAMED`'s."""
    skipped: Counter[str] = field(default_factory=Counter)
    """How many games were skipped for each reason."""
    notices: list[str] = field(default_factory=list)
    """What to tell the user, which includes the reasons."""
    accounts: dict[str, str] = field(default_factory=dict)
    """New `aliases` for the journal to keep, which tell apart accounts that share a name."""
    journals: list[tuple[str, str]] = field(default_factory=list)
    """The text of each journal exported as JSON, and what a message calls its file."""
    tables: list[tuple[list[dict[str, str]], str]] = field(default_factory=list)
    """The rows of each table of players and scores, and what a message calls its file."""

    def add_chat(self, posts: Sequence[Post]) -> None:
        """Take the games of some messages, where it is clear whose they are."""
        if any(map(is_summary, posts)):
            posts = list(self._spelt_out(posts))
        names = _names(posts, self.aliases)
        names = {identity: name for identity, name in names.items() if not _APP.fullmatch(name)}
        senders = {name.casefold() for name in names.values()}
        for post in posts:
            shares, others = find_shares(post.text)
            if shares:
                name = names.get(post.account or post.sender or "")
                if not _ONLY_A_GAME.fullmatch(post.text):
                    shares, others = self._own_games(post.text, name, senders)
                self.add_shares(shares, UNNAMED if name and name.lower() == ME else name)
            if others:
                self.skipped[OTHER_GAME] += others

    def _spelt_out(self, posts: Sequence[Post]) -> Iterator[Post]:
        """A chat with a message from each player of each summary."""
        stamps = [found[0] if (found := re.search(DATE, post.stamp)) else "" for post in posts]
        shared = [
            (stamp, day_of(share.puzzle or 0))
            for stamp, post in zip(stamps, posts, strict=True)
            for share in find_shares(post.text)[0]
        ]
        dates = settled_dates(filter(None, stamps), shared, daily=True)
        for stamp, post in zip(stamps, posts, strict=True):
            yield post
            if not is_summary(post):
                continue
            results, day = list(_results(post.text)), dates.get(stamp)
            if not day and (lately := _DAYS_AGO.search(post.stamp)):
                day = self.today - datetime.timedelta(days=bool(lately[1]))
            # A copy of several summaries under one stamp cannot say which day each was.
            if day and day > puzzles.FIRST_DAY and len(_SUMMARY.findall(post.text)) == 1:
                title = f"Wordle {puzzles.number_of(day) - 1}"
                yield from (result._replace(text=f"{title} {result.text}/6") for result in results)
            else:
                self.skipped[NO_DAY] += len(results)

    def _own_games(
        self, text: str, sender: str | None, senders: Collection[str]
    ) -> tuple[list[Share], int]:
        """A message's games, less what it quotes or passes on, and how many other grids it has."""
        own, *passed_on = _PASSED_ON.split(_QUOTED_LINE.sub("", text), maxsplit=1)
        shares, others = find_shares(own)
        self.skipped[NO_SENDER] += sum(len(find_shares(rest)[0]) for rest in passed_on)
        clear = shares[: _before_a_relay(own, sender, senders)] if sender else shares
        clear = [] if doubled(clear) else clear
        self.skipped[UNCLEAR] += len(shares) - len(clear)
        return clear, others

    def add_shares(self, shares: Sequence[Share], player: str | None) -> None:
        """Take those of a player's shared games that can be real."""
        for share in shares:
            if share.puzzle is None or not share.is_daily or self._is_out_of_step(share):
                self.skipped[OTHER_GAME] += 1
            elif not share.is_consistent:
                self.skipped[CONTRADICTORY] += 1
            elif not share.is_possible:
                self.skipped[IMPOSSIBLE] += 1
            elif not is_out(share.puzzle, self.today):
                self.skipped[TOO_EARLY] += 1
            elif not player:
                self.skipped[NO_SENDER] += 1
            else:
                self.games.append(shared_entry(player, share.puzzle, share))

    def _is_out_of_step(self, share: Share) -> bool:
        """Whether a word before "Wordle" is another game's title, to judge by the number."""
        if not share.titled or share.puzzle is None:
            return False
        if self.games and (latest := self.games[-1].puzzle):
            return abs(latest - share.puzzle) > _DAYS_APART
        return share.puzzle < _FEW_CLONES_REACH


def doubled(shares: Sequence[Share]) -> int:
    """How many puzzles have two results, which cannot be one player's."""
    results: dict[int | None, set[Share]] = defaultdict(set)
    for share in shares if shares[1:] else ():
        if share.is_daily and share.is_consistent:
            results[share.puzzle].add(share)
    return sum(
        len({s.guesses for s in same}) > 1 or len({s.grid for s in same if s.grid}) > 1
        for same in results.values()
    )


def _before_a_relay(text: str, sender: str, senders: Collection[str]) -> int:
    """How many games come before one that is given to someone else, as by "Bob got" or "Gran:"."""
    own = {sender.casefold(), *sender.casefold().split()}
    others = {part for name in senders for part in (name, *name.split()[:1])}

    def credits_another(pattern: re.Pattern[str], line: str) -> bool:
        names = {name.casefold() for found in pattern.findall(line) for name in found} - own
        return any((n in others or _KIN.fullmatch(n)) and not is_remark(n) for n in names)

    *above, below = (piece.strip().rpartition("\n")[2][-200:] for piece in around_headers(text))
    for number, line in enumerate(above):
        name = label[1] or label[2] if (label := _LABEL.search(line)) else ""
        is_label = is_name(name) and not is_remark(name) and name.casefold() not in own
        if is_label or credits_another(_CREDIT_ABOVE, line):
            return number
    return 0 if credits_another(_CREDIT_BELOW, below) else len(above)


def _names(posts: Sequence[Post], renames: dict[str, str]) -> dict[str, str]:
    """Each sender's latest name. Accounts that share one are numbered, once and for all."""
    latest: dict[str, str] = {}
    for post in posts:
        if post.sender and (post.sender != post.account or post.account not in latest):
            latest[post.account or post.sender] = post.sender
    names = {identity: clean_name(sender) for identity, sender in latest.items()}
    bearers: Mapping[str, list[str]] = defaultdict(list)
    for account in dict.fromkeys(post.account for post in posts if post.account in names):
        bearers[names[account]].append(account)
    for name, accounts in bearers.items():
        if name and accounts[1:]:
            names.pop(name, None)  # a mention by that name could mean either
            taken = {now for was, now in renames.items() if was.startswith(_ACCOUNT)}
            numbered = (
                f"{name[:90].rstrip()} ({n})" for n in range(2, len(accounts) + len(taken) + 2)
            )
            free = (one for one in (name, *numbered) if renames.get(one, one) not in taken)
            for account in accounts:
                if _token(account) not in renames:
                    renames[_token(account)] = renames.get(one := next(free), one)
        names |= {account: renames.get(_token(account), name) for account in accounts}
    return names


def _token(account: str) -> str:
    return _ACCOUNT + hashlib.sha256(account.encode(errors="replace")).hexdigest()[:12]


def is_summary(post: Post) -> bool:
    """Whether a message is the app's summary. One that a person passes on may be of any day."""
    return bool(_SUMMARY.search(post.text) and (not post.sender or _APP.fullmatch(post.sender)))


def _results(text: str) -> Iterator[Post]:
    """Each player and their score. A mention is a name, or else only the number of an account."""
    for score, players in _RESULT.findall(text):
        for account, mention in _MENTION.findall(players) or [("", "")]:
            name = re.sub(r"\\(?=\W|_)", "", mention).strip(" ,")
            yield Post(None if name == "Unknown" else name, score, account)
