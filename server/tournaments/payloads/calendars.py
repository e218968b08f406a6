"""A tournament as an iCalendar file."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.conf import settings
from django.utils import timezone

from server.core.errors import ApiError
from server.core.words import worded
from server.games.models import Phase
from server.tournaments.models import Tournament
from server.web.addresses import public_url
from spider.words import say

#: The file lists its time zone's changes of clock this far ahead.
ZONE_RULES_FOR = timedelta(days=10 * 366)


def calendar_text(tournament: Tournament) -> str:
    """A weekly series is one event, so a later file replaces an earlier one in a calendar."""
    if tournament.starts_at is None:
        raise ApiError("not_found", say("This tournament has no time yet."))
    start = tournament.starts_at
    event = icalendar.Event()
    url = public_url(tournament.page + ("/latest" if tournament.weekly_from else ""))
    # Not the site's name, or a change of that would double the event in every calendar.
    event.add("uid", f"{tournament.series}@spider-arena")
    event.add("dtstamp", timezone.now())
    event.add("summary", tournament.name)
    event.add("description", worded(say("A Spider Solitaire tournament: %(url)s", url=url)))
    event.add("url", url)
    event.add("duration", tournament.longest)
    if tournament.status == Phase.CANCELLED and not tournament.following_id:
        event.add("status", "CANCELLED")
    if tournament.weekly_from:
        start = tournament.weekly_from.astimezone(ZoneInfo(tournament.time_zone))
        event.add("rrule", {"freq": "weekly"})
    event.add("dtstart", start)
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//{settings.SITE_NAME}//Tournaments//EN")
    calendar.add_component(event)
    calendar.add_missing_timezones(start.date() - timedelta(days=1), start.date() + ZONE_RULES_FOR)
    text: str = calendar.to_ical().decode()
    return text
