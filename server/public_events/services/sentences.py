"""An event as a chat post, in the active language."""

import re
from datetime import date
from typing import Final, assert_never

from django.conf import settings
from django.utils import formats

from server.core.words import worded
from server.public_events.payloads import PlaceJson, PublicEventJson
from spider.words import Sentence, say, say_counted

#: What some chat takes for a mention, a command, an emoji, a link or markup. Each service escapes
#: in its own way, or not at all, so these give way to their full-width twins, which mean nothing.
_ACTIVE: Final = re.compile(
    r"""
      [@#$*~`|\[\]<>\\/]
    | :(?!\s|$)
    | &(?=\#?\w+;)
    | (?<![a-zA-Z0-9])_ | _(?![a-zA-Z0-9])
    """,
    re.VERBOSE,
)
_TO_FULL_WIDTH: Final = 0xFEE0
#: What would make a bare host name a link. The last three count as dots in one.
_DOT_IN_HOST: Final = re.compile(r"\.(?=[^\s.])|[\u3002\uff0e\uff61](?=[a-zA-Z])")
#: Line breaks, controls, and marks that would turn the rest of the post around.
_UNSEEN: Final = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def post_for(event: PublicEventJson, club: str = "") -> str:
    """No line begins with a player's words, where a chat would look for a heading or a list."""
    data = event["data"]
    parts = [settings.SITE_NAME, as_text(club), worded(_headline(event))]
    parts += [worded(_place(place)) for place in data["podium"]]
    line = " · ".join(filter(None, parts))
    # That page shows the name which the operator has taken out of the feed.
    return line if event["type"] == "round.cancelled" else f"{line}\n{data['url']}"


def as_text(name: str) -> str:
    """It reads as `name` does, and does nothing in any chat."""
    name = _DOT_IN_HOST.sub("\N{ONE DOT LEADER}", _UNSEEN.sub(" ", name).strip())
    return _ACTIVE.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), name)


def _headline(event: PublicEventJson) -> Sentence:
    data = event["data"]
    name, number, suits = as_text(data["name"] or ""), data["round"], data["suits"]
    day = formats.date_format(date.fromisoformat(data["date"])) if data["date"] else ""
    match event["type"]:
        case "daily.opened":
            return say_counted(
                "The %(count)s-suit daily of %(date)s is open.",
                "The %(count)s-suit daily of %(date)s is open.",
                suits,
                date=day,
            )
        case "daily.closed":
            return say_counted(
                "The %(count)s-suit daily of %(date)s has closed.",
                "The %(count)s-suit daily of %(date)s has closed.",
                suits,
                date=day,
            )
        case "daily.corrected":
            return say_counted(
                "The results of the %(count)s-suit daily of %(date)s have been corrected.",
                "The results of the %(count)s-suit daily of %(date)s have been corrected.",
                suits,
                date=day,
            )
        case "round.opened":
            return say("Round %(number)s of “%(name)s” has begun.", number=number, name=name)
        case "round.closed":
            return say("Round %(number)s of “%(name)s” has ended.", number=number, name=name)
        case "round.corrected":
            return say(
                "The results of round %(number)s of “%(name)s” have been corrected.",
                number=number,
                name=name,
            )
        case "round.cancelled":
            return say("A tournament that was under way has been taken off the listings.")
        case "tournament.finished":
            return say("The tournament “%(name)s” has finished.", name=name)
        case "tournament.corrected":
            return say("The final results of “%(name)s” have been corrected.", name=name)
        case "tournament.cancelled":
            return say("The tournament “%(name)s” has been cancelled.", name=name)
        case unknown:
            assert_never(unknown)


def _place(place: PlaceJson) -> Sentence:
    who = {"rank": place["rank"], "player": as_text(place["player"])}
    if (points := place["points"]) is not None:
        shown = formats.number_format(points, 1 if points % 1 else 0)
        return say("%(rank)s. %(player)s (points: %(points)s)", points=shown, **who)
    if place["elapsed_ms"] is None:
        return say_counted(
            "%(rank)s. %(player)s (%(count)s run)",
            "%(rank)s. %(player)s (%(count)s runs)",
            place["runs"] or 0,
            **who,
        )
    minutes, seconds = divmod(place["elapsed_ms"] // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    time = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    if place["demoted"]:
        return say("%(rank)s. %(player)s (won in %(time)s, looked ahead)", time=time, **who)
    return say("%(rank)s. %(player)s (won in %(time)s)", time=time, **who)
