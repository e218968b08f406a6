"""A tournament as an iCalendar file."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.conf import settings
from django.db.models import Count, Sum
from django.utils import timezone

from server.core.errors import ApiError
from server.core.words import worded
from server.games.models import Phase
from server.tournaments.models import Tournament
from server.tournaments.payloads.time_zones import zone_component
from server.web.addresses import public_url
from spider.words import say

#: The file lists its time zone's changes of clock this far ahead.
ZONE_RULES_FOR = timedelta(days=10 * 366)
#: It has the latest this many weeks that were moved alone.
MOVED_WEEKS = 10


def calendar_text(tournament: Tournament) -> str:
    """A weekly series is one entry, whichever week is asked, so a later file replaces any other."""
    series = Tournament.objects.filter(series=tournament.series)
    latest = series.filter(following=None).first() or tournament
    if latest.starts_at is None:
        raise ApiError("not_found", say("This tournament has no time yet."))
    changes = series.aggregate(count=Sum("revision") + Count("id") - 1)["count"]
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//{settings.SITE_NAME}//Tournaments//EN")
    if latest.weekly_from:
        zone, now = ZoneInfo(latest.time_zone), timezone.now()
        first = min(latest.weekly_from, now) - timedelta(days=1)
        calendar.add_component(zone_component(zone, first, now + ZONE_RULES_FOR))
        events = list(_weekly_events(latest, zone))
    else:
        events = [_event(latest, latest.starts_at)]
    for event in events:
        event.add("sequence", changes)
        if latest.status == Phase.CANCELLED:
            event.add("status", "CANCELLED")
        calendar.add_component(event)
    text: str = calendar.to_ical().decode()
    return text


def _weekly_events(latest: Tournament, zone: ZoneInfo) -> Iterator[icalendar.Event]:
    """The rule, and then an exception for each week that was moved alone."""
    assert latest.weekly_from
    whole = _event(latest, latest.weekly_from.astimezone(zone))
    has_stopped = latest.status != Phase.OPEN and latest.status != Phase.CANCELLED
    until = {"until": latest.moved_from or latest.starts_at} if has_stopped else {}
    whole.add("rrule", {"freq": "weekly", **until})
    yield whole
    same_rule = Tournament.objects.filter(series=latest.series, weekly_from=latest.weekly_from)
    for week in same_rule.exclude(moved_from=None).order_by("-created_at")[:MOVED_WEEKS]:
        assert week.moved_from
        assert week.starts_at
        moved = _event(week, week.starts_at.astimezone(zone))
        moved.add("recurrence-id", week.moved_from.astimezone(zone))
        yield moved
        passed = week.moved_from
        while (passed := week.weekly_start_after(passed)) <= week.starts_at:
            whole.add("exdate", passed.astimezone(zone))


def _event(tournament: Tournament, start: datetime) -> icalendar.Event:
    event = icalendar.Event()
    url = public_url(tournament.page + ("/latest" if tournament.weekly_from else ""))
    # Not the site's name, or a change of that would double the event in every calendar.
    event.add("uid", f"{tournament.series}@spider-arena")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("duration", tournament.longest)
    event.add("summary", tournament.name)
    event.add("description", worded(say("A Spider Solitaire tournament: %(url)s", url=url)))
    event.add("url", url)
    return event
