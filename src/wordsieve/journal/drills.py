"""A player's own worst turns, as positions to practise."""

import contextlib
from collections.abc import Iterator

from wordsieve.coach.drills import Drill
from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.journal.store import Journal, read_ledger
from wordsieve.rules.tiles import Row

# In guesses: a turn that cost less is not worth setting again.
_WORTH_PRACTICE = 0.15


def own_drills(start: Game) -> Iterator[Drill]:
    """The worst turn of each of the user's games that these words can replay, costliest first."""
    ledger, seen = read_ledger(Journal()), set()
    own = ledger.games_of(ledger.user) if ledger.user in ledger.players else []
    turns = [(game, fault) for game in reversed(own) for fault in game.faults or ()]
    for game, fault in sorted(turns, key=lambda turn: -turn[1].cost):
        if fault.turn and fault.cost >= _WORTH_PRACTICE and game.id not in seen:
            with contextlib.suppress(WordsieveError):
                rows = map(Row, game.guesses[: fault.turn], game.grid)
                board = Game(start.lexicon, hard=game.hard).replay(rows)
                if game.answer in board.candidates and not board.over:
                    seen.add(game.id)
                    played = game.guesses[fault.turn]
                    yield Drill(board, f"Your own turn, from {game.title}", played)
