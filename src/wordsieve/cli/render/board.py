"""A position in the terminal: its boards, its keyboard, and its grid to share."""

from collections.abc import Iterable

from wordsieve.cli.render.screen import Screen, can_encode
from wordsieve.coach.keyboard import key_tiles, keyboard
from wordsieve.game.position import Position
from wordsieve.rules.notation import SQUARES
from wordsieve.rules.tiles import COLOUR_NAMES, GREEN, YELLOW

_MOST_ACROSS = 8


def show_position(screen: Screen, position: Position, *, counts: bool = True) -> None:
    """One board's rows, each with the words that it left, or else the open boards side by side."""
    if position.numbered:
        show_boards(screen, position, position.open)
        boards = enumerate(position.boards, 1)
        if found := [f"{number} {board.guesses[-1]}" for number, board in boards if board.solved]:
            screen.say(f"Solved: {', '.join(found)}.", style="dim")
        return
    for number, step in enumerate(position.boards[0].steps, 1):
        row = step.rows[-1]
        left = f"  {step.remaining:,} left" if counts and not row.won else ""
        screen.say((f"{number} ", "dim"), screen.row(row), (left, "dim"))


def show_boards(screen: Screen, position: Position, places: Iterable[int]) -> None:
    """Some boards side by side, as many to a line as fit."""
    boards = [(at + 1, position.boards[at]) for at in places if position.boards[at].rows]
    length = position.lexicon.length
    width = (3 * length if screen.has_colour else 2 * length + 1) + 2
    fitting = max(1, min((screen.console.width - 2) // width, _MOST_ACROSS))
    across = 1 << fitting.bit_length() - 1
    for start in range(0, len(boards), across):
        some = boards[start : start + across]
        lines = [
            [str(turn + 1), *(screen.row(b.rows[turn]) if b.rows[turn:] else "" for _, b in some)]
            for turn in range(max(len(board.rows) for _, board in some))
        ]
        if start:
            screen.say()
        screen.table([">", *(f"board {number}" for number, _ in some)], lines)


def show_keyboard(screen: Screen, position: Position) -> None:
    """What the rows say of each letter."""
    tiles = key_tiles(position)
    screen.say()
    if screen.has_colour:
        for indent, keys in enumerate(keyboard(position.lexicon)):
            screen.say(" " * (2 + min(indent, 2)), *(screen.key(k, tiles.get(k)) for k in keys))
        return
    kinds = {
        COLOUR_NAMES.get(tile or "", "untried"): [
            key for keys in keyboard(position.lexicon) for key in keys if tiles.get(key) == tile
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
