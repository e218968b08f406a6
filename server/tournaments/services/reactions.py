"""What follows for tournaments from their games, and from changes to players and clubs."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.clubs.models import Club, Membership
from server.clubs.selectors import clubs
from server.core.errors import ApiError
from server.core.limits import PLACES_PASSED_ON
from server.games.models import Event, Game, Mode
from server.games.models.eligibility import league_of
from server.games.selectors.games import locked_games
from server.games.services import contests
from server.games.services.deleting import hand_over, stand_in_for
from server.realtime.announcing import LATEST_TOLD, announce
from server.tournaments.models import Entrant, EntrantState, News, Round, Tournament
from server.tournaments.selectors.tournaments import UNFINISHED, games_in, playing_on
from server.tournaments.services import entering, lifecycle, notices, telling


def note_ended_game(event: Event) -> None:
    """Those who are left in a race round may all be idle, so it is looked at again."""
    race = Tournament.objects.filter(contest=event.contest, mode=Mode.RACE)
    if event.game:
        race.update(due_at=timezone.now())
        announce(inbox_topic(event.game.player_id))


def note_closed_round(event: Event) -> None:
    for id in _ids(Tournament.objects.filter(contest=event.contest)):
        lifecycle.step(id)


def tell_podiums(event: Event) -> None:
    if closed := Round.objects.filter(contest=event.contest).select_related("contest").first():
        telling.of_podiums(lifecycle.locked(closed.tournament_id), closed)


def follow_update(player: Player) -> Iterator[None]:
    """A banned player holds nobody up, and a guest's new name is shown at once."""
    if not player.is_active:
        yield from _replace_organiser(player, player.organised.all())
    for id in _ids(Tournament.objects.filter(entrants__player=player, status__in=UNFINISHED)):
        with suppress(ApiError), lifecycle.changing(id) as tournament:  # it may just have gone
            if not player.is_active:
                entering.withdraw(tournament, player)
        yield
    for named_in in (Tournament.objects.filter(entrants__player=player), player.organised.all()):
        latest = named_in.order_by("-created_at").only("id")[:LATEST_TOLD]
        announce(*(each.topic for each in latest))


def remove(player: Player) -> Iterator[None]:
    """A deleted player's results pass to their stand-in, so that nobody's points change."""
    yield from _replace_organiser(player, player.organised.all())
    for id in _ids(Tournament.objects.filter(entrants__player=player).order_by("-created_at")):
        with suppress(ApiError), lifecycle.changing(id) as tournament:  # it may just have gone
            entering.withdraw(tournament, player)
            _hand_over(tournament, player)
        yield


def pass_on_places(guest: Player, player: Player) -> None:
    """The guest's places become the player's, with their games.

    Where the player has a place already, the guest's is given up, so that nobody chooses between
    two attempts.
    """
    theirs = guest.entries.filter(tournament__status__in=UNFINISHED)
    places = theirs.exclude(state=EntrantState.REMOVED).order_by("-id")
    for id in list(places.values_list("tournament", flat=True)[:PLACES_PASSED_ON]):
        with lifecycle.changing(id) as tournament:
            own, place = tournament.entrants.filter(player=player), places.filter(tournament=id)
            if own.exists() or league_of(player) != tournament.league:
                if place.filter(state=EntrantState.ENTERED).exists():
                    own.filter(state=EntrantState.LEFT).update(state=EntrantState.ENTERED)
                entering.withdraw(tournament, guest)
            else:
                for game in _locked_games(tournament, guest):
                    hand_over(game, player)
                place.update(player=player)
            announce(inbox_topic(player.id))


def withdraw_member(member: Membership) -> None:
    """The player is leaving a club, and can no longer see its tournaments."""
    player = member.player
    list(_replace_organiser(player, player.organised.filter(club=member.club_id)))
    entries = Entrant.objects.filter(player=player, tournament__club=member.club_id)
    unfinished = Tournament.objects.filter(entrants__in=entries, status__in=UNFINISHED)
    for id in _ids(unfinished.order_by("id")):
        with lifecycle.changing(id) as tournament:
            entering.withdraw(tournament, player)
    entries.update(unseen=False)
    notices.forget(Tournament.objects.filter(club=member.club_id), player)
    announce(inbox_topic(player.id))


def delete_with_club(club: Club) -> None:
    """A round that is under way has its time cut short, and the sweep closes it."""
    theirs = Tournament.objects.filter(club=club)
    notices.forget(theirs)
    for tournament in theirs.filter(status__in=UNFINISHED).select_for_update().order_by("id"):
        if tournament.contest:
            contests.cut_short(tournament.contest)
        entered = playing_on(tournament).values_list("player", flat=True)
        notices.tell(tournament, entered, News.CLUB_DELETED)
        announce(tournament.topic)
    entrants = Entrant.objects.filter(tournament__club=club).values_list("player", flat=True)
    announce(*map(inbox_topic, entrants.distinct()))
    theirs.delete()


def _replace_organiser(player: Player, theirs: QuerySet[Tournament]) -> Iterator[None]:
    """A club's tournament passes to an owner. Any other runs on by itself, if it has a start.

    It never passes to an entrant, who could then strike their rivals' results.
    """
    done: list[str] = []
    # Asked anew each time, since a weekly one that starts meanwhile makes another.
    while left := _ids(theirs.filter(status__in=UNFINISHED).exclude(id__in=done).order_by("id")):
        done.append(id := left[0])
        with suppress(ApiError), lifecycle.changing(id) as tournament:  # it may just have gone
            others = clubs.members(tournament.club_id or "").exclude(player=player)
            if heir := others.order_by("-owner", "id").first():
                tournament.organiser = heir.player
            elif not tournament.is_over:
                tournament.listed, tournament.weekly_from, tournament.moved_from = False, None, None
                lifecycle.resume(tournament)
                if tournament.starts_at is None:
                    lifecycle.end_early(tournament)
        yield


def _hand_over(tournament: Tournament, player: Player) -> None:
    mine = tournament.entrants.filter(player=player)
    games = _locked_games(tournament, player)
    if not games:
        mine.delete()
        return
    stand_in = stand_in_for(player)
    for game in games:
        hand_over(game, stand_in)
    mine.filter(state=EntrantState.ENTERED).update(state=EntrantState.LEFT)
    mine.update(player=stand_in, unseen=False)


def _locked_games(tournament: Tournament, player: Player) -> list[Game]:
    ids = games_in(tournament).filter(player=player).values("id")
    return list(locked_games().filter(id__in=ids).order_by("id"))


def _ids(tournaments: QuerySet[Tournament]) -> list[str]:
    return list(tournaments.values_list("id", flat=True))
