"""The interactive assistant: it suggests, the player reports tiles, and so on until the win."""

from collections.abc import Callable

from wordsieve.cli import offers
from wordsieve.cli.flags import GameFlags
from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.sitting import Sitting
from wordsieve.errors import RowError, WordsieveError
from wordsieve.game.public import board_of, game_of
from wordsieve.messages import quoted
from wordsieve.rules.notation import looks_like_tiles, read_rows, tokens
from wordsieve.strategies.player import Player

HELP = [
    ("Enter", "play the suggestion"),
    ("crane", "play your own word"),
    ("BYBBY", "the suggestion's tiles: G green, Y yellow, B grey"),
    ("crane BYBBY", "a word and its tiles at once"),
    ("undo", "take back the last row"),
    ("edit 2 BYBBG", "change a row's tiles, its word, or both"),
    ("list", "the words that fit; list all shows every one"),
    ("try crane", "see how a word compares, without playing it"),
    ("why crane", "the groups that a word makes, and how good it is"),
    ("ban crane", "your game refused that word; unban crane takes it back"),
    ("hint", "the next hint, from how many words are left up to the answer"),
    ("spoilers", "hide the suggestions, or show them again"),
    ("update", "fetch the past answers that are missing"),
    ("save", "keep the finished game in the journal"),
    ("1, 2, ...", "apply an offered correction"),
    ("new, quit", "start again, or leave"),
]


class Assistant(Sitting):
    """Reads the lines of one sitting. A mistake in any line costs no turn and loses no row."""

    def __init__(self, flags: GameFlags, player: Player, *, spoilers: bool = True) -> None:
        super().__init__(flags, player, spoilers=spoilers)
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("help", "h", "?"), self._help),
            **dict.fromkeys(("undo", "u"), lambda _: self._move_to(self._board.undo())),
            **dict.fromkeys(("edit", "e"), self._edit),
            **dict.fromkeys(("list", "l"), self._list),
            **dict.fromkeys(("try", "t", "compare"), self._try),
            **dict.fromkeys(("quit", "q", "exit"), self._quit),
            **dict.fromkeys(("why", "w"), self._why),
            "ban": self._ban,
            "unban": self._unban,
            "hint": self._hint,
            "spoilers": self._toggle_spoilers,
            "update": self._update,
            "save": lambda _: offers.save(self._screen, self._board),
            "new": lambda _: self._move_to(self._board.start),
            "fix": lambda number: self._correct(number or "1"),
        }

    def run(self) -> None:
        """Talk until the game is won, or the player leaves."""
        fetch = offers.wants_history(self._board)
        if fetch:
            self._screen.held_notices.clear()
        self._screen.say(("wordsieve", "bold"), f" {self._board.title}. Type ? for help.")
        if fetch:
            self._update("")
        else:
            self._move_to(self._board)
        while not (self._board.solved and self._board.remaining):
            offer = f" [{self._suggestion}]" if self._suggestion else ""
            try:
                self._respond(ask(f"\nGuess {len(self._board.rows) + 1}{offer}: "))
            except WordsieveError as error:
                self._screen.notice(str(error))
            except EOFError:
                return
        self._screen.say()
        self._screen.say(f"Solved in {len(self._board.rows)}.", style="bold")
        # Not wrapped to the terminal's width, so that it can be copied.
        command = offers.review_command(self._board, self._flags)
        self._screen.write(f"To see how well you played: {command}")
        offers.offer_to_save(self._screen, self._board)

    def _command_in(self, line: str) -> tuple[str | None, str]:
        """The command in a line. Followed by a word and not by tiles, it cannot be a guess."""
        rest = line.partition(" ")[2].strip()
        if len(tokens(rest)) == 1 and not looks_like_tiles(rest):
            name, rest = command_in(f"/{line}", self._commands, self._board)
            return (name, rest) if name else (None, line)
        return command_in(line, self._commands, self._board)

    def _respond(self, line: str) -> None:
        name, rest = self._command_in(line)
        if name:
            self._commands[name](rest)
        elif len(line) == 1 and line.isdecimal():
            self._correct(line)
        elif not line or self._is_tiles(line):
            if not self._board.remaining:
                raise RowError("No word fits. Correct a row with its number, edit or undo.")
            if not self._suggestion:
                raise RowError("Type the word that you played, or hint.")
            self._play(self._suggestion, line)
        elif len(tokens(line)) == 1:
            self._play(self._board.checked_guess(line), "")
        else:
            self._move_to(self._board.replayed(read_rows(line)))

    def _is_tiles(self, line: str) -> bool:
        parts, lexicon = tokens(line), self._board.lexicon
        is_row = [len(part) for part in parts] == [lexicon.length] * 2
        return looks_like_tiles(line) and not is_row and parts[0].lower() not in lexicon

    def _play(self, word: str, tiles: str) -> None:
        """Play a word, asking for its tiles until they can be read."""
        if tiles:
            self._move_to(self._board.play(word, tiles))
            return
        while True:
            line = ask(f"Tiles for {word} (G, Y, B): ")
            name, _ = self._command_in(line)
            if name in ("undo", "u"):
                return
            try:
                if name is None:
                    self._move_to(self._board.play(word, line))
                    return
                before, self._pending = self._board, word
                self._respond(line)
                if self._board is not before:
                    return
            except WordsieveError as error:
                self._screen.notice(f"{error} Type undo to choose another word.")
            finally:
                self._pending = None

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
        offered = {str(n): fix for n, fix in enumerate(self._corrections, 1)}
        if number not in offered:
            raise RowError(f"There is no correction {quoted(number)} on offer.")
        self._move_to(board_of(offered[number].apply(game_of(self._board))))

    def _help(self, _: str) -> None:
        self._screen.table(["", ""], HELP)
        if any(len(name) == self._board.lexicon.length for name in self._commands):
            self._screen.say("A command as long as a word needs a slash, as in /undo.")

    def _quit(self, _: str) -> None:
        raise EOFError
