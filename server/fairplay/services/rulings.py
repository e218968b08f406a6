"""Tells a player that a result of theirs was held, voided or let stand."""

from django.db.models import Q, QuerySet

from server.accounts.models import Player, inbox_topic
from server.core.database import writing
from server.fairplay.models import Case
from server.games.models import Event
from server.realtime.announcing import announce


def tell_of_change(event: Event) -> None:
    """A game has ended, or its result has changed."""
    if event.game and (event.game.held or event.kind == Event.Kind.RESULT_CHANGED):
        Case.objects.get_or_create(game=event.game)
        _tell(Case.objects.filter(game=event.game))


def tell_of_signs(event: Event) -> None:
    """A contest has closed, so the signs against its results can be named."""
    against = ~Q(signs=[]) & (Q(game__held=True) | Q(game__voided=True))
    _tell(Case.objects.filter(against | Q(unseen=True), game__contest=event.contest))


@writing()
def mark_seen(player: Player, game_id: str) -> None:
    if Case.objects.filter(game=game_id, game__player=player, unseen=True).update(unseen=False):
        announce(inbox_topic(player.id))


def _tell(cases: QuerySet[Case]) -> None:
    if players := list(cases.values_list("game__player", flat=True)):
        cases.update(unseen=True)
        announce(*map(inbox_topic, players))
