"""The operator's own texts. They are read only where they are shown, and never kept in a process,
so a change holds everywhere at once."""

from django import db
from django.conf import settings

from server.core.models import SiteTexts


def texts() -> SiteTexts:
    return SiteTexts.objects.first() or SiteTexts()


def contact() -> str:
    """Whom players are told to ask. It may be a `Sentence`."""
    return _if_readable().contact or settings.CONTACT


def welcome() -> str:
    return _if_readable().welcome


def _if_readable() -> SiteTexts:
    """For pages and refusals that are still of use while the database is away."""
    try:
        return texts()
    except (db.OperationalError, db.InterfaceError):
        return SiteTexts()
