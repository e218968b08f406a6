import hashlib
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from server.core import spellings
from server.core.queues import Queued
from server.ids import ID_LENGTH, new_id
from spider.words import say

MAX_NAME_LENGTH = 30
MAX_LANGUAGE_LENGTH = 20
MAX_EMAIL_LENGTH = 254
#: Of what an operator or a reporter writes about a player or a result.
MAX_REASON_LENGTH = 500
#: A ban's reason if its operator gives none in the review queue. Its reader gets it translated.
UNFAIR_PLAY = say("A review of one of your results found unfair play")
#: Begins the name of whatever is left of a deleted account. No other name has a space.
DELETED_PREFIX = "Deleted "
#: Begins what others see in place of a banned player's name. The start of their id follows.
BANNED_PREFIX = "Banned "
BANNED_ID_LENGTH = 6
_WITHOUT_JOINERS = str.maketrans("", "", "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}")


def name_key(username: str) -> str:
    """Names with the same key are the same name. Databases fold only ASCII reliably."""
    bare = unicodedata.normalize("NFKC", username.translate(_WITHOUT_JOINERS))
    return unicodedata.normalize("NFKC", bare.casefold())


def name_columns(username: str) -> dict[str, str]:
    """A player's name, with all that follows from it."""
    written, lower = spellings.shapes(username)
    return {
        "username": username,
        "name_key": name_key(username),
        "written_shape": written,
        "lower_shape": lower,
        "search_key": spellings.unaccented(username),
    }


def digest_of(secret: str) -> str:
    """Tokens and invite codes are long and random, so a fast hash keeps them safe."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """The exact spelling goes first: an operator's name may differ from another in joiners."""
        exact = self.filter(username=username).first()
        return exact or self.get(name_key=name_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = self.model(username=username, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    name_key = models.TextField(unique=True, editable=False)
    #: Names that look alike share one of these. Accounts may be older than that rule.
    written_shape = models.TextField(default="", editable=False)
    lower_shape = models.TextField(default="", editable=False)
    search_key = models.TextField(default="", editable=False)
    #: When they last changed their name themselves.
    renamed_at = models.DateTimeField(null=True, editable=False)
    bot = models.BooleanField(default=False)
    guest = models.BooleanField(default=False)
    #: False for a banned player, who cannot log in and is on no board.
    is_active = models.BooleanField(default=True)
    #: What a banned player is told.
    ban_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    #: What they last chose with the switch, if anything.
    language = models.CharField(max_length=MAX_LANGUAGE_LENGTH, blank=True)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "username"

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(fields=["created_at", "id"], name="players_by_age"),
            models.Index(fields=["written_shape"], name="players_by_written_shape"),
            models.Index(fields=["lower_shape"], name="players_by_lower_shape"),
        ]

    @property
    def deleted(self) -> bool:
        """It is being deleted, or only stands in for an account that was."""
        return self.username.startswith(DELETED_PREFIX)

    @property
    def public_name(self) -> str:
        """What others are shown. `selectors.public_name` says the same in a query."""
        return self.username if self.is_active else BANNED_PREFIX + self.id[:BANNED_ID_LENGTH]

    def save(self, *args: Any, **kwargs: Any) -> None:
        vars(self).update(name_columns(self.username))
        super().save(*args, **kwargs)


class FollowUp(models.Model):
    """A change to a player that has not reached all their games and challenges yet."""

    class Kind(models.TextChoices):
        #: A ban, the lifting of one, a new name, or a guest's signing up.
        UPDATE = "update"
        DELETION = "deletion"

    player = models.ForeignKey(Player, models.CASCADE, related_name="follow_ups")
    kind = models.CharField(max_length=8, choices=Kind.choices)


class RetiredName(models.Model):
    """A name that was given up, which nobody may take yet. Only hashes of its forms are kept."""

    digest = models.CharField(primary_key=True, max_length=64)
    until = models.DateTimeField(db_index=True)
    #: Whose it was before a change of name, so that an operator can give it back.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")


class RecoveryCode(models.Model):
    """Sets a new password, once. Only its hash is kept."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)


class Mailbox(models.Model):
    """Accounts may share an address, so that adding one cannot show whether it is known."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    #: Confirmed, and so where a link for a new password may go.
    address = models.CharField(max_length=MAX_EMAIL_LENGTH, blank=True, db_index=True)
    #: Takes the place of `address` once it is confirmed.
    pending = models.CharField(max_length=MAX_EMAIL_LENGTH, blank=True)


class Letter(Queued):
    """Mail that is waiting to go. Its text and its link are made as it is sent."""

    #: Who is to confirm the address. With none, it is a request for a new password.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    address = models.CharField(max_length=MAX_EMAIL_LENGTH)
    #: That of the request, for a player who has chosen none.
    language = models.CharField(max_length=MAX_LANGUAGE_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["due_at"], name="letters_due")]


class Token(models.Model):
    """An API token. Only its hash is kept; the token itself is shown once."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Invite(models.Model):
    """A code that admits new players to an invite-only server. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    note = models.CharField(max_length=100, blank=True)
    uses_left = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


def player_topic(player_id: str) -> str:
    """Announced when the player's name changes, and when they are deleted."""
    return f"player.{player_id}"


def inbox_topic(player_id: str) -> str:
    return f"inbox.{player_id}"
