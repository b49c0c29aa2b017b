"""The commands for several boards. `flags` hands over to them by name."""

import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

import typer

from wordsieve.cli import NO_RESULT
from wordsieve.cli.flags import GameFlags
from wordsieve.cli.inputs import given_texts
from wordsieve.cli.render import several as render
from wordsieve.cli.render.screen import Screen
from wordsieve.coach.variants.several import advise
from wordsieve.errors import WordsieveError
from wordsieve.game.multiboard import Boards
from wordsieve.game.variants.hosts import read_answers, secret_words, split_answers
from wordsieve.rules.grids import read_grid
from wordsieve.strategies.multiboard import ranking as several

REFUSED = {"hard", "strict", "date"}


class Rules(NamedTuple):
    """What the flags say beside the words."""

    count: int  # type: ignore[assignment]
    sequence: bool
    max_guesses: int | None

    def open(self, flags: GameFlags, typed: Sequence[str] = ()) -> tuple[Boards, Screen]:
        """The boards before any guess, and a screen to show them on."""
        start = Boards.new(flags.options.lexicon(typed), *self)
        return start, flags.screen_for(start.boards[0])


def assistant(
    flags: GameFlags, rules: Rules, strategy: str, opener: str | None, any_word: bool
) -> None:
    """Help through a game, turn by turn."""
    from wordsieve.cli.variants.assistant import SeveralAssistant

    SeveralAssistant(*rules.open(flags), several.player_of(strategy, opener, any_word), flags).run()


def suggest(
    flags: GameFlags,
    rules: Rules,
    strategy: str,
    opener: str | None,
    any_word: bool,
    rows: list[str] | None,
    top: int,
    json: bool,
) -> None:
    """Rank the next guesses."""
    player, grid = several.player_of(strategy, opener, any_word), read_grid(given_texts(rows))
    start, screen = rules.open(flags, [row.guess for row in grid])
    position = start.replayed(grid)
    advice = advise(position, player, top)
    if json:
        screen.json(advice)
        screen.notice(*advice.notices)
    else:
        render.show_position(screen, position, advice, player.strategy.score)
    if not all(board.remaining for board in advice.boards):
        raise typer.Exit(NO_RESULT)


def auto(
    flags: GameFlags,
    rules: Rules,
    strategy: str,
    opener: str | None,
    any_word: bool,
    answers: list[str] | None,
    json: bool,
) -> None:
    """Watch a strategy play one game."""
    start, screen = rules.open(flags, split_answers(answers or ()))
    deal = read_answers(start, answers or ())
    end = several.played_out(several.player_of(strategy, opener, any_word), start, deal)
    if json:
        tiles = [row.tiles for row in end.rows]
        screen.json({"answers": deal, "guesses": end.guesses, "tiles": tiles, "won": end.won})
    else:
        render.show_boards(screen, end, range(len(deal)))
        screen.say(f"Solved in {len(end.guesses)}." if end.won else "Lost.", style="bold")
    for answer, board in zip(deal, end.boards, strict=True):
        if not board.solved and not start.lexicon.is_answer(answer):
            screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")


def bench(
    flags: GameFlags,
    rules: Rules,
    strategy: list[str] | None,
    opener: str | None,
    any_word: bool,
    targets: str | None,
    sample: int | None,
    seed: int,
    form: str,
    detail: bool,
    plot: str | None,
    json: bool,
) -> None:
    """Play strategies on the same games, and compare them."""
    from wordsieve.cli.render import benchmarks
    from wordsieve.experiments import charts
    from wordsieve.experiments.multiboard import play_deals, players, targets_or_seeded

    if plot:
        charts.check(plot)
    rivals = players(",".join(strategy or ["best"]), opener, any_word)
    start, screen = rules.open(flags)
    deals, results = targets_or_seeded(start, targets, sample, seed), []
    for player in rivals:
        with screen.progress(player.name) as progress:
            shares = (played / len(deals) for played in itertools.count(1))
            results.append(play_deals(start, deals, player, lambda: progress(next(shares))))  # noqa: B023
    try:
        benchmarks.report(screen, results, "json" if json else form, detail=detail)
    finally:  # even if whoever reads the report has stopped
        if plot:
            charts.plot(results, plot)


def play(flags: GameFlags, rules: Rules, answer: str | None, seed: int | None) -> None:
    """Play a game against secret words."""
    from wordsieve.cli.variants.playing import play_boards

    start, screen = rules.open(flags, split_answers([answer or ""]))
    if answer is None:
        deal = secret_words(start, random.Random(seed))
    else:
        deal = tuple(map(start.lexicon.listed_word, read_answers(start, [answer])))
    play_boards(start, screen, deal)


def review(
    flags: GameFlags, rules: Rules, played: list[str] | None, answer: str | None, json: bool
) -> None:
    """Judge a finished game."""
    from wordsieve.coach.variants.reviews import review_boards

    if not (grid := read_grid(given_texts(played))):
        raise WordsieveError("Give the game's guesses, in order.")
    start, screen = rules.open(flags, [grid[0].guess])
    render.report_review(screen, review_boards(start, grid, [answer] if answer else []), json)
