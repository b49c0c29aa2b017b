"""Writes down all that a strategy would do, as a tree."""

from wordsieve.errors import WordsieveError
from wordsieve.game.hosts import Opener
from wordsieve.game.wordle import Game
from wordsieve.proofs.tree import Node, Tree, check_start
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.player import AnyStrategy, Player

_DEEPEST = 200


def build_tree(
    game: Game, strategy: AnyStrategy = DEFAULT, *, opener: Opener = None, seed: int = 0
) -> Tree:
    """The tree that a strategy plays from a position. Lost games are played to their end."""
    check_start(game)
    player = Player.of(game, strategy, opener, seed)

    def node(board: Game) -> Node:
        if len(board.rows) >= _DEEPEST:
            raise WordsieveError(f"{player.name} takes over {_DEEPEST} guesses: too deep a tree.")
        guess = player.guess(board)
        outcomes = [tiles for tiles in groups(guess, board.candidates) if not is_win(tiles)]
        return Node(guess, {tiles: node(board.after(Row(guess, tiles))) for tiles in outcomes})

    return Tree(game, node(game))
