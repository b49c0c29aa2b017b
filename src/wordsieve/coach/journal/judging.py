"""Judging the journal's games, each of them once.

A save stores a game's scores with it. For any other game they are worked out when they are first
needed, and go to the cache, since reading a journal never writes to it.
"""

import contextlib
import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from wordsieve.coach import habits
from wordsieve.coach.habits import Fault
from wordsieve.coach.journal import records
from wordsieve.coach.journal.entries import OTHER_WORDS, JournalEntry, Scores
from wordsieve.coach.journal.ledger import Ledger
from wordsieve.errors import WordsieveError
from wordsieve.files.cache import read_cache, write_cache

if TYPE_CHECKING:
    from wordsieve.coach.reviews import Review

Progress = Callable[[str], contextlib.AbstractContextManager[Callable[[float], None]]]

_CACHE = "journal-scores-1"
_JUDGED_BETWEEN_WRITES, _JUDGED_UNSEEN = 50, 10
_Verdict = tuple[str, Scores | None]
"""The word set that a game was judged on, and its scores if any set could judge it."""


def add_scores(ledger: Ledger, most: int | None = None, progress: Progress | None = None) -> Ledger:
    """Give a ledger's games their scores, of which at `most` so many are new, latest first."""
    if not (waiting := {game: _digest(game) for game in ledger.waiting()}):
        return ledger
    verdicts = msgspec.json.decode(read_cache(_CACHE) or b"{}", type=dict[str, _Verdict])
    new = [game for game in reversed(waiting) if waiting[game] not in verdicts][:most]
    label = f"Judging {len(new):,} games, once"
    bar = progress(label) if progress and new[_JUDGED_UNSEEN:] else None
    with bar or contextlib.nullcontext(lambda _: None) as report:
        for done, game in enumerate(new, 1):
            verdicts[waiting[game]] = _verdict(game)
            report(done / len(new))
            if done % _JUDGED_BETWEEN_WRITES == 0 or done == len(new):
                write_cache(_CACHE, msgspec.json.encode(verdicts))
    ready = {g: _with_verdict(g, verdicts[key]) for g, key in waiting.items() if key in verdicts}
    ledger.games = [ready.get(game, game) for game in ledger.games]
    return ledger


def with_fair_scores(entry: JournalEntry) -> JournalEntry:
    """A game with the scores of a review that knows no past answers, if bundled words give one."""
    return _with_verdict(entry, _verdict(entry))


def scores_of(review: "Review") -> Scores:
    """What the journal keeps of a review."""
    return Scores(review.skill, review.luck, len(review.solver), habits.faults(review))


def worst_turns(player: str | None = None) -> list[tuple[JournalEntry, Fault]]:
    """The faults of a player, by default the user, each with its game and the costliest first."""
    ledger = add_scores(records.read(records.default_path())[0])
    name = ledger.user if player is None else ledger.known_name(player)
    games = [game for game in reversed(ledger.games) if game.player == name]
    turns = [(game, fault) for game in games for fault in game.faults or ()]
    return sorted(turns, key=lambda turn: -turn[1].cost)


def _verdict(entry: JournalEntry) -> _Verdict:
    from wordsieve.coach.reports import played_game
    from wordsieve.coach.reviews import review
    from wordsieve.game.board import Game
    from wordsieve.game.options import load_lexicon
    from wordsieve.words import bundled

    luck = _luck_to_match(entry)
    sets = [entry.words or bundled.DAILY.name] if luck is None else [bundled.DAILY.name, "classic"]
    for words in filter(bundled.named, sets):  # an imported journal must not name a file
        with contextlib.suppress(WordsieveError):
            start = Game(load_lexicon(words, history=False), hard=entry.hard)
            found = review(played_game(start, entry.guesses, entry.answer))
            if luck in (None, found.luck):
                return words, scores_of(found)
    return OTHER_WORDS, None


def _luck_to_match(entry: JournalEntry) -> int | None:
    """Version 1 did not record a practice game's words. They are those that give its luck."""
    return entry.luck if entry.words is None and entry.puzzle is None else None


def _with_verdict(entry: JournalEntry, verdict: _Verdict) -> JournalEntry:
    words, scores = verdict
    return (entry.with_scores(scores) if scores else entry)._replace(words=words)


def _digest(entry: JournalEntry) -> str:
    """A name for all that a verdict depends on."""
    game = entry.words, entry.hard, entry.guesses, entry.answer, _luck_to_match(entry)
    return hashlib.sha256(ascii(game).encode()).hexdigest()[:20]
