"""What a player does: enter, play a round, and leave."""

from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.core.errors import ApiError
from server.games.models import Game, League
from server.games.models.eligibility import league_of
from server.games.services import contests, playing
from server.realtime.announcing import announce
from server.tournaments.models import EntrantState, Tournament, terms
from server.tournaments.selectors.tournaments import (
    game_id_in_round,
    games_in,
    playing_on,
    require_visible,
)
from server.tournaments.services import lifecycle, notices
from spider.words import Grouped, say, say_counted


def join(player: Player, id: str) -> None:
    """Joining again changes nothing."""
    with lifecycle.changing(id) as tournament:
        require_visible(tournament, player)
        mine = tournament.entrants.filter(player=player).first()
        if mine and mine.state == EntrantState.ENTERED:
            return
        if mine and mine.state == EntrantState.REMOVED:
            raise ApiError("forbidden", say("The organiser has removed you from this tournament."))
        if league_of(player) != tournament.league:
            if tournament.league == League.BOTS:
                raise ApiError("forbidden", say("This tournament is for bots."))
            raise ApiError("forbidden", say("This tournament is for people."))
        if not tournament.takes_entrants:
            raise ApiError("closed", say("This tournament has no round left to enter."))
        if mine is None:
            _require_room(tournament)
        tournament.entrants.update_or_create(
            player=player, defaults={"state": EntrantState.ENTERED}
        )
        announce(inbox_topic(player.id))


def leave(player: Player, id: str) -> None:
    with lifecycle.changing(id) as tournament:
        require_visible(tournament, player)
        withdraw(tournament, player)


def withdraw(tournament: Tournament, player: Player) -> None:
    """The tournament must be locked. Whoever has played keeps their place in its standings."""
    mine = tournament.entrants.filter(player=player, state=EntrantState.ENTERED)
    if tournament.is_over:
        return
    removed = tournament.entrants.filter(player=player, state=EntrantState.REMOVED)
    if games_in(tournament).filter(player=player).exists():
        mine.update(state=EntrantState.LEFT)
        removed.update(state_before=EntrantState.LEFT)
        resign_round(tournament, player)
    else:
        mine.delete()
        removed.update(state_before="")
    notices.forget_changes(tournament, player)
    announce(inbox_topic(player.id))


def resign_round(tournament: Tournament, player: Player) -> None:
    """The tournament must be locked. A round whose time is up is left for `contests` to close."""
    contest, now = tournament.contest, timezone.now()
    if contest and not contest.is_due(now) and (game_id := game_id_in_round(tournament, player)):
        playing.resign(player, game_id, now)


def play(player: Player, tournament: Tournament) -> Game | None:
    """The player's one game of the round under way. In an async round, this begins it."""
    game_id = game_id_in_round(tournament, player)
    if game_id is None and tournament.contest and not tournament.is_race:
        with lifecycle.changing(tournament.id) as locked:
            contest, now = locked.contest, timezone.now()
            entered = playing_on(locked).filter(player=player).exists()
            if contest and entered and contest.takes_entrants(now):
                game_id = contests.enter(contest, player, now)[0].id
                announce(inbox_topic(player.id))
    return playing.current(player, game_id, timezone.now()) if game_id else None


def require_place(tournament: Tournament) -> None:
    if tournament.entrants.exclude(state=EntrantState.REMOVED).count() >= terms.MAX_ENTRANTS:
        raise ApiError(
            "full",
            say_counted(
                "A tournament may have at most %(count)s entrant.",
                "A tournament may have at most %(count)s entrants.",
                terms.MAX_ENTRANTS,
            ),
        )


def _require_room(tournament: Tournament) -> None:
    require_place(tournament)
    if tournament.entrants.count() >= terms.MAX_EVER_ENTERED:
        message = say_counted(
            "A tournament may have at most %(count)s entrant, counting those who were removed.",
            "A tournament may have at most %(count)s entrants, counting those who were removed.",
            Grouped(terms.MAX_EVER_ENTERED),
        )
        raise ApiError("full", message)
