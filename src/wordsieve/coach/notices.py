"""What a player should know beside the advice: unlisted words, dead ends and traps."""

from wordsieve.coach.candidates import Candidate, likeliest, nameable
from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.game.options import wider_lexicon
from wordsieve.messages import quoted
from wordsieve.rules.modes import Mode
from wordsieve.rules.spelling import tiles_of
from wordsieve.rules.tiles import Row, yellows_first

# A family of words is worth a warning if it holds this much of the probability.
_TRAP_CHANCE = 0.05
_TRAP_CANDIDATES = 2000


def notices(board: Board) -> tuple[str, ...]:
    """Every notice that a position calls for."""
    return (*unlisted(board), *_out_of_guesses(board), *_why_nothing_fits(board), *_traps(board))


def unlisted(board: Board) -> list[str]:
    """A notice for each guess that is not in the list."""
    return [
        f"{not_listed(board, row.guess)} Its tiles still count."
        for row in board.rows
        if row.guess not in board.lexicon
    ]


def not_listed(board: Board, word: str) -> str:
    """A sentence on a word that is not in the list."""
    if word in board.lexicon.banned:
        return f"{quoted(word)} is banned."
    return f"{quoted(word)} is not in the {board.lexicon.name} word list{_meant(board, word)}."


def _meant(board: Board, word: str) -> str:
    """An aside that offers the listed word with two neighbouring letters the other way round."""
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    listed = (swap for swap in swaps if swap in board.lexicon and swap not in board.withheld)
    return next((f" (did you mean {swap}?)" for swap in listed), "")


def _out_of_guesses(board: Board) -> list[str]:
    if board.guesses_left == 0 and not board.solved and board.remaining:
        return ["No guesses are left. The advice goes on, to find the answer."]
    return []


def _why_nothing_fits(board: Board) -> list[str]:
    if board.remaining:
        return []
    lexicon, more = board.lexicon, wider_lexicon(board.lexicon)
    wider = board.with_rules(more) if more else None
    if wider and wider.remaining:
        examples = ", ".join(candidate.word for candidate in nameable(wider)[:3])
        return [
            f"No {lexicon.name} answer fits, but other words do, such as {examples}. "
            f"Try --words {wider.lexicon.name}."
        ]
    reasons = ["No word fits these rows."]
    for number, row in enumerate(board.rows, 1):
        if (meant := yellows_first(row)) != row.tiles:
            reasons.append(
                f"Row {number} is impossible as typed: a letter's first copy takes the yellow, "
                f"as in {Row(row.guess, meant)}."
            )
        elif not (wider or board).start.after(row).remaining:
            reasons.append(f"No answer can give row {number}, {row}.")
    return reasons


def _traps(board: Board) -> list[str]:
    """A warning of the likeliest family of words that hard mode could force a player through."""
    left = board.guesses_left
    if (
        board.mode is Mode.NORMAL
        or not board.rows
        or not left
        or board.remaining > _TRAP_CANDIDATES
    ):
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
    examples = ", ".join([c.word for c in families[pattern] if c.word not in board.withheld][:4])
    return [
        f"Trap: {len(families[pattern])} words fit {pattern} ({examples}), with "
        f"{counted(left, 'guess', 'guesses')} left. Once those letters are green, "
        f"{board.mode} mode can try only one of them a turn."
    ]
