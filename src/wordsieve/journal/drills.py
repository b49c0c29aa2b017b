"""A player's own worst turns, as positions to practise."""

import contextlib
from collections.abc import Iterator
from itertools import islice

from wordsieve.coach.drills import Drill
from wordsieve.coach.habits import Fault
from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.journal import records
from wordsieve.journal.entries import JournalEntry
from wordsieve.journal.judging import add_scores
from wordsieve.rules.tiles import Row

# In guesses: a turn that cost less is not worth setting again.
_WORTH_PRACTICE = 0.15


def own_drills(start: Game) -> Iterator[Drill]:
    """The worst turn of each game that these words can replay, in its own mode."""
    seen = set()
    for game, fault in worst_turns():
        if fault.turn and fault.cost >= _WORTH_PRACTICE and game.id not in seen:
            with contextlib.suppress(WordsieveError):
                rows = islice(map(Row, game.guesses, game.grid), fault.turn)
                board = Game(start.lexicon, hard=game.hard).replay(rows)
                if game.answer in board.candidates and not board.over:
                    seen.add(game.id)
                    played = game.guesses[fault.turn]
                    yield Drill(board, f"Your own turn, from {game.title}", played)


def worst_turns(player: str | None = None) -> list[tuple[JournalEntry, Fault]]:
    """The faults of a player, by default the user, each with its game and the costliest first."""
    ledger = add_scores(records.read(records.default_path())[0])
    name = ledger.user if player is None else ledger.known_name(player)
    games = [game for game in reversed(ledger.games) if game.player == name]
    turns = [(game, fault) for game in games for fault in game.faults or ()]
    return sorted(turns, key=lambda turn: -turn[1].cost)
