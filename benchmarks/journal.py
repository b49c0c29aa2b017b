"""Ten years of ten players: the time to import each kind of chat, and to show the stats.

python benchmarks/journal.py [SOURCE]

SOURCE is the src folder of an earlier release, whose `stats` is timed in turn with this one's.
"""

import datetime
import json
import random
import statistics
import sys
from pathlib import Path

from timing import HOME, once, row, table, warm

PLAYERS, DAYS = [f"Player {letter}" for letter in "ABCDEFGHIJ"], 3653
CODES = {"🟩": ":large_green_square:", "🟨": ":large_yellow_square:", "⬛": ":black_large_square:"}


def posts():
    """Each player's game of each day, and a remark after it."""
    draws = random.Random(0)
    for puzzle in range(DAYS):
        day = datetime.date(2021, 6, 19) + datetime.timedelta(days=puzzle)
        for name in PLAYERS:
            score = draws.choices("23456X", [6, 24, 34, 22, 11, 3])[0]
            misses = 6 if score == "X" else int(score) - 1
            rows = ["⬛" + "".join(draws.choices("⬛🟨🟩", k=4)) for _ in range(misses)]
            rows += [] if score == "X" else ["🟩" * 5]
            yield day, name, "\n".join([f"Wordle {puzzle:,} {score}/6", "", *rows])
            yield day, name, "That was a hard one, and I nearly gave up"


def chats():
    """The same posts, as each kind of chat has them."""
    every = list(posts())
    return {
        "WhatsApp": "".join(
            f"{day:%d/%m/%Y}, 09:05 - {name}: {text}\n" for day, name, text in every
        ),
        "Discord, pasted": "".join(f"{n} — {day:%m/%d/%Y} 9:05 AM\n{t}\n" for day, n, t in every),
        "Telegram": json.dumps(
            {
                "messages": [
                    {"from": name, "from_id": f"user{name}", "text": t} for _, name, t in every
                ]
            },
            ensure_ascii=False,
        ),
        "Slack": json.dumps(
            [
                {
                    "user": n[-1],
                    "user_profile": {"name": n},
                    "text": t.translate(str.maketrans(CODES)),
                }
                for _, n, t in every
            ]
        ),
    }


# The command, on a day when all ten years have been played.
LATER = f"""
import sys
from wordsieve.cli import main
try:
    from wordsieve.words.nyt import puzzles
except ImportError:  # an earlier release
    from wordsieve.nyt import puzzles
puzzles.today = lambda: puzzles.date_of({DAYS - 1})
main(sys.argv[1:])
"""


def wordsieve(line, *more):
    return [sys.executable, "-c", LATER, *line.split(), *map(str, more)]


def main():
    """Print the tables."""

    def report(job, timing):
        row(job, f"{timing.cpu:.2f}", f"{timing.cpu / numpy:.1f}")

    numpy = warm([sys.executable, "-c", "import numpy"], repeats=11).cpu
    table("job", "CPU seconds", "x import numpy")
    report("`stats`, with no games", warm(wordsieve("stats")))
    chat = Path(HOME, "chat")
    for name, text in chats().items():
        Path(HOME, "journal.json").unlink(missing_ok=True)
        chat.write_text(text, encoding="utf-8")
        timing = once(wordsieve("journal import --json", chat))
        assert json.loads(timing.output)["added"] == len(PLAYERS) * DAYS
        report(f"import {name} ({chat.stat().st_size / 1e6:.0f} MB)", timing)
    report("import it again", once(wordsieve("journal import", chat)))
    report(f"`stats`, with {len(PLAYERS) * DAYS:,} games", warm(wordsieve("stats")))
    report("`journal add` of a share text", once(wordsieve("journal add", "Wordle 1,234 4/6")))

    if sys.argv[1:]:
        earlier = {"PYTHONPATH": sys.argv[1], "WORDSIEVE_HOME": f"{HOME}/earlier"}
        once(wordsieve("journal import", chat), **earlier)
        table("command", "CPU seconds", "the earlier release", "ratio")
        for line in ("stats", "stats --json", "stats --player"):
            command = wordsieve(line, *(PLAYERS[:1] if line.endswith("player") else []))
            pairs = [(once(command).cpu, once(command, **earlier).cpu) for _ in range(15)]
            now, before = map(statistics.median, zip(*pairs, strict=True))
            row(f"`{line}`", f"{now:.2f}", f"{before:.2f}", f"{now / before:.2f}")


if __name__ == "__main__":
    main()
