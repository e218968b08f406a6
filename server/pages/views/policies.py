"""The house rules, and what this installation does with its players' data."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from server.clubs.models import ClubChat
from server.core import site


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules.html", {"rules": site.texts().rules})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    """A test holds the page's fixed periods to those in the code."""
    in_use = {
        "email": settings.EMAIL_ENABLED,
        "providers": bool(settings.SIGN_IN_PROVIDERS),
        "fair_play": settings.FAIR_PLAY,
        "guest_days": settings.GUEST_DAYS,
        "rate_limits": settings.RATE_LIMITS,
        "chats": bool(settings.CHAT_URLS),
        "club_chats": ClubChat.objects.exists(),
        "webhooks": bool(settings.WEBHOOKS),
    }
    return render(request, "site/privacy.html", in_use)
