"""Counts requests against `server.core.limits.RATES`, in Redis if there is one."""

import hashlib
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.core.cache.backends.locmem import LocMemCache
from redis import RedisError

from server.core.errors import ApiError
from server.core.limits import RATES
from spider.words import joined, say

logger = logging.getLogger(__name__)

#: After a failure Redis is left alone this long, so that requests do not each wait for it.
REDIS_REST_SECONDS = 5

_local = LocMemCache("rates", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
_redis_rests_until = 0.0


def spend(name: str, caller: str, amount: int = 1) -> None:
    """Count `amount`, or count nothing and raise `rate_limited` with the seconds to wait."""
    with spending(name, caller, amount):
        pass


@contextmanager
def spending(name: str, caller: str, amount: int = 1) -> Iterator[None]:
    """`spend`, but it is given back if the block refuses the request."""
    if not settings.RATE_LIMITS:
        yield
        return
    rate = RATES[name]
    window, used_seconds = divmod(time.time(), rate.seconds)
    who = hashlib.blake2b(caller.encode(), digest_size=12).hexdigest()
    key = f"rate:{name}:{who}:{window:.0f}"
    try:
        if _count(key, amount, rate.seconds) > rate.requests:
            wait = math.ceil(rate.seconds - used_seconds)
            message = joined(rate.refusal, say("Try again in %(seconds)s s.", seconds=wait))
            raise ApiError("rate_limited", message, retry_after=wait)
        yield
    except ApiError:
        _count(key, -amount, rate.seconds)
        raise


def _count(key: str, amount: int, seconds: int) -> int:
    """While Redis is down, each process counts for itself."""
    global _redis_rests_until
    if settings.REDIS_URL and time.monotonic() >= _redis_rests_until:
        try:
            return _increment(_shared(), key, amount, seconds)
        except RedisError:
            logger.warning("Redis is not available; rate limits are counted in this process")
            _redis_rests_until = time.monotonic() + REDIS_REST_SECONDS
    return _increment(_local, key, amount, seconds)


def _increment(counts: BaseCache, key: str, amount: int, seconds: int) -> int:
    try:
        return counts.incr(key, amount)
    except ValueError:
        return amount if counts.add(key, amount, seconds + 1) else counts.incr(key, amount)


@cache
def _shared() -> BaseCache:
    """One client for the process; `django.core.cache.cache` would connect anew for each request."""
    return caches.create_connection("default")
