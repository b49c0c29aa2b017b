"""The commands that keep the journal of finished games."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from wordsieve.cli.flags import GameFlags, Json, app, examples, option, switch, with_flags
from wordsieve.cli.inputs import standard_input
from wordsieve.errors import WordsieveError, count_of

if TYPE_CHECKING:
    from wordsieve.journal.store import Journal

Whose = Annotated[str | None, option("NAME", "The player, if not you.", "--player")]

journal = typer.Typer(
    help="Keep finished games: your own, and a group chat's.",
    epilog=examples(
        "journal add 'Wordle 1,230 4/6'", "journal import chat.txt", "journal undo", "stats"
    ),
    no_args_is_help=True,
    rich_markup_mode=None,
)
app.add_typer(journal, name="journal")


@journal.command(
    epilog=examples(
        "journal add crane moist fight --date 2024-03-30",
        "journal add 'Wordle 1,231 X/6' --player Ann",
    )
)
@with_flags()
def add(
    flags: GameFlags,
    played: Annotated[
        list[str] | None,
        Argument(metavar="GUESS...", help="Guesses, rows, a screenshot, or a share text."),
    ] = None,
    answer: Annotated[str | None, option("WORD", "The answer, if not the last guess.")] = None,
    share: Annotated[
        str | None, option("TEXT", "The grid that you shared, or - to read standard input.")
    ] = None,
    whose: Whose = None,
    replace: Annotated[bool, switch("Overrule the stored game of its day.", "--replace")] = False,
    json: Json = False,
) -> None:
    """Save a finished game."""
    from wordsieve.cli.pictures import with_pictures_read
    from wordsieve.journal.entries import saved_message
    from wordsieve.journal.ledger import AnotherResultError
    from wordsieve.journal.saving import typed_entry
    from wordsieve.journal.store import save
    from wordsieve.rules.notation import looks_like_tiles
    from wordsieve.rules.sharing import is_share_text

    given = with_pictures_read(played or [], flags.options, sure=True)
    text = standard_input() if given == ["-"] else " ".join(given)
    if share is None and (is_share_text(text) or looks_like_tiles(text)):
        text, share = "", text
    entry = typed_entry(flags.options, [text], answer, standard_input() if share == "-" else share)
    try:
        saved = save(_journal(), entry, whose, replace=replace)
    except AnotherResultError as error:
        raise WordsieveError(f"{error} Give the right --date, or --replace.") from error
    _reply(json, {"saved": saved, "message": saved_message(saved)}, saved_message(saved))


@journal.command(
    "import", epilog=examples("journal import chat.txt", "journal import mine.txt --player Ann")
)
def import_files(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="A chat as its app exports or copies it, share texts, or an exported journal: "
            "a file, a zip, a folder, or - to read standard input.",
        ),
    ],
    whose: Annotated[
        str | None, option("NAME", "Whose an export or a text with no senders is.", "--player")
    ] = None,
    json: Json = False,
) -> None:
    """Add each sender's games from a chat. Only names and scores are kept."""
    from wordsieve.cli.render.journal import import_lines
    from wordsieve.journal.ledger import ME

    if files == ["-"]:
        imported = _journal().import_text(standard_input(), whose)
    else:
        imported = _journal().import_file(*files, player=whose)
    notices = list(imported.notices)
    if not json and not whose and imported.own == ME and ME not in imported.senders:
        notices.append("If one of them is you, say so: wordsieve journal rename me NAME")
    _reply(json, imported, import_lines(imported), *notices)


@journal.command("list", epilog=examples("journal list", "journal list --last 7"))
def list_games(
    whose: Annotated[str | None, option("NAME", "Only this player's.", "--player")] = None,
    last: Annotated[int | None, option("N", "Only the latest N.", min=1)] = None,
    json: Json = False,
) -> None:
    """List the games, oldest first."""
    from wordsieve.cli.render.journal import game_lines

    games = _journal().games(whose)
    latest = games[-last:] if last else games
    _reply(json, {"games": latest, "total": len(games)}, "" if json else game_lines(latest))


@journal.command(epilog=examples("journal rename me Sarah", "journal rename Dad Tom"))
def rename(
    old: Annotated[str, Argument(help="A player of the journal.")],
    new: Annotated[str, Argument(help="Their new name, or another player to merge them with.")],
    json: Json = False,
) -> None:
    """Rename a player, or merge two. Later imports follow."""
    renamed = _journal().rename(old, new)
    _reply(json, renamed, renamed.message, *renamed.notices)


@journal.command(
    epilog=examples(
        "journal remove 1230", "journal remove 2025-07", "journal remove all --player Ann"
    )
)
def remove(
    games: Annotated[
        list[str],
        Argument(metavar="GAME...", help="A puzzle's number, N-M, a date, a month, an id, or all."),
    ],
    whose: Whose = None,
    everyone: Annotated[bool, switch("Of every player.", "--everyone")] = False,
    json: Json = False,
) -> None:
    """Remove games."""
    removed = _journal().remove(*games, player=whose, everyone=everyone)
    one = f"{removed[0].title} for {removed[0].player}"
    what = count_of(len(removed), "game") if removed[1:] else one
    _reply(json, {"removed": len(removed)}, f"Removed {what}.")


@journal.command(epilog=examples("journal undo"))
def undo(json: Json = False) -> None:
    """Take back the last change. Repeat it to go further back."""
    undone = _journal().undo()
    _reply(json, {"undone": undone}, undone)


@journal.command(epilog=examples("journal export games.json", "journal export games.csv"))
def export(
    file: Annotated[str, Argument(help="CSV if its name ends in .csv, and else JSON.")],
    json: Json = False,
) -> None:
    """Write every game to a file, which can be imported again."""
    from wordsieve.journal.store import export_text

    if file == "-":
        _reply(False, None, export_text(_journal())[0].rstrip())
    else:
        games = _journal().export(file)
        _reply(json, {"games": games, "file": file}, f"Wrote {count_of(games, 'game')} to {file}.")


def _journal() -> "Journal":
    from wordsieve.journal.store import Journal

    return Journal()


def _reply(json: bool, result: object, text: str, *notices: str) -> None:
    from wordsieve.cli.render.screen import Screen

    screen = Screen()
    if json:
        screen.json(result)
    else:
        screen.write(text)
    screen.notice(*notices)
