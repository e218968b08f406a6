"""What follows for clubs from a result, a ban or a deleted account."""

from collections.abc import Iterator

from django.db.models import QuerySet

from server.accounts.models import Player
from server.clubs.models import KeptResult, Membership, Season, club_topic
from server.clubs.selectors import clubs as find
from server.clubs.selectors.seasons import SCORING, month_of, months_between
from server.clubs.services import clubs, seasons
from server.core.database import writing
from server.daily.models import Daily
from server.games.models import Event
from server.games.selectors.standings import FIGURES
from server.games.services.deleting import stand_in_for
from server.realtime.announcing import announce


def tell_of_result(event: Event) -> None:
    """A game has ended, or its result has changed."""
    if not (event.game and event.contest and event.contest.kind == "daily"):
        return
    club_ids = set(_clubs_of(event.game.player_id))
    if club_ids and event.kind == Event.Kind.RESULT_CHANGED:
        daily = Daily.objects.get(contest=event.contest)
        same = {"month": daily.date.replace(day=1), "suits": daily.suits}
        seasons.outdate(Season.objects.filter(club__in=club_ids, **same))
    announce(*map(club_topic, club_ids))


def tell_of_beginning(player: Player) -> None:
    """They have begun a daily."""
    announce(*map(club_topic, set(_clubs_of(player.id))))


def follow_update(player: Player) -> Iterator[None]:
    """A ban, or the lifting of one."""
    for club_id in set(_clubs_of(player.id)):
        with writing():
            clubs.locked(club_id)
            clubs.keep_an_owner(club_id)
            seasons.outdate(Season.objects.filter(club=club_id))
            announce(club_topic(club_id))
        yield


def remove(player: Player) -> Iterator[None]:
    """A deleted player leaves their clubs. Their finished seasons pass to their stand-in."""
    for club_id in list(find.current().filter(player=player).values_list("club", flat=True)):
        with writing():
            clubs.locked(club_id)
            if member := find.current().filter(club=club_id, player=player).first():
                clubs.end_membership(member)
        yield
    for membership_id in list(player.memberships.values_list("id", flat=True)):
        _hand_over(player, membership_id)
        yield


@writing()
def _hand_over(player: Player, membership_id: int) -> None:
    past = player.memberships.filter(id=membership_id).first()
    if past is None or past.left_at is None or clubs.locked(past.club_id) is None:
        return
    stand_in, first, end = stand_in_for(player), month_of(past.joined_at), month_of(past.left_at)
    games = player.games.filter(
        SCORING, contest__daily__date__gte=first, contest__daily__date__lt=end
    )
    kept = [KeptResult(player=stand_in, **row) for row in games.values("contest_id", *FIGURES)]
    KeptResult.objects.bulk_create(kept, ignore_conflicts=True)
    past.player = stand_in
    past.save(update_fields=["player"])
    seasons.outdate(Season.objects.filter(club=past.club_id, month__in=months_between(first, end)))


def _clubs_of(player_id: str) -> QuerySet[Membership, str]:
    """Past ones too, whose finished seasons still count the player."""
    return Membership.objects.filter(player=player_id).values_list("club", flat=True)
