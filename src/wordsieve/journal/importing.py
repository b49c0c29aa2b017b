"""Adding the games of some files to a journal: all of them, or none if a file cannot be read."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from wordsieve.errors import FileError, count_of
from wordsieve.journal import records, spreadsheets
from wordsieve.journal.chats.findings import Findings, is_json
from wordsieve.journal.entries import JournalEntry, combine
from wordsieve.journal.judging import add_scores
from wordsieve.journal.ledger import ME, Ledger, first_few, is_me
from wordsieve.journal.sources import SLACK_USERS, Source, contents
from wordsieve.messages import Either, Message, join
from wordsieve.storage import path_text
from wordsieve.words.text import decode_with_notices

# Each takes a fifth of a second. The rest are judged when their scores are first needed.
_JUDGED_AT_ONCE = 20
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-')
_LEAST_IN_COMMON = 3
_NAME_ITS_PLAYER = Either("import it with --player NAME", "import it with a name in Whose export")
_WHAT_IS_READ = (
    "A game starts with a line such as Wordle 1,234 4/6, "
    "and a table of scores needs the columns player, date and score."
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
    path: Path, sources: Sequence[Source], player: str | None, today: datetime.date
) -> Imported:
    """Add some files' games to a journal. `player` says whose an export or a bare text is."""
    title = first_few([path_text(s[0] if isinstance(s, tuple) else s) for s in sources], 5)
    found = Findings(records.read(path).renames, vouched=bool(player := player or None))
    exports, table_games = _read_files(sources, title, found, today)
    games = add_scores(Ledger(found.entries(today)), _JUDGED_AT_ONCE).games + table_games
    notices = found.notices
    if not (total := len(games) + sum(len(export.games) for export in exports)):
        if found.skipped.total():
            raise FileError(join([f"Nothing was added from {title}.", *notices], "\n"))
        raise FileError(join([f"There is no Wordle game in {title}.", *notices, _WHAT_IS_READ]))

    assumptions: list[str] = []
    with records.changing(path, "import") as ledger:
        before = ledger.games
        stored, senders, refused = {(game.slot, game.archive) for game in ledger.games}, set(), []
        if len(exports) == 1 and _is_restored_by(ledger, exports[0], player):
            export = exports.pop()
            if not player:
                assumptions.append("The journal was empty, so it is now the exported one.")
            ledger.owner, ledger.renames = export.names
            senders |= export.players
            refused += ledger.join(export.games, {})
        _adopt_renames(ledger, found.accounts)
        names = _names_in_chats(ledger, games, player)
        batches = [(_without_known_practice(ledger, games, names.get(ME), notices), names)]
        batches += [(e.games, _names_in_export(ledger, e, player, assumptions)) for e in exports]
        for entries, names in batches:
            refused += ledger.join(entries, names)
            senders |= set(names.values())

    if ledger.games != before:  # or else an undo would take back some earlier change
        undo = "{} If it is someone else's, undo this and {}."
        notices += (Message(undo, sentence, _NAME_ITS_PLAYER) for sentence in assumptions)
    if refused:
        notices.append(
            f"Skipped {count_of(len(refused), 'game')} whose player has another result for that "
            f"puzzle, such as {refused[0].title} of {refused[0].player}. The first stays."
        )
    added = Counter(g.player for g in ledger.games if (g.slot, g.archive) not in stored)
    return Imported(
        added=added.total(),
        already_known=total - added.total() - len(refused),
        skipped=found.skipped.total() + len(refused),
        players=dict(added.most_common()),
        senders=tuple(sorted(senders, key=str.casefold)),
        own=ledger.user,
        notices=tuple(notices),
    )


