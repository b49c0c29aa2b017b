"""Adding the games of some files to a journal: all of them, or none if a file cannot be read."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from wordsieve.errors import FileError, count_of
from wordsieve.journal import records, spreadsheets
from wordsieve.journal.changes import changing
from wordsieve.journal.entries import JournalEntry
from wordsieve.journal.finding import UNNAMED, find_games
from wordsieve.journal.judging import add_scores
from wordsieve.journal.ledger import Ledger, is_me
from wordsieve.journal.sources import ImportFiles
from wordsieve.messages import Either, Message

# Each takes a fifth of a second. The rest are judged when their scores are first needed.
_JUDGED_AT_ONCE = 20
_TAKEN_AS_OWN = Message(
    "The journal was empty, so it is now the exported one. If it is someone else's, undo this {}.",
    Either("and import it with --player NAME", "and give your own name before you import it"),
)


class Imported(NamedTuple):
    """What an import did."""

    added: int
    already_known: int
    """The games that were stored before, or that came twice."""
    skipped: int
    players: dict[str, int]
    """The games added for each."""
    senders: tuple[str, ...]
    """Everyone who has a game in the files."""
    own: str
    """The user's name."""
    notices: tuple[str, ...]


def import_files(
    path: Path, files: ImportFiles, player: str | None, today: datetime.date
) -> Imported:
    """Add some files' games to a journal. `player` says whose an export or a bare text is."""
    player = player or None
    found = find_games(files, today, records.read(path)[0].renames, vouched=bool(player))
    games, notices = add_scores(Ledger(found.games), _JUDGED_AT_ONCE).games, found.notices
    exports = [records.from_json(*journal)[0] for journal in found.journals]
    for rows, source in found.tables:
        if spreadsheets.is_export(rows):
            exports.append(spreadsheets.read_export(rows, source))
        else:
            games += spreadsheets.read_scores(rows, source)
    if not (total := len(games) + sum(len(export.games) for export in exports)):
        notices.append("A game starts with a line such as Wordle 1,234 4/6.")
        raise FileError(" ".join([f"There is no Wordle game in {files.title}.", *notices]))

    with changing(path, "import") as ledger:
        stored, senders, refused = {game.slot for game in ledger.games}, set(), []
        if len(exports) == 1 and _is_restored_by(ledger, exports[0], player):
            export = exports.pop()
            if export.identity != ledger.identity:
                notices.append(_TAKEN_AS_OWN)
            ledger.owner, ledger.renames = export.owner, export.renames
            ledger.identity, senders = export.identity, export.players
            refused += ledger.join(export.games, {})
        _adopt_renames(ledger, found.accounts)
        batches = [(games, _names_in_chats(ledger, games, player))]
        batches += [(one.games, _names_in_export(ledger, one, player, notices)) for one in exports]
        for entries, names in batches:
            refused += ledger.join(entries, names)
            senders |= set(names.values())

    if refused:
        notices.append(
            f"Skipped {count_of(len(refused), 'game')} whose player has another result for that "
            f"puzzle, such as {refused[0].title} of {refused[0].player}. The first stays."
        )
    added = Counter(game.player for game in ledger.games if game.slot not in stored)
    return Imported(
        added=added.total(),
        already_known=total - added.total() - len(refused),
        skipped=found.skipped.total() + len(refused),
        players=dict(added.most_common()),
        senders=tuple(sorted(senders, key=str.casefold)),
        own=ledger.user,
        notices=tuple(notices),
    )


def _is_restored_by(ledger: Ledger, export: Ledger, player: str | None) -> bool:
    """Whether a journal is empty, and nothing says that an export is someone else's."""
    if ledger.games:
        return False
    if player:
        return is_me(player) and (is_me(ledger.owner) or ledger.owner == export.owner)
    return is_me(ledger.owner) or ledger.owner == export.owner or ledger.identity == export.identity


def _names_in_chats(
    ledger: Ledger, games: Sequence[JournalEntry], player: str | None
) -> dict[str, str]:
    """The journal's name for each sender. Two whose names differ only in case are two people."""
    senders = {game.player for game in games}
    cases = Counter(map(str.casefold, senders))

    def name_of(sender: str) -> str:
        if sender == UNNAMED or is_me(sender):
            return ledger.current_name(player)
        if cases[sender.casefold()] > 1:
            return ledger.renames.get(sender, sender)
        return ledger.current_name(sender)

    return {sender: name_of(sender) for sender in senders}


def _names_in_export(
    ledger: Ledger, export: Ledger, player: str | None, notices: list[str]
) -> dict[str, str]:
    """The journal's name for each player of an export, whose "me" is not the user unless told."""
    if player and ledger.current_name(player) == ledger.user:
        _adopt_renames(ledger, export.renames)
    names = _names_in_chats(ledger, export.games, player)
    if player:
        return names | {name: ledger.current_name(player) for name in {export.owner} & set(names)}
    for me in filter(is_me, export.players):
        if export.identity == ledger.identity:
            names[me] = ledger.owner
            continue
        names[me] = ledger.current_name(guest := f"guest-{export.identity[:6]}")
        if names[me] == guest:
            remedy = Either(f": wordsieve journal rename {guest} NAME", " by renaming that player.")
            kind = "The export is of another journal, so its own games are those of {}. "
            notices.append(Message(kind + "Say who that is, which may be me{}", guest, remedy))
    return names


def _adopt_renames(ledger: Ledger, renames: Mapping[str, str]) -> None:
    """Take on those renames whose old name means nothing to the journal."""
    in_use = {ledger.owner, *ledger.players, *ledger.renames, *ledger.renames.values()}
    for old, new in sorted(renames.items()):
        if old not in in_use:
            ledger.renames[old] = ledger.renames.get(new, new)
