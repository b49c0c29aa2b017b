"""What a player should know beside the advice: unlisted words, dead ends and traps."""

from collections.abc import Iterator

from wordsieve.errors import count_of
from wordsieve.game.candidates import Candidate, likeliest, nameable
from wordsieve.game.options import wider_lexicon
from wordsieve.game.position import Position
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message, Word, join, join_words, quote
from wordsieve.rules.modes import Mode
from wordsieve.rules.spelling import tiles_of
from wordsieve.rules.tiles import Row, row_text, yellows_first
from wordsieve.words.lexicon import Lexicon

# A family of words is worth a warning if it holds this much of the probability.
_TRAP_CHANCE = 0.05
_TRAP_CANDIDATES = 2000
_TRAP_WORDS_NAMED = 8


def notices(position: Position) -> Iterator[str]:
    """Every notice that a position calls for, in any game."""
    yield from position.notices
    yield from unlisted_guesses(position)
    yield from _out_of_guesses(position)
    for at, board in enumerate(position.boards):
        if board.remaining:
            yield from _traps(board)
        elif not position.numbered:
            yield from _why_nothing_fits(board)
        elif not board.solved:
            yield on_board(position, at, join(_why_nothing_fits(board)))


def on_board(position: Position, at: int, sentence: str) -> str:
    """A sentence about one board, after its number if it has one."""
    return Message("Board {}: {}", at + 1, sentence) if position.numbered else sentence


def unlisted_guesses(position: Position) -> list[str]:
    """A notice for each guess that is not in the list."""
    return [
        Message("{} Its tiles still count.", not_listed(position, guess))
        for guess in position.guesses
        if guess not in position.lexicon
    ]


def not_listed(position: Position, word: str) -> str:
    """A sentence on a word that is not in the list."""
    if word in position.lexicon.banned:
        return Message("{} is banned.", quote(word))
    aside = _meant(position.boards[0], word)
    return Message("{} is not in the {} word list{}.", quote(word), position.lexicon.label, aside)


def try_words(lexicon: Lexicon) -> str:
    """The advice to play with another word set."""
    page = Message("Choose the {} words in Settings.", lexicon.label)
    return Either(f"Try --words {lexicon.name}.", page)


def _meant(board: Game, word: str) -> str:
    """An aside that offers the listed word with two neighbouring letters the other way round."""
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    known = (swap for swap in swaps if swap in board.lexicon and swap not in board.withheld)
    return next((Message(" (did you mean {}?)", Word(swap)) for swap in known), "")


def _out_of_guesses(position: Position) -> list[str]:
    left, unsolved = position.guesses_left, len(position.unsolved)
    if left is None or left >= unsolved or not position.playable:
        return []
    if unsolved == 1:
        return ["No guesses are left. The advice goes on, to find the answer."]
    return [
        f"With {count_of(left, 'guess', 'guesses')} left for {unsolved} boards, "
        "the game is lost. The advice goes on, to find the answers."
    ]


def _why_nothing_fits(board: Game) -> list[str]:
    more = wider_lexicon(board.lexicon)
    wider = board.with_rules(more) if more else None
    if wider and wider.remaining:
        examples = join_words(candidate.word for candidate in nameable(wider)[:3])
        elsewhere = "No {} answer fits, but other words do, such as {}. {}"
        return [Message(elsewhere, board.lexicon.label, examples, try_words(wider.lexicon))]
    reasons = ["No word fits these rows."]
    for number, row in enumerate(board.rows, 1):
        if (meant := yellows_first(row)) != row.tiles:
            slip = f"Row {number} is impossible as typed: a letter's first copy takes the yellow"
            reasons.append(Message("{}, as in {}.", slip, row_text(Row(row.guess, meant))))
        elif not (wider or board).start.after(row).remaining:
            reasons.append(Message("No answer can give row {}, {}.", number, row_text(row)))
    return reasons


def _traps(board: Game) -> list[str]:
    """A warning of the likeliest family of words that hard mode could force a player through."""
    left = board.guesses_left
    if board.mode is Mode.NORMAL or not (board.rows and left) or board.remaining > _TRAP_CANDIDATES:
        return []
    families: dict[str, list[Candidate]] = {}
    for candidate in likeliest(board):
        spelt = tiles_of(candidate.word)
        for at in range(len(spelt)):
            pattern = "".join((*spelt[:at], ".", *spelt[at + 1 :]))
            families.setdefault(pattern, []).append(candidate)
    traps = [
        (sum(candidate.p for candidate in family), pattern)
        for pattern, family in families.items()
        if len(family) > max(left, 2) and sum(c.p for c in family[left:]) >= _TRAP_CHANCE / 10
    ]
    if not traps or max(traps)[0] < _TRAP_CHANCE:
        return []
    pattern = max(traps)[1]
    family = families[pattern]
    named = [c.word for c in family if c.word not in board.withheld][:_TRAP_WORDS_NAMED]
    more = f" and {len(family) - len(named)} more" * (len(named) < len(family))
    trap = Message(
        "Trap: {} words fit {} ({}{})", len(family), Word(pattern), join_words(named), more
    )
    when = "Now that" if len(board.knowledge.at) >= board.lexicon.length - 1 else "Once"
    why = f"{when} those letters are green, {board.mode} mode can try only one of them a turn."
    return [Message("{}, with {} left. {}", trap, count_of(left, "guess", "guesses"), why)]
