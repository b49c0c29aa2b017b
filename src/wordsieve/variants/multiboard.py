"""Dordle, Quordle and their kin: boards that share every guess, each with its own answer."""

import random
from collections.abc import Sequence

from wordsieve.game.board import Board
from wordsieve.game.hosts import Host, Secrets, secret_words
from wordsieve.game.multiboard import Boards, lack
from wordsieve.game.options import GameOptions
from wordsieve.game.twins import common_tiles, known_answers, twins
from wordsieve.messages import Message, Word, joined, listed
from wordsieve.strategies.multiboard import ranking
from wordsieve.strategies.protocol import Choice
from wordsieve.variants.variant import Variant


class _Multiboard(Variant[Boards]):
    name = "several boards"
    strategies = ranking.STRATEGIES
    refuses = ("hard", "strict", "date", "share", "save", "puzzles", "bundled_history", "output")

    def is_chosen(self, options: GameOptions) -> bool:
        return options.boards is not None

    def start(self, options: GameOptions, typed: Sequence[str] = ()) -> Boards:
        lexicon = options.timeless().lexicon(typed)
        return Boards.new(lexicon, options.boards or 0, options.sequence, options.max_guesses)

    def host(self, start: Boards, seed: int | None = None) -> Host:
        return Secrets(secret_words(start, random.Random(seed)))

    def outlooks(
        self, position: Boards, words: Sequence[str], *, any_word: bool = False
    ) -> Sequence[Choice]:
        return ranking.outlooks(position, words)

    def best_and_own(self, position: Boards, guess: str) -> Sequence[Choice]:
        known = known_answers(position)
        best = known[0] if known else next(ranking.best(position)).word
        if guess in (best, *known):
            return Choice(guess), Choice(guess)
        return ranking.outlooks(position, [best, guess])

    def foreseen(self, board: Board, guess: str) -> str:
        return common_tiles(board, guess)

    def notices(self, position: Boards) -> list[str]:
        """The tiles that are still to come, and those that give two boards one answer."""
        found = [lack(position, at) for at in position.behind]
        for same in twins(position):
            if same.count < len(same.places):
                clash = "Boards {} need different answers, but only {} fits. Check their tiles."
                words = listed(same.board.candidates, " or ")
                found.append(Message(clash, _numbers(same.places), words))
        solved: dict[str, list[int]] = {}
        for at, board in enumerate(position.boards):
            if board.solved:
                solved.setdefault(board.guesses[-1], []).append(at)
        clash = "Boards {} cannot share the answer {}. Check their tiles."
        return found + [Message(clash, _numbers(p), Word(w)) for w, p in solved.items() if p[1:]]


def _numbers(places: Sequence[int]) -> str:
    return joined((at + 1 for at in places), ", ", " and ")


MULTIBOARD = _Multiboard()
