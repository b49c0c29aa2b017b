"""Adding the games of some files to a journal: all of them, or none if a file cannot be read."""

import csv
import datetime
import io
import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from wordsieve.coach.journal import records
from wordsieve.coach.journal.chats import OTHER_GAME, Harvest, doubled, is_summary
from wordsieve.coach.journal.entries import JournalEntry, merged
from wordsieve.coach.journal.exports import SENDER_KEYS, TEXT_KEYS, exported_posts, slack_users
from wordsieve.coach.journal.ledger import ME, Ledger
from wordsieve.coach.journal.posts import Post, possible_sender, read_posts
from wordsieve.coach.journal.sources import SLACK_USERS, Bundle, File
from wordsieve.coach.journal.stats import grouped
from wordsieve.coach.journal.store import Journal, changing, read
from wordsieve.errors import FileError, counted
from wordsieve.files.formats import parse_json
from wordsieve.files.storage import named
from wordsieve.files.text import decode
from wordsieve.messages import Either, Message, quoted
from wordsieve.rules.sharing import find_shares

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\Z)')
_JSON_LINES = re.compile(r"\s*\{.*\}\r?\n\s*\{")
_JSON_FIELD = re.compile(r'"(?:text|content|games)": ?["\[]')
_HTML = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-')
_HEADER_LINES = 10
_MOST_DOUBLED = 2
# Two people get the same score about one day in four, and the same grid hardly ever.
_ALIKE_SCORES, _SCORES_TO_A_GRID = 9, 3
_EXPORT = "Export the chat from its app instead."


class Alike(NamedTuple):
    """Two names with the same games, which may be one person's."""

    old: str
    new: str
    games: int


@dataclass(frozen=True)
class Imported:
    """What an import did. `players` has the games added for each, and `senders` everyone in it."""

    __json__ = "added", "already_known", "skipped", "players", "senders", "own", "alike", "notices"

    added: int
    already_known: int
    """The games that were stored before, or that came twice."""
    skipped: int
    players: dict[str, int]
    notices: tuple[str, ...]
    alike: tuple[Alike, ...] = ()
    senders: tuple[str, ...] = ()
    own: str = ME


def import_files(
    journal: Journal,
    bundle: Bundle,
    player: str | None,
    today: datetime.date,
    own: str | None = None,
) -> Imported:
    """Add the games of some files. `player` vouches for any text that names no sender.

    Without one, such a text is the user's `own`, unless a line of it may name someone.
    """
    before = read(journal)
    found = Harvest(before.current(player or own or before.own), today, dict(before.renames))
    _gather(found, bundle.contents(), vouched=bool(player))
    notices = [f"Skipped {counted(n, 'grid')} {why}." for why, n in (+found.skipped).items()]
    if not found.entries:
        notices.append("A game starts with a line such as Wordle 1,234 4/6.")
        raise FileError(" ".join([f"There is no Wordle game in {bundle.title}.", *notices]))
    with changing(journal) as ledger:
        for old, new in sorted(found.renames.items() - before.renames.items()):
            if old not in ledger.players and (now := ledger.renames.get(new, new)) != old:
                ledger.renames[old] = now
        stored = {(game.player, game.id): game for game in ledger.games}
        entries = _under_current_names(found.entries, ledger)
        refused = ledger.join(entries)
    if refused:
        notices.append(
            f"Skipped {counted(len(refused), 'game')} whose player has another result for that "
            f"puzzle, such as {refused[0].title} of {refused[0].player}. The first stays."
        )
    added = [game for game in ledger.games if (game.player, game.id) not in stored]
    senders = {entry.player for entry in entries}
    alike = tuple(_alike(ledger, {game.player for game in added}, senders))
    return Imported(
        added=len(added),
        already_known=len(found.entries) - len(added) - len(refused),
        skipped=found.skipped.total() + len(refused),
        players=dict(Counter(entry.player for entry in added).most_common()),
        notices=(*notices, *map(_offer_to_merge, alike)),
        alike=alike,
        senders=tuple(sorted(senders, key=str.casefold)),
        own=ledger.own,
    )


def _gather(found: Harvest, files: Sequence[tuple[File, bytes]], *, vouched: bool) -> None:
    users: dict[str, str] = {}
    exported: list[Post] = []
    for file, content in sorted(files, key=lambda pair: Path(pair[0].name).name != SLACK_USERS):
        if file.enclosed and not content.strip():
            continue
        text = decode(content, source := named(file.name))
        if Path(file.name).name == SLACK_USERS:
            users |= slack_users(parse_json(text, source))
        elif _JSON.match(text) and _OWN_FORMAT.search(text):
            _add_journal(found, records.from_json(text, source))
        elif _JSON.match(text):
            posts = exported_posts(_document(text, source), users)
            if not posts and not file.enclosed:
                raise FileError(f"{source} is JSON, but has no messages as a chat's export does.")
            exported += posts
        elif rows := _table(text, ["player"], ["score"], source):
            _add_journal(found, records.from_csv(rows, source))
        elif rows := _table(text, SENDER_KEYS, TEXT_KEYS, source):
            exported += exported_posts(rows, {})
        elif _HTML.match(text):
            raise FileError(f"{source} is a web page. Export the chat as JSON or as text.")
        elif (posts := read_posts(text))[1:] or is_summary(posts[0]):
            found.add_chat(posts)
        else:
            _add_bare(found, posts[0].text, source, vouched=vouched)
    found.add_chat(exported)  # together, since Slack has a file for each day


