"""The journal in a terminal: the league, one player's figures, and lists of games."""

from collections.abc import Sequence

from wordsieve.cli.render.screen import Screen
from wordsieve.coach.journal.entries import JournalEntry
from wordsieve.coach.journal.players import own_name
from wordsieve.coach.journal.stats import PlayerStats, Tally
from wordsieve.coach.journal.store import Imported
from wordsieve.errors import counted

_LINES = 12
_BAR = 30
_EMPTY = "The journal is empty. Save a game with 'wordsieve journal add', or import a chat."


def show_stats(screen: Screen, players: Sequence[PlayerStats]) -> None:
    """The league if there is one, and in full the only player or the user."""
    own = [p for p in players if len(players) == 1 or p.name.casefold() == own_name().casefold()]
    if not players:
        screen.say(_EMPTY)
    elif players[1:]:
        _show_league(screen, players)
    for player in own[:1]:
        if players[1:]:
            screen.say()
        _show_player(screen, player)


def show_games(screen: Screen, games: Sequence[JournalEntry]) -> None:
    """A line for each game, padded by hand: a laid-out table of years of games takes seconds."""
    if not games:
        screen.say(_EMPTY)
        return
    ids, names = max(len(game.id) for game in games), max(len(game.player) for game in games)
    lines = (
        f"{game.id:>{ids}}  {game.date}  {game.player:{names}}  {game.result:2}  "
        + " ".join(game.guesses)
        + (f"  skill {game.skill}, luck {_figure(game.luck, 0)}" if game.skill is not None else "")
        for game in games
    )
    screen.write("\n".join(line.rstrip() for line in lines))


def show_import(screen: Screen, imported: Imported) -> None:
    """What was added, and for whom."""
    screen.say(
        f"Added {counted(imported.added, 'game')}; "
        f"{imported.already_known:,} already known, {imported.skipped:,} skipped."
    )
    shares = [f"{name} {games:,}" for name, games in imported.players.items()]
    if shares:
        more = f" and {len(shares) - _LINES:,} more" * (len(shares) > _LINES)
        screen.say(", ".join(shares[:_LINES]) + more, style="dim")


def _show_league(screen: Screen, players: Sequence[PlayerStats]) -> None:
    screen.table(
        [">", "player", ">games", ">won", ">mean", ">average", ">streak", ">best"],
        [
            (str(n), *_cells(p), f"{p.average:.2f}", f"{p.streak:,}", f"{p.best_streak:,}")
            for n, p in enumerate(players, 1)
        ],
    )
    screen.say("The mean is of wins; the average counts a loss as 7.", style="dim")
    screen.say("For one player in full: wordsieve stats --player NAME", style="dim")


def _show_player(screen: Screen, player: PlayerStats) -> None:
    mean = f" in {player.mean:.2f} guesses" if player.mean else ""
    screen.say(
        (player.name, "bold"),
        f": {counted(player.games, 'game')}, {_won(player)} won{mean}. "
        f"Streak {player.streak:,}, best {player.best_streak:,}.\n",
    )
    counts = {str(k): n for k, n in player.histogram.items()} | {"X": player.games - player.wins}
    most = max(counts.values())
    screen.table(
        [">", ">", ""], [(k, f"{n:,}", screen.bar(n / most, _BAR)) for k, n in counts.items()]
    )
    if player.periods[1:]:
        _show_tallies(screen, player.period, player.periods[-_LINES:])
    if player.openers:
        _show_tallies(screen, "opener", player.openers[:_LINES])
    if player.skill is not None or player.luck is not None:
        screen.say(f"\nSkill {_figure(player.skill, 0)}, luck {_figure(player.luck, 0)}.")
    if duel := player.solver:
        screen.say(
            "\n" * (player.skill is None and player.luck is None),
            f"Against the solver in {counted(duel.games, 'game')}: {duel.player_mean:.2f} guesses "
            f"to its {duel.mean:.2f}; ahead in {duel.ahead:,}, level in {duel.level:,}, "
            f"behind in {duel.behind:,}.",
        )


def _show_tallies(screen: Screen, heading: str, tallies: Sequence[Tally]) -> None:
    judged = any(tally.luck is not None for tally in tallies)
    headings = [heading, ">games", ">won", ">mean", *[">skill", ">luck"] * judged]
    rows = [(*_cells(t), _figure(t.skill, 0), _figure(t.luck, 0)) for t in tallies]
    screen.say()
    screen.table(headings, [row[: len(headings)] for row in rows])


def _cells(tally: Tally) -> tuple[str, ...]:
    return tally.name, f"{tally.games:,}", _won(tally), _figure(tally.mean, 2)


def _won(tally: Tally) -> str:
    """Rounded down, so that 100% means no loss."""
    return f"{100 * tally.wins // tally.games}%"


def _figure(value: float | None, digits: int) -> str:
    return "-" if value is None else f"{value:.{digits}f}"
