"""The openers command: a ranking, or one opener's card."""

import sys
from collections.abc import Sequence
from typing import Annotated, Literal

import typer
from rich.cells import cell_len
from rich.text import Text

from wordsieve.cli.flags import GameFlags, Json, command, option, switch
from wordsieve.cli.games import open_board
from wordsieve.cli.render.screen import Screen, csv_text
from wordsieve.errors import NO_RESULT, WordsieveError, count_of
from wordsieve.game.hosts import opener_words
from wordsieve.game.wordle import Game
from wordsieve.proofs.book import standing
from wordsieve.strategies.opener_cards import LEARNABLE, Card, opener_card
from wordsieve.strategies.opener_ranking import OpenerCost, OpenerRanking, rank_openers

_ON_A_TERMINAL = 20
_CARD_WIDTH = 76


@command(
    "openers --words classic --top 10",
    "openers raise crane --words classic",
    "openers crane --card 5",
    "openers --words classic --top 50 --format csv",
)
def openers_command(
    flags: GameFlags,
    own: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD[,WORD]]...", help="Compare these openers only."),
    ] = None,
    top: Annotated[int | None, option("N", "Only the N best.", min=1)] = None,
    pairs: Annotated[bool, switch("Find the best two words to open with.", "--pairs")] = False,
    card: Annotated[
        int | None, option("N", "Make a card of at most N second words; 0 for no limit.", min=0)
    ] = None,
    form: Annotated[
        Literal["table", "json", "csv"], option("FORM", "table, json or csv.", "--format")
    ] = "table",
    jobs: Annotated[int | None, option("N", "Threads; one a core by default.", min=1)] = None,
    memory: Annotated[int, option("MB", "The most memory for tables.", min=1)] = 600,
    checkpoint: Annotated[
        str | None, option("FILE", "Resume from and save to this file, not the usual one.")
    ] = None,
    json: Json = False,
) -> None:
    """Rank openers, compare your own, or make a card of second words to learn."""
    form, own = "json" if json else form, own or []
    words = [word for opener in own for word in opener_words(opener)]
    board, screen = open_board(flags, typed=words)
    if card is not None:
        if len(words) != 1 or pairs or top:
            raise WordsieveError("--card takes one opener and no ranking: openers crane --card 5")
        if board.lexicon.date:  # a card has no use for the history
            screen.held_notices.clear()
        with screen.progress("Choosing") as progress:
            made = opener_card(board, words[0], card, progress=progress)
        if form == "table":
            _show_card(screen, made)
        elif form == "json":
            screen.json(made)
        else:
            screen.write(_card_csv(made))
        return
    if form == "table" and sys.stdout.isatty() and not (top or own or pairs):
        top = _ON_A_TERMINAL
        screen.held_notices.append(f"The best {top}. For more, use --top or --format csv.")
    with screen.progress("Ranking") as progress:
        ranking = rank_openers(
            board,
            own,
            top=top,
            pairs=pairs,
            jobs=jobs,
            memory=memory,
            checkpoint=checkpoint or True,
            progress=progress,
        )
    if form == "json":
        screen.json(ranking)
    elif form == "csv":
        screen.write(_ranking_csv(ranking))
    elif ranking.openers:
        _show_ranking(screen, board, ranking, own=bool(own))
    if not ranking.openers:
        screen.notice(f"No pair always wins within {board.max_guesses} guesses.")
        raise typer.Exit(NO_RESULT)


def _show_ranking(screen: Screen, board: Game, ranking: OpenerRanking, *, own: bool) -> None:
    """The table, what its marks mean, and for a player's `own` words their classic ranks."""
    weight = ", by weight" if ranking.weighted else ""
    screen.say(f"{ranking.title}: {count_of(ranking.answers, 'answer')}{weight}\n", style="dim")
    headings, *lines = _lines(ranking.openers)
    screen.say(headings, style="dim")
    screen.write("\n".join(lines))
    day = " on this day, for a solver that remembers past answers"
    scope = day if board.lexicon.uses_history else ""
    notes = [f"The mean is guesses a game{scope}, with best play afterwards."]
    if not all(opener.exact for opener in ranking.openers):
        notes.append("~ An estimate: these words are too many for an exact search.")
    if any(opener.mean is None for opener in ranking.openers):
        notes.append(f"After one that can lose, no play always wins within {board.max_guesses}.")
    singles = [opener.words[0] for opener in ranking.openers if own and len(opener.words) == 1]
    notes += filter(None, (standing(board, word) for word in singles))
    screen.say("\n" + "\n".join(notes))


def _lines(openers: tuple[OpenerCost, ...]) -> list[str]:
    """The table without its empty columns. `Screen.table` takes seconds over so many rows."""
    columns = [
        ["rank", *(f"{o.rank:,}" if o.rank else "" for o in openers)],
        ["opener", *(",".join(o.words) for o in openers)],
        ["mean", *(o.shown_mean for o in openers)],
        ["total", *(f"{o.total:,}" if o.total else "" for o in openers)],
    ]
    padded = [_pad(cells, left=cells[0] == "opener") for cells in columns if any(cells[1:])]
    return ["  ".join(cells).rstrip() for cells in zip(*padded, strict=True)]


def _pad(cells: list[str], *, left: bool) -> list[str]:
    width = max(map(cell_len, cells))
    gaps = (" " * (width - cell_len(cell)) for cell in cells)
    return [cell + gap if left else gap + cell for cell, gap in zip(cells, gaps, strict=True)]


def _show_card(screen: Screen, card: Card) -> None:
    """Each second word with its tiles, and the cost."""

    def in_colour(tiles: str) -> Text:
        return Text().join(Text(tile, f"bright_white on {screen.colour(tile)}") for tile in tiles)

    def block(heading: str, cells: Sequence[Text]) -> None:
        screen.say(f"\n{heading}", style="bold")
        across = max(1, min(screen.console.width, _CARD_WIDTH) // (cells[0].cell_len + 2))
        for first in range(0, len(cells), across):
            screen.say(*(Text("  ") + cell for cell in cells[first : first + across]))

    screen.say(card.title, style="dim")
    screen.say(f"Open with {card.opener}. G is green, Y is yellow and B is grey.")
    if len(card.by_word) > LEARNABLE:
        lines = sorted(card.card, key=lambda line: line.tiles)
        block("Then play:", [in_colour(line.tiles) + f" {line.guess}" for line in lines])
    else:
        for word, tiles in card.by_word.items():
            if word != card.otherwise:
                block(f"Play {word} after:", [*map(in_colour, sorted(tiles))])
    if card.singles:
        block(
            "Play the one word that fits after:", [in_colour(line.tiles) for line in card.singles]
        )
    if 0 < len(card.by_word) <= LEARNABLE:
        screen.say(f"\nPlay {card.otherwise} after anything else.", style="bold")
    screen.say(f"\n{card.summary}")


def _card_csv(card: Card) -> str:
    """A line for each row of tiles, under a line of headings."""
    lines = ((line.tiles, _cell(line.guess), line.remaining) for line in card.card + card.singles)
    return csv_text([("tiles", "guess", "remaining"), *lines])


def _ranking_csv(ranking: OpenerRanking) -> str:
    """A line for each opener, under a line of headings."""
    lines = (
        (rank, _cell(" ".join(words)), mean and f"{mean:.6f}", total, str(exact).lower())
        for words, mean, total, exact, rank in ranking.openers
    )
    return csv_text([("rank", "words", "mean", "total", "exact"), *lines])


def _cell(words: str) -> str:
    """A spreadsheet would work out a sum that starts with a sign."""
    return f"'{words}" if words.startswith(tuple("=+-")) else words
