"""A club's own feed, which only the chat that the operator has set for it reads."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Final

from django.db.models import Max, OuterRef, QuerySet
from django.utils import timezone

from server.clubs.models import Club, ClubChat, ClubEvent
from server.clubs.selectors.clubs import in_league, members
from server.clubs.selectors.seasons import SCORING, attempts_of
from server.core.database import writing
from server.daily.models import Daily
from server.fairplay.selectors import is_screened
from server.games.models import Contest, Event, League, Status
from server.games.selectors.attempt_rows import rank_rows, rows_of
from server.games.services.events import NotYet
from server.public_events.payloads import Place
from server.public_events.services import chats, delivering
from server.public_events.services.delivering import Destination
from server.public_events.services.publishing import publish_podium

#: A contest's podium is posted, or corrected, for this long after it has closed.
NEWS_FOR: Final = timedelta(days=7)
#: Longer than that, so that a podium which has been posted is never taken for a new one.
KEPT_FOR: Final = timedelta(days=30)


@writing()
def connect(club: Club, url: str, service: str) -> ClubChat:
    """In place of any that it had. It gets what happens from now on."""
    last = ClubEvent.objects.filter(club=club).aggregate(last=Max("id"))["last"] or 0
    ClubChat.objects.filter(club=club).delete()
    return ClubChat.objects.create(club=club, url=url, service=service, cursor=last)


def destinations() -> Iterator[Destination]:
    own = ClubEvent.objects.filter(club=OuterRef("club"))
    for chat in delivering.due(ClubChat.objects.select_related("club"), own):
        feed = ClubEvent.objects.filter(club=chat.club)
        send = partial(chats.send, chat.url, club=chat.club.name)
        yield Destination(chat, feed, f"The chat of club {chat.club.id}", send)


def waiting_for(contest: Contest) -> QuerySet[ClubChat]:
    """The chats to which this contest's results would be news."""
    if contest.closed_at is None or contest.closed_at < timezone.now() - NEWS_FOR:
        return ClubChat.objects.none()
    return ClubChat.objects.filter(created_at__lte=contest.closed_at)


def tell_of_daily(event: Event) -> None:
    """Its podium among the people of each club that played it. Raises `NotYet`."""
    daily = Daily.objects.select_for_update(no_key=True).filter(contest=event.contest).first()
    if daily is None:
        return
    if not is_screened(daily.contest):
        raise NotYet
    about = {"page": daily.contest.page, "suits": daily.suits, "date": daily.date}
    for club_id in waiting_for(daily.contest).values_list("club", flat=True):
        places = list(_places(club_id, daily.contest))
        if places or ClubEvent.objects.filter(club=club_id, **about).exists():
            closed = ClubEvent(club_id=club_id, kind=ClubEvent.Kind.DAILY_CLOSED, **about)
            publish_podium(closed, places, club=club_id)


@writing()
def forget_old_events() -> None:
    ClubEvent.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _places(club_id: str, contest: Contest) -> Iterator[Place]:
    people = in_league(members(club_id), League.PEOPLE).filter(joined_at__lte=contest.closed_at)
    for rank, row in rank_rows(rows_of(attempts_of(people, [contest.id]).filter(SCORING))):
        yield Place(
            rank=rank,
            player_id=row.player_id,
            points=None,
            elapsed_ms=row.clock_ms if row.status == Status.WON else None,
            runs=row.runs,
            demoted=row.demoted,
        )
