"""Fetches past answers from the New York Times."""

import contextlib
import datetime
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from time import sleep

import httpx

from wordsieve.errors import WordsieveError
from wordsieve.messages import quoted
from wordsieve.nyt import history, puzzles
from wordsieve.version import __version__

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

    __json__ = ("added", "failed", "stopped")

    added: int
    failed: dict[int, str]
    """Why each failed day failed."""
    stopped: str | None
    """Why it gave up early, if it did."""


class _Unavailable(Exception):
    """The service cannot be used now, so asking for other days would be rude and futile."""


class _BadDay(Exception):
    """One day's reply is of no use."""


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
        raise WordsieveError(f"{quoted(address)} is not an http or https address.")
    added = streak = 0
    failed: dict[int, str] = {}
    headers = {"User-Agent": f"wordsieve/{__version__}", "Accept": "application/json"}
    with httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as client:
        for index, number in enumerate(days):
            sleep(pause if index else 0)
            try:
                if number >= puzzles.first_unfinished():
                    raise _BadDay("it is not yet over everywhere")
                attempts = _ATTEMPTS_AFTER_A_BAD_DAY if streak else _ATTEMPTS
                reply = _get(client, f"{address}/{puzzles.date_of(number)}.json", pause, attempts)
                added += history.store_days({number: _answer_in(reply, number)}).added
                streak = 0
            except _BadDay as error:
                failed[number], streak = str(error), streak + 1
            except _Unavailable as error:
                return Update(added, failed, str(error))
            if streak == _BAD_DAYS_IN_A_ROW:
                return Update(added, failed, f"{streak} replies in a row were of no use")
            on_day()
    return Update(added, failed, None)


def _get(client: httpx.Client, url: str, pause: float, attempts: int) -> httpx.Response:
    """A successful reply, after waiting out a busy or failing service."""
    wait = 0.0
    failure: Exception = _Unavailable()
    for attempt in range(attempts):
        sleep(wait)
        wait = min(max(pause, 0.05) * 2 ** (attempt + 1), _LONGEST_WAIT_SECONDS)
        try:
            reply = client.get(url)
        except httpx.DecodingError as error:
            raise _BadDay("the reply is damaged") from error
        except httpx.TooManyRedirects as error:
            raise _BadDay("the service redirects without end") from error
        except (httpx.InvalidURL, UnicodeError) as error:
            raise WordsieveError(f"Cannot use the address {quoted(url, 200)}: {error}.") from error
        except httpx.HTTPError as error:
            problem = f"the service cannot be reached ({error or type(error).__name__})"
            failure = (_Unavailable if isinstance(error, _NO_CONNECTION) else _BadDay)(problem)
            continue
        if reply.status_code == httpx.codes.OK:
            return reply
        problem = f"the service answered with status {reply.status_code}"
        failure = (_Unavailable if reply.status_code in _REFUSALS else _BadDay)(problem)
        if reply.status_code != httpx.codes.TOO_MANY_REQUESTS and not reply.is_server_error:
            break
        wait = max(wait, _asked_wait(reply))
        if wait > _LONGEST_WAIT_SECONDS:
            raise _Unavailable(f"the service asks for a wait of {wait:.0f} seconds")
    raise failure


def _asked_wait(reply: httpx.Response) -> float:
    """The seconds that Retry-After asks for, as a number or as a time by the service's clock."""
    asked = reply.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return float(asked)
    until, now = _moment(asked), _moment(reply.headers.get("Date", "")) or puzzles.now()
    return (until - now).total_seconds() if until else 0


def _moment(text: str) -> datetime.datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)
    return None


def _answer_in(reply: httpx.Response, number: int) -> str:
    try:
        fields = reply.json() if len(reply.content) <= _MAX_REPLY_BYTES else None
        answer, day = fields["solution"].lower(), fields["print_date"]  # type: ignore[index]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _BadDay("the reply is damaged") from error
    if day != str(puzzles.date_of(number)):
        raise _BadDay(f"the reply is for {quoted(day)}")
    if not history.ANSWER.fullmatch(answer):
        raise _BadDay(f"the answer {quoted(answer)} is not five letters")
    return str(answer)
