"""What every template knows."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from server.core import site
from server.core.words import worded


def about_site(request: HttpRequest | None = None) -> dict[str, object]:
    """Only a page that shows one of the operator's texts reads the database for it."""
    return {
        "site_name": settings.SITE_NAME,
        "invite_only": settings.INVITE_ONLY,
        "contact": SimpleLazyObject(lambda: worded(site.contact())),
        "welcome": SimpleLazyObject(site.welcome),
    }
