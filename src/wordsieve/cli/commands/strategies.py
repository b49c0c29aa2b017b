"""The strategies command."""

from wordsieve.cli.flags import Json, app, examples


@app.command(epilog=examples("strategies"))
def strategies(json: Json = False) -> None:
    """List the strategies."""
    from wordsieve.cli.render.screen import Screen
    from wordsieve.strategies.catalogue import STRATEGIES

    lines = [(name, listing.summary) for name, listing in STRATEGIES.items()]
    if json:
        Screen().json({"strategies": [{"name": name, "summary": text} for name, text in lines]})
    else:
        Screen().table(["", ""], lines)
