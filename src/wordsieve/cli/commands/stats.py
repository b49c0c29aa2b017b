"""The stats command."""

from typing import Annotated, Literal

from wordsieve.cli.flags import Json, app, examples, option


@app.command(
    epilog=examples(
        "stats", "stats --span month --format text", "stats --player Sarah --player Dad"
    )
)
def stats(
    players: Annotated[
        list[str] | None,
        option("NAME", "Only this player, in full. Give two for their head to head.", "--player"),
    ] = None,
    span: Annotated[
        str | None, option("SPAN", "week, month, year, last-month and so on, 2025-07 or 2025.")
    ] = None,
    since: Annotated[str | None, option("DATE|N", "The first day or puzzle.")] = None,
    until: Annotated[str | None, option("DATE|N", "The last day or puzzle.")] = None,
    min_games: Annotated[int | None, option("N", "The games that a rank takes.", min=0)] = None,
    missed: Annotated[
        int | None, option("N", "Count a day that only others played as N guesses.")
    ] = None,
    form: Annotated[
        Literal["table", "text"], option("table|text", "text is to paste into a chat.", "--format")
    ] = "table",
    json: Json = False,
) -> None:
    """Sum up the journal: the league, streaks, skill, luck and habits."""
    from wordsieve.cli.render.journal import EMPTY, show_league, show_player
    from wordsieve.cli.render.screen import Screen, make_room_for
    from wordsieve.journal.days import read_span
    from wordsieve.journal.league import Rules, league
    from wordsieve.journal.store import Journal, read_ledger
    from wordsieve.words.nyt import puzzles

    screen, today = Screen(), puzzles.today()
    rules = Rules(read_span(span, since, until, today), today, min_games, missed)
    ledger = read_ledger(Journal(), progress=screen.progress)
    found = league(ledger, rules, players or ())
    if json:
        screen.json(found)
    elif not found.players:
        screen.say(f"There is no game to show for {found.span}." if ledger.games else EMPTY)
    elif form == "text":
        make_room_for(found.text)
        screen.write(found.text)
    elif len(players or ledger.players) == 1:
        show_player(screen, found.players[0])
    else:
        show_league(screen, found)
        if not players and found.own in ledger.players:
            # The league's line leaves out practice.
            line = [p for p in found.players if p.name == found.own and not p.practice]
            for own in line or league(ledger, rules, [found.own]).players:
                screen.say()
                show_player(screen, own, periods=False)
    screen.notice(*found.notices)
