"""Lets `python -m wordsieve` run the command."""

from wordsieve.cli import main

if __name__ == "__main__":
    main()
