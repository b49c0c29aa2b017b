"""The commands that keep the New York Times's past answers.

The modules that load NumPy or the HTTP client are imported by the commands that need them.
"""

from typing import Annotated

import typer
from typer import Argument

from wordsieve import storage
from wordsieve.cli.flags import Json, command, group, option, switch
from wordsieve.cli.render.screen import Screen, reply
from wordsieve.errors import NO_RESULT, count_of
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history import export_history, history_file, remove_history, stored_history

_SHOWN = 10

history_command = group(
    "Keep the NYT's past answers, which sharpen the advice.", "history update", "history status"
)


@command("history status", under=history_command)
def status_command(json: Json = False) -> None:
    """Say which days are stored, and warn of any that cannot be right."""
    from wordsieve.words.nyt.checks import store_warnings
    from wordsieve.words.nyt.daily import unknown_days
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
    if unknown and (oldest := min(unknown)) >= puzzles.first_unfinished():
        screen.say(f"#{oldest} is still today's puzzle somewhere, so it cannot be fetched yet.")
    elif unknown:
        lack = count_of(len(unknown), "day")
        screen.say(f"{lack} before today unknown: run 'wordsieve history update'.")
    elif not warnings:
        screen.say("Every answer before today's is known.")


@command("history import answers.csv", under=history_command)
def import_command(
    file: Annotated[str, Argument(help="CSV or JSON, with answers beside dates or numbers.")],
    replace: Annotated[bool, switch("Let the file overrule stored days.", "--replace")] = False,
    json: Json = False,
) -> None:
    """Check a file of past answers, and add them."""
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
        kept = "Kept the stored answers; --replace overrules them."
        days = count_of(len(merge.conflicts), "stored day")
        screen.notice(f"The file contradicts {days}. {'Replaced them.' if replace else kept}")
    for day in merge.conflicts[:_SHOWN]:
        screen.notice(f"  #{day.puzzle}: stored {day.stored}, but the file has {day.offered}")


@command("history export answers.csv", under=history_command)
def export_command(
    file: Annotated[str, Argument(help="Where to write: CSV, or JSON if it ends in .json.")],
    json: Json = False,
) -> None:
    """Write the stored days to a file that 'history import' reads."""
    days = export_history(file)
    reply(json, {"days": days}, f"Wrote {count_of(days, 'day')} to {storage.path_text(file)}.")


@command("history remove 1500-1600", "history remove 2024-03-31", under=history_command)
def remove_command(
    span: Annotated[str, Argument(metavar="N-M", help="Puzzle numbers, or one number or date.")],
    json: Json = False,
) -> None:
    """Take some days out of the store."""
    removed = remove_history(span)
    reply(json, {"removed": removed}, f"Removed {count_of(removed, 'day')}.")


@command("history update", "history update --limit 30", under=history_command)
def update_command(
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
    from wordsieve.words.nyt import fetching

    screen, days = Screen(), fetching.days_to_fetch()[:limit]
    if days:
        screen.notice(f"This will make {count_of(len(days), 'request')}, {pause:g} s apart.")
    with screen.counter(f"Fetching {count_of(len(days), 'day')}", len(days)) as count:
        result = fetching.update(days, url, pause, count)
    added = f"Added {count_of(result.added, 'day')}."
    reply(json, result, added if days else "No day is missing, of those that are over everywhere.")
    screen.notice(*(f"#{day}: {why}." for day, why in list(result.failed.items())[:_SHOWN]))
    if result.stopped:
        screen.notice(f"Stopped, since {result.stopped}. The same command goes on from here.")
    if result.stopped or result.failed:
        raise typer.Exit(NO_RESULT)
