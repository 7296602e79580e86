"""Requests that say who is asking, and that are repeated while a server is busy or the line is down."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlsplit

import requests
import urllib3

from ...common.errors import InputError
from ...common.progress import Progress

PAUSES = (1, 2, 4, 8, 15, 30, 60, 60, 120)  # in seconds, after each failure in a row
_PAUSES_FOR_A_STRANGER = 2  # A host that has never answered is more likely mistyped than busy.
_LONGEST_PAUSE = 3600
_TIMEOUT = 60
_BUSY = {408, 429, 500, 502, 503, 504}
_MISSING = {403, 404, 410}  # S3 answers 403 for a file that it lacks.
_BROKEN_LINE = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
    urllib3.exceptions.HTTPError,
)


class MissingResourceError(InputError):
    """The server says that nothing is at the address."""


class TryAgain(Exception):
    """A request has failed in a way that may pass. `advanced` says that it brought some of what was wanted."""

    def __init__(self, reason: str, response: requests.Response | None = None, *, advanced: bool = False) -> None:
        super().__init__(reason)
        self.advanced, self.seconds = advanced, 0.0
        if response is not None:
            with suppress(KeyError, urllib3.exceptions.InvalidHeader):
                self.seconds = urllib3.Retry().parse_retry_after(response.headers["Retry-After"])


def user_agent() -> str:
    """In the form that Wikimedia's policy asks for. The contact is the user's, as it is they who send the requests."""
    contact = quote(os.environ.get("KILOLINK_CONTACT", "").strip(), safe="@:/;+=?&%# ")
    return f"Kilolink/{version('kilolink')} ({contact or 'dump loader bot'}) requests/{version('requests')}"


def shown(url: str) -> str:
    """A URL without its password and query, which may be secret."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Web(requests.Session):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.headers["User-Agent"] = user_agent()
        self._answered: set[str] = set()

    def once(self, method: str, url: str, **options: Any) -> requests.Response:
        """One attempt, for use within `persistently`."""
        response = self.request(method, url, timeout=_TIMEOUT, **options)
        self._answered.add(urlsplit(url).netloc)
        if response.status_code in _BUSY:
            response.close()
            raise TryAgain(status_of(response), response)
        return response

    def persistently[T](self, url: str, attempt: Callable[[], T]) -> T:
        failures = 0
        while True:
            try:
                return attempt()
            except requests.exceptions.SSLError as error:
                raise InputError(f"{shown(url)} has no connection that can be trusted: {_cause(error)}") from error
            except _BROKEN_LINE as error:
                failure = TryAgain(_cause(error))
            except TryAgain as error:
                failure = error
            except requests.RequestException as error:
                raise InputError(f"{shown(url)} could not be read: {_cause(error)}") from error
            failures = 0 if failure.advanced else failures
            pauses = PAUSES if urlsplit(url).netloc in self._answered else PAUSES[:_PAUSES_FOR_A_STRANGER]
            if failure.seconds > _LONGEST_PAUSE:
                raise InputError(
                    f"{shown(url)} asks for a pause of {failure.seconds / 60:,.0f} minutes: try again then"
                )
            if failures == len(pauses):
                raise InputError(f"{shown(url)} could not be read: {failure}. The same command goes on from here")
            pause = max(failure.seconds, pauses[failures])
            self.progress.note(f"{shown(url)}: {failure}; trying again in {pause:.0f} s")
            time.sleep(pause)
            failures += 1

    def find(self, url: str, method: str = "GET") -> requests.Response | None:
        """The answer, or None if the server has no such file."""
        options = {"headers": {"Accept-Encoding": "identity"}} if method == "HEAD" else {}
        response = self.persistently(url, lambda: self.once(method, url, **options))
        if response.status_code in _MISSING:
            return None
        require_ok(url, response)
        return response


def status_of(response: requests.Response) -> str:
    return f"the server answers {response.status_code} {response.reason}".strip()


def require_ok(url: str, response: requests.Response) -> None:
    if response.status_code not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        refusal = (
            MissingResourceError if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE) else InputError
        )
        raise refusal(f"{shown(url)} could not be read: {status_of(response)}")


def _cause(error: BaseException) -> str:
    """The innermost error, as the outer ones repeat it among the names of connection pools."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(error) or type(error).__name__
