"""The games in an import's chats and share texts: whose each is, and whether it can be stored."""

import datetime
import hashlib
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from wordsieve.errors import FileError, count_of
from wordsieve.journal.chats import exports, nyt_games
from wordsieve.journal.chats.posts import Post, possible_sender, read_posts
from wordsieve.journal.chats.summaries import APP, is_summary, summary_results
from wordsieve.journal.entries import JournalEntry, is_out, shared_entry
from wordsieve.journal.ledger import ME, clean_name, first_few, is_me
from wordsieve.journal.sources import SLACK_USERS, File
from wordsieve.journal.spreadsheets import read_rows
from wordsieve.messages import Either, Message, quote
from wordsieve.rules.sharing import Share, find_shares, with_scoredles_joined
from wordsieve.storage import parse_json, path_text

is_json = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\Z)').match
"""Whether a text opens as JSON does, which a chat's [09:05] does not."""

_JSON_LINES = re.compile(r"\s*\{.*\}\r?\n\s*\{")
_JSON_FIELD = re.compile(r'"(?:text|content|games)": ?["\[]')
_HTML = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_ACCOUNT = "account "
_CLASHES_NAMED = 5
_OTHER_GAME = "of another game or of practice, or with no Wordle header"
_TWO_RESULTS = "from a player who sent two results for one puzzle"
_WRONG_WORDS = "without the guesses, which do not fit the tiles."
_NO_ANSWER = (
    "without the guesses, since the tiles of a loss need its answer. "
    "Update the history, and import the file again."
)
_GOOD_CHAT = (
    "In a chat, each message must open with a time and a name, as in "
    "'28/07/2025, 09:05 - Ann: Wordle 1,500 3/6', so export it from its app."
)


class Findings:
    """Reads the files of one import, and then gives their games. Nothing else of a chat is kept.

    `aliases` has the journal's name for each former name and account. If the user has `vouched`
    for it, a text with no senders is one player's although a line of it may name someone.
    """

    def __init__(self, aliases: Mapping[str, str], *, vouched: bool) -> None:
        self.skipped: Counter[str] = Counter()
        """How many games were skipped for each reason."""
        self.notices: list[str] = []
        self.accounts = {was: now for was, now in aliases.items() if was.startswith(_ACCOUNT)}
        """The name of each account that has shared its name with another."""
        self._aliases, self._vouched = aliases, vouched
        self._slack_users: dict[str, str] = {}
        self._chats: list[list[Post]] = []
        self._shares: dict[str | None, list[Share]] = defaultdict(list)
        """Each player's games. Those of None were forwarded, or have no sender."""

    def read(self, text: str, file: File) -> None:
        """Take in one file, or raise a `FileError` that says why it cannot be read."""
        source = path_text(file.name)
        if Path(file.name).name == SLACK_USERS:
            self._slack_users |= exports.slack_users(parse_json(text, source))
        elif is_json(text):
            lines = filter(str.strip, text.split("\n")) if _JSON_LINES.match(text) else None
            document = parse_json(f"[{','.join(lines)}]" if lines else text, source)
            if '"boardState"' in text and (states := nyt_games.saved_states(document)):
                self._shares[ME] += nyt_games.saved_games(states, self.skipped)
            elif posts := exports.exported_posts(document, self._slack_users):
                self._chats.append(posts)
            elif not file.enclosed:
                raise FileError(
                    f"{source} is JSON, but has no messages as a chat's export does, "
                    "and no games as the New York Times saves them."
                )
        elif rows := read_rows(text, exports.SENDER_KEYS, exports.TEXT_KEYS, source):
            self._chats.append(exports.exported_posts(rows, {}))
        elif _HTML.match(text):
            raise FileError(f"{source} is a web page. Export the chat as JSON or as text.")
        elif posts := read_posts(text) or list(filter(is_summary, [Post(None, text)])):
            self._chats.append(posts)
        else:
            self._read_share_texts(text, source)

    def entries(self, today: datetime.date) -> list[JournalEntry]:
        """The games to store, with the user's under "me". The notices tell of all the others."""
        self._read_chats()
        entries, clashes, wordless = [], [], Counter[str]()
        left_out: dict[str, list[str]] = defaultdict(list)
        for player, sent in self._shares.items():
            flaws = [(share, _flaw(share, player, today)) for share in with_scoredles_joined(sent)]
            rivals = _rival_results(share for share, flaw in flaws if not flaw)
            clashes += [_how_to_settle(player or ME, results) for results in rivals.values()]
            for share, flaw in flaws:
                if flaw or not player or (share.puzzle, share.archive) in rivals:
                    left_out[flaw or _TWO_RESULTS].append(
                        f"{player}: {share}" if player else str(share)
                    )
                    continue
                entries.append(shared_entry(player, share, today))
                if share.words and not entries[-1].guesses:
                    wordless[_WRONG_WORDS if share.grid else _NO_ANSWER] += 1
        self.skipped.update({flaw: len(games) for flaw, games in left_out.items()})
        for flaw, count in (+self.skipped).items():
            which = f" ({first_few(left_out[flaw], 3)})" if flaw in left_out else ""
            self.notices.append(f"Skipped {count_of(count, 'grid')} {flaw}{which}.")
        self.notices += clashes[:_CLASHES_NAMED]
        self.notices += [f"Stored {count_of(n, 'game')} {how}" for how, n in wordless.items()]
        return entries

    def _read_share_texts(self, text: str, source: str) -> None:
        """A text with no senders is one player's, unless it shows itself to be a chat after all."""
        if _JSON_FIELD.search(text):
            raise FileError(f"{source} has JSON with other text around it. Give the JSON alone.")
        shares, others = find_shares(text)
        for first, second, *_ in _rival_results(s for s in shares if s.is_daily).values():
            raise FileError(
                f"{source} names no senders, and has two results for one puzzle: {first} and "
                f"{second}. It may hold several people's games. {_GOOD_CHAT} "
                "Otherwise delete the wrong result."
            )
        if shares and not self._vouched and (line := possible_sender(text)):
            vouch = Either("give --player NAME", "paste only the games")
            doubt = f"Who sent the games in {source} is unclear: {quote(line)!s} may name a sender."
            raise FileError(Message("{} {} If all are yours, {}.", doubt, _GOOD_CHAT, vouch))
        self._shares[ME] += shares
        self.skipped[_OTHER_GAME] += others

    def _read_chats(self) -> None:
        """The files are taken together, since Slack has one for each day."""
        results = [one for posts in self._chats for one in summary_results(posts, self.skipped)]
        posts = [post for posts in self._chats for post in posts]
        players = self._players([*posts, *(mention for mention, _ in results)])
        for post in posts:
            own, passed_on = post.split_at_quotation()
            if passed_on:
                self._shares[None] += find_shares(passed_on)[0]
            shares, others = find_shares(own)
            if shares or others:
                self._shares[players.get(post.author)] += shares
                self.skipped[_OTHER_GAME] += others
        for mention, share in results:
            self._shares[players.get(mention.author)].append(share)

    def _players(self, posts: Sequence[Post]) -> dict[str, str]:
        """Each author's latest name. Accounts that share one are numbered, once and for all."""
        latest: dict[str, str] = {}
        for post in posts:
            if post.sender and (post.sender != post.account or post.account not in latest):
                latest[post.author] = post.sender
        names = {author: clean_name(sender) for author, sender in latest.items()}
        bearers = defaultdict(list)
        for account in dict.fromkeys(post.account for post in posts if post.account in names):
            bearers[names[account]].append(account)
        for name, accounts in bearers.items():
            if name and accounts[1:]:
                names.pop(name, None)  # a mention by that name could mean either
                self._number(name, accounts)
            names |= {account: self.accounts.get(_token(account), name) for account in accounts}
        people = {who: name for who, name in names.items() if name and not APP.fullmatch(name)}
        return {who: ME if is_me(name) else name for who, name in people.items()}

    def _number(self, name: str, accounts: Sequence[str]) -> None:
        """Give each new account of one name the first free name of Alex, Alex (2) and so on."""
        taken = set(self.accounts.values())
        numbered = (f"{name[:90].rstrip()} ({n})" for n in range(2, len(accounts) + len(taken) + 2))
        choices = (self._aliases.get(one, one) for one in (name, *numbered))
        new = [token for token in map(_token, accounts) if token not in self.accounts]
        self.accounts.update(zip(new, (one for one in choices if one not in taken), strict=False))


