"""Judging the journal's games. Their scores are stored, so that showing them needs no search."""

import contextlib

from wordsieve.coach import habits
from wordsieve.coach.habits import Fault
from wordsieve.coach.journal.entries import OTHER_WORDS, JournalEntry, rescored, scores
from wordsieve.coach.journal.store import Journal, judged_ledger
from wordsieve.coach.reports import played_game
from wordsieve.coach.reviews import Review, judged
from wordsieve.errors import WordsieveError
from wordsieve.game.options import GameOptions
from wordsieve.words import bundled


def with_review(entry: JournalEntry, review: Review) -> JournalEntry:
    """An entry with the scores of a review that expects nobody to know past answers."""
    new = review.skill, review.luck, len(review.solver)
    earlier = entry.earlier or (() if scores(entry) == new else scores(entry))
    return rescored(entry, new, habits.faults(review))._replace(earlier=earlier)


def judged_again(entry: JournalEntry) -> JournalEntry:
    """A stored game with its review, or marked as one that no bundled words can judge.

    Version 1 did not record a practice game's words. They are those that give the luck that it has.
    """
    unsure = entry.words is None and entry.puzzle is None and entry.luck is not None
    for words in [entry.words or bundled.DAILY.name, *["classic"] * unsure]:
        if bundled.named(words):  # an imported journal must not name a file
            with contextlib.suppress(WordsieveError):
                start = GameOptions(words=words, history=False, hard=entry.hard).board()
                review = judged(played_game(start, entry.guesses, entry.answer))
                if not unsure or review.luck == entry.luck:
                    return with_review(entry, review)._replace(words=words)
    return entry._replace(words=OTHER_WORDS)


def worst_turns(player: str | None = None) -> list[tuple[JournalEntry, Fault]]:
    """The faults of a player, by default the user, each with its game and the costliest first."""
    ledger = judged_ledger(Journal())
    name = ledger.own if player is None else ledger.known(player)
    games = [game for game in reversed(ledger.games) if game.player == name]
    turns = [(game, fault) for game in games for fault in game.faults or ()]
    return sorted(turns, key=lambda turn: -turn[1].cost)
