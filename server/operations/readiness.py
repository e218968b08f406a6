"""Whether everything that the service needs is there."""

from django import db
from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from redis import RedisError

from server.api.failures import error_response
from server.daily.models import Daily
from server.deals.models import Deal, Shelf
from server.errors import ApiError
from server.hosting.health import ping_redis
from spider.cards import SUIT_COUNTS


def ready(request: HttpRequest) -> JsonResponse:
    found = checks()
    if failing := [name for name, passed in found.items() if not passed]:
        message = f"Not ready: {', '.join(failing)}."
        return error_response(ApiError("not_ready", message, checks=found))
    return JsonResponse({"status": "ok", "checks": found})


def checks() -> dict[str, bool]:
    return _database_checks() | ({"redis": _redis_answers()} if settings.REDIS_URL else {})


def _database_checks() -> dict[str, bool]:
    pool = Deal.objects.filter(shelf=Shelf.CONTEST).values_list("suits", flat=True)
    dailies = Daily.objects.filter(date=timezone.localdate()).values_list("suits", flat=True)
    wanted = set(SUIT_COUNTS)
    try:
        return {"database": True, "pool": set(pool) == wanted, "dailies": set(dailies) == wanted}
    except db.Error:
        return {"database": False, "pool": False, "dailies": False}


def _redis_answers() -> bool:
    try:
        ping_redis()
    except RedisError:
        return False
    return True
