"""The calendar file, as ical.js reads it. Thunderbird uses that library."""

import json
import subprocess
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from server.web.frontend import FRONTEND_DIR
from tests.browser.programs import missing, program
from tests.server.tournaments.scenes import BREAK, correct, let_it_start, organise

WEEKS = 160
READER = """
import { readFileSync } from "node:fs";
import ICAL from "ical.js";
const calendar = ICAL.Component.fromString(readFileSync(0, "utf8"));
const event = new ICAL.Event(calendar.getFirstSubcomponent("vevent"));
const starts = [];
for (let weeks = event.iterator(), next; starts.length < %d && (next = weeks.next()); )
  starts.push(event.getOccurrenceDetails(next).startDate.toUnixTime());
console.log(JSON.stringify(starts));
"""


def fetch(caller, path):
    return caller.send("GET", f"{path}/calendar.ics").content


def starts_in(text):
    if not (FRONTEND_DIR / "node_modules/ical.js").is_dir():
        missing("ical.js, which `make lint` installs")
    command = [program("node"), "--input-type=module", "--eval", READER % WEEKS]
    read = subprocess.run(command, input=text, cwd=FRONTEND_DIR, capture_output=True)
    assert read.returncode == 0, read.stderr
    return [datetime.fromtimestamp(start, UTC) for start in json.loads(read.stdout)]


def weekly(host, starts_at="2031-03-13T19:00Z", time_zone="Europe/London", **terms):
    return organise(host, starts_at=starts_at, weekly=True, time_zone=time_zone, **terms)


@pytest.mark.parametrize(
    "zone", ["Europe/London", "America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "UTC"]
)
@pytest.mark.parametrize("hour", [0, 3, 19])
def test_every_week_is_read_at_its_local_time(clock, host, zone, hour):
    """On Sundays, so that some begin just before a change of the clock, and some just after."""
    first = datetime(2031, 3, 16, hour, 15, tzinfo=ZoneInfo(zone))
    path = weekly(host, first.isoformat(), zone)
    expected = [(first + timedelta(weeks=n)).astimezone(UTC) for n in range(WEEKS)]
    assert starts_in(fetch(host, path)) == expected


def test_onsets_are_in_the_local_time_before_them(clock, host):
    [zone] = icalendar.Calendar.from_ical(fetch(host, weekly(host))).timezones
    onsets = [f"{part.name} {part.DTSTART:%F %R}" for part in zone.subcomponents[1:3]]
    assert onsets == ["DAYLIGHT 2031-03-30 01:00", "STANDARD 2031-10-26 02:00"]


def test_a_moved_week_is_an_exception_and_the_series_goes_on(clock, host):
    def first_weeks():
        return [f"{start:%m-%d %R}" for start in starts_in(fetch(host, first))[:4]]

    first = weekly(host)
    second = let_it_start(clock, host, first)
    host.post(f"{second}/schedule", starts_at="2031-03-21T20:00Z", once=True)
    assert first_weeks() == ["03-13 19:00", "03-21 20:00", "03-27 19:00", "04-03 18:00"]
    host.post(f"{second}/schedule", starts_at="2031-03-28T20:00Z", once=True)
    let_it_start(clock, host, second)
    assert first_weeks() == ["03-13 19:00", "03-28 20:00", "04-03 18:00", "04-10 18:00"]


def test_the_sequence_rises_with_every_change_of_one_entry(clock, host):
    def note():
        event = icalendar.Calendar.from_ical(fetch(host, first)).events[0]
        seen.append((event.sequence, event["uid"], event.get("status")))

    first, seen = weekly(host), []
    note()
    for day in (14, 15):
        host.post(f"{first}/schedule", starts_at=f"2031-03-{day}T19:00Z", weekly=True)
        note()
    correct(host, first, name="Shield")
    note()
    second = let_it_start(clock, host, first)
    correct(host, second, rounds=3)
    note()
    host.post(f"{second}/end")
    note()
    sequences, uids, statuses = zip(*seen, strict=True)
    assert list(sequences) == sorted(set(sequences))
    assert (len(set(uids)), statuses) == (1, (*[None] * 5, "CANCELLED"))


def test_a_name_stays_text(clock, host, visitor):
    name = "Cup; with, marks\\ END:VEVENT " + "é" * 25
    path = organise(host, name=name, time_limit=600)
    visitor.get(f"{path}/calendar.ics", 404)
    host.post(f"{path}/schedule", starts_at="2031-03-25T19:00+01:00")
    [event] = icalendar.Calendar.from_ical(fetch(visitor, path)).events
    assert (event["summary"], event.duration) == (name, timedelta(seconds=1200 + BREAK))
    assert event["url"].endswith(path)
    assert starts_in(fetch(visitor, path)) == [datetime(2031, 3, 25, 18, tzinfo=UTC)]
