"""Several boards and Absurdle in the terminal: the boards side by side, advice and reviews."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wordsieve.cli.render.screen import Screen, percent
from wordsieve.coach.corrections import Correction
from wordsieve.coach.variants.absurdle import AbsurdleAdvice
from wordsieve.coach.variants.several import BoardAdvice, MultiAdvice
from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards

if TYPE_CHECKING:
    from wordsieve.coach.variants.reviews import VariantReview

_LIKELIEST = 6
_MOST_ACROSS = 8


def show_boards(screen: Screen, position: Boards, places: Iterable[int]) -> None:
    """Some boards side by side, as many to a line as fit."""
    boards = [(at + 1, position.boards[at]) for at in places if position.boards[at].rows]
    length = position.lexicon.length
    width = (3 * length if screen.has_colour else 2 * length + 1) + 2
    fitting = max(1, min((screen.console.width - 2) // width, _MOST_ACROSS))
    across = 1 << fitting.bit_length() - 1
    for start in range(0, len(boards), across):
        some = boards[start : start + across]
        lines = [
            [str(turn + 1), *(screen.row(b.rows[turn]) if b.rows[turn:] else "" for _, b in some)]
            for turn in range(max(len(board.rows) for _, board in some))
        ]
        screen.table([">", *(f"board {number}" for number, _ in some)], lines)
        screen.say()


def show_solved(screen: Screen, position: Boards) -> None:
    """The answers that have been found, in one line."""
    found = [f"{n} {b.rows[-1].guess}" for n, b in enumerate(position.boards, 1) if b.solved]
    if found:
        screen.say(f"Solved: {', '.join(found)}.", style="dim")


def show_position(screen: Screen, position: Boards, advice: MultiAdvice, score: str) -> None:
    """The open boards, the words that fit each, the ranked guesses, and any likely slips."""
    from wordsieve.cli.render.advice import show_suggestions

    show_boards(screen, position, position.open)
    show_solved(screen, position)
    if position.solved:
        screen.say(f"Solved in {len(position.guesses)}.", style="bold")
    elif position.guesses and (ready := [at for at in position.open if at not in position.behind]):
        lines = [(str(at + 1), *_standing(advice.boards[at])) for at in ready]
        screen.table([">board", ">words", "likeliest"], lines)
        screen.say()
    if advice.suggestions:
        show_suggestions(screen, advice.suggestions, score)
        if (best := advice.suggestions[0]).exact:
            screen.say(f"Exact: no guess does better than {best.word}.", style="dim")
    screen.notice(*advice.notices)
    if offered := repairs(advice):
        screen.say("Was a tile mistyped?")
        lines = [
            (str(number), f"board {at + 1}, {fix.message}", percent(fix.p))
            for number, (at, fix) in enumerate(offered, 1)
        ]
        screen.table([">", "", ">"], lines)


def _standing(board: BoardAdvice) -> tuple[str, str]:
    top = board.candidates[:_LIKELIEST]
    even = not top or top[0].p == board.candidates[-1].p
    words = [c.word if even else f"{c.word} {percent(c.p)}" for c in top[: None if even else 4]]
    return f"{board.remaining:,}", ", ".join(words + ["..."] * (len(words) < board.remaining))


def repairs(advice: MultiAdvice) -> list[tuple[int, Correction]]:
    """Every correction with its board's place, in the order in which they are numbered."""
    return [(at, fix) for at, board in enumerate(advice.boards) for fix in board.corrections]


def show_absurdle(screen: Screen, board: Board, advice: AbsurdleAdvice) -> None:
    """The rows, the advice, and the win that it starts."""
    from wordsieve.cli.render.advice import show_advice, show_corrections
    from wordsieve.cli.render.board import show_board

    show_board(screen, board)
    if board.rows:
        screen.say(f"Solved in {len(board.rows)}." if board.solved and board.remaining else "")
    show_advice(screen, advice)
    if advice.line:
        kind = "A shortest win" if advice.suggestions[0].exact else "The shortest win found"
        screen.say(f"{kind}: ", (" ".join(advice.line), "bold"))
    screen.notice(*advice.notices)
    show_corrections(screen, board, advice.corrections)


def report_review(screen: Screen, review: "VariantReview", as_json: bool) -> None:
    """Each turn judged, the solver's game and the summary to share, or else the JSON."""
    from wordsieve.cli.render.board import show_share
    from wordsieve.coach.reviews import shown

    if as_json:
        screen.json(review)
    else:
        screen.say(f"Review of {review.title}\n", style="dim")
        lines = [
            (
                str(number),
                turn.guess,
                f"{turn.before:,}",
                f"{turn.remaining:,}",
                str(turn.solves or ""),
                "" if turn.best == turn.guess else f"{turn.best}, by {max(turn.cost, 0.01):.2f}",
                shown(turn.skill),
                shown(turn.luck),
            )
            for number, turn in enumerate(review.turns, 1)
        ]
        screen.table(
            [">", "guess", ">words", ">left", ">solves", "better", ">skill", ">luck"], lines
        )
        played = counted(len(review.turns), "guess", "guesses")
        screen.say()
        screen.say(f"{'Won in' if review.won else 'Not won after'} {played}.", style="bold")
        screen.say(f"The solver takes {len(review.solver)}: {' '.join(review.solver)}\n")
        show_share(screen, review.share)
    screen.notice(*review.notices)
