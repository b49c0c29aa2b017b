"""How a player's results look in the terminal: boards, advice, letter counts and reviews."""

from collections.abc import Sequence

from rich.text import Text

from wordsieve.analysis.advice import Advice, Candidate, Suggestion
from wordsieve.analysis.filtering import LetterCounts
from wordsieve.analysis.keyboard import key_tiles, keyboard
from wordsieve.analysis.review import Review, shown
from wordsieve.cli.screen import Screen, can_encode, percent
from wordsieve.errors import counted
from wordsieve.game import Game, steps
from wordsieve.rules.notation import SQUARES
from wordsieve.rules.tiles import COLOUR_NAMES, GREEN, YELLOW, Row
from wordsieve.strategies import STRATEGIES

_LIKELIEST = 8


def show_board(screen: Screen, game: Game, *, counts: bool = True) -> None:
    """The rows, each with its number and the words that it left."""
    for number, step in enumerate(steps(game), 1):
        row = step.rows[-1]
        left = f"  {step.remaining:,} left" if counts and not row.won else ""
        screen.say((f"{number} ", "dim"), screen.row(row), (left, "dim"))


def show_keyboard(screen: Screen, game: Game) -> None:
    """What the rows say of each letter."""
    tiles = key_tiles(game.rows)
    if screen.has_colour:
        for indent, keys in enumerate(keyboard(game.lexicon)):
            screen.say(" " * (2 + min(indent, 2)), *(screen.key(k, tiles.get(k)) for k in keys))
        return
    kinds = {
        COLOUR_NAMES.get(tile or "", "untried"): [
            key for keys in keyboard(game.lexicon) for key in keys if tiles.get(key) == tile
        ]
        for tile in (GREEN, YELLOW, None)
    }
    screen.say(
        "   ".join(f"{name}: {' '.join(sorted(keys))}" for name, keys in kinds.items() if keys)
    )


def show_advice(screen: Screen, advice: Advice) -> None:
    """The ranked guesses and the likeliest answers."""
    if not advice.suggestions:
        return
    screen.say(
        (f"{counted(advice.remaining, 'word')} left", "bold"), ". ", _likeliest(advice.candidates)
    )
    screen.say()
    show_suggestions(screen, advice.suggestions, STRATEGIES[advice.strategy].score)
    if advice.suggestions[0].exact:
        screen.say(f"Exact: no guess does better than {advice.suggestions[0].word}.", style="dim")


def _likeliest(candidates: Sequence[Candidate]) -> str:
    top, even = candidates[:_LIKELIEST], candidates[0].p == candidates[-1].p
    more = ", ..." if len(candidates) > len(top) else ""
    if even:
        return "Equally likely: " * (len(top) > 1) + ", ".join(c.word for c in top) + more
    return "Likeliest: " + ", ".join(f"{c.word} {percent(c.p)}" for c in top[:5])


def show_suggestions(screen: Screen, suggestions: Sequence[Suggestion], score: str) -> None:
    """A table of guesses with their reasons. `score` says what their scores are."""

    def number(value: float | None, form: str) -> str:
        return "" if value is None else format(value, form)

    columns = {
        "guess": [Text(s.word, style="" if at else "bold") for at, s in enumerate(suggestions)],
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


def show_corrections(screen: Screen, game: Game, advice: Advice) -> None:
    """The likely slips, numbered."""
    if not advice.corrections:
        return
    screen.say("Only unlikely words fit. " * bool(game.remaining) + "Was a tile mistyped?")
    screen.table(
        [">", "", "", ">"],
        [
            (
                str(number),
                Text("\n").join(
                    screen.row(Row(game.rows[row - 1].guess, tiles))
                    for row, tiles in [(fix.row, fix.tiles), *fix.also]
                ),
                fix.message,
                percent(fix.p),
            )
            for number, fix in enumerate(advice.corrections, 1)
        ],
    )


def show_letters(screen: Screen, counts: LetterCounts) -> None:
    """A bar for each letter, with its count in each position."""
    screen.say(f"Letters in {counted(counts.remaining, 'word')}", style="bold")
    tallest = max(counts.overall.values(), default=1)
    places = [f">{place}" for place in range(1, len(counts.by_position) + 1)]
    screen.table(
        ["", ">all", "", *places],
        [
            (
                letter,
                f"{total:,}",
                screen.bar(total / tallest, 24),
                *(f"{place[letter]:,}" if letter in place else "" for place in counts.by_position),
            )
            for letter, total in counts.overall.items()
        ],
    )


def show_review(screen: Screen, review: Review) -> None:
    """Each turn judged, the solver's game, and the summary to share."""
    screen.say(f"Review of {review.title}\n", style="dim")
    for number, turn in enumerate(review.turns, 1):
        scores = f"  skill {shown(turn.skill)}, luck {shown(turn.luck)}"
        screen.say((f"{number} ", "dim"), screen.row(Row(turn.guess, turn.tiles)), (scores, "bold"))
        screen.say(
            f"  {counted(turn.before, 'word')} in {counted(len(turn.groups), 'group')} "
            f"(largest {turn.groups[0]:,}), {turn.remaining:,} left. "
            f"Expected {turn.bits_expected:.1f} bits, gained {turn.bits_gained:.1f}."
        )
        if turn.best == turn.guess:
            screen.say("  No guess was better.")
        else:
            cost = "under 0.01" if turn.cost < 0.005 else f"{turn.cost:.2f}"
            risk = f", and a {percent(turn.risk)} greater chance of losing" * (turn.risk >= 0.001)
            screen.say("  Best was ", (turn.best, "bold"), f": yours cost {cost} guesses{risk}.")
        if turn.ignored:
            screen.say(f"  It could not win: the answer {', '.join(turn.ignored)}.", style="dim")
        screen.say()
    ending = f"Solved in {len(review.turns)}" if review.won else f"The answer was {review.answer}"
    screen.say(f"{ending}. Skill {shown(review.skill)}, luck {shown(review.luck)}.", style="bold")
    screen.say()
    screen.say("The solver would have played:")
    for row in review.solver:
        screen.say("  ", screen.row(row))
    screen.say()
    show_share(screen, review.share)


def show_share(screen: Screen, text: str) -> None:
    """A grid to share, in letters if the terminal has no squares."""
    if not can_encode("".join(SQUARES)):
        text = text.translate(str.maketrans(SQUARES))
    elif screen.colour_blind:
        text = text.translate(str.maketrans("🟩🟨", "🟧🟦"))
    screen.write(text)
