"""The games in a chat's messages, each with its sender. Nothing else of the chat is kept."""

import datetime
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from wordsieve.coach.journal.entries import JournalEntry, is_out, shared_entry
from wordsieve.coach.journal.players import ME, clean_name
from wordsieve.coach.journal.posts import Post, is_name
from wordsieve.coach.journal.summaries import is_the_app, spelt_out
from wordsieve.rules.sharing import Share, find_shares, is_remark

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
_OPENS_WITH_A_GAME = re.compile(r"\s*Wordle [\d,.]{1,6} [1-6X]/6")
_LEAD = re.compile(r"^@?([^\n:]{1,60}?)(:\s*|\n+)Wordle \d", re.MULTILINE)
_WHOSE = re.compile(r"\w+(?=['’]s\b)")


@dataclass
class Harvest:
    """The games that some files hold, and how many grids were skipped for each reason."""

    own: str
    """The player of the games that a chat gives to "Me"."""
    today: datetime.date
    renames: dict[str, str]
    """The journal's, which also say what each of two accounts with one name is called."""
    entries: list[JournalEntry] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def add_chat(self, posts: Sequence[Post]) -> None:
        """Take the games of some messages, where it is clear whose they are."""
        posts, undated = spelt_out(posts, self.today)
        self.skipped[NO_DAY] += undated
        names = _names(posts, self.renames)
        senders = {name.casefold() for name in names.values()}
        for post in posts:
            shares, others = find_shares(post.text)
            if shares:
                name = None if is_the_app(post.sender) else names.get(_identity(post))
                if shares[1:] or not _OPENS_WITH_A_GAME.match(post.text):
                    shares, others = self._own_games(post.text, name, senders)
                self.add_shares(shares, self.own if name and name.lower() == ME else name)
            if others:
                self.skipped[OTHER_GAME] += others

    def _own_games(
        self, text: str, sender: str | None, senders: Collection[str]
    ) -> tuple[list[Share], int]:
        """A message's games, less what it quotes or passes on, and how many other grids it has."""
        own, *passed_on = _PASSED_ON.split(_QUOTED_LINE.sub("", text), maxsplit=1)
        shares, others = find_shares(own)
        self.skipped[NO_SENDER] += sum(len(find_shares(rest)[0]) for rest in passed_on)
        if sender and (doubled(shares) or _is_relayed(own, sender, senders)):
            self.skipped[UNCLEAR] += len(shares)
            return [], others
        return shares, others

    def add_shares(self, shares: Sequence[Share], player: str | None) -> None:
        """Take those of a player's shared games that can be real."""
        for share in shares:
            if share.puzzle is None or not share.is_daily:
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
                self.entries.append(shared_entry(player, share.puzzle, share))


def doubled(shares: Sequence[Share]) -> int:
    """How many puzzles have two results, which cannot be one player's."""
    results: dict[int | None, set[Share]] = defaultdict(set)
    for share in shares if shares[1:] else ():
        if share.is_daily:
            results[share.puzzle].add(share)
    return sum(
        len({s.guesses for s in same}) > 1 or len({s.grid for s in same if s.grid}) > 1
        for same in results.values()
    )


def _is_relayed(text: str, sender: str, senders: Collection[str]) -> bool:
    """Whether a game stands under another's name, as in "Bob:" or "Grandma's score:"."""
    for lead, mark in _LEAD.findall(text):
        if (name := clean_name(lead).casefold()) in senders:
            if name != sender.casefold():
                return True
        elif ":" in mark:
            whose = found[0] if (found := _WHOSE.search(lead)) else lead
            if is_name(whose) and not is_remark(whose):
                return True
    return False


def _identity(post: Post) -> str:
    return post.account or post.sender or ""


def _names(posts: Sequence[Post], renames: dict[str, str]) -> dict[str, str]:
    """Each sender's latest name. Accounts that share one are numbered, once and for all."""
    latest: dict[str, str] = {}
    for post in posts:
        if post.sender and (post.sender != post.account or _identity(post) not in latest):
            latest[_identity(post)] = post.sender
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
