from typing import Any

from rest_framework import serializers

from server.accounts.models import MAX_NAME_LENGTH
from server.api.fields import Boolean, DealNumber, Id, Input, Integer, Suits, Text
from server.api.paging import PageQuery
from server.challenges.models import Senders, terms
from server.core.words import worded
from server.games.models import League, Mode, Phase
from spider.words import say

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class NewChallenge(Input):
    example = {"mode": "race", "suits": 2}

    mode = serializers.ChoiceField(
        Mode.values, required=False, help_text="Needed unless `game` or `computer` is given."
    )
    suits = Suits(required=False, help_text="Needed unless `game` is given.")
    number = DealNumber(**_OPTIONAL, help_text="Play a friendly on this open deal.")
    game = Id(required=False, help_text="An ended game of yours, to carry in as your result.")
    opponent = Text(
        max_length=2 * MAX_NAME_LENGTH,
        trim_whitespace=True,
        required=False,
        help_text="A username. They are invited, and a seat is kept for them.",
    )
    computer = serializers.ChoiceField(
        list(terms.SECONDS_A_MOVE), required=False, help_text="Race the computer at this strength."
    )
    seats = Integer(
        min_value=terms.MIN_SEATS,
        max_value=terms.MAX_SEATS,
        **_OPTIONAL,
        help_text="2 by default; 50 with `game` and no `opponent`.",
    )
    undo = Boolean(default=True)
    listed = Boolean(default=False, help_text="Show a race in the listings, for anyone to join.")
    time_limit = Integer(
        min_value=terms.MIN_LIMIT,
        max_value=terms.MAX_LIMIT,
        **_OPTIONAL,
        help_text="In seconds. By default a race has 30 minutes, and an async challenge none.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if value is not None}
        if "game" in given:
            _forbid(given, "game", "suits", "number", "computer")
            _imply(given, "game", mode=Mode.ASYNC)
        elif "computer" in given:
            _forbid(given, "computer", "opponent")
            _imply(given, "computer", mode=Mode.RACE, seats=terms.MIN_SEATS)
        needed = ["mode"] if "game" in given else ["mode", "suits"]
        if missing := [name for name in needed if name not in given]:
            raise serializers.ValidationError(
                dict.fromkeys(missing, worded(say("This field is required.")))
            )
        if given["listed"] and (given["mode"] != Mode.RACE or "computer" in given):
            raise serializers.ValidationError(
                {"listed": worded(say("Only a race between players can be listed."))}
            )
        return given


def _forbid(given: dict[str, Any], cause: str, *names: str) -> None:
    if extra := [name for name in names if name in given]:
        fault = say("It cannot go with `%(field)s`.", field=cause)
        raise serializers.ValidationError(dict.fromkeys(extra, worded(fault)))


def _imply(given: dict[str, Any], cause: str, **values: object) -> None:
    for name, value in values.items():
        if given.setdefault(name, value) != value:
            fault = say("With `%(field)s` it must be %(value)s.", field=cause, value=value)
            raise serializers.ValidationError({name: worded(fault)})


class PairingWish(Input):
    example = {"suits": 2}

    suits = Suits()
    mode = serializers.ChoiceField(Mode.values, default=Mode.RACE.value)
    fresh = Boolean(default=False, help_text="Resign from the race that you were last given.")


class Seats(Input):
    example = {"seats": 8}

    seats = Integer(min_value=terms.MIN_SEATS, max_value=terms.MAX_SEATS)


class Removal(Input):
    example = {"player": "bob"}

    player = Text(max_length=2 * MAX_NAME_LENGTH, help_text="A username.")


class MyChallengesQuery(PageQuery):
    invited = serializers.BooleanField(default=False, help_text="Only unanswered invitations.")
    status = serializers.ChoiceField(Phase.values, required=False)
    rival = Text(
        max_length=2 * MAX_NAME_LENGTH, required=False, help_text="Only those this player played."
    )


class LadderQuery(PageQuery):
    league = serializers.ChoiceField(League.values, default=League.PEOPLE.value)


class BlocksQuery(PageQuery):
    player = Text(max_length=2 * MAX_NAME_LENGTH, required=False, help_text="Only this username.")


class NewInvitationChoice(Input):
    example = {"senders": "known"}

    senders = serializers.ChoiceField(
        Senders.values,
        help_text="`registered` at first. `known` is those with whom the caller has played a "
        "challenge or shares a club.",
    )
