"""A board in the terminal: its rows, its keyboard, and its grid to share."""

from wordsieve.cli.render.screen import Screen, can_encode
from wordsieve.coach.keyboard import key_tiles, keyboard
from wordsieve.game.board import Board
from wordsieve.rules.notation import SQUARES
from wordsieve.rules.tiles import COLOUR_NAMES, GREEN, YELLOW


def show_board(screen: Screen, board: Board, *, counts: bool = True) -> None:
    """The rows, each with its number and the words that it left."""
    for number, step in enumerate(board.steps, 1):
        row = step.rows[-1]
        left = f"  {step.remaining:,} left" if counts and not row.won else ""
        screen.say((f"{number} ", "dim"), screen.row(row), (left, "dim"))


def show_keyboard(screen: Screen, board: Board) -> None:
    """What the rows say of each letter."""
    tiles = key_tiles(board.rows)
    if screen.has_colour:
        for indent, keys in enumerate(keyboard(board.lexicon)):
            screen.say(" " * (2 + min(indent, 2)), *(screen.key(k, tiles.get(k)) for k in keys))
        return
    kinds = {
        COLOUR_NAMES.get(tile or "", "untried"): [
            key for keys in keyboard(board.lexicon) for key in keys if tiles.get(key) == tile
        ]
        for tile in (GREEN, YELLOW, None)
    }
    screen.say(
        "   ".join(f"{name}: {' '.join(sorted(keys))}" for name, keys in kinds.items() if keys)
    )


def show_share(screen: Screen, text: str) -> None:
    """A grid to share, in letters if the terminal has no squares."""
    if not can_encode("".join(SQUARES)):
        text = text.translate(str.maketrans(SQUARES))
    elif screen.colour_blind:
        text = text.translate(str.maketrans("🟩🟨", "🟧🟦"))
    screen.write(text)
