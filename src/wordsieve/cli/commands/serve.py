"""The serve command."""

from typing import Annotated

from wordsieve.cli.flags import app, examples, option, switch
from wordsieve.errors import optional_module

OwnWords = Annotated[str | None, option("FILE", "A list of your own, for the page to start with.")]
OwnGuesses = Annotated[str | None, option("NAME|FILE", "More words to allow as its guesses.")]


@app.command(epilog=examples("serve", "serve --port 8080 --open", "serve --words class.txt"))
def serve(
    port: Annotated[int, option("N", "The port; 0 picks a free one.", min=0, max=65535)] = 8000,
    host: Annotated[str, option("ADDRESS", "The address to listen on.")] = "127.0.0.1",
    browse: Annotated[bool, switch("Open the page in a browser.", "--open")] = False,
    words: OwnWords = None,
    guesses: OwnGuesses = None,
) -> None:
    """Serve the web page on this computer."""
    for module in ("pebble", "starlette", "uvicorn"):
        optional_module(module, "web")
    from wordsieve.cli.render.screen import Screen
    from wordsieve.web.api.own_words import offering
    from wordsieve.web.server.app import run

    with offering(words, guesses) as notices:
        Screen().notice(*notices)
        run(host, port, browse=browse)
