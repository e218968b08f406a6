"""A time zone as calendars read it.

icalendar's own has two faults: it gives an onset in the local time after a change of the clock,
and it lists onsets in a way of which ical.js reads only the first.
"""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar

#: In seconds. No zone changes its clock twice within it.
_STEP = 7 * 86_400


def zone_component(zone: ZoneInfo, first: datetime, last: datetime) -> icalendar.Timezone:
    """With an observance for each change of the clock between those moments."""
    component = icalendar.Timezone()
    component.add("tzid", zone.key)
    begin, end = int(first.timestamp()), int(last.timestamp())
    for onset in (begin, *_changes(zone, begin, end)):
        before, after = _offset(zone, onset - 1), datetime.fromtimestamp(onset, zone)
        part = icalendar.TimezoneDaylight() if after.dst() else icalendar.TimezoneStandard()
        part.add("dtstart", after.replace(tzinfo=None) - _offset(zone, onset) + before)
        part.add("tzoffsetfrom", before)
        part.add("tzoffsetto", _offset(zone, onset))
        part.add("tzname", after.tzname())
        component.add_component(part)
    return component


def _changes(zone: ZoneInfo, begin: int, end: int) -> Iterator[int]:
    for week in range(begin, end, _STEP):
        later = _offset(zone, week + _STEP)
        if _offset(zone, week) != later:
            seconds = range(week, week + _STEP)
            yield week + bisect_left(seconds, True, key=lambda at: _offset(zone, at) == later)


def _offset(zone: ZoneInfo, timestamp: int) -> timedelta:
    return datetime.fromtimestamp(timestamp, zone).utcoffset() or timedelta()
