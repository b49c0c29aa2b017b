"""Why a guess is good or bad: the groups that it makes, and what they come to in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsieve import notebook
from wordsieve.coach.advice import Suggestion, as_suggestions, compare
from wordsieve.coach.turn_reasons import in_guesses
from wordsieve.coach.typos import not_listed, unlisted_guesses
from wordsieve.errors import count_of
from wordsieve.game.candidates import Group, groups_of
from wordsieve.game.position import Position, check_game
from wordsieve.game.wordle import Game
from wordsieve.messages import Message, Tiles, join, quote
from wordsieve.proofs.book import standing
from wordsieve.rules.tiles import Row, is_win
from wordsieve.strategies import lookahead
from wordsieve.strategies.player import best_choices
from wordsieve.words.bundled import word_list

_NOTICEABLE = 0.005
_EXAMPLES = 5


@dataclass(frozen=True)
class Explanation:
    """What a guess would do."""

    suggestion: Suggestion
    groups: tuple[Group, ...]
    """Likeliest first. Of several boards, they are those of the closest."""
    reason: str
    best: Suggestion
    """The advised guess, with which the reason compares it."""
    notices: tuple[str, ...]

    def _repr_html_(self) -> str:
        word = self.suggestion.word
        rows = [
            (notebook.row(Row(word, g.tiles)), f"{g.p:.1%}", g.size, " ".join(g.words[:_EXAMPLES]))
            for g in self.groups
        ]
        headings = ["tiles", "chance", "words", "likeliest"]
        return notebook.paragraph(self.reason) + notebook.table(headings, rows)


def why(game: Position, word: str, *, any_word: bool = False) -> Explanation:
    """The groups that a guess makes in any game, and a sentence on how good it is."""
    check_game(game)
    (own,) = compare(game, [word], any_word=any_word)
    (best,) = as_suggestions(game, [next(best_choices(game, any_word=any_word))])
    at = game.closest
    board = game.boards[at]
    if len(game.open) > 1:  # whose forecasts are samples, and compare only on the same ones
        own, *rival = compare(game, [own.word, best.word], any_word=any_word)
        best = rival[0] if rival else own
    if own.word in board.lexicon.banned:  # which takes it off the list, but makes it no less known
        own = replace(own, familiar=own.word in word_list("familiar"))
    hidden = board.withheld - {own.word}
    groups = tuple(
        replace(group, words=tuple(word for word in group.words if word not in hidden))
        for group in groups_of(board, own.word)
    )
    if game.has_answers:
        effect = game.on_board(at, _effect(board, own.word, groups))
    else:
        effect = _dodge(board, own.word, game.certain_tiles(board, own.word))
    rank = standing(board, own.word) if game.has_one_answer else None
    reason = join(filter(None, (effect, _beside(board, own, best), rank)))
    strange = () if own.word in board.lexicon else (not_listed(board, own.word),)
    return Explanation(own, groups, reason, best, (*unlisted_guesses(game), *strange))


def _effect(board: Game, guess: str, groups: Sequence[Group]) -> str:
    word, chance, largest = quote(guess), board.chance_of(guess), max(g.size for g in groups)
    if board.remaining == 1 and chance:
        return Message("{} is the only word that fits.", word)
    if len(groups) == 1:
        same = "{} tells you nothing: every word that fits would give it the same tiles."
        return Message(same, word)
    wins = f"wins now {_share(chance)}" if chance else "cannot be the answer"
    if largest == 1:
        return Message("{} {}, and its tiles tell all {:,} words apart.", word, wins, len(groups))
    chances = dict(zip(board.candidates, board.probabilities, strict=True))
    by_next = chance + sum(chances[g.words[0]] for g in groups if g.words and not is_win(g.tiles))
    split = f"sorts the {board.remaining:,} words into {len(groups):,} groups by its tiles"
    then = f" Going for the likeliest word next, you would be done {_share(by_next)}."
    then = "" if board.guesses_left in (0, 1) else then
    return Message("{} {}, and {}; the largest has {:,}.{}", word, wins, split, largest, then)


def _dodge(board: Game, guess: str, tiles: str) -> str:
    """What a host with no answer would do."""
    if is_win(tiles):
        return Message("{} is the host's last word, so it wins.", quote(guess))
    kept = board.after(Row(guess, tiles)).remaining
    reply = "The host would give {} the tiles {}, and keep {:,} of its {}."
    return Message(reply, quote(guess), Tiles(tiles), kept, count_of(board.remaining, "word"))


def _beside(board: Game, own: Suggestion, best: Suggestion) -> str | None:
    if own.word == best.word:
        return "It is the word to play." if board.remaining > 1 else None
    extra = (own.expected_guesses or 0) - (best.expected_guesses or 0)
    risk, rival = (own.p_loss or 0) - (best.p_loss or 0), quote(best.word)
    if risk >= lookahead.CLEAR_RISK:
        return Message("It risks losing {}, and {} is safer.", _share(own.p_loss or 0), rival)
    if abs(extra) < _NOTICEABLE:
        return Message("It is as good as {}.", rival)
    cost = in_guesses(abs(extra))
    if extra > 0:
        return Message("Compared with {}, it costs {}.", rival, cost)
    flaw = "" if own.familiar else ", but it is obscure"
    flaw = ", but it is banned" if own.word in board.lexicon.banned else flaw
    return Message("Compared with {}, it saves {}{}.", rival, cost, flaw)


def _share(chance: float) -> str:
    if chance > 1 - 1e-9:
        return "every time"
    percent = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
    return f"{percent} of the time"
