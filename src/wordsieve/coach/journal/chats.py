"""The games in a chat's messages, each with its sender. Nothing else of the chat is kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from wordsieve.coach.journal.entries import JournalEntry, shared_entry
from wordsieve.coach.journal.players import clean_name, own_name
from wordsieve.coach.journal.posts import Post
from wordsieve.rules.sharing import WORDLE_LIMIT, WORDLE_WIDTH, Share, find_shares

OTHER_GAME = "of another game, or with no Wordle header"
CONTRADICTORY = "whose header and squares disagree"
NO_SENDER = "forwarded, or with no sender"

_QUOTED_LINE = re.compile(r"^>.*", re.MULTILINE)


@dataclass
class Harvest:
    """The games that some files hold, and how many grids were skipped for each reason."""

    entries: list[JournalEntry] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)

    def extend(self, other: "Harvest") -> None:
        """Take in what another file holds."""
        self.entries += other.entries
        self.skipped += other.skipped


def games_in(messages: Sequence[Post], player: str | None) -> Harvest:
    """The games in some messages. If no sender is named at all, they are `player`'s own."""
    found, names = Harvest(), _names(messages)
    for message in messages:
        name = names.get(_identity(message)) if names else player or own_name()
        # What a sender quotes is someone else's.
        shares, others = find_shares(_QUOTED_LINE.sub("", message.text) if names else message.text)
        found.skipped[OTHER_GAME] += others
        for share in shares:
            if share.puzzle is None or not is_daily_game(share):
                found.skipped[OTHER_GAME] += 1
            elif not share.is_consistent:
                found.skipped[CONTRADICTORY] += 1
            elif not name:
                found.skipped[NO_SENDER] += 1
            else:
                found.entries.append(shared_entry(name, share.puzzle, share))
    return found


def is_daily_game(share: Share) -> bool:
    """Whether a shared game has the real game's five letters and six guesses."""
    return share.limit == WORDLE_LIMIT and all(len(row) == WORDLE_WIDTH for row in share.grid)


def _identity(message: Post) -> str:
    return message.account or message.sender or ""


def _names(messages: Sequence[Post]) -> dict[str, str]:
    """Each sender's latest name. Of two accounts with one name, the later gets a number."""
    latest: dict[str, str] = {}
    for message in messages:
        identity = _identity(message)
        if message.sender and (message.sender != message.account or identity not in latest):
            latest[identity] = message.sender
    accounts = {message.account for message in messages}
    names, bearers = {}, Counter[str]()
    for identity, sender in latest.items():
        name = clean_name(sender)
        bearers[name] += identity in accounts
        namesake = name and identity in accounts and bearers[name] > 1
        names[identity] = clean_name(f"{name[:90]} ({bearers[name]})") if namesake else name
    return names
