"""The interactive assistant, for any game: it suggests, the player reports tiles, and so on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from wordsieve.cli import offers
from wordsieve.cli.flags import GameFlags, PlayerFlags
from wordsieve.cli.prompts import ask, command_in
from wordsieve.cli.render import advice as render
from wordsieve.cli.render.board import show_keyboard, show_position
from wordsieve.coach.advice import Advice, advise, appraise
from wordsieve.coach.corrections import Correction, corrected
from wordsieve.coach.hints import TOPICS, hints_for, wisdom
from wordsieve.coach.reasons import explain
from wordsieve.errors import RowError, WordsieveError
from wordsieve.game.position import Position
from wordsieve.game.twins import UNCERTAIN
from wordsieve.messages import quoted
from wordsieve.rules.notation import SOLVED, are_tiles, cells_of, tokens
from wordsieve.rules.tiles import Row

HELP = [
    ("Enter", "play the suggestion"),
    ("crane", "play your own word"),
    ("BYBBY", "the suggestion's tiles: G green, Y yellow, B grey"),
    ("crane BYBBY", "a word and its tiles at once, for each open board"),
    ("undo", "take back the last row"),
    ("edit 2 BYBBG", "change row 2's tiles, its word, or both; edit 2 3 BYBBG for board 3"),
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
_SUGGESTIONS = 5


class Assistant:
    """Reads a player's lines. A mistake in any of them costs no turn and loses no row."""

    def __init__(self, flags: GameFlags, player: PlayerFlags, *, spoilers: bool = True) -> None:
        self._variant, self._position, self._screen = flags.game()
        self._flags, self._player, self._spoilers = flags, player.of(self._variant), spoilers
        self._entry: Position | None = None
        """The position that is being entered, while it still lacks tiles."""
        self._advice: Advice | None = None
        self._corrections: Sequence[Correction] = ()
        self._hint_level = 0
        self._commands: dict[str, Callable[[str], None]] = {
            **dict.fromkeys(("help", "h", "?"), self._help),
            **dict.fromkeys(("undo", "u"), self._undo),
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
            "save": lambda _: offers.save(self._screen, self._variant, self._position),
            "new": lambda _: self._move_to(self._position.start),
            "fix": lambda number: self._correct(number or "1"),
        }

    def run(self) -> None:
        """Talk until the game is won, or the player leaves."""
        screen, variant = self._screen, self._variant
        if fetch := offers.wants_history(self._position):
            screen.held_notices.clear()
        screen.say(("wordsieve", "bold"), f" {variant.title(self._position)}. Type ? for help.")
        if fetch:
            self._update("")
        else:
            self._move_to(self._position)
        while not self._position.solved or self._corrections:
            try:
                self._respond(ask(self._prompt()))
            except WordsieveError as error:
                screen.notice(f"{error}{' Type undo to choose another word.' * bool(self._word)}")
            except EOFError:
                return
        screen.say()
        screen.say(self._position.outcome, style="bold")
        # Not wrapped to the terminal's width, so that it can be copied.
        command = offers.review_command(variant, self._position, self._flags)
        screen.write(f"To see how well you played: {command}")
        offers.offer_to_save(screen, variant, self._position)

    # Reading a line.

    @property
    def _suggestion(self) -> str | None:
        return next((s.word for s in self._advice.suggestions), None) if self._advice else None

    @property
    def _word(self) -> str | None:
        """The new guess whose tiles are being asked for."""
        entry = self._entry
        return entry.guesses[-1] if entry and entry.guesses != self._position.guesses else None

    def _prompt(self) -> str:
        if entry := self._entry:
            at = entry.behind[0]
            sure = self._variant.foreseen(entry.boards[at], entry.due(at))
            return f"{_tiles_for(entry, at)} ({sure if sure.strip(UNCERTAIN) else 'G, Y, B'}): "
        offer = f" [{self._suggestion}]" if self._suggestion else ""
        return f"\nGuess {len(self._position.guesses) + 1}{offer}: "

    def _respond(self, line: str) -> None:
        # Followed by a word and not by tiles, a command cannot be a guess.
        rest = line.partition(" ")[2]
        mark = "/" * (len(tokens(rest)) == 1 and not are_tiles(rest))
        name, rest = command_in(mark + line, self._commands, self._position)
        if name:
            self._commands[name](rest)
        elif line.isdecimal() and len(line) < 3:
            self._correct(line)
        elif self._entry:
            self._move_to(self._entry.caught_up(line))
        else:
            self._play(self._rows_in(line))

    def _rows_in(self, line: str) -> list[Row]:
        """The rows in a line. The suggestion stands in for a missing word."""
        if line and not self._is_tiles(line):
            return self._variant.read(line) if tokens(line)[1:] else [Row(line, "")]
        if not self._position.playable:
            raise RowError("No word fits. Correct a row with its number, edit or undo.")
        if not (word := self._suggestion):
            raise RowError("Type the word that you played, or hint.")
        return self._variant.read(f"{word}:{line}") if line else [Row(word, "")]

    def _is_tiles(self, line: str) -> bool:
        parts, position = tokens(line), self._position
        lengths = [len(part) for part in parts]
        is_row = lengths == [position.lexicon.length] * (1 + len(position.open))
        return are_tiles(line) and not is_row and parts[0].lower() not in position.lexicon

    def _play(self, rows: Sequence[Row]) -> None:
        if len(rows) != 1 or SOLVED in cells_of(rows[0]):
            self._move_to(self._variant.replayed(self._position, rows))
        else:
            entry = self._position.with_guess(rows[0].guess)
            self._move_to(entry.caught_up(rows[0].tiles) if rows[0].tiles else entry)

    def _move_to(self, position: Position) -> None:
        """Take up a position, and show as much of it as the player wants to see."""
        screen, variant = self._screen, self._variant
        while position.behind:
            at = position.behind[0]
            sure = variant.foreseen(position.boards[at], position.due(at))
            if UNCERTAIN in sure:
                self._entry = position
                return
            screen.say(f"{_tiles_for(position, at)}: {sure}", style="dim")
            position = position.with_tiles(at, sure)
        advice = advise(position, self._player, _SUGGESTIONS, variant) if self._spoilers else None
        remarks = advice or hints_for(position, 0, None, variant)
        if position.rows != self._position.rows:
            self._hint_level = 0
        self._position, self._entry = position, None
        self._advice, self._corrections = advice, remarks.corrections

        screen.say()
        show_position(screen, position, counts=self._spoilers)
        if position.guesses and not position.solved:
            show_keyboard(screen, position)
            screen.say()
        if position.lexicon.banned and not position.solved:
            screen.say(f"Banned: {', '.join(position.lexicon.banned)}", style="dim")
        if advice:
            render.show_advice(screen, advice, self._player.strategy.score)
        elif not position.solved:
            screen.say("No spoilers: type your word and its tiles, or hint.", style="dim")
        if advice or not position.solved:
            screen.notice(*remarks.notices)
        render.show_corrections(screen, position, self._corrections)
        if self._corrections:
            screen.say("Type a number to apply that correction.", style="dim")
        elif position.over and not position.solved and variant.is_wordle:
            screen.say("Type save to keep this game in the journal.", style="dim")

    # The commands that change the game.

    def _undo(self, _: str) -> None:
        if self._entry:
            self._entry = None
        else:
            self._move_to(self._position.undo())

    def _edit(self, text: str) -> None:
        position, (number, _, change) = self._position, text.partition(" ")
        rows = list(position.rows)
        if number not in map(str, range(1, len(rows) + 1)):
            which = f"a row from 1 to {len(rows)}, as in edit 1 BYBBY" if rows else "after a row"
            raise RowError(f"Use edit {'with ' * bool(rows)}{which}.")
        turn = int(number) - 1
        old = rows[turn]
        change = change or ask(f"Row {number} is {old}. New tiles, word, or both: ")
        board, _, tiles = change.partition(" ")
        if position.name_of(0) and board.isdecimal() and len(board) < 3:
            self._move_to(position.edited(turn, int(board) - 1, tiles))
        elif change:
            whole = change if tokens(change)[1:] else f"{change}:{old.tiles}"
            row = f"{old.guess}:{change}" if self._is_tiles(change) else whole
            rows[turn : turn + 1] = self._variant.read(row)
            self._move_to(self._variant.replayed(position.start, rows))

    def _correct(self, number: str) -> None:
        offered = {str(n): fix for n, fix in enumerate(self._corrections, 1)}
        if number not in offered:
            raise RowError(f"There is no correction {quoted(number)} on offer.")
        self._move_to(corrected(self._position, offered[number]))

    def _ban(self, text: str) -> None:
        position = self._position
        lexicon = position.lexicon.without(self._meant(text, self._suggestion))
        for guess in set(position.guesses) & {*lexicon.banned[len(position.lexicon.banned) :]}:
            raise RowError(f"{quoted(guess)} was played. Undo its row first.")
        self._reload(lexicon.banned)

    def _unban(self, text: str) -> None:
        lexicon = self._position.lexicon
        word = lexicon.read_word(self._meant(text, None))
        if word not in lexicon.banned:
            raise RowError(f"{quoted(word)} is not banned.")
        self._reload([other for other in lexicon.banned if other != word])

    def _update(self, _: str) -> None:
        try:
            offers.fetch_history(self._screen, self._position)
        except WordsieveError as error:
            self._screen.notice(str(error))
        self._reload(self._position.lexicon.banned)

    def _reload(self, banned: Sequence[str]) -> None:
        """Read the words again, for the same day, and keep the rows."""
        position = self._position
        options = replace(self._flags.options, date=position.lexicon.date, ban=tuple(banned))
        self._move_to(self._variant.start(options).replayed(position.rows))

    # The commands that only show something.

    def _list(self, scope: str) -> None:
        render.show_candidates(self._screen, self._open_advice(), every_word=scope == "all")

    def _try(self, text: str) -> None:
        position, word = self._position, self._meant(text, None)
        if self._advice is None and position.playable:
            self._screen.say(wisdom(position, position.checked_guess(word), self._variant))
            return
        words = list(filter(None, (word, self._suggestion)))
        compared = appraise(position, words, self._variant, any_word=self._player.any_word)
        render.show_suggestions(self._screen, compared, "")

    def _why(self, text: str) -> None:
        self._open_advice()
        word = self._meant(text, self._suggestion)
        found = explain(self._position, word, self._variant, any_word=self._player.any_word)
        render.show_explanation(self._screen, found)
        self._screen.notice(*found.notices)

    def _hint(self, word: str) -> None:
        """The next hint. With a word, the verdict on it, which spends no level."""
        if word:
            self._screen.say(*hints_for(self._position, 2, word, self._variant).hints[1:])
            return
        self._hint_level = min(self._hint_level + 1, len(TOPICS))
        found = hints_for(self._position, self._hint_level, self._word, self._variant)
        render.show_last_hint(self._screen, found)

    def _toggle_spoilers(self, _: str) -> None:
        self._spoilers = not self._spoilers
        self._move_to(self._position)

    def _help(self, _: str) -> None:
        self._screen.table(["", ""], HELP)
        if any(len(name) == self._position.lexicon.length for name in self._commands):
            self._screen.say("A command as long as a word needs a slash, as in /undo.")

    def _quit(self, _: str) -> None:
        raise EOFError

    def _meant(self, text: str, default: str | None) -> str:
        """The word that a command is about."""
        return text or self._word or default or ask("Which word? ")

    def _open_advice(self) -> Advice:
        if self._advice is None:
            raise WordsieveError("That would spoil the game. Type hint, or spoilers to see all.")
        return self._advice


def _tiles_for(position: Position, at: int) -> str:
    name = position.name_of(at)
    return f"{name}, tiles for {position.due(at)}" if name else f"Tiles for {position.due(at)}"
