"""The reproduce command."""

from typing import Annotated

from typer import Argument

from wordsieve.cli.flags import Json, app, examples


@app.command(epilog=examples("reproduce path/to/lists"))
def reproduce(
    folder: Annotated[str, Argument(help="The folder of reference lists; see the docs.")],
    json: Json = False,
) -> None:
    """Rerun the published solvers' experiments."""
    from wordsieve.cli.render import benchmarks
    from wordsieve.cli.render.screen import Screen
    from wordsieve.strategies.bench import reproduction

    figures = reproduction.reproduce(folder)
    if json:
        Screen().json({"figures": figures})
    else:
        benchmarks.show_figures(Screen(), figures)
