"""Quick pairing: the next to ask is matched with whoever has waited longest."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Challenge, Origin, Seat, Ticket, terms
from server.challenges.selectors.pairing import queue_for
from server.challenges.selectors.peace import kept_apart_from
from server.challenges.services import creating, lifecycle, seating
from server.core.database import writing
from server.deals.models import Shelf
from server.deals.services import deals
from server.games.services import playing


class Wait(NamedTuple):
    since: datetime
    reason: Literal["rival", "deal"]


def ask(
    player: Player, suits: int, charge: Callable[[], None], *, fresh: bool = False
) -> Challenge | Wait:
    """The player's race, or why there is none yet.

    It is the same race until that is decided or their game has ended, or they ask for a `fresh`
    one. `charge` is called before a race is made, and may refuse by raising.
    """
    mine = Ticket.objects.filter(player=player)
    known, told = mine.values_list("race_id", "told").first() or (None, False)
    if known:
        race = lifecycle.current(known)
        if fresh and (told or not race.in_lobby):
            _abandon(player, known)
        elif _awaits(race, player):
            return race if told else _tell(player, race)
    with writing():
        now = timezone.now()
        ticket = locked_ticket(player)
        if ticket.race and ticket.race_id != known:  # paired just now, by the rival's request
            return _tell(player, ticket.race)
        if ticket.race_id or ticket.suits != suits or ticket.asked_at < now - terms.TICKET_LIFE:
            ticket.since = now
        ticket.suits, ticket.asked_at, ticket.race = suits, now, None
        ticket.told = False
        ticket.save()
        return _match(ticket, player, charge)


@writing()
def withdraw(player: Player) -> None:
    """Leave the queue, and call off a race that was found but has not begun."""
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    if ticket is None:
        return
    if ticket.race_id:
        with lifecycle.changing(ticket.race_id) as race:
            if race.in_lobby and (seat := race.seat_of(player)):
                seating.vacate(race, seat)
    ticket.delete()


def locked_ticket(player: Player) -> Ticket:
    """Holding it, a player's requests for pairing go one at a time. A new one is in no queue."""
    long_ago = timezone.now() - 2 * terms.TICKET_LIFE
    idle = {"suits": 0, "since": long_ago, "asked_at": long_ago}
    return Ticket.objects.select_for_update().get_or_create(player=player, defaults=idle)[0]


@writing()
def _tell(player: Player, race: Challenge) -> Challenge:
    Ticket.objects.filter(player=player, race=race).update(told=True)
    return race


def _abandon(player: Player, race_id: str) -> None:
    with lifecycle.changing(race_id) as race:
        seat = race.seat_of(player)
        if seat and race.in_lobby:
            seating.vacate(race, seat)
    if seat and seat.game_id:
        playing.resign(player, seat.game_id, timezone.now())


def _awaits(race: Challenge, player: Player) -> bool:
    seat = race.seat_of(player)
    if race.contest.is_over or race.decided_for or seat is None:
        return False
    return seat.game is None or seat.game.playing


def _match(mine: Ticket, player: Player, charge: Callable[[], None]) -> Challenge | Wait:
    waiting = queue_for(player, mine.asked_at).filter(~kept_apart_from(player), suits=mine.suits)
    # A ticket is paired only under its lock, and no request waits for another's while holding one.
    theirs = waiting.select_for_update(of=["self"], skip_locked=True).order_by("since").first()
    if theirs is None:
        return Wait(mine.since, "rival")
    deal = deals.take(Shelf.CONTEST, mine.suits)
    if deal is None:
        return Wait(mine.since, "deal")
    charge()
    seats = [Seat(player=theirs.player), Seat(player=player)]
    race = creating.create(deal, Origin.PAIRING, creating.Options(), seats)
    Ticket.objects.filter(pk__in=[mine.pk, theirs.pk]).update(race=race)
    return _tell(player, race)
