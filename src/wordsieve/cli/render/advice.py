"""Advice in the terminal: the ranked guesses, the likeliest answers, reasons and corrections."""

from collections.abc import Sequence

from rich.text import Text

from wordsieve.cli.render.screen import Screen, percent
from wordsieve.coach.advice import Advice, Suggestion
from wordsieve.coach.corrections import Correction
from wordsieve.coach.reasons import Explanation
from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.rules.tiles import Row
from wordsieve.strategies.catalogue import STRATEGIES

_LIKELIEST, _LISTED = 8, 60
_GROUPS, _EXAMPLES = 12, 5


def show_advice(screen: Screen, advice: Advice) -> None:
    """The ranked guesses and the likeliest answers."""
    if not advice.suggestions:
        return
    screen.say((f"{counted(advice.remaining, 'word')} left", "bold"), ". ", _likeliest(advice))
    screen.say()
    show_suggestions(screen, advice.suggestions, STRATEGIES[advice.strategy].score)
    if advice.suggestions[0].exact:
        screen.say(f"Exact: no guess does better than {advice.suggestions[0].word}.", style="dim")
    if advice.remark:
        screen.say(advice.remark)


def _likeliest(advice: Advice) -> str:
    candidates = advice.candidates
    top, even = candidates[:_LIKELIEST], candidates[0].p == candidates[-1].p
    more = ", ..." if advice.remaining > len(top) else ""
    if even:
        return "Equally likely: " * (len(top) > 1) + ", ".join(c.word for c in top) + more
    return "Likeliest: " + ", ".join(f"{c.word} {percent(c.p)}" for c in top[:5])


def show_candidates(screen: Screen, advice: Advice, *, every_word: bool) -> None:
    """The words that fit, likeliest first, with their chances if those differ."""
    candidates = advice.candidates
    listed = candidates if every_word else candidates[:_LISTED]
    even = len({candidate.p for candidate in candidates}) == 1
    screen.say(", ".join(c.word if even else f"{c.word} {percent(c.p)}" for c in listed))
    if more := len(candidates) - len(listed):
        screen.say(f"and {counted(more, 'more word')}: type list all", style="dim")
    elif hidden := advice.remaining - len(candidates):
        rude = counted(hidden, "offensive word")
        screen.say(f"and {rude}, which only 'wordsieve filter' lists", style="dim")


def show_suggestions(screen: Screen, suggestions: Sequence[Suggestion], score: str) -> None:
    """A table of guesses with their reasons. `score` says what their scores are."""

    def number(value: float | None, form: str) -> str:
        return "" if value is None else format(value, form)

    columns = {
        "guess": [
            Text.assemble((s.word, "" if at else "bold"), ("" if s.familiar else "*", "dim"))
            for at, s in enumerate(suggestions)
        ],
        ">words left": [f"{s.words_left:,.1f}" for s in suggestions],
        ">bits": [f"{s.bits:.2f}" for s in suggestions],
        ">worst group": [f"{s.worst_group:,}" for s in suggestions],
        ">wins now": [percent(s.p) for s in suggestions],
    }
    if any(s.expected_guesses is not None for s in suggestions):
        columns[">guesses"] = [number(s.expected_guesses, ".3f") for s in suggestions]
        columns[">loses"] = ["" if s.p_loss is None else percent(s.p_loss) for s in suggestions]
    elif f">{score}" not in columns:
        whole = all(s.score is None or s.score.is_integer() for s in suggestions)
        columns[f">{score}"] = [number(s.score, ",.0f" if whole else ",.3f") for s in suggestions]
    for spare in (">worst group", ">bits", ">loses", ">words left"):
        if sum(len(heading) + 2 for heading in columns) > screen.console.width:
            columns.pop(spare, None)
    screen.table(list(columns), zip(*columns.values(), strict=True))
    if not all(s.familiar for s in suggestions):
        screen.say("* an obscure word", style="dim")


def show_explanation(screen: Screen, found: Explanation, *, every_group: bool = False) -> None:
    """A guess's reason, its figures beside the best guess's, and its likeliest groups."""
    own, shown = found.suggestion, found.groups if every_group else found.groups[:_GROUPS]
    screen.say(found.reason)
    screen.say()
    show_suggestions(screen, [own] if own.word == found.best.word else [own, found.best], "")
    screen.say()
    screen.table(
        ["tiles", ">chance", ">words", "likeliest"],
        [
            (
                screen.row(Row(own.word, group.tiles)),
                percent(group.p),
                f"{group.size:,}",
                ", ".join([*examples, "..."][: group.size]),
            )
            for group in shown
            for examples in [group.words[:_EXAMPLES]]
        ],
    )
    if rest := found.groups[len(shown) :]:
        chance = percent(sum(group.p for group in rest))
        screen.say(f"and {counted(len(rest), 'more group')}, together {chance}", style="dim")


def show_corrections(screen: Screen, board: Board, fixes: Sequence[Correction]) -> None:
    """The likely slips, numbered."""
    if not fixes:
        return
    screen.say("Only unlikely words fit. " * bool(board.remaining) + "Was a tile mistyped?")
    screen.table(
        [">", "", "", ">"],
        [
            (
                str(number),
                Text("\n").join(
                    screen.row(Row(board.rows[row - 1].guess, tiles))
                    for row, tiles in [(fix.row, fix.tiles), *fix.also]
                ),
                fix.message,
                percent(fix.p),
            )
            for number, fix in enumerate(fixes, 1)
        ],
    )
