"""What tournaments have waiting for a player: one line for each, and a call if it is urgent."""

from datetime import datetime
from typing import Annotated, TypedDict, cast

from django.utils import timezone

from server.accounts.models import Player
from server.accounts.payloads import CallJson, CallsJson, call_json
from server.api.times import Time, iso
from server.core.words import worded
from server.games.models import Phase
from server.games.payloads import PhaseName
from server.tournaments.models import News, Notice, Tournament, terms
from server.tournaments.selectors.tournaments import awaiting, notices_of
from server.web.addresses import public_url
from spider.words import Sentence, say

#: The newest this many of each sort are in an inbox.
MOST_NOTICES = 50


class ReminderJson(TypedDict):
    id: Annotated[str, "The tournament's."]
    url: Annotated[str, "Its page, or the listings if it has been deleted."]
    name: str
    status: PhaseName
    news: Annotated[str, "What is waiting, in words for the caller."]
    until: Annotated[Time | None, "When it starts, or when the round closes."]
    dismissible: Annotated[bool, "It stays until `seen` is called."]


class RemindersJson(CallsJson):
    tournaments: Annotated[list[ReminderJson], "A round to play, a start, a change or a result."]


def reminders_json(player: Player) -> RemindersJson:
    waiting = awaiting(player, timezone.now() + terms.STARTS_SOON, MOST_NOTICES)
    lines = {tournament.id: _reminder_json(tournament) for tournament, _ in waiting}
    if notices := notices_of(player, MOST_NOTICES):
        found = Tournament.objects.in_bulk([notice.tournament_id for notice in notices])
        for notice in notices:
            id = notice.tournament_id
            if id not in lines or lines[id]["status"] == "open":
                lines[id] = _notice_json(notice, found.get(id))
    calls = (_call_json(tournament, playing) for tournament, playing in waiting)
    return {"tournaments": list(lines.values()), "calls": [call for call in calls if call]}


def _call_json(tournament: Tournament, playing: bool) -> CallJson | None:
    """A race's call is the same before its round has begun and after."""
    name, contest = tournament.name, tournament.contest
    start = contest.opens_at if contest else tournament.due_round_at
    if not (playing or (tournament.is_race and start and not contest)):
        return None
    named = {"tournament": name, "round": tournament.round}
    return call_json(
        f"{tournament.id}.{tournament.round}",
        tournament.page,
        say("Your clock is running in round %(round)s of “%(tournament)s”.", **named),
        start if tournament.is_race else None,
        say("Round %(round)s of “%(tournament)s” is about to begin.", **named),
    )


def _reminder_json(tournament: Tournament) -> ReminderJson:
    contest, until, name = tournament.contest, None, tournament.name
    if tournament.status == Phase.FINISHED:
        news = say("“%(tournament)s” has finished.", tournament=name)
    elif tournament.is_over:
        news = say("“%(tournament)s” was cancelled.", tournament=name)
    elif tournament.status == Phase.OPEN:
        news, until = say("“%(tournament)s” starts soon.", tournament=name), tournament.starts_at
    elif tournament.window and contest and contest.closes_at:
        until = contest.closes_at
        named = {"tournament": name, "round": tournament.round, "rounds": tournament.round_count}
        if (until - timezone.now()).total_seconds() <= terms.LAST_CALL * tournament.window:
            news = say("“%(tournament)s” closes round %(round)s of %(rounds)s soon.", **named)
        else:
            news = say("“%(tournament)s” has opened round %(round)s of %(rounds)s.", **named)
    else:
        news = say("“%(tournament)s” is under way.", tournament=name)
    return _line(tournament, news, until, dismissible=tournament.is_over)


def _notice_json(notice: Notice, tournament: Tournament | None) -> ReminderJson:
    if tournament is None:
        gone = Tournament(id=notice.tournament_id, name=notice.name, status=Phase.CANCELLED)
        line = _line(gone, _news(News.CLUB_DELETED, gone.name), None, dismissible=True)
        return line | {"url": public_url("/listings")}
    coming = tournament.status == Phase.OPEN and notice.news != News.REMOVED
    news = _news(notice.news, tournament.name)
    if notice.news == News.TIME and tournament.starts_at is None:
        news = say("“%(tournament)s” starts when the organiser says.", tournament=tournament.name)
    return _line(tournament, news, tournament.starts_at if coming else None, dismissible=True)


def _news(news: str, name: str) -> Sentence:
    sentences: dict[str, Sentence] = {
        News.TIME: say("“%(tournament)s” has a new time.", tournament=name),
        News.TERMS: say("“%(tournament)s” has new terms.", tournament=name),
        News.BOTH: say("“%(tournament)s” has a new time and new terms.", tournament=name),
        News.REMOVED: say("The organiser has removed you from “%(tournament)s”.", tournament=name),
        News.READMITTED: say("You may play in “%(tournament)s” again.", tournament=name),
        News.CLUB_DELETED: say(
            "“%(tournament)s” was called off, because its club was deleted.", tournament=name
        ),
    }
    return sentences[news]


def _line(
    tournament: Tournament, news: Sentence, until: datetime | None, *, dismissible: bool
) -> ReminderJson:
    return {
        "id": tournament.id,
        "url": public_url(tournament.page),
        "name": tournament.name,
        "status": cast(PhaseName, tournament.status),
        "news": worded(news),
        "until": iso(until),
        "dismissible": dismissible,
    }
