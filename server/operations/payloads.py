"""A player's part in the moderators' record, for them to take away."""

from collections.abc import Iterator

from django.db.models import QuerySet

from server.accounts.models import Player
from server.api.times import iso
from server.operations.models import Decision

#: The reason for any other decision is a note among moderators, and may say who reported.
TOLD = (Decision.Action.VOID, Decision.Action.BAN, Decision.Action.RENAME)


def export(player: Player) -> dict[str, object]:
    return {
        "decisions_about_me": _listed(Decision.objects.filter(player=player, action__in=TOLD)),
        "decisions_by_me": _listed(Decision.objects.filter(moderator=player)),
    }


def _listed(decisions: QuerySet[Decision]) -> Iterator[dict[str, object]]:
    rows = decisions.order_by("-id").values_list("action", "subject_id", "reason", "created_at")
    for action, id, reason, at in rows:
        yield {"action": action, "id": id, "reason": reason, "created_at": iso(at)}
