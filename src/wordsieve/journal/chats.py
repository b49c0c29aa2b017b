"""The games in a chat's messages, each with its sender. Nothing else of the chat is kept."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from wordsieve.journal.ledger import clean_name
from wordsieve.journal.posts import Post
from wordsieve.journal.screening import OTHER_GAME, UNNAMED, Candidates
from wordsieve.journal.summaries import APP, summary_results
from wordsieve.rules.sharing import find_shares

_ACCOUNT = "account "
_QUOTED_LINE = re.compile(r"^ ?>(?!>> |!).*", re.MULTILINE)
# How apps mark that the rest of a message is someone else's: a forward, an embed or a quotation.
_PASSED_ON = re.compile(
    r"^[^\w\n]{0,4}(?:Forwarded(?: [Mm]essage| from .*)?[^\w\n]*$"
    r"|(?<=\[)Forwarded|(?<=\{)(?:Embed|Components))"
    r"|^>>> |^(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,20} to) [“\"]"
    r"|[“„«]\s?(?=Wordle )",
    re.MULTILINE,
)
_MAY_QUOTE = re.compile('[>{"“„«]|Forwarded')


def add_chats(found: Candidates, chats: Sequence[list[Post]], aliases: dict[str, str]) -> None:
    """Add the games of some files of one chat. `aliases` gains the accounts that share a name."""
    results = [result for posts in chats for result in summary_results(posts, found.skipped)]
    posts = [post for posts in chats for post in posts]
    names = _names([*posts, *(mention for mention, _ in results)], aliases)
    players = {
        identity: UNNAMED if name.lower() == "me" else name
        for identity, name in names.items()
        if name and not APP.fullmatch(name)
    }
    for post in posts:
        own = post.text
        if _MAY_QUOTE.search(own):
            own, *passed_on = _PASSED_ON.split(_QUOTED_LINE.sub("", own), maxsplit=1)
            found.shares[None] += find_shares("".join(passed_on))[0]
        shares, others = find_shares(own)
        if shares or others:
            found.shares[players.get(post.account or post.sender or "")] += shares
            found.skipped[OTHER_GAME] += others
    for mention, share in results:
        found.shares[players.get(mention.account or mention.sender or "")].append(share)


def _names(posts: Sequence[Post], aliases: dict[str, str]) -> dict[str, str]:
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
            taken = {now for was, now in aliases.items() if was.startswith(_ACCOUNT)}
            numbered = (
                f"{name[:90].rstrip()} ({n})" for n in range(2, len(accounts) + len(taken) + 2)
            )
            free = (one for one in (name, *numbered) if aliases.get(one, one) not in taken)
            for account in accounts:
                if _token(account) not in aliases:
                    aliases[_token(account)] = aliases.get(one := next(free), one)
        names |= {account: aliases.get(_token(account), name) for account in accounts}
    return names


def _token(account: str) -> str:
    return _ACCOUNT + hashlib.sha256(account.encode(errors="replace")).hexdigest()[:12]
