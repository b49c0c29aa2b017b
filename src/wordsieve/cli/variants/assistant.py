"""The interactive assistants for several boards and for Absurdle."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from typing import ClassVar, Generic, TypeVar

from wordsieve.cli.flags import GameFlags
from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render.advice import show_suggestions
from wordsieve.cli.render.screen import Screen
from wordsieve.cli.render.several import repairs, show_absurdle, show_position
from wordsieve.coach.advice import Suggestion
from wordsieve.coach.candidates import nameable
from wordsieve.coach.corrections import Correction
from wordsieve.coach.variants import absurdle as absurdle_advice
from wordsieve.coach.variants import several
from wordsieve.errors import RowError, WordsieveError
from wordsieve.game import absurdle
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.game.public import board_of, game_of
from wordsieve.game.twins import UNCERTAIN, certain_tiles
from wordsieve.messages import quoted
from wordsieve.rules.grids import SOLVED, are_tiles, cells_of, read_grid
from wordsieve.rules.tiles import Row
from wordsieve.strategies.player import Player

_SUGGESTIONS = 5
_LISTED = 60

Position = TypeVar("Position", Board, Boards)


class _Sitting(ABC, Generic[Position]):
    """What both assistants do alike. A mistake in any line costs no turn and loses no row."""

    HELP: ClassVar[list[tuple[str, str]]]

    def __init__(self, start: Position, screen: Screen, player: Player, flags: GameFlags) -> None:
        self._position: Position = start
        self._screen, self._player, self._flags = screen, player, flags
        self._suggestion: str | None = None
        self._fixes: list[Callable[[], Position]] = []
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("help", "h", "?"), self._help),
            **dict.fromkeys(("undo", "u"), lambda _: self._move_to(self._position.undo())),
            **dict.fromkeys(("list", "l"), self._list),
            **dict.fromkeys(("try", "t", "compare"), self._try),
            **dict.fromkeys(("quit", "q", "exit"), self._quit),
            "new": lambda _: self._move_to(self._position.start),
            "fix": lambda number: self._correct(number or "1"),
        }

    def run(self) -> None:
        """Talk until the game is won, or the player leaves."""
        self._screen.say(("wordsieve", "bold"), f" {self._title()}. Type ? for help.")
        self._move_to(self._position)
        while not self._position.solved:
            try:
                line = ask(self._prompt())
                name, rest = command_in(line, self._commands, Board(self._position.lexicon))
                if name:
                    self._commands[name](rest)
                elif line.isdecimal() and len(line) < 3:
                    self._correct(line)
                else:
                    self._respond(line)
            except WordsieveError as error:
                self._screen.notice(str(error))
            except EOFError:
                return
        command = shlex.join(["wordsieve", "review", *self._replay(), *_word_flags(self._flags)])
        self._screen.say(f"To see how well you played: {command}", style="dim")

    def _prompt(self) -> str:
        offer = f" [{self._suggestion}]" if self._suggestion else ""
        return f"\nGuess {len(self._position.rows) + 1}{offer}: "

    def _rows_in(self, line: str) -> list[Row]:
        """The rows in a line. The suggestion stands in for a missing word."""
        if line and (line.lower() in self._position.lexicon or not are_tiles(line)):
            return read_grid(line)
        if not self._suggestion:
            raise RowError("No word fits. Correct a row with its number, or undo.")
        return read_grid(f"{self._suggestion}:{line}")

    def _correct(self, number: str) -> None:
        if number not in map(str, range(1, len(self._fixes) + 1)):
            raise RowError(f"There is no correction {quoted(number)} on offer.")
        self._move_to(self._fixes[int(number) - 1]())

    def _try(self, word: str) -> None:
        words = [word or ask("Which word? "), *filter(None, [self._suggestion])]
        show_suggestions(self._screen, list(dict.fromkeys(self._appraised(words))), "")

    def _list(self, scope: str) -> None:
        for label, board in self._listed():
            words = [candidate.word for candidate in nameable(board)]
            cut = scope != "all" and len(words) > _LISTED
            more = f" and {len(words) - _LISTED:,} more: type list all" * cut
            self._screen.say(
                (label, "bold"), ", ".join(words[:_LISTED] if cut else words), (more, "dim")
            )

    def _help(self, _: str) -> None:
        common: list[tuple[str, str]] = [
            ("undo", "take back the last guess"),
            ("list", "the words that fit; list all shows every one"),
            ("try crane", "see how a word compares, without playing it"),
            ("1, 2, ...", "apply an offered correction"),
            ("new, quit", "start again, or leave"),
        ]
        self._screen.table(["", ""], [*self.HELP, *common])
        if any(len(name) == self._position.lexicon.length for name in self._commands):
            self._screen.say("A command as long as a word needs a slash, as in /undo.")

    def _quit(self, _: str) -> None:
        raise EOFError

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _replay(self) -> list[str]:
        """The arguments that give the review this game."""

    @abstractmethod
    def _respond(self, line: str) -> None:
        """Act on a line that is no command."""

    @abstractmethod
    def _move_to(self, position: Position) -> None:
        """Show a position, and keep its suggestion and corrections."""

    @abstractmethod
    def _appraised(self, words: Sequence[str]) -> Sequence[Suggestion]: ...

    @abstractmethod
    def _listed(self) -> list[tuple[str, Board]]: ...


class SeveralAssistant(_Sitting[Boards]):
    """It asks for the tiles of one open board after another, but for those that are certain."""

    HELP: ClassVar[list[tuple[str, str]]] = [
        ("Enter", "play the suggestion"),
        ("crane", "play your own word"),
        ("BYBBY", "a board's tiles: G green, Y yellow, B grey"),
        ("crane BYBBY GBBBB", "a word, and the tiles of every open board at once"),
        ("edit 2 3 BYBBG", "change the tiles of row 2 on board 3"),
    ]

    def __init__(self, start: Boards, screen: Screen, player: Player, flags: GameFlags) -> None:
        super().__init__(start, screen, player, flags)
        self._commands |= dict.fromkeys(("edit", "e"), self._edit)

    def _title(self) -> str:
        return self._position.title

    def _replay(self) -> list[str]:
        position = self._position
        answers = ",".join(board.rows[-1].guess for board in position.boards)
        flags = ["--boards", str(len(position.boards)), *["--sequence"] * position.sequence]
        return [*position.guesses, *flags, "--answer", answers]

    def _prompt(self) -> str:
        for at in self._position.behind:
            word = self._position.due(at)
            sure = certain_tiles(self._position.boards[at], word)
            known = sure if sure.strip(UNCERTAIN) else "G, Y, B"
            return f"Board {at + 1}, tiles for {word} ({known}): "
        return super()._prompt()

    def _respond(self, line: str) -> None:
        position = self._position
        if position.behind:
            self._move_to(position.caught_up(line))
            return
        rows = self._rows_in(line)
        if rows[1:] or SOLVED in cells_of(rows[0]):
            self._move_to(position.replayed(rows))
        else:
            position = position.with_guess(rows[0].guess)
            self._move_to(position.caught_up(rows[0].tiles) if rows[0].tiles else position)

    def _edit(self, text: str) -> None:
        row, board, tiles = [*text.split(maxsplit=2), "", "", ""][:3]
        if not (row.isdecimal() and board.isdecimal() and tiles and len(row + board) < 9):
            raise RowError("Use edit with a row, a board and tiles, as in edit 2 3 BYBBG.")
        self._move_to(self._position.edited(int(row) - 1, int(board) - 1, tiles))

    def _move_to(self, position: Boards) -> None:
        while position.behind:
            at = position.behind[0]
            sure = certain_tiles(position.boards[at], position.due(at))
            if UNCERTAIN in sure:
                self._position, self._suggestion, self._fixes = position, None, []
                return
            self._screen.say(f"Board {at + 1}, tiles for {position.due(at)}: {sure}", style="dim")
            position = position.with_tiles(at, sure)
        advice = several.advise(position, self._player, _SUGGESTIONS)
        self._position = position
        self._suggestion = next((suggestion.word for suggestion in advice.suggestions), None)
        self._fixes = [partial(several.corrected, position, *repair) for repair in repairs(advice)]
        self._screen.say()
        show_position(self._screen, position, advice, self._player.strategy.score)
        if self._fixes:
            self._screen.say("Type a number to apply that correction.", style="dim")

    def _appraised(self, words: Sequence[str]) -> Sequence[Suggestion]:
        return several.appraise(self._position, words)

    def _listed(self) -> list[tuple[str, Board]]:
        return [(f"Board {at + 1}: ", self._position.boards[at]) for at in self._position.open]


class AbsurdleAssistant(_Sitting[Board]):
    """The host's tiles are certain, so it asks for none."""

    HELP: ClassVar[list[tuple[str, str]]] = [
        ("Enter", "play the suggestion"),
        ("crane", "play your own word"),
        ("crane BYBBY", "a word with its tiles, if your host gave others"),
    ]

    def _title(self) -> str:
        return absurdle.title(self._position)

    def _replay(self) -> list[str]:
        return [*(row.guess for row in self._position.rows), "--absurdle"]

    def _respond(self, line: str) -> None:
        self._move_to(absurdle.replayed(self._position, self._rows_in(line)))

    def _move_to(self, position: Board) -> None:
        advice = absurdle_advice.advise(position, self._player, _SUGGESTIONS)
        self._position = position
        self._suggestion = next((suggestion.word for suggestion in advice.suggestions), None)
        self._fixes = [partial(_corrected, position, fix) for fix in advice.corrections]
        self._screen.say()
        show_absurdle(self._screen, position, advice)

    def _appraised(self, words: Sequence[str]) -> Sequence[Suggestion]:
        return [absurdle_advice.appraise(self._position, word) for word in words]

    def _listed(self) -> list[tuple[str, Board]]:
        return [("", self._position)]


def _word_flags(flags: GameFlags) -> Iterator[str]:
    """The flags that chose a game's words and rules."""
    for field in fields(flags):
        if (value := getattr(flags, field.name)) and field.name != "no_history":
            yield "--" + field.name.replace("_", "-")
            yield from [] if value is True else [str(value)]


def _corrected(board: Board, correction: Correction) -> Board:
    return board_of(correction.apply(game_of(board)))
