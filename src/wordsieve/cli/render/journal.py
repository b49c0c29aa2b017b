"""The journal in a terminal: the league, one player's figures, and lists of games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordsieve.cli.render.screen import Screen
from wordsieve.errors import count_of
from wordsieve.journal.entries import JournalEntry
from wordsieve.journal.league import Stats
from wordsieve.journal.ledger import first_few
from wordsieve.journal.stats import PlayerStats, Tally

if TYPE_CHECKING:
    from wordsieve.journal.importing import Imported

_LINES = 12
_BAR = 30
EMPTY = "The journal is empty. Save a game with 'wordsieve journal add', or import a chat."


def show_league(screen: Screen, stats: Stats) -> None:
    """The table and its rules, and then the head to head or the months' winners."""
    screen.say(("League", "bold"), f", {stats.span}")
    missed = [">missed"] if stats.missed else []
    headings = [">", "player", ">games", *missed, ">won", ">average", ">vs par", ">streak"]
    screen.table(headings, [_league_line(p, missed=bool(missed)) for p in stats.players])
    screen.say(stats.rules, style="dim")
    if stats.head_to_head:
        screen.say(f"\nHead to head: {stats.head_to_head}")
    elif stats.months:
        screen.say()
        screen.table(
            ["month", "won by", ">average"],
            [
                (
                    m.name if m.finished else f"{m.name} so far",
                    ", ".join(m.winners),
                    f"{m.average:.2f}",
                )
                for m in stats.months[-_LINES:]
            ],
        )


def _league_line(player: PlayerStats, *, missed: bool) -> list[str]:
    counts = [f"{player.games:,}", f"{player.missed:,}"] if missed else [f"{player.games:,}"]
    par = "-" if player.vs_par is None else f"{player.vs_par:+z.2f}"
    rank, average = str(player.rank or "-"), f"{player.average:.2f}"
    return [rank, player.name, *counts, _won(player), average, par, _streak(player)]


def game_lines(games: Sequence[JournalEntry]) -> str:
    """A line for each game, padded by hand: a laid-out table of years of games takes seconds."""
    if not games:
        return EMPTY
    ids, names = max(len(game.id) for game in games), max(len(game.player) for game in games)
    lines = (
        f"{game.id:>{ids}}  {game.date}  {game.player:{names}}  {game.result:2}  {_details(game)}"
        for game in games
    )
    return "\n".join(map(str.rstrip, lines))


def _details(game: JournalEntry) -> str:
    parts = [" ".join(game.guesses)]
    if game.skill is not None:
        basis = "" if game.is_fair else ", by past answers"
        parts.append(f"skill {game.skill}, luck {_figure(game.luck)}{basis}")
    return "  ".join([*parts, "(archive)"] if game.archive else parts)


def import_lines(imported: "Imported") -> str:
    """What was added, and for whom."""
    shares = first_few([f"{name} {games:,}" for name, games in imported.players.items()], _LINES)
    others = f"{imported.already_known:,} already known, {imported.skipped:,} skipped"
    return f"Added {count_of(imported.added, 'game')}; {others}.\n{shares}".strip()


def show_player(screen: Screen, player: PlayerStats, *, periods: bool = True) -> None:
    """One player's figures. Below the league, their `periods` would push it off the screen."""
    mean = f" in {player.mean:.2f} guesses" if player.mean else ""
    screen.say(
        (player.name, "bold"),
        f": {count_of(player.games, 'game')}, {_won(player)} won{mean}. "
        f"Streak {_streak(player)}, best {player.best_streak:,}.",
    )
    if player.practice:
        practice = count_of(player.practice, "practice game")
        screen.say(f"That is with {practice}, outside the league and the streak.", style="dim")
    screen.say()
    counts = {str(k): n for k, n in player.histogram.items()} | {"X": player.games - player.wins}
    most = max(counts.values())
    screen.table(
        [">", ">", ""], [(k, f"{n:,}", screen.bar(n / most, _BAR)) for k, n in counts.items()]
    )
    if periods and player.periods[1:]:
        _show_tallies(screen, player.period, player.periods[-_LINES:])
    if player.openers:
        _show_tallies(screen, "opener", player.openers[:_LINES])
    if player.skill is not None or player.luck is not None:
        screen.say(f"\nSkill {_figure(player.skill)}, luck {_figure(player.luck)}.")
    if duel := player.solver:
        screen.say(
            "\n" if player.skill is None and player.luck is None else "",
            f"Against the solver in {count_of(duel.games, 'game')}: {duel.player_mean:.2f} guesses "
            f"to its {duel.mean:.2f}; ahead in {duel.ahead:,}, level in {duel.level:,}, "
            f"behind in {duel.behind:,}.",
        )
    for habit in player.habits:
        screen.say(("\n" + habit.name, "bold"), f": {habit.cost:.2f} guesses a game.")
        screen.say(f"{habit.example} {habit.advice}")
    screen.say("\n" + (player.habits_note or "Practise: wordsieve play --drill"), style="dim")


def _streak(player: PlayerStats) -> str:
    return "ended" if player.streak and not player.current_streak else f"{player.current_streak:,}"


def _show_tallies(screen: Screen, heading: str, tallies: Sequence[Tally]) -> None:
    judged = any(tally.luck is not None for tally in tallies)
    headings = [heading, ">games", ">won", ">mean", *([">skill", ">luck"] if judged else [])]
    rows = [
        (t.name, f"{t.games:,}", _won(t), _figure(t.mean, 2), _figure(t.skill), _figure(t.luck))
        for t in tallies
    ]
    screen.say()
    screen.table(headings, [row[: len(headings)] for row in rows])


def _won(tally: Tally) -> str:
    """Rounded down, so that 100% means no loss."""
    return f"{100 * tally.wins // tally.games}%"


def _figure(value: float | None, digits: int = 0) -> str:
    return "-" if value is None else f"{value:.{digits}f}"
