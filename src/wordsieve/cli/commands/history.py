"""The commands that keep the New York Times's past answers."""

import itertools
from typing import Annotated

import typer
from typer import Argument

from wordsieve.cli.flags import Json, app, examples, option, switch
from wordsieve.errors import NO_RESULT, count_of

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
    """Say which days are stored, and warn of any that cannot be right."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.words.nyt import puzzles
    from wordsieve.words.nyt.checks import store_warnings
    from wordsieve.words.nyt.daily import unknown_days
    from wordsieve.words.nyt.history import history_file, stored_history
    from wordsieve.words.nyt.prior import BUNDLED_DAYS

    screen, days = Screen(), stored_history()
    first, last = min(days, default=None), max(days, default=None)
    unknown = unknown_days(puzzles.number_of(puzzles.today()), days)
    warnings = store_warnings(days, puzzles.today())
    screen.notice(*warnings)
    if json:
        counts = {"days": len(days), "first": first, "last": last, "unknown": len(unknown)}
        screen.json({**counts, "file": str(history_file()), "warnings": warnings})
        return
    if first is None or last is None:
        screen.say("No days are stored.")
    else:
        span = f"#{first} ({puzzles.date_of(first)}) to #{last} ({puzzles.date_of(last)})"
        screen.say(f"{count_of(len(days), 'day')} stored, from {span}, in {history_file()}.")
    screen.say(f"The bundled list has the answers of #0 to #{BUNDLED_DAYS - 1}, without dates.")
    if unknown and min(unknown) < puzzles.first_unfinished():
        screen.say(
            f"{count_of(len(unknown), 'day')} before today unknown: run 'wordsieve history update'."
        )
    elif unknown:
        screen.say(
            f"#{min(unknown)} is still today's puzzle somewhere, so it cannot be fetched yet."
        )
    elif not warnings:
        screen.say("Every answer before today's is known.")


@history.command("import", epilog=examples("history import answers.csv"))
def import_file(
    file: Annotated[str, Argument(help="CSV or JSON, with answers beside dates or numbers.")],
    replace: Annotated[bool, switch("Let the file overrule stored days.", "--replace")] = False,
    json: Json = False,
) -> None:
    """Check a file of past answers, and add them."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.words.nyt import puzzles
    from wordsieve.words.nyt.importing import import_history

    screen = Screen()
    merge = import_history(file, replace=replace)
    screen.notice(*merge.notices)
    if json:
        screen.json(merge)
    else:
        screen.say(f"Added {count_of(merge.added, 'day')}; {merge.already_known:,} already known.")
        screen.say(f"The last is #{merge.last}, of {puzzles.date_of(merge.last)}.", style="dim")
    if merge.conflicts:
        outcome = (
            "Replaced them." if replace else "Kept the stored answers; --replace overrules them."
        )
        screen.notice(
            f"The file contradicts {count_of(len(merge.conflicts), 'stored day')}. {outcome}",
            *(
                f"  #{c.puzzle}: stored {c.stored}, but the file has {c.offered}"
                for c in merge.conflicts[:_SHOWN]
            ),
        )


@history.command(epilog=examples("history export answers.csv"))
def export(
    file: Annotated[str, Argument(help="Where to write: CSV, or JSON if it ends in .json.")],
    json: Json = False,
) -> None:
    """Write the stored days to a file that 'history import' reads."""
    from wordsieve import storage
    from wordsieve.cli.render.screen import Screen
    from wordsieve.words.nyt.history import export_history

    screen, days = Screen(), export_history(file)
    if json:
        screen.json({"days": days})
    else:
        screen.say(f"Wrote {count_of(days, 'day')} to {storage.path_text(file)}.")


@history.command(epilog=examples("history remove 1500-1600", "history remove 2024-03-31"))
def remove(
    span: Annotated[str, Argument(metavar="N-M", help="Puzzle numbers, or one number or date.")],
    json: Json = False,
) -> None:
    """Take some days out of the store."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.words.nyt.history import remove_history

    screen, removed = Screen(), remove_history(span)
    if json:
        screen.json({"removed": removed})
    else:
        screen.say(f"Removed {count_of(removed, 'day')}.")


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
    from wordsieve.words.nyt import fetching

    screen, days, done = Screen(), fetching.days_to_fetch()[:limit], itertools.count(1)
    if days:
        screen.notice(f"This will make {count_of(len(days), 'request')}, {pause:g} s apart.")
    with screen.progress(f"Fetching {count_of(len(days), 'day')}") as progress:
        result = fetching.update(days, url, pause, lambda: progress(next(done) / len(days)))
    if json:
        screen.json(result)
    else:
        screen.say(
            f"Added {count_of(result.added, 'day')}."
            if days
            else "No day is missing, of those that are over everywhere."
        )
    screen.notice(*(f"#{day}: {why}." for day, why in list(result.failed.items())[:_SHOWN]))
    if result.stopped:
        screen.notice(f"Stopped, since {result.stopped}. The same command goes on from here.")
    if result.stopped or result.failed:
        raise typer.Exit(NO_RESULT)
