"""Whether everything that the service needs is there."""

import os
import tempfile
import time
from functools import lru_cache
from pathlib import Path

from django import db
from django.conf import settings
from django.utils import timezone
from redis import Redis, RedisError

from server.core.database import SQLITE, writing
from server.core.statements import change
from server.daily.models import Daily
from server.deals.models import Deal, Shelf
from spider.cards import SUIT_COUNTS

#: More than any one move needs.
_TRIAL_BYTES = 256 * 1024
_TRIAL_TABLE = """
    CREATE TEMPORARY TABLE room
    AS SELECT repeat('x', 1000) FROM generate_series(1, %s)
"""


def checks() -> dict[str, bool]:
    return _database_checks() | ({"redis": _redis_answers()} if settings.REDIS_URL else {})


def _database_checks() -> dict[str, bool]:
    pool = Deal.objects.filter(shelf=Shelf.CONTEST).values_list("suits", flat=True)
    dailies = Daily.objects.filter(date=timezone.localdate()).values_list("suits", flat=True)
    wanted = set(SUIT_COUNTS)
    try:
        stocked = {"pool": set(pool) == wanted, "dailies": set(dailies) == wanted}
    except db.Error:
        return {"database": False, "disk": False, "pool": False, "dailies": False}
    return {"database": True, "disk": _has_room(int(time.monotonic())), **stocked}


@lru_cache(maxsize=1)
def _has_room(second: int) -> bool:
    """Whether the database's disk takes new data. Anyone can ask, so it is tried once a second."""
    try:
        if SQLITE:
            folder = Path(db.connection.settings_dict["NAME"]).parent
            with tempfile.TemporaryFile(dir=folder) as file:
                file.write(os.urandom(_TRIAL_BYTES))
        else:
            with writing():
                change(_TRIAL_TABLE, _TRIAL_BYTES // 1000)
                change("DROP TABLE room")
    except (OSError, db.Error):
        return False
    return True


def ping_redis() -> None:
    """Raises `RedisError`."""
    with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1) as redis:
        redis.ping()


def _redis_answers() -> bool:
    try:
        ping_redis()
    except RedisError:
        return False
    return True
