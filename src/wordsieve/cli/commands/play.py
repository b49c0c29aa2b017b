"""The play command."""

from typing import Annotated

from wordsieve.cli.flags import DAILY_FLAGS, GameFlags, app, examples, option, with_flags
from wordsieve.cli.variants.flags import with_variants


@app.command(epilog=examples("play", "play --hard --seed 7", "play --answer kazoo"))
@with_variants
@with_flags(*DAILY_FLAGS)
def play(
    flags: GameFlags,
    answer: Annotated[str | None, option("WORD", "The answer.")] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same word.")] = None,
) -> None:
    """Play a game yourself, with hints."""
    from wordsieve.cli import playing
    from wordsieve.game import hosts

    board, screen = flags.open(typed=[answer] if answer else [])
    lexicon = board.lexicon
    secret = lexicon.listed_word(answer) if answer else hosts.secret_word(lexicon, seed)
    playing.play(board, screen, secret)
