"""Finds whom a player has blocked, and whose invitations they take."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from server.accounts.models import DELETED_PREFIX, Player
from server.challenges.models import Answer, Block, InvitationChoice, Seat, Senders, terms


def blocks_of(player: Player) -> QuerySet[Block]:
    """Newest first, without the deleted and the banned, who stay blocked if their ban is lifted."""
    shown = player.blocks.filter(blocked__is_active=True).select_related("blocked")
    return shown.exclude(blocked__username__startswith=DELETED_PREFIX).order_by("-id")


def kept_apart_from(player: Player) -> Q:
    """For rows that have a `player`: one of the two has blocked the other."""
    blockers = Block.objects.filter(blocked=player).values("player")
    return Q(player__in=player.blocks.values("blocked")) | Q(player__in=blockers)


def senders_for(player: Player) -> Senders:
    choice = InvitationChoice.objects.filter(player=player).first() or InvitationChoice()
    return Senders(choice.senders)


def waiting_from(sender: Player, player: Player) -> QuerySet[Seat]:
    """An invitation that the host took back counts while the inbox tells of that, up to a week."""
    unanswered = Q(answer=Answer.INVITED, challenge__contest__closed_at=None)
    taken_back = Q(unseen=True, challenge__created_at__gt=timezone.now() - terms.ASYNC_LIFE)
    return player.seats.filter(unanswered | taken_back, sender=sender)


def know_each_other(player: Player, other: Player) -> bool:
    played = player.seats.filter(game__isnull=False).values("challenge")
    clubs = player.memberships.filter(left_at=None).values("club")
    return (
        other.seats.filter(game__isnull=False, challenge__in=played).exists()
        or other.memberships.filter(left_at=None, club__in=clubs).exists()
    )
