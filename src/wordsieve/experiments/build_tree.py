"""Writes down all that a strategy would do, as a tree."""

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener
from wordsieve.game.public import Game, board_of, game_of
from wordsieve.rules.tiles import Row, groups, is_win
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Strategy
from wordsieve.trees.tree import Node, Tree

_DEEPEST = 200


def build_tree(
    game: Game, strategy: str | Strategy = "best", *, opener: Opener = None, seed: int = 0
) -> Tree:
    """The tree that a strategy plays from a position. Lost games are played to their end."""
    return grown(board_of(game), Player.of(strategy, opener, seed))


def grown(start: Board, player: Player) -> Tree:
    """A player's tree. See `build_tree`."""

    def node(board: Board) -> Node:
        if len(board.rows) >= _DEEPEST:
            raise WordsieveError(f"{player.name} takes over {_DEEPEST} guesses: too deep a tree.")
        guess = player.guess(board)
        outcomes = [tiles for tiles in groups(guess, board.candidates) if not is_win(tiles)]
        return Node(guess, {tiles: node(board.after(Row(guess, tiles))) for tiles in outcomes})

    if start.solved or not start.remaining:
        raise WordsieveError("The game is solved." if start.solved else "No word fits these rows.")
    return Tree(game_of(start), node(start))
