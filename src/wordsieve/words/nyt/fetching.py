"""Fetches past answers from the New York Times."""

import os
from calendar import timegm
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email.utils import parsedate
from time import sleep

import httpx
import tenacity

from wordsieve.errors import WordsieveError
from wordsieve.messages import quote
from wordsieve.version import __version__
from wordsieve.words.nyt import history, puzzles

DEFAULT_ADDRESS = "https://www.nytimes.com/svc/wordle/v2"

_TIMEOUT_SECONDS = 10.0
_ATTEMPTS = 5
_ATTEMPTS_AFTER_A_BAD_DAY = 2
_LONGEST_WAIT_SECONDS = 60.0
_BAD_DAYS_IN_A_ROW = 5
_MAX_REPLY_BYTES = 100_000
# These concern the client or the whole service. Any other failure may be one day's alone.
_REFUSALS = (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN, httpx.codes.TOO_MANY_REQUESTS)
_NO_CONNECTION = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)


@dataclass(frozen=True)
class Update:
    """What an update achieved. Every day that it got is stored, however it ended."""

    added: int
    failed: dict[int, str]
    """Why each failed day failed."""
    stopped: str | None
    """Why it gave up early, if it did."""


@dataclass
class _Failure(Exception):
    """Why a day could not be fetched."""

    reason: str
    stops: bool = False
    """Whether the whole service is out of use, so that asking for other days would be rude."""
    retry_after: float | None = None
    """The least number of seconds to wait, if asking again may help."""


def days_to_fetch() -> list[int]:
    """The missing puzzles, latest first, since those help most. None is today's anywhere."""
    return history.missing_days(history.stored_history(), puzzles.first_unfinished())


def update(
    days: Sequence[int],
    address: str | None = None,
    pause: float = 0.25,
    on_day: Callable[[], None] = lambda: None,
) -> Update:
    """Fetch and store some days one at a time, `pause` seconds apart."""
    address = (address or os.environ.get("WORDSIEVE_HISTORY_URL") or DEFAULT_ADDRESS).rstrip("/")
    if not address.startswith(("http://", "https://")):
        raise WordsieveError(f"{quote(address)} is not an http or https address.")
    added = streak = 0
    failed: dict[int, str] = {}
    headers = {"User-Agent": f"wordsieve/{__version__}", "Accept": "application/json"}
    with httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as client:
        for index, number in enumerate(days):
            sleep(pause if index else 0)
            try:
                if number >= puzzles.first_unfinished():
                    raise _Failure("it is not yet over everywhere")
                retry = _retrying(pause, _ATTEMPTS_AFTER_A_BAD_DAY if streak else _ATTEMPTS)
                reply = retry(_get, client, f"{address}/{puzzles.date_of(number)}.json")
                added += history.store_days({number: _answer_in(reply, number)}).added
                streak = 0
            except _Failure as failure:
                if failure.stops:
                    return Update(added, failed, failure.reason)
                failed[number], streak = failure.reason, streak + 1
            if streak == _BAD_DAYS_IN_A_ROW:
                return Update(added, failed, f"{streak} replies in a row were of no use")
            on_day()
    return Update(added, failed, None)


def _retrying(pause: float, attempts: int) -> tenacity.Retrying:
    """A policy that doubles its wait at each attempt, or waits longer if the service asks."""
    doubling = tenacity.wait_exponential(2 * max(pause, 0.05), max=_LONGEST_WAIT_SECONDS)

    def retry_after(state: tenacity.RetryCallState) -> float | None:
        error = state.outcome.exception() if state.outcome else None
        return error.retry_after if isinstance(error, _Failure) else None

    return tenacity.Retrying(
        retry=lambda state: retry_after(state) is not None,
        wait=lambda state: max(doubling(state), retry_after(state) or 0),
        stop=tenacity.stop_after_attempt(attempts),
        sleep=sleep,
        reraise=True,
    )


def _get(client: httpx.Client, url: str) -> httpx.Response:
    """The reply to one request, if it is a success."""
    try:
        reply = client.get(url)
    except (httpx.InvalidURL, UnicodeError) as error:
        raise WordsieveError(f"Cannot use the address {quote(url, 200)}: {error}.") from error
    except httpx.TransportError as error:
        reason = f"the service cannot be reached ({error or type(error).__name__})"
        raise _Failure(reason, isinstance(error, _NO_CONNECTION), retry_after=0) from error
    except httpx.HTTPError as error:
        raise _Failure(f"the reply is damaged ({error})") from error
    if reply.status_code == httpx.codes.OK:
        return reply
    is_busy = reply.status_code == httpx.codes.TOO_MANY_REQUESTS or reply.is_server_error
    wait = _asked_wait(reply) if is_busy else None
    if wait and wait > _LONGEST_WAIT_SECONDS:
        raise _Failure(f"the service asks for a wait of {wait:.0f} seconds", stops=True)
    reason = f"the service answered with status {reply.status_code}"
    raise _Failure(reason, reply.status_code in _REFUSALS, wait)


def _asked_wait(reply: httpx.Response) -> float:
    """The seconds that Retry-After asks for, as a number or as a time by the service's clock."""
    asked = reply.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked)
    until = parsedate(asked)
    now = parsedate(reply.headers.get("Date")) or puzzles.now().utctimetuple()
    try:
        return timegm(until) - timegm(now) if until else 0
    except (ValueError, OverflowError):
        return 0


def _answer_in(reply: httpx.Response, number: int) -> str:
    try:
        fields = reply.json() if len(reply.content) <= _MAX_REPLY_BYTES else None
        answer, day = fields["solution"].lower(), fields["print_date"]  # type: ignore[index]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _Failure("the reply is damaged") from error
    if day != str(puzzles.date_of(number)):
        raise _Failure(f"the reply is for {quote(day)}")
    if not history.ANSWER.fullmatch(answer):
        raise _Failure(f"the answer {quote(answer)} is not five letters")
    return str(answer)
