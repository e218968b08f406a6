"""Adds an event to the feed, in the transaction of what it tells of."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Max

from server.accounts.models import digest_of
from server.database import SQLITE, writing
from server.public_events.models import PublicEvent, Webhook
from server.public_events.payloads import MAX_ON_PODIUM, Place
from server.statements import Table, change

PODIUM_RANKS = 3


@writing()
def publish(event: PublicEvent, places: Iterable[Place] = ()) -> None:
    """`places` are best first. Call it last in a transaction, since publishers take turns."""
    event.podium = [place for place in places if place["rank"] <= PODIUM_RANKS][:MAX_ON_PODIUM]
    if not SQLITE:  # so that ids commit in order, or a reader could pass one that came late
        change(f"LOCK TABLE {Table(PublicEvent).name} IN SHARE ROW EXCLUSIVE MODE")
    last = PublicEvent.objects.aggregate(last=Max("id"))["last"] or 0
    event.id = max(last + 1, int(1000 * event.created_at.timestamp()))
    event.save(force_insert=True)
    newcomers = [Webhook(digest=digest_of(url), cursor=last) for url in settings.WEBHOOK_URLS]
    Webhook.objects.bulk_create(newcomers, ignore_conflicts=True)


@writing()
def withdraw(page: str) -> None:
    """Take all that was told of a page out of the feed."""
    PublicEvent.objects.filter(page=page).delete()
