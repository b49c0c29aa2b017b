"""Ryan Rishi's three solvers (2022)."""

from collections.abc import Iterator

from wordsieve.game.wordle import Game
from wordsieve.strategies.protocol import Choice, rank_by


def brute_force(board: Game) -> Iterator[Choice]:
    """Every word in list order, whatever the tiles say. Hard mode skips the illegal ones."""
    played = set(board.guesses)
    for place in board.legal_indices:
        if place >= len(board.lexicon.answers):
            return
        if (word := board.lexicon.answers[place]) not in played:
            yield Choice(word, float(place + 1))


def first_fit(board: Game) -> Iterator[Choice]:
    """The first candidate in list order."""
    candidates = board.candidate_indices
    return rank_by(board, candidates, candidates + 1, lowest_first=True)


def commonest(board: Game) -> Iterator[Choice]:
    """The candidate with the highest count: the file's own, or else its count on the web."""
    candidates = board.candidate_indices
    return rank_by(board, candidates, board.lexicon.counts[candidates])
