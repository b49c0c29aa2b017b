"""The flags of the other games, and the hand-over from a command to its version for one."""

import functools
import inspect
import re
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Annotated, Any

import typer

from wordsieve.cli.flags import GameFlags, option, switch, was_typed
from wordsieve.errors import WordsieveError

Command = Callable[..., None]


def _flags(
    context: typer.Context,
    boards: Annotated[int | None, option("N", "Share each guess between 1 to 32 boards.")] = None,
    sequence: Annotated[bool, switch("With --boards: show one at a time.", "--sequence")] = False,
    absurdle: Annotated[
        bool, switch("A host who has no answer, and dodges.", "--absurdle")
    ] = False,
) -> None:
    """Its parameters are those that `with_variants` adds."""


def with_variants(command: Command) -> Command:
    """Give a command --boards, --sequence and --absurdle. It goes above `with_flags`.

    With them, the function of the same name in `several` or `absurdle` runs in its place.
    That gets the options that it names, and any other that was typed is refused.
    """
    own = inspect.signature(command).parameters

    @functools.wraps(command)
    def run(**options: Any) -> None:
        context = options["context"] if "context" in own else options.pop("context")
        boards, sequence, absurdle = map(options.pop, ("boards", "sequence", "absurdle"))
        if boards is None and not absurdle:
            boards = _boards_implied(options)
        if context.invoked_subcommand or (boards is None and not sequence and not absurdle):
            command(**options)
        elif absurdle:
            from wordsieve.cli.variants import absurdle as module

            _refuse(context, {"boards", "sequence", *module.REFUSED}, "Absurdle")
            _hand_over(context, getattr(module, command.__name__, None), options, "Absurdle")
        elif boards is None:
            raise WordsieveError("--sequence goes with --boards N.")
        else:
            from wordsieve.cli.variants import several

            _refuse(context, several.REFUSED, "several boards")
            options["rules"] = several.Rules(boards, sequence, _limit(context, options))
            _hand_over(context, getattr(several, command.__name__), options, "several boards")

    added = [p for p in inspect.signature(_flags).parameters.values() if p.name not in own]
    parameters = [*own.values(), *(p.replace(kind=p.KEYWORD_ONLY) for p in added)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run


def _boards_implied(options: dict[str, Any]) -> int | None:
    """How many boards the answers or the first row are for, if more than one."""
    if len(answers := options.get("answers") or ()) > 1:
        return len(answers)
    for text in (options.get("rows") or options.get("played") or ())[:1]:
        if tiles := re.fullmatch(
            r"\w{3,}:([^\s:/.]{3,}(/[^\s:/.]{3,})+)", text.strip().split(" ")[0]
        ):
            return tiles[1].count("/") + 1
    return None


def _limit(context: typer.Context, options: dict[str, Any]) -> int | None:
    return options["max_guesses"] if was_typed(context, "max_guesses") else None


def _refuse(context: typer.Context, names: set[str], game: str) -> None:
    for parameter in context.command.params:
        if parameter.name in names and was_typed(context, parameter.name):
            flag = parameter.opts[0] if parameter.opts[0].startswith("-") else "An answer"
            raise WordsieveError(f"{flag} does not apply to {game}.")


def _hand_over(
    context: typer.Context, command: Command | None, options: dict[str, Any], game: str
) -> None:
    if command is None:
        raise WordsieveError(
            f"--absurdle does not apply to {context.info_name}: the host has no answers, so a "
            "strategy always plays the same game. See it with 'wordsieve auto --absurdle'."
        )
    shared = {f.name: options.pop(f.name) for f in fields(GameFlags) if f.name in options}
    flags = replace(GameFlags(**shared), no_history=True)
    options["flags"] = flags if was_typed(context, "max_guesses") else replace(flags, max_guesses=0)
    taken = inspect.signature(command).parameters
    _refuse(context, options.keys() - taken.keys(), game)
    command(**{name: options[name] for name in taken})
