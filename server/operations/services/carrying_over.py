"""Does again, to a restored database, whatever took access or a result away after the backup."""

from collections import Counter
from collections.abc import Iterator

from django.contrib.sessions.models import Session

from server.accounts.models import DELETED_PREFIX, FollowUp, Invite, Player, Token, name_key
from server.accounts.services.accounts import close_account
from server.challenges.models import Block
from server.challenges.services import peace
from server.clubs.models import Club, ClubChat, Membership
from server.clubs.services import clubs
from server.games.models import Game
from server.games.services.results import set_voided
from server.operations.services.carrying_access import renames, ways_in
from server.operations.services.comparison import Comparison
from server.operations.services.reading import Kind


def carry_over(since: Comparison) -> Counter[str]:
    """How many changes of each sort were made. Call it in a `writing` block."""
    steps = (_deletions, _sign_ups, _passwords, _bans, _rights, _logins, _invites, _clubs)
    return Counter(
        change
        for step in (*steps, renames, ways_in, _members, _blocks, _voids)
        for change in step(since)
    )


def _deletions(since: Comparison) -> Iterator[str]:
    for (player_id,) in since.removed(Kind.ACCOUNTS):
        close_account(Player.objects.get(id=player_id))
        yield "Accounts deleted"


def _sign_ups(since: Comparison) -> Iterator[str]:
    """Signing up ends a guest's session, so without the name and password they would be shut out.

    Nobody turns back into a guest, so the database in which they have signed up is the later one.
    """
    for (player_id,), then, now in since.in_both(Kind.ACCOUNTS):
        if then["guest"] and not now["guest"]:
            player = Player.objects.get(id=player_id)
            if not Player.objects.filter(name_key=name_key(now["username"])).exists():
                player.username = now["username"]
            player.password, player.guest = now["password"], False
            player.save()
            player.follow_ups.create(kind=FollowUp.Kind.UPDATE)
            yield "Guests signed up"


def _passwords(since: Comparison) -> Iterator[str]:
    """The old password's sessions and reset links end with it."""
    for (player_id,), password in since.changed(Kind.ACCOUNTS, "password"):
        if Player.objects.filter(id=player_id).exclude(password=password).update(password=password):
            yield "Passwords changed"


def _bans(since: Comparison) -> Iterator[str]:
    """A ban needs no proof that it came later, since it can be lifted. Lifting one does."""
    changed = dict(since.changed(Kind.ACCOUNTS, "is_active"))
    for (player_id,), then, now in since.in_both(Kind.ACCOUNTS):
        if (player_id,) in changed or (then["is_active"] and not now["is_active"]):
            reason = since.replaced.ban_reasons.get(player_id, "")
            Player.objects.filter(id=player_id).update(
                is_active=now["is_active"], ban_reason=reason
            )
            FollowUp.objects.create(player_id=player_id, kind=FollowUp.Kind.UPDATE)
            yield "Bans lifted" if now["is_active"] else "Players banned"


def _rights(since: Comparison) -> Iterator[str]:
    for right in ("is_staff", "is_superuser"):
        for (player_id,), has_it in since.changed(Kind.ACCOUNTS, right):
            if not has_it:
                Player.objects.filter(id=player_id).update(**{right: False})
                yield "Operators' rights removed"


def _logins(since: Comparison) -> Iterator[str]:
    for (key,) in since.removed(Kind.SESSIONS):
        Session.objects.filter(session_key=key).delete()
        yield "Sessions ended"
    for (token_id,) in since.removed(Kind.TOKENS):
        if Token.objects.filter(id=token_id).delete()[0]:
            yield "Tokens revoked"


def _invites(since: Comparison) -> Iterator[str]:
    for (digest,) in since.removed(Kind.INVITES):
        Invite.objects.filter(digest=digest).delete()
        yield "Invites withdrawn"
    for (digest,), then, now in since.in_both(Kind.INVITES):
        if now["uses_left"] < then["uses_left"]:
            Invite.objects.filter(digest=digest).update(uses_left=now["uses_left"])
            yield "Invites used"


def _clubs(since: Comparison) -> Iterator[str]:
    for (club_id,) in since.removed(Kind.CLUBS):
        clubs.delete(Club.objects.get(id=club_id))
        yield "Clubs deleted"
    for (club_id,), code in since.changed(Kind.CLUBS, "code"):
        Club.objects.filter(id=club_id).update(code=code)
        yield "Clubs' codes renewed"
    for (chat_id,) in since.removed(Kind.CLUB_CHATS):
        if ClubChat.objects.filter(id=chat_id).delete()[0]:
            yield "Clubs' chats removed"
    for club_id, player_id in since.removed(Kind.BARS):
        Club.barred.through.objects.filter(club=club_id, player=player_id).delete()
    for club_id, player_id in since.added(Kind.BARS):
        club = Club.objects.filter(id=club_id).first()
        if club and Player.objects.filter(id=player_id).exists():
            club.barred.add(player_id)


def _members(since: Comparison) -> Iterator[str]:
    """A deleted account is left to its follow-up, which keeps its finished seasons."""
    current = Membership.objects.filter(left_at=None)
    staying = current.exclude(player__username__startswith=DELETED_PREFIX)
    owners = list(since.changed(Kind.MEMBERS, "owner"))
    for (club_id, player_id), owner in owners:
        current.filter(club=club_id, player=player_id).update(owner=owner)
        yield "Clubs' owners changed"
    for club_id, player_id in since.removed(Kind.MEMBERS):
        if member := staying.filter(club=club_id, player=player_id).first():
            clubs.end_membership(member)
            yield "Memberships ended"
    for (club_id, _), _owner in owners:
        clubs.keep_an_owner(club_id)


def _blocks(since: Comparison) -> Iterator[str]:
    for player_id, blocked_id in since.removed(Kind.BLOCKS):
        Block.objects.filter(player=player_id, blocked=blocked_id).delete()
        yield "Blocks lifted"
    for player_id, blocked_id in since.added(Kind.BLOCKS):
        if len(both := Player.objects.in_bulk([player_id, blocked_id])) == 2:
            peace.block(both[player_id], both[blocked_id])
            yield "Players blocked"


def _voids(since: Comparison) -> Iterator[str]:
    for voided, keys in ((True, since.added(Kind.VOIDS)), (False, since.removed(Kind.VOIDS))):
        for (game_id,) in keys:
            game = Game.objects.filter(id=game_id).first()
            # A game that is missing there went with its player, and was not reinstated.
            if game and (voided or not game.player.deleted):
                set_voided(game, voided)
                yield "Results voided" if voided else "Results reinstated"
