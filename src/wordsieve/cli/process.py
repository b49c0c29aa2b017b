"""The command as a process: its streams, its notices, and how errors end it."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from wordsieve.cli.root import app
from wordsieve.errors import BAD_INPUT, INTERRUPTED, WordsieveError
from wordsieve.rules.notation import looks_like_tiles


class _Notices(logging.Handler):
    """Prints the library's notices on whatever standard error is at the time."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


def run_process(arguments: Sequence[str]) -> None:
    """Run the command, and exit."""
    # NumPy would otherwise start a thread for each core, for linear algebra that is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and compiling make many objects and little garbage. Collecting less, and not at all
    # on the way out, saves a fifth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.unraisablehook = _on_unraisable
    _prepare_streams()
    logger = logging.getLogger("wordsieve")
    logger.handlers, logger.propagate = [_Notices()], False
    logger.setLevel(logging.INFO)
    try:
        app([*map(_protect_tiles, arguments)], prog_name="wordsieve")
    except WordsieveError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except OSError as error:  # such as a full disk behind standard output
        print(f"Error: {error}", file=sys.stderr)
        os._exit(BAD_INPUT)  # without a second attempt to flush it
    except (ImportError, RuntimeError) as error:
        # Python and some extensions wrap a Ctrl-C that lands in the middle of an import.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            sys.exit(INTERRUPTED)
        raise
    except MemoryError:
        print("Error: Not enough memory. Use fewer words, or a lower --memory.", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _protect_tiles(argument: str) -> str:
    """An argument, with a space before tiles such as -y--y, lest they pass for options."""
    is_option = argument.startswith("-") and not argument[1:].replace(".", "").isdigit()
    is_tiles = is_option and len(argument) > 2 and looks_like_tiles(argument)
    return f" {argument}" if is_tiles else argument


def _prepare_streams() -> None:
    """Use UTF-8 in pipes and files, where Windows would use a code page that lacks most letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="replace")


def _on_unraisable(report: "sys.UnraisableHookArgs") -> None:
    """Leave at a Ctrl-C that lands in one of the compiler's finalisers, which would swallow it."""
    if report.exc_type is KeyboardInterrupt:
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(report)