def _token(account: str) -> str:
    return _ACCOUNT + hashlib.sha256(account.encode(errors="replace")).hexdigest()[:12]


def _flaw(share: Share, player: str | None, today: datetime.date) -> str | None:
    """Why a game is skipped, if it is."""
    if share.titled:
        return "of another game or of practice, to judge by the words just before Wordle"
    if not share.is_daily:
        return _OTHER_GAME
    if not share.is_consistent:
        return "whose header and squares disagree"
    if not share.is_possible:
        return "with a row that no answer gives"
    if not player:
        return "forwarded, or with no sure sender"
    if share.puzzle is None:
        return None if player == ME and share.words else "with no puzzle's number"
    if share.puzzle < 0:
        return "from before the first puzzle"
    return None if is_out(share.puzzle, today) else "whose puzzle is not out yet"


def _rival_results(shares: Iterable[Share]) -> dict[tuple[int, bool], list[Share]]:
    """The different results of each puzzle that has more than one. A replay is a game apart."""
    by_puzzle = defaultdict(list)
    for share in shares:
        if share.puzzle is not None:
            by_puzzle[share.puzzle, share.archive].append(share)
    return {
        puzzle: list(dict.fromkeys(same))
        for puzzle, same in by_puzzle.items()
        if same[1:]
        and (len({s.guesses for s in same}) > 1 or len({s.grid for s in same if s.grid}) > 1)
    }


def _how_to_settle(player: str, results: list[Share]) -> str:
    whose = () if player == ME else ("--player", player)
    command = shlex.join(("wordsieve", "journal", "add", str(results[-1]), *whose, "--replace"))
    remedy = Either(
        f"Save the right one, as in: {command}",
        "Delete the wrong one from the text, and import it again.",
    )
    kind = "{} sent {} and then {}, which differ, so neither was imported. {}"
    return Message(kind, "You" if player == ME else player, *map(str, results[:2]), remedy)
