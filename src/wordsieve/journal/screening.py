"""Which of the games that an import finds can be stored, and what to say of the others."""

import datetime
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordsieve.errors import count_of
from wordsieve.journal.entries import JournalEntry, is_out, shared_entry
from wordsieve.messages import Either, Message
from wordsieve.rules.sharing import Share, with_scoredles_joined

UNNAMED = "\0"
"""The player of a game that is the importing user's own. No name can equal it."""

OTHER_GAME = "of another game or of practice, or with no Wordle header"
_TWO_RESULTS = "from a player who sent two results for one puzzle"
_CLASHES_NAMED = 5


@dataclass
class Candidates:
    """The games that some files hold, before they are checked."""

    shares: defaultdict[str | None, list[Share]] = field(default_factory=lambda: defaultdict(list))
    """Each player's games. Those of None were forwarded, or have no sender."""
    skipped: Counter[str] = field(default_factory=Counter)
    """How many games were skipped for each reason."""


def screen(found: Candidates, today: datetime.date) -> tuple[list[JournalEntry], list[str]]:
    """The entries to store, and the notices. The games that are left out count as `skipped`."""
    entries, clashes, kept = [], [], []
    for player, sent in found.shares.items():
        shares = []
        for share in with_scoredles_joined(sent):
            if flaw := _flaw(share, player, today):
                found.skipped[flaw] += 1
            else:
                shares.append(share)
        rivals = rival_results(shares)
        found.skipped[_TWO_RESULTS] += sum(share.puzzle in rivals for share in shares)
        if player:
            clashes += [_how_to_settle(player, results) for results in rivals.values()]
            kept += (shares := [share for share in shares if share.puzzle not in rivals])
            entries += [_entry(player, share, today) for share in shares]
    notices = [f"Skipped {count_of(n, 'grid')} {why}." for why, n in (+found.skipped).items()]
    return entries, [*notices, *clashes[:_CLASHES_NAMED], *_losses_of_detail(kept, entries)]


def rival_results(shares: Iterable[Share]) -> dict[int | None, list[Share]]:
    """The different results of each puzzle that has more than one, so that no player had both."""
    by_puzzle: dict[int | None, list[Share]] = defaultdict(list)
    for share in shares:
        by_puzzle[share.puzzle].append(share)
    return {
        puzzle: list(dict.fromkeys(same))
        for puzzle, same in by_puzzle.items()
        if same[1:]
        and puzzle is not None
        and (len({s.guesses for s in same}) > 1 or len({s.grid for s in same if s.grid}) > 1)
    }


def _flaw(share: Share, player: str | None, today: datetime.date) -> str | None:
    """Why a game is skipped, if it is."""
    if not share.is_daily:
        return OTHER_GAME
    if not share.is_consistent:
        return "whose header and squares disagree"
    if not share.is_possible:
        return "with a row that no answer gives"
    if not player:
        return "forwarded, or with no sender"
    if share.puzzle is None:
        return None if player == UNNAMED and share.words else "with no puzzle's number"
    if share.puzzle < 0:
        return "from before the first puzzle"
    return None if is_out(share.puzzle, today) else "whose puzzle is not out yet"


def _entry(player: str, share: Share, today: datetime.date) -> JournalEntry:
    entry = shared_entry(player, share.puzzle or 0, share)
    if share.puzzle is None:
        entry = entry._replace(puzzle=None, date=today.isoformat())
    if share.words and share.words_fit:
        answer = share.answer if share.lost else share.words[-1]
        entry = entry._replace(guesses=share.words, answer=answer)
    return entry


def _how_to_settle(player: str, results: list[Share]) -> str:
    whose = () if player == UNNAMED else ("--player", player)
    command = shlex.join(("wordsieve", "journal", "add", str(results[-1]), *whose))
    remedy = Either(
        f"Save the right one, as in: {command}",
        "Delete the wrong one from the text, and import it again.",
    )
    kind = "{} sent {} and then {}, which differ, so neither is stored. {}"
    return Message(kind, "You" if player == UNNAMED else player, *map(str, results[:2]), remedy)


def _losses_of_detail(shares: list[Share], entries: list[JournalEntry]) -> list[str]:
    """Notices of the games that are stored without their guesses, or under no puzzle."""
    wordless = [s for s, e in zip(shares, entries, strict=True) if s.words and not e.guesses]
    counts = {
        "without the guesses, which do not fit the tiles.": sum(bool(s.grid) for s in wordless),
        "without the guesses, since the tiles of a loss need its answer. "
        "Update the history, and import the file again.": sum(not s.grid for s in wordless),
        "as practice, since Scoredle gives no puzzle's number.": sum(
            share.puzzle is None for share in shares
        ),
    }
    return [f"Stored {count_of(n, 'game')} {how}" for how, n in counts.items() if n]
