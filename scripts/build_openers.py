"""Searches for the openers that ship for several boards. The classic words take five minutes.

python scripts/build_openers.py [classic] [nyt]
"""

import json
import sys

from wordsieve import load_lexicon
from wordsieve.game.several import MOST_BOARDS, Boards
from wordsieve.strategies.several_openers import BOOK, searched

KEPT = 10
GAMES = (2, 4, 8, 16, 32)
# For each word set and number of boards, how much care the search takes.
CARE = {
    "classic": {count: 4 if count in GAMES else 2 for count in range(2, MOST_BOARDS + 1)},
    "nyt": dict.fromkeys(GAMES, 2),
}


def entry(lexicon, count, care):
    """The best openers, each with its score, expected guesses and chance of losing."""
    found = searched(Boards.new(lexicon, count), care)
    return [[word, *(round(number, 3) for number in numbers)] for word, *numbers, _ in found[:KEPT]]


if __name__ == "__main__":
    book = json.loads(BOOK.read_bytes()) if sys.argv[1:] else {}
    for name in sys.argv[1:] or CARE:
        lexicon = load_lexicon(name, history=False)
        openers = {count: entry(lexicon, count, care) for count, care in CARE[name].items()}
        book[lexicon.fingerprint] = openers
        print(name, *(f"{count}:{found[0][0]}" for count, found in openers.items()))
    BOOK.write_text(json.dumps(book) + "\n", encoding="utf-8")
