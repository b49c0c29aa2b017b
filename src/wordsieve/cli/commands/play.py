"""The play command."""

from typing import Annotated

from wordsieve.cli.flags import GameFlags, app, examples, option, switch, with_flags


@app.command(epilog=examples("play", "play --hard --seed 7", "play --answer kazoo", "play --drill"))
@with_flags("no_history", any_game=True)
def play(
    flags: GameFlags,
    answer: Annotated[str | None, option("WORD", "The answer, or one for each board.")] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same word.")] = None,
    drill: Annotated[
        bool, switch("Practise your own worst turns, and typical traps.", "--drill")
    ] = False,
) -> None:
    """Play a game yourself, with hints: a random word, a past puzzle or a drill."""
    from wordsieve.cli import playing
    from wordsieve.coach.played_games import archive_answer
    from wordsieve.errors import WordsieveError
    from wordsieve.game import hosts

    words = hosts.split_answers([answer or ""])
    start, screen = flags.game(typed=words)
    start.check_options(answer=answer, drill=drill)
    if sum((bool(answer), flags.date is not None, drill)) > 1:
        raise WordsieveError("Choose one of --answer, --date and --drill.")
    if drill:
        playing.drill(start.boards[0], seed, screen)
        return
    if flags.date is not None:
        words = [archive_answer(start.lexicon)]
    host = hosts.host_for(start, [start.lexicon.listed_word(word) for word in words], seed)
    playing.play(start, host, screen)
