"""The stats command."""

from typing import Annotated

from wordsieve.cli.flags import Json, app, examples, option


@app.command(epilog=examples("stats", "stats --json"))
def stats(
    player: Annotated[str | None, option("NAME", "Only this player, in full.")] = None,
    json: Json = False,
) -> None:
    """Sum up the journal: scores, streaks, skill and luck, and the league."""
    from wordsieve.cli.render.journal import show_stats
    from wordsieve.cli.render.screen import Screen
    from wordsieve.coach.journal.players import own_name
    from wordsieve.coach.journal.store import Journal

    players = Journal().stats(player)
    if json:
        Screen().json({"players": players, "own": own_name()})
    else:
        show_stats(Screen(), players)
