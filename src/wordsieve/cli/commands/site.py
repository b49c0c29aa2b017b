"""The site command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.commands.serve import OwnGuesses, OwnWords
from wordsieve.cli.flags import Json, app, examples, switch


@app.command(epilog=examples("site public", "site public --with-history"))
def site(
    folder: Annotated[str, Argument(help="Where to write it. An earlier build is replaced.")],
    with_history: Annotated[
        bool, switch("Bake in the stored history of past answers.", "--with-history")
    ] = False,
    words: OwnWords = None,
    guesses: OwnGuesses = None,
    json: Json = False,
) -> None:
    """Write the web page as a static site that works offline, with no server.

    It needs Node.js, and fetches Python for the browser once, through npm and pip.
    """
    from wordsieve.cli.render.screen import Screen
    from wordsieve.web.site.building import build_site

    screen = Screen()
    built = build_site(folder, with_history=with_history, words=words, guesses=guesses)
    if json:
        screen.json(built)
    else:
        screen.say(f"Wrote {built.files} files, {built.bytes / 1e6:.1f} MB, to {folder}.")
        screen.say("Put them on any file host. To try them here, run in that folder:", style="dim")
        screen.say("  python -m http.server --bind 127.0.0.1", style="dim")