def _read_files(
    sources: Sequence[Source], title: str, found: Findings, today: datetime.date
) -> tuple[list[Ledger], list[JournalEntry]]:
    """The exported journals, and the games of tables kept by hand. The rest goes to `found`."""
    exports, games, files = [], [], contents(sources, title)
    for file, content in sorted(files, key=lambda pair: Path(pair[0].name).name != SLACK_USERS):
        if file.enclosed and not content.strip():
            continue
        text, notices = decode_with_notices(content, source := path_text(file.name))
        found.notices += notices
        if is_json(text) and _OWN_FORMAT.search(text):
            exports.append(records.from_json(text, source))
        elif is_json(text) or not (
            rows := spreadsheets.read_rows(text, ["player"], ["score"], source)
        ):
            found.read(text, file)
        elif any("solver" in row for row in rows):  # a column that every release exports
            exports.append(spreadsheets.read_export(rows, source, today))
        else:
            games += spreadsheets.read_scores(rows, source, today)
    return exports, games


def _without_known_practice(
    ledger: Ledger, games: list[JournalEntry], player: str | None, notices: list[str]
) -> list[JournalEntry]:
    """A game with no number has no day, so it is known if its player has a game with its rows."""
    rows = {(game.guesses_text, game.grid_text) for game in ledger.games if game.player == player}
    new = [g for g in games if g.puzzle is not None or (g.guesses_text, g.grid_text) not in rows]
    if practice := sum(game.puzzle is None for game in new):
        stored = count_of(practice, "game")
        notices.append(f"Stored {stored} as practice, since Scoredle gives no puzzle's number.")
    return new


def _is_restored_by(ledger: Ledger, export: Ledger, player: str | None) -> bool:
    """Whether a journal is empty, and nothing says that an export is someone else's."""
    may_be_own = is_me(ledger.owner) or ledger.owner == export.owner
    return not ledger.games and may_be_own and is_me(player or ME)


def _names_in_chats(
    ledger: Ledger, games: Sequence[JournalEntry], player: str | None
) -> dict[str, str]:
    """The journal's name for each sender. Two whose names differ only in case are two people."""
    senders = {game.player for game in games}
    cases = Counter(map(str.casefold, senders))

    def name_of(sender: str) -> str:
        if is_me(sender):
            return ledger.current_name(player)
        if cases[sender.casefold()] > 1:
            return ledger.renames.get(sender, sender)
        return ledger.current_name(sender)

    return {sender: name_of(sender) for sender in senders}


def _names_in_export(
    ledger: Ledger, export: Ledger, player: str | None, assumptions: list[str]
) -> dict[str, str]:
    """The journal's name for each player of an export. Its owner is the user only on evidence."""
    if player and ledger.current_name(player) == ledger.user:
        _adopt_renames(ledger, export.renames)
    names = _names_in_chats(ledger, export.games, player)
    if player:
        return names | {name: ledger.current_name(player) for name in {export.owner} & set(names)}
    for name in sorted(names):
        if is_me(name) or (name == export.owner and names[name] in (ledger.owner, ledger.user)):
            names[name] = _player_with(ledger, export.games_of(name))
            assumptions.append(
                f"The export's own games match those of the player {names[name]}, and went there."
            )
    return names


def _player_with(ledger: Ledger, games: Sequence[JournalEntry]) -> str:
    """The one player who has half of some games already, and no other result for any of them."""
    theirs, alike, unlike = {(game.id, game.archive): game for game in games}, Counter[str](), set()
    for game in ledger.games:
        if other := theirs.get((game.id, game.archive)):
            alike[game.player] += 1
            if not combine(game, other):
                unlike.add(game.player)
    # A few scores agree by chance. They count only where they add nothing to the user's own.
    own = {ME, ledger.owner, ledger.user}
    enough = max(_LEAST_IN_COMMON, len(games) / 2)
    likely = {name for name, n in alike.items() if n >= enough or (n == len(games) and name in own)}
    if len(players := likely - unlike) != 1:
        doubt = "The export's games do not show whose it is, so {}, which is me if it is yours."
        raise FileError(Message(doubt, _NAME_ITS_PLAYER))
    return players.pop()


def _adopt_renames(ledger: Ledger, renames: Mapping[str, str]) -> None:
    """Take on those renames whose old name means nothing to the journal."""
    in_use = {ledger.owner, *ledger.players, *ledger.renames, *ledger.renames.values()}
    for old, new in sorted(renames.items()):
        if old not in in_use:
            ledger.renames[old] = ledger.renames.get(new, new)
