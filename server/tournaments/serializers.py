from datetime import datetime
from functools import cache
from typing import Any, get_args
from zoneinfo import available_timezones

from django.utils import timezone
from rest_framework import serializers

from server.accounts.models import MAX_NAME_LENGTH
from server.api.fields import Boolean, Id, Input, Integer, Moment, Suits, Text, Title
from server.core.words import worded
from server.games.models import League, Mode
from server.tournaments.models import terms
from server.tournaments.payloads.tournaments import LEADERS, Detail
from spider.words import say

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
_WEEKLY = "Repeat it at the local time of `starts_at`."
_LISTED = "Show it in the listings and the feed of events."
_FIXED = "It cannot be changed."
_time_zones = cache(available_timezones)


def _seconds(about: str) -> Integer:
    least, most = terms.MIN_SECONDS, terms.MAX_SECONDS
    return Integer(min_value=least, max_value=most, **_OPTIONAL, help_text=about)


class _Start(Input):
    example = {"starts_at": None}

    starts_at = Moment(**_OPTIONAL, help_text="With this, it starts by itself.")
    time_zone = Text(
        max_length=64,
        required=False,
        help_text="Such as Europe/Paris. It stays if left out, and is at first the server's.",
    )

    def validate_starts_at(self, start: datetime | None) -> datetime | None:
        now = timezone.now()
        if start and start < now - terms.CLOCK_SLACK:
            raise serializers.ValidationError(worded(say("That time has passed.")))
        if start and start > now + terms.LONGEST_NOTICE:
            raise serializers.ValidationError(worded(say("It may be at most a year ahead.")))
        return start

    def validate_time_zone(self, name: str) -> str:
        if name not in _time_zones():
            raise serializers.ValidationError(worded(say("Use a name such as Europe/Paris.")))
        return name


class Schedule(_Start):
    weekly = Boolean(required=False, help_text=_WEEKLY)
    once = Boolean(default=False, help_text="Move this week alone. Later weeks keep their time.")


class ChangedTerms(_Start):
    """Whatever is left out stays, but a new `mode` brings its own defaults for the times."""

    example = {"name": "Tuesday evening", "rounds": 4}

    name = Title(max_length=terms.MAX_NAME, required=False)
    mode = serializers.ChoiceField(Mode.values, required=False)
    suits = Suits(required=False)
    rounds = Integer(min_value=1, max_value=terms.MAX_ROUNDS, required=False)
    time_limit = _seconds(
        "Seconds for each game. By default a race has 30 minutes, and async none."
    )
    window = _seconds("Seconds for which an async round is open. A day by default.")
    undo = Boolean(required=False)
    listed = Boolean(required=False, help_text=_LISTED)
    weekly = Boolean(required=False, help_text=_WEEKLY)
    league = serializers.ChoiceField(League.values, required=False, help_text=_FIXED)
    club = Id(**_OPTIONAL, help_text=_FIXED)

    def get_fields(self) -> dict[str, Any]:
        about = "Seconds between rounds. By default a race has 60, and async none."
        return {**super().get_fields(), "break": _seconds(about)}


class NewTournament(ChangedTerms):
    """Whatever is left out takes its default."""

    example = {"name": "Tuesday evening", "mode": "race", "suits": 2, "rounds": 3}

    name = Title(max_length=terms.MAX_NAME)
    mode = serializers.ChoiceField(Mode.values)
    suits = Suits()
    rounds = Integer(min_value=1, max_value=terms.MAX_ROUNDS)
    undo = Boolean(default=True)
    listed = Boolean(default=False, help_text=_LISTED)
    weekly = Boolean(default=False, help_text=_WEEKLY)
    league = serializers.ChoiceField(League.values, default=League.PEOPLE.value)
    club = Id(**_OPTIONAL, help_text="The id of a club of yours. Only its members will see it.")


class DetailQuery(Input):
    detail = serializers.ChoiceField(
        get_args(Detail),
        default="full",
        help_text="With `round`, only the latest round has its standings. "
        f"`brief` cuts those to {LEADERS}, and leaves the totals out.",
    )


class NamedEntrant(Input):
    example = {"player": "bob"}

    player = Text(max_length=2 * MAX_NAME_LENGTH, help_text="A username.")


class NamedResult(NamedEntrant):
    example = {"player": "bob", "round": 1}

    round = Integer(min_value=1, max_value=terms.MAX_ROUNDS)


class NewStrike(NamedResult):
    reason = Title(
        max_length=terms.MAX_REASON, allow_blank=True, default="", help_text="Everyone sees it."
    )


class TournamentName(Input):
    example = {"name": "Tuesday evening"}

    name = Title(max_length=terms.MAX_NAME)
