from rest_framework import serializers

from server.accounts.models import MAX_REASON_LENGTH
from server.api.fields import Input, Text


class NewReport(Input):
    example = {"reason": "They knew every card before it was turned."}

    reason = Text(
        max_length=MAX_REASON_LENGTH,
        allow_blank=True,
        default="",
        help_text="Only operators see it.",
    )


class NewPlayerReport(NewReport):
    example = {"about": "name", "reason": "It is an insult."}

    about = serializers.ChoiceField(["conduct", "name"], default="conduct")
