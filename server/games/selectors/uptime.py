"""Measures time that passed while the server was up."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone

from server.games.models.uptime import LONGEST_SILENCE, Outage, Pulse

#: After an outage, a player has at least this long to come back.
TIME_TO_RETURN: Final = timedelta(seconds=30)


def after_uptime(start: datetime, span: timedelta) -> datetime:
    """When the server will have been up for `span` since `start`, if it stays up from now."""
    return after_uptimes([start], span)[0]


def after_uptimes(starts: Sequence[datetime], span: timedelta) -> list[datetime]:
    outages, ends = _outages_after(min(starts)) if starts else [], []
    for start in starts:
        end = start + span
        for began_at, ended_at in outages:
            if began_at < end and ended_at > start:
                end = max(end + (ended_at - max(began_at, start)), ended_at + TIME_TO_RETURN)
        ends.append(end)
    return ends


def uptime_ago(span: timedelta) -> datetime:
    """The moment since which the server has been up for `span`."""
    start = timezone.now() - span
    for began_at, ended_at in reversed(_outages_after(None)):
        if ended_at > start:
            start -= ended_at - began_at
    return start


def _outages_after(start: datetime | None) -> list[tuple[datetime, datetime]]:
    """Oldest first, with one that is still going on. The pulse is read before its outages."""
    now, heard_at = timezone.now(), Pulse.objects.values_list("at", flat=True).first()
    stored = Outage.objects.filter(ended_at__gt=start) if start else Outage.objects.all()
    outages = dict(stored.values_list("began_at", "ended_at"))
    if heard_at and now - heard_at > LONGEST_SILENCE:
        outages.setdefault(heard_at, now)
    return sorted(outages.items())
