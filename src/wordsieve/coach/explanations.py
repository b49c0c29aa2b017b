"""Why a guess is good or bad: the groups that it makes, and what they come to in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsieve import notebook
from wordsieve.coach.advice import Suggestion, as_suggestions, compare
from wordsieve.coach.moves import Move, judge_move, without_history
from wordsieve.coach.past_answers import earlier_uses, used_words
from wordsieve.coach.turn_reasons import how_often, in_capitals, in_guesses, in_losses
from wordsieve.coach.typos import not_listed, unlisted_guesses
from wordsieve.errors import count_of
from wordsieve.game.candidates import Group, groups_of
from wordsieve.game.position import Position, check_game
from wordsieve.game.wordle import Game
from wordsieve.messages import Message, Tiles, join, quote
from wordsieve.proofs.book import standing
from wordsieve.rules.tiles import Row, is_win
from wordsieve.strategies.player import best_choices
from wordsieve.strategies.protocol import Choice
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
        tiles = game.certain_tiles(board, own.word)
        effect = _dodge(board, own.word, tiles)
        groups = tuple(replace(group, p=float(group.tiles == tiles)) for group in groups)
        groups = tuple(sorted(groups, key=lambda group: (-group.p, -group.size)))
    move = Move(game, *(Choice(s.word, s.score, s.expected_guesses, s.p_loss) for s in (best, own)))
    rank = standing(board, own.word) if game.has_one_answer else None
    reason = join(filter(None, (effect, _beside(move, own.familiar), _grade(move), rank)))
    strange = () if own.word in board.lexicon else (not_listed(board, own.word),)
    return Explanation(own, groups, reason, best, (*unlisted_guesses(game), *strange))


def _effect(board: Game, guess: str, groups: Sequence[Group]) -> str:
    word, chance, largest = quote(guess), board.chance_of(guess), max(g.size for g in groups)
    if board.remaining == 1 and chance:
        return Message("{} is the only word that fits.", word)
    if len(groups) == 1:
        same = "{} tells you nothing: every word that fits would give it the same tiles."
        return Message(same, word)
    wins = f"wins now {how_often(chance)}" if chance else "cannot be the answer"
    if largest == 1:
        return Message("{} {}, and its tiles tell all {:,} words apart.", word, wins, len(groups))
    chances = dict(zip(board.candidates, board.probabilities, strict=True))
    by_next = chance + sum(chances[g.words[0]] for g in groups if g.words and not is_win(g.tiles))
    split = f"sorts the {board.remaining:,} words into {len(groups):,} groups by its tiles"
    then = f" With the likeliest word next, you would have the answer {how_often(by_next)}."
    then = "" if board.guesses_left in (0, 1) else then
    return Message("{} {}, and {}; the largest has {:,}.{}", word, wins, split, largest, then)


def _dodge(board: Game, guess: str, tiles: str) -> str:
    """What a host with no answer would do."""
    if is_win(tiles):
        return Message("{} is the host's last word, so it wins.", quote(guess))
    kept = board.after(Row(guess, tiles)).remaining
    reply = "The host would give {} the tiles {}, and keep {:,} of its {}."
    return Message(reply, quote(guess), Tiles(tiles), kept, count_of(board.remaining, "word"))


def _beside(move: Move, is_familiar: bool) -> str | None:
    """How a guess compares with the advice, by the term that a review would name."""
    own, rival, lexicon = move.own, quote(move.best.word), move.position.lexicon
    board = move.position.boards[move.position.closest]
    if own.word == move.best.word:
        return "It is the word to play." if board.remaining > 1 else None
    if move.cause == "risk":
        ours, theirs = in_losses(move)
        return Message("It {}, where {} {}.", ours, rival, theirs)
    extra = (own.expected_guesses or 0) - (move.best.expected_guesses or 0)
    if extra >= _NOTICEABLE:
        return Message("Compared with {}, it costs {}.", rival, in_guesses(extra))
    flaw = "" if is_familiar else ", but it is obscure"
    if not move.is_listed:
        flaw = ", but it is " + ("banned" if own.word in lexicon.banned else move.grade)
    elif board.unnamed[lexicon.index(own.word)]:
        flaw = ", but advice leaves out words that may offend"
    if extra > -_NOTICEABLE:
        return Message("It is as good as {}{}.", rival, flaw)
    return Message("Compared with {}, it saves {}{}.", rival, in_guesses(-extra), flaw)


def _grade(move: Move) -> str | None:
    """The grade that a hint or a review gives a guess, and why if the advice's figures differ."""
    game, word = move.position, move.own.word
    if not (game.has_one_answer and move.is_listed):
        return None
    fair = judge_move(game, word)
    verdict = f"A hint or a review calls it {fair.grade}"
    if fair.grade == move.grade:
        return None if word == move.best.word else f"{verdict}."
    full = judge_move(game, word, with_history=True)
    if full.grade == fair.grade:
        return f"{verdict}, since neither expects you to play an obscure word."
    blind = judge_move(without_history(game), word, with_history=True)
    if blind.grade != full.grade and (used := used_words(game, word, earlier_uses(game.lexicon))):
        why = f"{verdict}, since neither expects you to know past answers."
        return join([why, in_capitals(used, game.lexicon)])
    return f"{verdict}, since neither expects you to know which words the editor favours."
