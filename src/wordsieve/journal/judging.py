"""Judging the journal's games, each of them once.

A save stores a game's scores with it. For any other game they are worked out when they are first
needed, and go to the cache, since reading a journal never writes to it.
"""

import contextlib
import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from wordsieve.coach.habits import LEAST_FAULT, OTHER, Fault
from wordsieve.errors import WordsieveError
from wordsieve.journal.entries import OTHER_WORDS, JournalEntry, Scores
from wordsieve.journal.ledger import Ledger
from wordsieve.storage import read_cache, write_cache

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
    return Scores(review.skill, review.luck, len(review.solver), faults(review))


def faults(review: "Review") -> tuple[Fault, ...]:
    """The turns of a game that cost something."""
    return tuple(
        Fault(number, turn.habit or OTHER, round(turn.cost + turn.risk, 3), turn.best)
        for number, turn in enumerate(review.turns)
        if turn.cost + turn.risk >= LEAST_FAULT
    )


def _verdict(entry: JournalEntry) -> _Verdict:
    from wordsieve.coach.played_games import played_game
    from wordsieve.coach.reviews import review
    from wordsieve.game.options import load_lexicon
    from wordsieve.game.wordle import Game
    from wordsieve.words import bundled

    luck = _luck_to_match(entry)
    sets = [entry.words or bundled.DAILY.name] if luck is None else [bundled.DAILY.name, "classic"]
    for words in filter(bundled.find_word_set, sets):  # an imported journal must not name a file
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
