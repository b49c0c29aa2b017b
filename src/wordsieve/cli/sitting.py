"""What the assistant knows and shows of the game in hand, whatever the player typed to ask."""

from collections.abc import Sequence
from dataclasses import replace

from wordsieve.cli import offers
from wordsieve.cli.flags import GameFlags
from wordsieve.cli.prompts import ask
from wordsieve.cli.render.advice import (
    show_advice,
    show_candidates,
    show_corrections,
    show_explanation,
    show_suggestions,
)
from wordsieve.cli.render.board import show_board, show_keyboard
from wordsieve.coach.advice import Advice, advise, appraise
from wordsieve.coach.corrections import Correction
from wordsieve.coach.ladder import TOPICS, hints_for, wisdom
from wordsieve.coach.reasons import explain
from wordsieve.errors import RowError, WordsieveError
from wordsieve.game.board import Board
from wordsieve.messages import quoted
from wordsieve.strategies.player import Player

_SUGGESTIONS = 5


class Sitting:
    """A position, with its advice or, where that would spoil the game, its hints."""

    def __init__(self, flags: GameFlags, player: Player, *, spoilers: bool = True) -> None:
        self._flags, self._player, self._spoilers = flags, player, spoilers
        self._board, self._screen = flags.open()
        self._advice: Advice | None = None
        self._corrections: Sequence[Correction] = ()
        self._hint_level = 0
        self._pending: str | None = None
        """The word whose tiles are being asked for."""

    @property
    def _suggestion(self) -> str | None:
        suggestions = self._advice.suggestions if self._advice else ()
        return suggestions[0].word if suggestions else None

    def _list(self, scope: str) -> None:
        show_candidates(self._screen, self._open_advice(), every_word=scope == "all")

    def _try(self, text: str) -> None:
        word, any_word = self._meant(text, None), self._player.any_word
        if self._advice is None and self._board.remaining:
            self._screen.say(wisdom(self._board, self._board.checked_guess(word)))
            return
        words = filter(None, (word, self._suggestion))
        compared = [appraise(self._board, word, any_word=any_word) for word in words]
        show_suggestions(self._screen, list(dict.fromkeys(compared)), "")

    def _why(self, text: str) -> None:
        self._open_advice()
        word = self._meant(text, self._suggestion)
        found = explain(self._board, word, any_word=self._player.any_word)
        show_explanation(self._screen, found)
        self._screen.notice(*found.notices)

    def _meant(self, text: str, default: str | None) -> str:
        """The word that a command is about."""
        return text or self._pending or default or ask("Which word? ")

    def _open_advice(self) -> Advice:
        if self._advice is None:
            raise WordsieveError("That would spoil the game. Type hint, or spoilers to see all.")
        return self._advice

    def _hint(self, word: str) -> None:
        """The next hint. With a word, the verdict on it, which spends no level."""
        if word:
            self._screen.say(*hints_for(self._board, 2, word).hints[1:])
            return
        level = self._hint_level = min(self._hint_level + 1, len(TOPICS))
        found = hints_for(self._board, level, self._pending)
        self._screen.notice(*(() if found.hints else found.notices))
        if found.hints:
            self._screen.say((f"Hint {level} of {len(TOPICS)}: ", "dim"), found.hints[-1])
        if found.hints and level < len(TOPICS):
            self._screen.say(f"Next: {TOPICS[level].lower()}.", style="dim")

    def _toggle_spoilers(self, _: str) -> None:
        self._spoilers = not self._spoilers
        self._move_to(self._board)

    def _ban(self, text: str) -> None:
        lexicon = self._board.lexicon.without(self._meant(text, self._suggestion))
        for row in self._board.rows:
            if row.guess in lexicon.banned[len(self._board.lexicon.banned) :]:
                raise RowError(f"{quoted(row.guess)} was played. Undo its row first.")
        self._move_to(self._board.with_rules(lexicon))

    def _unban(self, text: str) -> None:
        lexicon = self._board.lexicon
        word = lexicon.read_word(self._meant(text, None))
        if word not in lexicon.banned:
            raise RowError(f"{quoted(word)} is not banned.")
        self._reload([other for other in lexicon.banned if other != word])

    def _update(self, _: str) -> None:
        try:
            offers.fetch_history(self._screen, self._board)
        except WordsieveError as error:
            self._screen.notice(str(error))
        self._reload(self._board.lexicon.banned)

    def _reload(self, banned: Sequence[str]) -> None:
        """Read the words again, for the same day, and keep the rows."""
        day = self._board.lexicon.date
        options = replace(self._flags.options, date=day, ban=tuple(banned))
        self._move_to(options.board().replayed(self._board.rows))

    def _move_to(self, board: Board) -> None:
        """Take up a position, and show as much of it as the player wants to see."""
        advice = advise(board, self._player, _SUGGESTIONS) if self._spoilers else None
        remarks = advice or hints_for(board, level=0)
        if board.rows != self._board.rows:
            self._hint_level = 0
        self._board, self._advice, self._corrections = board, advice, remarks.corrections
        self._show_board()
        if advice:
            show_advice(self._screen, advice)
        elif not board.solved:
            self._screen.say("No spoilers: type your word and its tiles, or hint.", style="dim")
        self._screen.notice(*(() if board.solved and board.remaining else remarks.notices))
        show_corrections(self._screen, board, self._corrections)
        if self._corrections:
            self._screen.say("Type a number to apply that correction.", style="dim")
        elif board.over and not board.solved:
            self._screen.say("Type save to keep this game in the journal.", style="dim")

    def _show_board(self) -> None:
        screen, board = self._screen, self._board
        screen.say()
        show_board(screen, board, counts=self._spoilers)
        if board.rows and not board.solved:
            screen.say()
            show_keyboard(screen, board)
            screen.say()
        if board.lexicon.banned and not board.solved:
            screen.say(f"Banned: {', '.join(board.lexicon.banned)}", style="dim")
