"""The play command."""

from typing import Annotated

from wordsieve.cli.flags import DAILY_FLAGS, GameFlags, app, examples, option, with_flags


@app.command(epilog=examples("play", "play --hard --seed 7", "play --answer kazoo"))
@with_flags(*DAILY_FLAGS, any_game=True)
def play(
    flags: GameFlags,
    answer: Annotated[str | None, option("WORD", "The answer, or one for each board.")] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same word.")] = None,
) -> None:
    """Play a game yourself, with hints."""
    from wordsieve.cli import playing
    from wordsieve.game import hosts

    words = hosts.split_answers([answer or ""])
    variant, start, screen = flags.game(typed=words)
    variant.check(answer=answer)
    if answer:
        host: hosts.Host = hosts.Secrets(
            map(start.lexicon.listed_word, hosts.read_answers(start, words))
        )
    else:
        host = variant.host(start, seed)
    playing.play(variant, start, host, screen)
