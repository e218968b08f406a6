"""Records that the server is up, and so when it was not, and which racers it can hear."""

from django.utils import timezone

from server.core.database import writing
from server.games.models.uptime import LONGEST_SILENCE, Outage, Pulse
from server.games.services import presence


@writing()
def pulse(*, returning: bool = False) -> None:
    """`returning` says that this process has just started, or that its last pulse failed."""
    now = timezone.now()
    last, first = Pulse.objects.select_for_update().get_or_create(id=1, defaults={"at": now})
    if not first and now > last.at and (returning or now - last.at > LONGEST_SILENCE):
        Outage.objects.create(began_at=last.at, ended_at=now)
    Pulse.objects.update(at=now)
    presence.note_sockets()
