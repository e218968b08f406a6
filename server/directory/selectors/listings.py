"""Finds what is live or coming."""

from typing import Any

from django.db.models import QuerySet

from server.games.models.kinds import KINDS


def listed() -> QuerySet[Any, tuple[Any, ...]]:
    """The id, group and time of each, in the order in which they are listed."""
    found = (kind.listing.find() for kind in KINDS.values() if kind.listing)
    first, *others = (rows.values_list("id", "group", "at") for rows in found)
    return first.union(*others, all=True).order_by("group", "at", "id")
