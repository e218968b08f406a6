"""Where people reach this server."""

from django.conf import settings


def public_url(path: str = "") -> str:
    """The absolute form of `path`, fit to be shared."""
    return f"{settings.PUBLIC_URL or settings.LISTENING_URL}{path}"
