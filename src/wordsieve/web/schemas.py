"""The API's requests and replies. No field takes a path, and every one has a limit."""

import dataclasses
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from wordsieve.analysis.advice import Group, Suggestion
from wordsieve.analysis.benchmark import Benchmark
from wordsieve.analysis.review import Review
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH

MOST_ROWS = 12
MOST_GAMES = 3200

Word = Annotated[str, Field(max_length=60, examples=["tonic"])]
Name = Annotated[str, Field(max_length=40)]
Pasted = Annotated[str, Field(max_length=4000)]
RowText = Annotated[str, Field(max_length=400, examples=["salet:BYBBY"])]


class Request(BaseModel):
    """A misspelt field is an error, not a default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Setup(Request):
    """The words and the rules, as the command's options of the same names give them."""

    words: Literal["nyt", "classic", "wordlebot"] | None = None
    language: Annotated[str, Field(max_length=8)] | None = None
    length: Annotated[int, Field(ge=MIN_LENGTH, le=MAX_LENGTH)] | None = None
    fold_accents: bool = False
    date: Annotated[str, Field(max_length=20)] | None = None
    history: bool = True
    hard: bool = False
    strict: bool = False


class Position(Setup):
    """A game and its rows."""

    rows: Annotated[tuple[RowText, ...], Field(max_length=MOST_ROWS)] = ()


class BoardRequest(Position):
    """A position, and perhaps something typed into it."""

    typed: Pasted | None = Field(None, description="A word, or whole rows in any notation.")
    row: int | None = Field(None, ge=1, le=MOST_ROWS, description="The row that it replaces.")


class SuggestRequest(Position):
    """A position to advise on."""

    strategy: Name = "best"
    top: int = Field(10, ge=1, le=30)
    candidates: int = Field(100, ge=0, le=20_000, description="How many candidates to list.")


class GroupsRequest(Position):
    """A guess to examine."""

    guess: Word


class PlayRequest(Setup):
    """A game against the word that a seed picks. The server keeps nothing between requests."""

    seed: int = Field(ge=0, le=2**53)
    guesses: Annotated[tuple[Word, ...], Field(max_length=MOST_ROWS)] = ()
    hints: int = Field(0, ge=0, le=20, description="How many hints to give for this turn.")


class ReviewRequest(Setup):
    """A finished game."""

    guesses: Annotated[tuple[Word, ...], Field(min_length=1, max_length=MOST_ROWS)]
    answer: Word | None = None
    share: Pasted | None = None


class BenchRequest(Setup):
    """One strategy to play against every answer, or against a weighted set's likeliest."""

    strategy: Name
    opener: Word | None = None
    games: int | None = Field(None, ge=1, le=MOST_GAMES)


class TreeRequest(Request):
    """A place in one of the shipped optimal trees."""

    words: Literal["classic", "wordlebot"] = "classic"
    hard: bool = False
    path: Annotated[tuple[RowText, ...], Field(max_length=MOST_ROWS)] = Field(
        (), description="The tiles that the tree's guesses got.", examples=[["BYBBY"]]
    )


class Problem(BaseModel):
    """Why a request was refused."""

    error: str


class StrategyInfo(BaseModel):
    """A strategy, and what its scores are."""

    name: str
    score: str
    summary: str


class Options(BaseModel):
    """What this server offers."""

    strategies: list[StrategyInfo]
    languages: list[str] = Field(description="Empty without the languages extra.")


class PlayedRow(BaseModel):
    """A guess and its tiles."""

    guess: str
    tiles: str


class BoardRow(PlayedRow):
    """A row, and the words that it left."""

    remaining: int


class Key(BaseModel):
    """A key of the keyboard, and the best tile that its letter has had."""

    letter: str
    label: str
    tile: str | None


class Board(BaseModel):
    """What a page needs to draw a position."""

    title: str
    length: int
    max_guesses: int
    rows: list[BoardRow]
    solved: bool
    keyboard: list[list[Key]]
    notices: list[str]


class Groups(BaseModel):
    """How a guess compares, and the groups that it makes."""

    suggestion: Suggestion
    groups: list[Group]


class Play(BaseModel):
    """A game in play. The answer and the grid to share come once it is over."""

    board: Board
    hints: list[str]
    answer: str | None
    share: str | None


class Branch(BaseModel):
    """What a tree does after some tiles."""

    tiles: str
    remaining: int
    guess: str | None = Field(description="None after a win.")


class TreePlace(BaseModel):
    """A position in a tree."""

    rows: list[PlayedRow]
    guess: str
    remaining: int
    total: int
    branches: list[Branch]


def _reply_for(result: type, **changed: Any) -> Any:
    """The model of a result as `payload` writes it."""
    hints = get_type_hints(result) | changed
    fields: Any = {f.name: (hints[f.name], ...) for f in dataclasses.fields(result) if f.repr}
    return create_model(result.__name__, __doc__=result.__doc__, **fields)


ReviewReply = _reply_for(Review, solver=list[PlayedRow])
_BenchmarkReply = _reply_for(Benchmark)


class BenchReply(BaseModel):
    """The bench command's JSON."""

    results: list[_BenchmarkReply]  # type: ignore[valid-type]
