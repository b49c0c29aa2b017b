"""The routes under /api. Those named after a command return that command's JSON."""

import dataclasses
from functools import cache
from typing import Any

from fastapi import APIRouter, Request

from wordsieve.analysis import advice, filtering, hosting, keyboard, review
from wordsieve.analysis.payloads import payload
from wordsieve.analysis.tree_files import load_tree
from wordsieve.analysis.trees import Tree, paths
from wordsieve.errors import RowError, WordsieveError
from wordsieve.game import Game, checked_guess, steps, title
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_rows, tokens
from wordsieve.rules.sharing import Share, read_share
from wordsieve.rules.tiles import Row, groups
from wordsieve.strategies import STRATEGIES
from wordsieve.strategies.book import book_file
from wordsieve.web import schemas
from wordsieve.web.games import game_at, new_game
from wordsieve.words.languages import language_codes

router = APIRouter(
    prefix="/api",
    responses={status: {"model": schemas.Problem} for status in (400, 413, 422, 429)},
)


@router.get("/options", response_model=schemas.Options)
def options() -> Any:
    """The strategies and languages on offer."""
    try:
        languages = language_codes()
    except WordsieveError:
        languages = []
    listed = [{"name": n, "score": s.score, "summary": s.summary} for n, s in STRATEGIES.items()]
    return {"strategies": listed, "languages": languages}


@router.post("/board", response_model=schemas.Board)
def board(request: schemas.BoardRequest) -> Any:
    """Reads rows and typed text, and returns them in their standard form."""
    rows = read_rows(request.rows)
    if request.typed is not None:
        at = len(rows) if request.row is None else request.row - 1
        if request.row is not None and at >= len(rows):
            raise RowError(f"There is no row {request.row}.")
        if len(tokens(request.typed)) > 1:
            rows[at : at + 1] = read_rows(request.typed)
        else:
            before = game_at(request, rows[:at])
            word = checked_guess(before, request.typed)
            tiles = rows[at].tiles if rows[at:] else keyboard.starting_tiles(before, word)
            rows[at : at + 1] = [Row(word, tiles)]
    return _board(game_at(request, rows))


@router.post("/suggest", response_model=advice.Advice)
def suggest(request: schemas.SuggestRequest) -> Any:
    """Ranks the next guesses."""
    if request.strategy == "optimal":
        raise WordsieveError(
            "The page limits its work, so use best: it is optimal where it can be."
        )
    found = advice.suggest(game_at(request), request.strategy, top=request.top)
    return dataclasses.replace(found, candidates=found.candidates[: request.candidates])


@router.post("/groups", response_model=schemas.Groups)
def guess_groups(request: schemas.GroupsRequest) -> Any:
    """Shows how any guess compares, and how it splits the candidates."""
    game = game_at(request)
    suggestion = advice.assess(game, request.guess)
    return {"suggestion": suggestion, "groups": advice.groups_of(game, suggestion.word)}


@router.post("/letters", response_model=filtering.LetterCounts)
def letters(request: schemas.Position) -> Any:
    """Counts the candidates' letters."""
    return filtering.letter_counts(game_at(request))


@router.post("/play", response_model=schemas.Play)
def play(request: schemas.PlayRequest) -> Any:
    """Scores guesses against a secret word."""
    game = new_game(request.model_copy(update={"history": False, "date": None}))
    answer = hosting.secret_word(game.lexicon, request.seed)
    for guess in request.guesses:
        game = hosting.guessed(game, guess, answer)
    over = hosting.is_over(game)
    hints = [hosting.hint(game, answer, step) for step in range(0 if over else request.hints)]
    return {
        "board": _board(game),
        "hints": list(dict.fromkeys(hints)),
        "answer": answer if over else None,
        "share": hosting.share_text(game) if over else None,
    }


@router.post("/review", response_model=schemas.ReviewReply)
def review_game(request: schemas.ReviewRequest) -> Any:
    """Judges a finished game."""
    share = read_share(request.share) if request.share else Share()
    is_nyt = request.words in (None, "nyt") and not request.language and not request.length
    date = review.shared_date(share, request.date) if is_nyt else request.date
    game = new_game(request.model_copy(update={"date": date, "hard": request.hard or share.hard}))
    return payload(review.review_game(game, request.guesses, request.answer, share))


@router.post("/bench", response_model=schemas.BenchReply)
async def bench(request: schemas.BenchRequest, http: Request) -> Any:
    """Plays one strategy against many answers."""
    return await http.app.state.comparisons.run(request)


@router.post("/tree", response_model=schemas.TreePlace)
def tree(request: schemas.TreeRequest) -> Any:
    """Walks an optimal tree."""
    shipped = _shipped_tree(request.words, Mode.of(request.hard, strict=False))
    game, node = shipped.game, shipped.root
    for tiles in request.path:
        game = game.play(node.guess, tiles)
        if game.rows[-1].tiles not in node.after:
            raise RowError(f"The tree has no branch {game.rows[-1]}.")
        node = node.after[game.rows[-1].tiles]
    parts = sorted(groups(node.guess, game.candidates).items(), key=lambda p: (-len(p[1]), p[0]))
    following = {tiles: child.guess for tiles, child in node.after.items()}
    return {
        "rows": payload(game.rows),
        "guess": node.guess,
        "remaining": game.remaining,
        "total": sum(map(len, paths(node, game.candidates))),
        "branches": [
            {"tiles": t, "remaining": len(w), "guess": following.get(t)} for t, w in parts
        ],
    }


@cache
def _shipped_tree(words: str, mode: Mode) -> Tree:
    return load_tree(book_file(words, mode))


def _board(game: Game) -> dict[str, Any]:
    lexicon, tiles = game.lexicon, keyboard.key_tiles(game.rows)
    return {
        "title": title(game),
        "length": lexicon.length,
        "max_guesses": game.max_guesses,
        "rows": [{**payload(step.rows[-1]), "remaining": step.remaining} for step in steps(game)],
        "solved": game.solved,
        "keyboard": [
            [
                {"letter": k, "label": lexicon.spelling.capital(k), "tile": tiles.get(k)}
                for k in keys
            ]
            for keys in keyboard.keyboard(lexicon)
        ],
        "notices": lexicon.notices,
    }
