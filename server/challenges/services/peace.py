"""Blocks, and the rules that an invitation must pass.

A blocked sender is refused exactly when anyone else would be, and otherwise gets a seat that looks
like any other. A sender's row is locked while they invite or are being blocked, so none slips by.
"""

from server.accounts.models import Player, inbox_topic
from server.accounts.selectors import lock_player
from server.challenges.models import Answer, InvitationChoice, Seat, Senders
from server.challenges.selectors.peace import know_each_other, senders_for, waiting_from
from server.core.database import writing
from server.core.errors import ApiError
from server.core.limits import MAX_BLOCKS, MAX_WAITING_INVITATIONS
from server.realtime.announcing import announce
from spider.words import Grouped, say, say_counted


@writing()
def block(player: Player, other: Player) -> None:
    """The invitations that are waiting from them leave the inbox too."""
    if player == other:
        raise ApiError("invalid", say("You cannot block yourself."))
    for each in sorted((player, other), key=lambda each: each.id):
        lock_player(each)
    if player.blocks.filter(blocked__is_active=True).exclude(blocked=other).count() >= MAX_BLOCKS:
        message = say_counted(
            "You have blocked %(count)s player already. Unblock someone first.",
            "You have blocked %(count)s players already. Unblock someone first.",
            Grouped(MAX_BLOCKS),
        )
        raise ApiError("full", message)
    player.blocks.get_or_create(blocked=other)
    if player.seats.filter(sender=other, silenced=False).update(silenced=True):
        announce(inbox_topic(player.id))


@writing()
def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


@writing()
def choose_senders(player: Player, senders: str) -> None:
    InvitationChoice.objects.update_or_create(player=player, defaults={"senders": senders})


def invitation(sender: Player, player: Player) -> Seat:
    """Call it in the transaction that stores the seat. Raises `forbidden` or `full`."""
    lock_player(sender)
    _require_welcome(sender, player)
    if _has_enough_waiting(sender, player):
        message = say_counted(
            "%(player)s has %(count)s invitation from you already. Wait for an answer.",
            "%(player)s has %(count)s invitations from you already. Wait for an answer.",
            MAX_WAITING_INVITATIONS,
            player=player.username,
        )
        raise ApiError("full", message)
    return _seat(sender, player, unwanted=False)


def invitation_to_rematch(sender: Player, player: Player) -> Seat:
    """They have just played each other, so even a guest may ask. It is never refused, because the
    rest of the room may want the rematch."""
    lock_player(sender)
    unwanted = senders_for(player) == Senders.NOBODY or _has_enough_waiting(sender, player)
    return _seat(sender, player, unwanted=unwanted)


def _seat(sender: Player, player: Player, *, unwanted: bool) -> Seat:
    silenced = unwanted or player.blocks.filter(blocked=sender).exists()
    return Seat(player=player, answer=Answer.INVITED, sender=sender, silenced=silenced)


def _has_enough_waiting(sender: Player, player: Player) -> bool:
    return waiting_from(sender, player).count() >= MAX_WAITING_INVITATIONS


def _require_welcome(sender: Player, player: Player) -> None:
    senders, name = senders_for(player), player.username
    if senders == Senders.NOBODY:
        refusal = say("%(player)s takes no invitations. Send them a link instead.", player=name)
    elif senders == Senders.KNOWN and not know_each_other(player, sender):
        refusal = say(
            "%(player)s takes invitations only from past rivals and club mates. Send them a link "
            "instead.",
            player=name,
        )
    elif senders == Senders.REGISTERED and sender.guest:
        refusal = say("Sign up to invite %(player)s, or send them a link instead.", player=name)
    else:
        return
    raise ApiError("forbidden", refusal)
