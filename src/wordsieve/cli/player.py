"""The commands for a player."""

import dataclasses
from typing import Annotated

import typer
from typer import Argument

from wordsieve import __version__
from wordsieve.cli.options import (
    NO_RESULT,
    Json,
    Opener,
    Plot,
    Rows,
    Seed,
    Setup,
    StrategyName,
    app,
    examples,
    given_rows,
    option,
    standard_input,
    switch,
    was_typed,
    with_setup,
)
from wordsieve.errors import WordsieveError, optional_module

Answer = Annotated[str | None, option("WORD", "The answer.", "--answer")]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wordsieve {__version__}")
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=examples("", "--hard --opener salet", "suggest salet:BYBBY", "review salet round brink"),
)
@with_setup()
def assistant(
    setup: Setup,
    context: typer.Context,
    strategy: StrategyName = "best",
    opener: Opener = None,
    seed: Seed = 0,
    version: Annotated[
        bool, switch("Print the version.", "--version", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """A Wordle solver. With no command, it helps you through a game, turn by turn."""
    if command := context.invoked_subcommand:
        if any(was_typed(context, name) for name in context.params):
            raise WordsieveError(f"Options go after the command: wordsieve {command} OPTIONS.")
        return
    from wordsieve.cli.assistant import Assistant

    Assistant(*setup.open(), strategy, opener, seed).run()


@app.command(
    epilog=examples(
        "suggest salet:BYBBY",
        "suggest salet:BYBBY aunty:YBBYB --hard --top 3",
        "suggest salet 01001 --words classic --strategy entropy --json",
    )
)
@with_setup()
def suggest(
    setup: Setup,
    rows: Rows = None,
    top: Annotated[int, option("N", "How many guesses to rank.", min=1)] = 10,
    strategy: StrategyName = "best",
    opener: Opener = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Rank the next guesses."""
    from wordsieve.analysis import advice
    from wordsieve.analysis.payloads import payload

    game, screen = setup.open(given_rows(rows))
    found = advice.suggest(game, strategy, top=top, opener=opener, seed=seed)
    if json:
        screen.json(payload(found))
        screen.notice(*found.notices)
    else:
        from wordsieve.cli import views

        views.show_board(screen, game)
        if game.rows:
            screen.say(f"Solved in {len(game.rows)}." if game.solved and game.remaining else "")
        views.show_advice(screen, found)
        screen.notice(*found.notices)
        views.show_corrections(screen, game, found)
    if not game.remaining:
        raise typer.Exit(NO_RESULT)


@app.command(
    "filter",
    epilog=examples(
        "filter salet:BYBBY --words classic",
        "filter --exact ...r. --without atnodshi --misplaced er,,,e,e --count e=1",
        "filter crane:BYBBG --regex",
    ),
)
@with_setup("date", "no_history", "max_guesses", "colour_blind")
def filter_words(
    setup: Setup,
    rows: Rows = None,
    exact: Annotated[str, option("...r.", "Letters in known positions.")] = "",
    without: Annotated[str, option("LETTERS", "Letters that the word lacks.")] = "",
    misplaced: Annotated[
        str, option("er,,,e,e", "For each position, letters that are in the word but not there.")
    ] = "",
    count: Annotated[list[str] | None, option("e=1", "An exact count; may be repeated.")] = None,
    regex: Annotated[bool, switch("Print the regular expression instead.", "--regex")] = False,
    json: Json = False,
) -> None:
    """List the words that fit rows or stated knowledge."""
    from wordsieve.analysis.filtering import matches, stated_knowledge
    from wordsieve.analysis.payloads import payload

    setup = dataclasses.replace(setup, no_history=True)
    game, screen = setup.open(given_rows(rows), [exact] if exact else [])
    found = matches(game, stated_knowledge(game.lexicon, exact, without, misplaced, count or ()))
    if json:
        screen.json(payload(found))
    elif regex or found.words:
        screen.write(found.regex if regex else "\n".join(found.words))
    if not found.words:
        screen.notice("No word fits." + " 'wordsieve suggest' looks for a slip." * bool(game.rows))
        raise typer.Exit(NO_RESULT)


@app.command(
    epilog=examples("auto guano", "auto fixer --strategy letter-frequency --words classic")
)
@with_setup()
def auto(
    setup: Setup,
    answer: Annotated[str, Argument(help="The word to find.")],
    strategy: StrategyName = "best",
    opener: Opener = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Watch a strategy play one game."""
    from wordsieve.analysis.benchmark import autoplay
    from wordsieve.cli import views

    start, screen = setup.open(typed=[answer])
    answer = start.lexicon.read_word(answer)
    game = autoplay(start, answer, strategy, opener=opener, seed=seed)
    if json:
        guesses, tiles = zip(*game.rows, strict=True)
        screen.json({"answer": answer, "guesses": guesses, "tiles": tiles, "won": game.solved})
    else:
        views.show_board(screen, game)
        screen.say(f"Solved in {len(game.rows)}." if game.solved else "Lost.", style="bold")
    if not game.solved and not start.lexicon.is_answer(answer):
        screen.notice(f"{answer} is not among the {start.lexicon.name} answers.")


@app.command(epilog=examples("play", "play --hard --seed 7", "play --answer kazoo"))
@with_setup("date", "no_history")
def play(
    setup: Setup,
    answer: Answer = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same word.")] = None,
) -> None:
    """Play a game yourself, with hints."""
    from wordsieve.analysis import hosting
    from wordsieve.cli import playing
    from wordsieve.game import listed_word

    setup = dataclasses.replace(setup, no_history=True)
    game, screen = setup.open(typed=[answer] if answer else [])
    lexicon = game.lexicon
    secret = listed_word(lexicon, answer) if answer else hosting.secret_word(lexicon, seed)
    playing.play(game, screen, secret)


@app.command(
    epilog=examples(
        "review salet courd nymph whiff --words classic",
        "review crane moist light might --answer tight --hard --date 2024-03-31",
        "review salet tonga --share 'Wordle 1,234 2/6*'",
    )
)
@with_setup()
def review(
    setup: Setup,
    played: Annotated[list[str], Argument(metavar="GUESS...", help="Your guesses, in order.")],
    answer: Annotated[str | None, option("WORD", "The answer, if not the last guess.")] = None,
    share: Annotated[
        str | None, option("TEXT", "The grid that you shared, or - to read standard input.")
    ] = None,
    json: Json = False,
) -> None:
    """Judge a finished game for skill and luck."""
    from wordsieve.analysis.payloads import payload
    from wordsieve.analysis.review import review_game, shared_date
    from wordsieve.cli import views
    from wordsieve.rules.notation import tokens
    from wordsieve.rules.sharing import Share, read_share

    shared = Share() if share is None else read_share(standard_input() if share == "-" else share)
    is_nyt = setup.words in (None, "nyt") and not setup.language
    date = shared_date(shared, setup.date) if is_nyt else setup.date
    setup = dataclasses.replace(setup, date=date, hard=setup.hard or shared.hard)
    game, screen = setup.open(typed=tokens(" ".join(played))[:1])
    judged = review_game(game, played, answer, shared)
    if json:
        screen.json(payload(judged))
    else:
        views.show_review(screen, judged)
    screen.notice(*judged.notices)


@app.command(epilog=examples("letters --words classic", "letters salet:BYBBY --plot letters.svg"))
@with_setup("date", "no_history", "max_guesses")
def letters(setup: Setup, rows: Rows = None, plot: Plot = None, json: Json = False) -> None:
    """Count the candidates' letters, overall and by position."""
    from wordsieve.analysis.filtering import letter_counts
    from wordsieve.analysis.payloads import payload
    from wordsieve.cli import plots, views

    game, screen = dataclasses.replace(setup, no_history=True).open(given_rows(rows))
    counts = letter_counts(game)
    if plot and counts.remaining:
        plots.save_letters(counts, plot)
    if json:
        screen.json(payload(counts))
    elif counts.remaining:
        views.show_letters(screen, counts)
    if not counts.remaining:
        screen.notice("No word fits.")
        raise typer.Exit(NO_RESULT)


@app.command(epilog=examples("serve", "serve --port 8080 --open"))
def serve(
    port: Annotated[int, option("N", "The port; 0 picks a free one.", min=0, max=65535)] = 8000,
    host: Annotated[str, option("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    browse: Annotated[bool, switch("Open the page in a browser.", "--open")] = False,
) -> None:
    """Serve the web page on this computer."""
    for module in ("fastapi", "uvicorn"):
        optional_module(module, "web")
    from wordsieve.web.server import run

    run(host, port, browse=browse)
