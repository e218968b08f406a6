"""A rematch: the same room and terms on a fresh sealed deal, never rated."""

from django.db.models import Q

from server.accounts.models import Player
from server.challenges.models import Answer, Challenge, Origin, Seat, challenge_topic, terms
from server.challenges.services import computer, creating, lifecycle, peace
from server.core.errors import ApiError
from server.deals.services import deals
from server.games.models import Contest, Phase
from server.games.services import storage
from server.realtime.announcing import announce
from spider.words import say

_CANCELLED = Contest.Status.CANCELLED


def rematch(player: Player, challenge_id: str) -> tuple[str, bool]:
    """The id of the challenge's one rematch, and whether it was made just now."""
    asked = lifecycle.current(challenge_id)
    with lifecycle.changing(_last_played(asked)) as old:
        removed = _removed_since(old)
        if player in removed or not any(s.player == player for s in old.seated + asked.seated):
            raise ApiError("forbidden", say("Only its players can ask for a rematch."))
        if made_before := _next_for(player, old):
            return made_before.id, False
        if not (old.contest.is_closed or old.decided_for):
            raise ApiError("not_finished")
        origin = Origin.COMPUTER if old.origin == Origin.COMPUTER else Origin.REMATCH
        if origin == Origin.COMPUTER:
            computer.require_room(player)
        seats = _seats(old, player, removed)
        size = max(len(seats), old.room_seats, terms.MIN_SEATS)
        seats += [Seat(player=each, answer=Answer.REMOVED) for each in removed]
        contest = old.contest
        options = creating.Options(
            old.mode, size, contest.undo, contest.time_limit, series=old.series
        )
        storage.charge_for_contest(player)
        made = creating.create(deals.take_sealed(contest.deal.suits), origin, options, seats)
        _lead_on(old, made)
        return made.id, True


def _last_played(challenge: Challenge) -> str:
    """Asking at an abandoned rematch is asking again at the challenge that it followed."""
    if challenge.phase != Phase.CANCELLED:
        return challenge.id
    earlier = Challenge.objects.filter(series=challenge.series, contest__lt=challenge.contest_id)
    played = earlier.exclude(contest__status=_CANCELLED).order_by("-contest")
    return played.values_list("id", flat=True).first() or challenge.id


def _removed_since(old: Challenge) -> list[Player]:
    """By the host of that race, or of an abandoned rematch of it."""
    later = Q(challenge__contest__gt=old.contest_id, challenge__contest__status=_CANCELLED)
    seats = Seat.in_order().filter(
        Q(challenge=old) | later, challenge__series=old.series, answer=Answer.REMOVED
    )
    return list(dict.fromkeys(seat.player for seat in seats))[-terms.MAX_SEATS :]


def _next_for(player: Player, old: Challenge) -> Challenge | None:
    """Its rematch, or a later one if the room has raced on without the player."""
    found = None
    while old.rematch and old.rematch.phase != Phase.CANCELLED:
        found = old = old.rematch
        if any(seat.player == player for seat in found.seated):
            break
    return found


def _seats(old: Challenge, asker: Player, removed: list[Player]) -> list[Seat]:
    """A race keeps its order, and so its host. In an async challenge, the asker is the sender."""
    returning = [s for s in old.seated if not (s.struck or s.player.deleted or s.player in removed)]
    others = [seat for seat in returning if seat.player != asker][: terms.MAX_SEATS - 1]
    seats = [_kept_for(seat, asker) for seat in others]
    order = [*(seat.player for seat in returning), asker]
    seats.insert(order.index(asker) if old.is_race else 0, creating.own_seat(asker))
    return seats


def _kept_for(seat: Seat, asker: Player) -> Seat:
    if seat.strength:
        return computer.seat(seat.strength)
    return peace.invitation_to_rematch(asker, seat.player)


def _lead_on(old: Challenge, made: Challenge) -> None:
    """Whoever is still looking at an abandoned rematch is led to the new one too."""
    abandoned = Challenge.objects.filter(
        series=old.series, contest__gt=old.contest_id, contest__status=_CANCELLED
    )
    ids = [old.id, *abandoned.values_list("id", flat=True)]
    Challenge.objects.filter(id__in=ids).update(rematch=made)
    announce(*map(challenge_topic, ids))
