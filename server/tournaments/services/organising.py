"""What an organiser does."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.conf import settings
from django.utils import timezone

from server.accounts.models import Player, inbox_topic, name_key
from server.accounts.selectors import lock_player
from server.api import rates
from server.api.fields import invalid_fields
from server.clubs.selectors import clubs
from server.clubs.services.clubs import locked
from server.core.database import writing
from server.core.errors import ApiError
from server.games.models import Game, League, Phase
from server.games.services import storage
from server.public_events.services import publishing
from server.realtime.announcing import announce
from server.tournaments.models import Entrant, Strike, Tournament, terms
from server.tournaments.selectors.tournaments import UNFINISHED, games_in, require_visible
from server.tournaments.services import lifecycle, notices, planning, removals, telling
from spider.words import say, say_counted


@writing()
def create(player: Player, given: Mapping[str, Any], id: str) -> Tournament:
    """`given` has the terms by their names in the API."""
    tournament = Tournament(
        id=id,
        series=id,
        organiser=player,
        club_id=given.get("club"),
        league=given.get("league", League.PEOPLE),
        time_zone=settings.TIME_ZONE,
    )
    planning.apply(tournament, given)
    if player.guest:
        raise ApiError("forbidden", say("Sign up to organise a tournament."))
    if tournament.club_id:
        locked(tournament.club_id)
        clubs.membership(player, tournament.club_id)
    lock_player(player)
    storage.charge_for_contest(player)
    if player.organised.filter(status__in=UNFINISHED).count() >= terms.MAX_UNFINISHED:
        message = say_counted(
            "An organiser may have at most %(count)s tournament that is not over. End one first.",
            "An organiser may have at most %(count)s tournaments that are not over. End one first.",
            terms.MAX_UNFINISHED,
        )
        raise ApiError("full", message)
    tournament.save(force_insert=True)
    rates.spend("rounds", player.id, tournament.round_count)
    lifecycle.advance(tournament)
    return tournament


def change(player: Player, id: str, given: Mapping[str, Any]) -> None:
    """Corrects its terms or its start, and tells its entrants."""
    with _organising(player, id) as tournament:
        _require_unfinished(tournament)
        if tournament.status != Phase.OPEN:
            raise ApiError("begun", say("The tournament has started."))
        before = copy(tournament)
        planning.apply(tournament, given)
        told = set(planning.FIELDS.values()) - {"listed"}
        new_terms = any(getattr(before, name) != getattr(tournament, name) for name in told)
        new_time = before.starts_at != tournament.starts_at
        new_terms |= not new_time and bool(before.weekly_from) != bool(tournament.weekly_from)
        if new_terms or new_time:
            paid = 0 if new_time and _repeats(before) else before.round_count
            rates.spend("rounds", player.id, max(1, tournament.round_count - paid))
            notices.tell_of_change(tournament, time=new_time, terms=new_terms)


def schedule(player: Player, id: str, given: Mapping[str, Any]) -> None:
    """A start that is left out is cleared, and so is `weekly`, unless one week alone is moved."""
    change(player, id, {"starts_at": None, **({} if given["once"] else {"weekly": False}), **given})


def start(player: Player, id: str) -> None:
    """Starting it again changes nothing."""
    with _organising(player, id) as tournament:
        _require_unfinished(tournament)
        if tournament.status == Phase.OPEN:
            if _repeats(tournament):
                rates.spend("rounds", player.id, tournament.round_count)
            lifecycle.begin(tournament, timezone.now() + tournament.countdown)


def set_paused(player: Player, id: str, paused: bool) -> None:
    """A round that is under way plays on. After a pause, the break runs on to its usual end."""
    with _organising(player, id) as tournament:
        _require_unfinished(tournament)
        if tournament.status == Phase.OPEN:
            raise ApiError("not_started")
        if paused:
            tournament.paused_at = tournament.paused_at or timezone.now()
        else:
            lifecycle.resume(tournament)


def end(player: Player, id: str) -> None:
    """An owner of its club may do this too."""
    with _organising(player, id, or_owner=True) as tournament:
        if not tournament.is_over:
            lifecycle.end_early(tournament)


def remove(player: Player, id: str, username: str) -> None:
    with _organising(player, id) as tournament:
        _require_unfinished(tournament)
        entrant = _entrant_named(tournament, username)
        if entrant.player == player:
            raise invalid_fields({"player": [say("To go yourself, leave the tournament.")]})
        removals.remove(tournament, entrant.player)


def readmit(player: Player, id: str, username: str) -> None:
    """Readmitting someone who has not been removed changes nothing."""
    with _organising(player, id) as tournament:
        removals.readmit(tournament, _entrant_named(tournament, username).player)


def strike(player: Player, id: str, username: str, number: int, reason: str) -> None:
    with _organising(player, id) as tournament:
        game = _game_of(tournament, username, number)
        if game.playing:
            raise ApiError("playing")
        Strike.objects.update_or_create(
            game=game, defaults={"tournament": tournament, "reason": reason}
        )
        telling.of_changed_results(tournament, number)


def reinstate(player: Player, id: str, username: str, number: int) -> None:
    with _organising(player, id) as tournament:
        tournament.strikes.filter(game=_game_of(tournament, username, number)).delete()
        telling.of_changed_results(tournament, number)


def stop(tournament: Tournament) -> None:
    """For an operator."""
    with lifecycle.changing(tournament.id) as tournament:
        if not tournament.is_over:
            lifecycle.end_early(tournament)


def unlist(tournament: Tournament) -> None:
    """For an operator. It takes in the whole weekly series, whose events leave the feed too."""
    done: set[str] = set()
    while left := Tournament.objects.filter(series=tournament.series).exclude(id__in=done).first():
        with lifecycle.changing(left.id) as week:
            week.listed, week.moderated = False, True
            telling.take_back(week)
        done.add(left.id)


def impose_name(tournament: Tournament, name: str) -> None:
    """For a moderator. It takes in every week of the series that has the name, and their events."""
    same = Tournament.objects.filter(series=tournament.series, name=tournament.name)
    while left := same.exclude(name=name).order_by("-created_at").first():
        with lifecycle.changing(left.id) as week:
            week.name, week.moderated = name, True
            entrants = week.entrants.values_list("player", flat=True)
            announce(*map(inbox_topic, entrants))
            publishing.rename(week.page, name)


@contextmanager
def _organising(player: Player, id: str, *, or_owner: bool = False) -> Iterator[Tournament]:
    with lifecycle.changing(id) as tournament:
        require_visible(tournament, player)
        club_id = tournament.club_id if or_owner else None
        owns_club = club_id and clubs.membership(player, club_id).owner
        if tournament.organiser_id != player.id and not owns_club:
            raise ApiError("forbidden", say("Only the organiser can do that."))
        yield tournament


def _repeats(tournament: Tournament) -> bool:
    """Bringing such a one forward makes the next one sooner, so it counts as making that."""
    return tournament.weekly_from is not None or tournament.series != tournament.id


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise ApiError("closed", say("The tournament is over."))


def _entrant_named(tournament: Tournament, username: str) -> Entrant:
    if entrant := tournament.entrants.filter(player__name_key=name_key(username)).first():
        return entrant
    raise ApiError("not_found", say("Nobody of that name has entered."))


def _game_of(tournament: Tournament, username: str, number: int) -> Game:
    games = games_in(tournament).filter(player=_entrant_named(tournament, username).player_id)
    if game := games.filter(contest__round__number=number).first():
        return game
    raise ApiError("not_found", say("That player has no game in that round."))
