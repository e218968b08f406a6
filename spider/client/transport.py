"""Sends requests, and sends them again only when that cannot do anything twice."""

import logging
import math
import random
import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx

from spider.client.addresses import API_ROOT, server_address
from spider.client.errors import ApiError, BadAnswer, ClientError, Unreachable
from spider.errors import BadInput

log = logging.getLogger(__name__)

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_ASK_LATER = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
#: The routes that make nothing twice when they are sent the same `Idempotency-Key` again.
_KEYED = re.compile(r"/games|/challenges|/clubs|/tournaments|/daily/[^/]+/[^/]+/practice")


class Reply(NamedTuple):
    status: int
    body: Any


class _Request(NamedTuple):
    method: str
    path: str
    body: Mapping[str, object] | None
    repeatable: bool
    key: str | None


class _Setback(NamedTuple):
    error: ClientError
    retry: bool
    retry_after: float | None = None


def pauses() -> Iterator[float]:
    """Seconds to wait between attempts: doubling, and scattered so that clients do not bunch."""
    pause = _FIRST_PAUSE
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(2 * pause, _LONGEST_PAUSE)


class Transport:
    def __init__(self, url: str, token: str | None, timeout: float, patience: float) -> None:
        self.url = server_address(url)
        self.token = token.strip() if token else None
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise BadInput("the token has a character that no token has")
        self.timeout = timeout
        self.patience = patience
        #: Until a server has answered once, silence is more likely a wrong address than an outage.
        self.has_answered = False
        self._http = httpx.Client(base_url=self.url + API_ROOT, timeout=timeout)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        repeatable: bool,
    ) -> Reply:
        """`repeatable` says that the server may safely get this request twice."""
        deadline, backoff = time.monotonic() + self.patience, pauses()
        key = secrets.token_urlsafe(16) if method == "POST" and _KEYED.fullmatch(path) else None
        request = _Request(method, path, body, repeatable, key)
        while isinstance(outcome := self._attempt(request), _Setback):
            pause = max(outcome.retry_after or 0, next(backoff))
            if not outcome.retry or time.monotonic() + pause > deadline:
                raise outcome.error
            log.info("Trying again in %.1f s: %s", pause, outcome.error)
            time.sleep(pause)
        return outcome

    def _attempt(self, request: _Request) -> Reply | _Setback:
        # A session cookie would compete with the token, and need CSRF.
        self._http.cookies.clear()
        headers = self.headers | ({"Idempotency-Key": request.key} if request.key else {})
        try:
            response = self._http.request(
                request.method, request.path, json=request.body, headers=headers
            )
        except httpx.RequestError as cause:
            error = Unreachable(f"no answer from {self.url}: {cause or type(cause).__name__}")
            error.__cause__ = cause
            safe = request.repeatable or isinstance(cause, _NEVER_SENT)
            return _Setback(error, retry=safe and self.has_answered)
        self.has_answered = True
        answer = _decoded(response)
        if response.is_success and (answer is not None or not response.content):
            return Reply(response.status_code, answer)
        return self._setback(response, answer, request)

    def _setback(self, response: httpx.Response, answer: Any, request: _Request) -> _Setback:
        status, retry_after = response.status_code, _retry_after(response)
        if isinstance(answer, dict) and isinstance(answer.get("error"), dict):
            # A 503 may come from a proxy, or from a failed commit, after the change was stored.
            harmless = response.is_client_error or answer["error"].get("nothing_changed") is True
            safe = harmless or request.repeatable or request.key is not None
            refusal = ApiError(status, answer, retry_after)
            return _Setback(refusal, status in _ASK_LATER and safe, retry_after)
        if response.is_redirect:
            moved = f"{self.url} redirects to {response.headers.get('Location')}; use that address"
            return _Setback(BadAnswer(moved), retry=False)
        if response.is_server_error or status in _ASK_LATER:
            # This is a proxy speaking, which may already have passed the request on.
            error = Unreachable(f"{self.url} answered {status} {response.reason_phrase}")
            return _Setback(error, request.repeatable or response.is_client_error, retry_after)
        foreign = f"{self.url} answered {status}, but not as a Spider Arena server does"
        return _Setback(BadAnswer(foreign), retry=False)


def _decoded(response: httpx.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        return None


def _retry_after(response: httpx.Response) -> float | None:
    """The header holds seconds or a date."""
    header = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(header) if math.isfinite(float(header)) else None
    with suppress(ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return None
