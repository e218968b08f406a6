"""Finds players, and what anyone may know of their play."""

from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from server.accounts.models import Player, name_key
from server.core.database import SQLITE
from server.games.models import Game
from server.games.models.kinds import KINDS

_LAST_CHARACTER = chr(0x10FFFF)


def players_beginning(text: str) -> QuerySet[Player]:
    """Those who could be challenged by name. Only the computer and the deleted have a space."""
    key = name_key(text)
    # SQLite uses the index only for a range, which PostgreSQL's collations would get wrong.
    start = (
        Q(name_key__range=(key, key + _LAST_CHARACTER)) if SQLITE else Q(name_key__startswith=key)
    )
    found = Player.objects.filter(start, guest=False, is_active=True)
    return found.exclude(name_key__contains=" ").order_by("name_key")


def public_games(player: Player) -> QuerySet[Game]:
    """The ended games that their kinds of contest show on a profile, newest first."""
    shown = (Q(contest__kind=name) & kind.on_profiles() for name, kind in KINDS.items())
    games = player.games.filter(reduce(or_, shown), ended_at__isnull=False)
    return games.select_related("deal", "contest").order_by("-created_at", "id")
