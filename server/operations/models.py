"""The record of what moderators decided, and the marks by which a restore knows a database."""

from django.db import models
from django.utils import timezone

from server.accounts.models import MAX_REASON_LENGTH, Player
from server.ids import ID_LENGTH, new_id


class BackupMark(models.Model):
    """Left by a backup. A database that has it has held everything in that backup."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now)


class Decision(models.Model):
    """Who did what, and why. It is never changed: undoing it is a further decision."""

    class Action(models.TextChoices):
        APPROVE = "approve", "Approved"
        VOID = "void", "Voided"
        REINSTATE = "reinstate", "Reinstated"
        BAN = "ban", "Banned"
        LIFT_BAN = "lift_ban", "Ban lifted"
        RENAME = "rename", "Renamed"
        DISMISS = "dismiss", "Dismissed"
        APPOINT = "appoint", "Appointed"
        STAND_DOWN = "stand_down", "Stood down"
        UNDO = "undo", "Undone"

    action = models.CharField(max_length=10, choices=Action.choices)
    #: Null once that account has been deleted.
    moderator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    #: The model, the id and the name at that time of what it was done to.
    kind = models.CharField(max_length=30)
    subject_id = models.CharField(max_length=ID_LENGTH, db_index=True)
    subject = models.TextField()
    #: Whose account or result that is. The record names them, and so is deleted with them.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    new_name = models.TextField(blank=True)
    #: What undoing it must put back.
    before = models.JSONField(default=dict)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        permissions = [("moderate", "Can work at the moderator's desk")]

    def __str__(self) -> str:
        renamed = f", to {self.new_name}" if self.new_name else ""
        return f"{self.get_action_display()}: {self.subject}{renamed}"
