"""The interactive assistant: it suggests, the player reports tiles, and so on until the win."""

from collections.abc import Callable

from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render.advice import show_advice, show_corrections, show_suggestions
from wordsieve.cli.render.board import show_board, show_keyboard
from wordsieve.cli.render.screen import Screen, percent
from wordsieve.coach.advice import advise, appraise
from wordsieve.errors import RowError, WordsieveError, counted, quoted
from wordsieve.game.board import Board
from wordsieve.game.public import board_of, game_of
from wordsieve.rules.notation import looks_like_tiles, read_rows, tokens
from wordsieve.strategies.player import Player

_SUGGESTIONS = 5
_LISTED = 60

HELP = [
    ("Enter", "play the suggestion"),
    ("crane", "play your own word"),
    ("BYBBY", "the suggestion's tiles: G green, Y yellow, B grey"),
    ("crane BYBBY", "a word and its tiles at once"),
    ("undo", "take back the last row"),
    ("edit 2 BYBBG", "change a row's tiles, its word, or both"),
    ("list", "the words that fit; list all shows every one"),
    ("try crane", "see how a word compares, without playing it"),
    ("1, 2, ...", "apply an offered correction"),
    ("new, quit", "start again, or leave"),
]


class Assistant:
    """One sitting. A mistake in any line costs no turn and loses no row."""

    def __init__(self, board: Board, screen: Screen, player: Player) -> None:
        self._screen, self._player = screen, player
        self._board, self._advice = board, advise(board, player, _SUGGESTIONS)
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("help", "h", "?"), self._help),
            **dict.fromkeys(("undo", "u"), lambda _: self._move_to(self._board.undo())),
            **dict.fromkeys(("edit", "e"), self._edit),
            **dict.fromkeys(("list", "l"), self._list),
            **dict.fromkeys(("try", "t", "compare"), self._try),
            **dict.fromkeys(("quit", "q", "exit"), self._quit),
            "new": lambda _: self._move_to(self._board.start),
            "fix": lambda number: self._correct(number or "1"),
        }

    def run(self) -> None:
        """Talk until the game is won, or the player leaves."""
        self._screen.say(("wordsieve", "bold"), f" {self._board.title}. Type ? for help.")
        self._show()
        while not (self._board.solved and self._board.remaining):
            offer = f" [{self._suggestion}]" if self._suggestion else ""
            try:
                self._respond(ask(f"\nGuess {len(self._board.rows) + 1}{offer}: "))
            except WordsieveError as error:
                self._screen.notice(str(error))
            except EOFError:
                return
        guesses = " ".join(row.guess for row in self._board.rows)
        self._screen.say()
        self._screen.say(f"Solved in {len(self._board.rows)}.", style="bold")
        self._screen.say(f"To see how well you played: wordsieve review {guesses}", style="dim")

    @property
    def _suggestion(self) -> str | None:
        return self._advice.suggestions[0].word if self._advice.suggestions else None

    def _respond(self, line: str) -> None:
        name, rest = command_in(line, self._commands, self._board)
        if name:
            self._commands[name](rest)
        elif len(line) == 1 and line.isdecimal():
            self._correct(line)
        elif not line or self._is_tiles(line):
            if not self._suggestion:
                raise RowError("No word fits. Correct a row with its number, edit or undo.")
            self._play(self._suggestion, line)
        elif len(tokens(line)) == 1:
            self._play(self._board.checked_guess(line), "")
        else:
            self._move_to(self._board.replayed(read_rows(line)))

    def _is_tiles(self, line: str) -> bool:
        return looks_like_tiles(line) and tokens(line)[0].lower() not in self._board.lexicon

    def _play(self, word: str, tiles: str) -> None:
        """Play a word, asking for its tiles until they can be read."""
        if tiles:
            self._move_to(self._board.play(word, tiles))
            return
        while True:
            line = ask(f"Tiles for {word} (G, Y, B): ")
            name, _ = command_in(line, self._commands, self._board)
            if name in ("undo", "u"):
                return
            try:
                if name is None:
                    self._move_to(self._board.play(word, line))
                    return
                before = self._board
                self._respond(line)
                if self._board is not before:
                    return
            except WordsieveError as error:
                self._screen.notice(f"{error} Type undo to choose another word.")

    def _edit(self, text: str) -> None:
        number, _, change = text.partition(" ")
        rows = list(self._board.rows)
        if number not in map(str, range(1, len(rows) + 1)):
            which = f"a row from 1 to {len(rows)}, as in edit 1 BYBBY" if rows else "after a row"
            raise RowError(f"Use edit {'with ' * bool(rows)}{which}.")
        old = rows[int(number) - 1]
        change = change or ask(f"Row {number} is {old}. New tiles, word, or both: ")
        if change:
            if self._is_tiles(change):
                new = [old._replace(tiles=change)]
            else:
                new = read_rows(change) if tokens(change)[1:] else [old._replace(guess=change)]
            rows[int(number) - 1 : int(number)] = new
            self._move_to(self._board.start.replayed(rows))

    def _correct(self, number: str) -> None:
        offered = {str(n): fix for n, fix in enumerate(self._advice.corrections, 1)}
        if number not in offered:
            raise RowError(f"There is no correction {quoted(number)} on offer.")
        self._move_to(board_of(offered[number].apply(game_of(self._board))))

    def _list(self, scope: str) -> None:
        candidates = self._advice.candidates
        listed = candidates if scope == "all" else candidates[:_LISTED]
        even = self._board.lexicon.uniform
        self._screen.say(", ".join(c.word if even else f"{c.word} {percent(c.p)}" for c in listed))
        if more := len(candidates) - len(listed):
            self._screen.say(f"and {counted(more, 'more word')}: type list all", style="dim")

    def _try(self, word: str) -> None:
        own = appraise(self._board, word or ask("Which word? "))
        rivals = [appraise(self._board, s.word) for s in self._advice.suggestions[:1]]
        show_suggestions(self._screen, list(dict.fromkeys([own, *rivals])), "")

    def _help(self, _: str) -> None:
        self._screen.table(["", ""], HELP)
        if any(len(name) == self._board.lexicon.length for name in self._commands):
            self._screen.say("A command as long as a word needs a slash, as in /undo.")

    def _quit(self, _: str) -> None:
        raise EOFError

    def _move_to(self, board: Board) -> None:
        self._board, self._advice = board, advise(board, self._player, _SUGGESTIONS)
        self._show()

    def _show(self) -> None:
        screen, board = self._screen, self._board
        screen.say()
        show_board(screen, board)
        if board.rows and not board.solved:
            screen.say()
            show_keyboard(screen, board)
            screen.say()
        show_advice(screen, self._advice)
        screen.notice(*self._advice.notices)
        show_corrections(screen, board, self._advice)
        if self._advice.corrections:
            screen.say("Type a number to apply that correction.", style="dim")
