"""Help that groups the commands by who they are for, and the options by what they set."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

COMMANDS = {
    "For players": (
        *("suggest", "hint", "why", "review", "play", "read", "filter", "history"),
        *("serve", "site"),
    ),
    "For groups": ("journal", "stats"),
    "For researchers": (
        *("strategies", "auto", "bench", "letters", "openers", "optimize", "verify", "reproduce"),
    ),
}


class Command(TyperCommand):
    """Lists each option under its `rich_help_panel`, without the wait for Rich."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if line := parameter.get_help_record(ctx):
                usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
                heading = getattr(parameter, "rich_help_panel", None)
                sections.setdefault(heading if isinstance(heading, str) else usual, []).append(line)
        _write(formatter, sections)


class Root(TyperGroup):
    """Lists the commands first, and then the assistant's options."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = {
            heading: [(name, self.commands[name].get_short_help_str(80)) for name in names]
            for heading, names in COMMANDS.items()
        }
        _write(formatter, sections)
        Command.format_options(self, ctx, formatter)  # type: ignore[arg-type]


def _write(formatter: Any, sections: dict[str, list[tuple[str, str]]]) -> None:
    for heading, lines in sections.items():
        if lines:
            with formatter.section(heading):
                formatter.write_dl(lines)
