"""When a day begins and its dailies close, in `SPIDER_TIME_ZONE`."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

#: Time to finish a game that was begun late in the day.
GRACE = timedelta(seconds=3600)


def day_ends(day: date) -> datetime:
    """In UTC, where adding an hour adds 3,600 s even on the night the clocks change."""
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def daily_closes(day: date) -> datetime:
    return day_ends(day) + GRACE


def topic(day: date, suits: int) -> str:
    return f"daily.{day}.{suits}"
