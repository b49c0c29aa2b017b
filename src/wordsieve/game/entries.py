"""What a player has typed of a game that is played elsewhere.

The position is always made afresh from these entries. So typed tiles outlast any change to other
rows, even while their board is solved or hidden, and tiles that were filled in do not.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from wordsieve.errors import RowError
from wordsieve.game.position import UNCERTAIN, AnyPosition, Position, in_row


class Entry(NamedTuple):
    """A guess, and the tiles that were typed for it, by the place of their board."""

    guess: str
    tiles: Mapping[int, str] = {}


def position_of(
    start: AnyPosition, entries: Sequence[Entry], foreseen: Callable[[AnyPosition], str]
) -> AnyPosition:
    """The position up to the first tiles that are neither typed nor wholly `foreseen`."""
    position = start
    for number, entry in enumerate(entries, 1):
        try:
            position = position.with_guess(entry.guess)
        except RowError as error:
            raise in_row(number, error) from None
        while position.behind:
            at = position.behind[0]
            tiles = entries[len(position.boards[at].rows)].tiles.get(at) or foreseen(position)
            if UNCERTAIN in tiles:
                return position
            position = position.with_tiles(at, tiles)
    return position


def new_tiles(old: Position, new: Position) -> list[tuple[int, int, str]]:
    """The turn, the board's place and the tiles, wherever a position differs from an older one."""
    return [
        (turn, at, row.tiles)
        for at, board in enumerate(new.boards)
        for turn, row in enumerate(board.rows)
        if row not in old.boards[at].rows[turn : turn + 1]
    ]


def update_entries(entries: Sequence[Entry], old: Position, new: Position) -> list[Entry]:
    """Some entries, with the guesses and tiles that took their position from `old` to `new`."""
    found = [*entries, *map(Entry, new.guesses[len(entries) :])]
    for turn, at, tiles in new_tiles(old, new):
        found[turn] = found[turn]._replace(tiles={**found[turn].tiles, at: tiles})
    return found


def within(entries: Sequence[Entry], position: Position) -> list[Entry]:
    """As much of some entries as a position shows."""
    return [
        Entry(guess, {at: tiles[at] for at in tiles if position.boards[at].rows[turn:]})
        for turn, (guess, tiles) in enumerate(entries[: len(position.guesses)])
    ]