def _document(text: str, source: str) -> Any:
    """One JSON value, or a list of those that stand each on a line."""
    lines = filter(str.strip, text.split("\n")) if _JSON_LINES.match(text) else None
    return parse_json(f"[{','.join(lines)}]" if lines else text, source)


def _table(
    text: str, who: Collection[str], what: Collection[str], source: str
) -> list[dict[str, str]]:
    """The rows below a header that has a column of each of two kinds, if the text has one."""
    stream = io.StringIO(text, newline="")
    for _ in range(_HEADER_LINES):
        line = stream.readline(1000)
        separator = max(",;\t", key=line.count)
        header = [cell.strip(' "\r\n').lower().replace(" ", "_") for cell in line.split(separator)]
        if set(header) & set(who) and set(header) & set(what):
            try:
                rows = [[c.strip() for c in row] for row in csv.reader(stream, delimiter=separator)]
            except csv.Error as error:
                raise FileError(f"{source} is not valid CSV: {error}.") from error
            return [dict(zip(header, row, strict=False)) for row in rows if any(row)]
    return []


def _add_journal(found: Harvest, other: Ledger) -> None:
    """Who "me" is in another journal says nothing of this one's."""
    found.entries += (g._replace(player=found.own) if g.player == ME else g for g in other.games)
    found.renames = {was: now for was, now in other.renames.items() if was != ME} | found.renames


def _add_bare(found: Harvest, text: str, source: str, *, vouched: bool) -> None:
    """A text with no senders is one player's, unless it shows itself to be a chat after all."""
    if _JSON_FIELD.search(text):
        raise FileError(f"{source} has JSON with other text around it. Give the JSON alone.")
    shares, others = find_shares(text)
    doubles, puzzles = doubled(shares), len({share.puzzle for share in shares})
    if doubles > _MOST_DOUBLED or 2 * doubles >= puzzles > 0:
        raise FileError(
            f"{source} has several people's results, but its senders cannot be told apart. "
            + _EXPORT
        )
    if shares and not vouched and (line := possible_sender(text)):
        vouch = Either("give --player NAME", "paste only the games")
        kind = "Who sent the games in {} is unclear: {} may name a sender. {} If all are yours, {}."
        raise FileError(Message(kind, str(source), str(quoted(line)), _EXPORT, vouch))
    found.skipped[OTHER_GAME] += others
    found.add_shares(shares, found.own)


def _under_current_names(entries: Sequence[JournalEntry], ledger: Ledger) -> list[JournalEntry]:
    """Two senders whose names differ only in case are two people. A clash stays where it is."""
    senders = {entry.player for entry in entries}
    cases = Counter(map(str.casefold, senders))
    names = {
        name: ledger.renames.get(name, name) if cases[name.casefold()] > 1 else ledger.current(name)
        for name in senders
    }
    clashes = {(g.player, g.id): g for g in ledger.games if g.player in ledger.renames}
    return [
        entry
        if names[entry.player] == entry.player
        or ((kept := clashes.get((entry.player, entry.id))) and merged(kept, entry))
        else entry._replace(player=names[entry.player])
        for entry in entries
    ]


def _alike(ledger: Ledger, gainers: set[str], present: set[str]) -> Iterator[Alike]:
    """Each player who has gained games that match those of one whom the import does not name."""
    real = grouped((g for g in ledger.games if g.puzzle is not None), attrgetter("player"))
    for old in sorted(real.keys() - present):
        theirs = {game.puzzle: game for game in real[old]}
        for new in sorted(gainers & real.keys()):
            pairs = [(g, theirs[g.puzzle]) for g in real[new] if g.puzzle in theirs]
            same = [(one, other) for one, other in pairs if merged(one, other)]
            signs = sum(_SCORES_TO_A_GRID if a.grid[1:] and b.grid else 1 for a, b in same)
            if signs >= _ALIKE_SCORES and len(same) >= 0.9 * len(pairs):
                yield Alike(old, new, len(same))


def _offer_to_merge(alike: Alike) -> str:
    old, new, games = alike
    command = shlex.join(("wordsieve", "journal", "rename", old, new))
    remedy = Either(f"merge them: {command}", "merge them below.")
    kind = "{} has the same {} as {}. If they are one person, {}"
    return Message(kind, new, counted(games, "game"), old, remedy)
