"""The commands that keep the New York Times's past answers."""

import itertools
from typing import Annotated

import typer
from typer import Argument

from wordsieve.cli import NO_RESULT
from wordsieve.cli.flags import Json, app, examples, option, switch
from wordsieve.errors import counted

_SHOWN = 10

history = typer.Typer(
    help="Keep the NYT's past answers, which sharpen the advice.",
    epilog=examples("history update", "history status"),
    no_args_is_help=True,
    rich_markup_mode=None,
)
app.add_typer(history, name="history")


@history.command(epilog=examples("history status"))
def status(json: Json = False) -> None:
    """Say which days are stored."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.nyt import puzzles
    from wordsieve.nyt.daily import unknown_days
    from wordsieve.nyt.history import history_file, stored_history
    from wordsieve.nyt.prior import BUNDLED_DAYS

    screen, days = Screen(), stored_history()
    first, last = min(days, default=None), max(days, default=None)
    unknown = len(unknown_days(puzzles.number_of(puzzles.today()), days))
    if json:
        file = str(history_file())
        screen.json(
            {"days": len(days), "first": first, "last": last, "unknown": unknown, "file": file}
        )
        return
    if first is None or last is None:
        screen.say("No days are stored.")
    else:
        span = f"#{first} ({puzzles.date_of(first)}) to #{last} ({puzzles.date_of(last)})"
        screen.say(f"{counted(len(days), 'day')} stored, from {span}, in {history_file()}.")
    screen.say(f"The bundled list has the answers of #0 to #{BUNDLED_DAYS - 1}, without dates.")
    screen.say(
        f"{counted(unknown, 'day')} before today unknown: run 'wordsieve history update'."
        if unknown
        else "Every answer before today's is known."
    )


@history.command("import", epilog=examples("history import answers.csv"))
def import_file(
    file: Annotated[str, Argument(help="CSV or JSON, with answers beside dates or numbers.")],
    replace: Annotated[bool, switch("Let the file overrule stored days.", "--replace")] = False,
    json: Json = False,
) -> None:
    """Add past answers from a file."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.files import storage
    from wordsieve.files.text import read_text
    from wordsieve.nyt import puzzles
    from wordsieve.nyt.history import store_days
    from wordsieve.nyt.importing import read_history

    screen, found = Screen(), read_history(read_text(file), storage.named(file))
    merge = store_days(found.days, replace=replace)
    screen.notice(*found.notices)
    if json:
        screen.json(merge)
    else:
        screen.say(f"Added {counted(merge.added, 'day')}; {merge.already_known:,} already known.")
        last = max(found.days)
        screen.say(f"The file ends with #{last}, of {puzzles.date_of(last)}.", style="dim")
    if merge.conflicts:
        outcome = (
            "Replaced them." if replace else "Kept the stored answers; --replace overrules them."
        )
        screen.notice(
            f"The file contradicts {counted(len(merge.conflicts), 'stored day')}. {outcome}",
            *(
                f"  #{c.puzzle}: stored {c.stored}, but the file has {c.offered}"
                for c in merge.conflicts[:_SHOWN]
            ),
        )


@history.command(epilog=examples("history update", "history update --limit 30"))
def update(
    limit: Annotated[
        int | None, option("N", "Fetch only the latest N missing days.", min=1)
    ] = None,
    url: Annotated[
        str | None, option("ADDRESS", "The service's base address, or WORDSIEVE_HISTORY_URL.")
    ] = None,
    pause: Annotated[float, option("SECONDS", "The wait between requests.", min=0, max=60)] = 0.25,
    json: Json = False,
) -> None:
    """Fetch the missing days from the NYT."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.nyt import fetching

    screen, days, done = Screen(), fetching.days_to_fetch()[:limit], itertools.count(1)
    with screen.progress(f"Fetching {counted(len(days), 'day')}") as progress:
        result = fetching.update(days, url, pause, lambda: progress(next(done) / len(days)))
    if json:
        screen.json(result)
    else:
        screen.say(f"Added {counted(result.added, 'day')}." if days else "No day is missing.")
    screen.notice(*(f"#{day}: {why}." for day, why in list(result.failed.items())[:_SHOWN]))
    if result.stopped:
        screen.notice(f"Stopped, since {result.stopped}. The same command goes on from here.")
    if result.stopped or result.failed:
        raise typer.Exit(NO_RESULT)
