"""Puts into players' inboxes what has been done to a tournament."""

from collections.abc import Iterable

from django.db.models import QuerySet

from server.accounts.models import Player, inbox_topic
from server.core.database import writing
from server.realtime.announcing import announce
from server.tournaments.models import CHANGES, News, Notice, Tournament
from server.tournaments.selectors.tournaments import playing_on


def tell(tournament: Tournament, player_ids: Iterable[str], news: News) -> None:
    """It takes the place of what they were told of it before. The tournament must be locked."""
    name = tournament.name if news == News.CLUB_DELETED else ""
    ids = list(player_ids)
    _about(tournament).filter(player__in=ids).delete()
    Notice.objects.bulk_create(
        Notice(player_id=id, tournament_id=tournament.id, news=news, name=name) for id in ids
    )
    announce(*map(inbox_topic, ids))


def tell_of_change(tournament: Tournament, *, time: bool, terms: bool) -> None:
    """Whoever has not yet seen a change of the other sort is told of both."""
    news = News.BOTH if time and terms else News.TIME if time else News.TERMS
    others = playing_on(tournament).exclude(player=tournament.organiser)
    entrants = set(others.values_list("player", flat=True))
    earlier = _about(tournament).filter(news__in=CHANGES).exclude(news=news)
    behind = entrants & set(earlier.values_list("player", flat=True))
    tell(tournament, entrants - behind, news)
    tell(tournament, behind, News.BOTH)


def forget_changes(tournament: Tournament, player: Player | None = None) -> None:
    changes = _about(tournament).filter(news__in=CHANGES)
    (changes.filter(player=player) if player else changes).delete()


def forget(tournaments: QuerySet[Tournament], player: Player | None = None) -> None:
    """What that player, or anyone, has been told of them."""
    notices = Notice.objects.filter(tournament_id__in=tournaments.values("id"))
    (notices.filter(player=player) if player else notices).delete()


@writing()
def mark_seen(player: Player, id: str) -> None:
    results = player.entries.filter(tournament=id, unseen=True).update(unseen=False)
    if Notice.objects.filter(player=player, tournament_id=id).delete()[0] or results:
        announce(inbox_topic(player.id))


def _about(tournament: Tournament) -> QuerySet[Notice]:
    return Notice.objects.filter(tournament_id=tournament.id)
