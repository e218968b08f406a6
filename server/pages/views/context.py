"""What every template knows."""

from django.conf import settings
from django.http import HttpRequest

from server.core.words import worded


def house_rules(request: HttpRequest | None = None) -> dict[str, object]:
    return {"invite_only": settings.INVITE_ONLY, "contact": worded(settings.CONTACT)}
