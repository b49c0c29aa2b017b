"""The wordsieve command: parse, call, render."""

import sys
from collections.abc import Sequence

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command, and exit."""
    try:  # even the imports, since Ctrl-C may come at any time
        from wordsieve.cli.process import run_process

        run_process(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
