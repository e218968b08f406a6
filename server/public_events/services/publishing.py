"""Adds an event to the feed, in the transaction of what it tells of."""

from collections.abc import Iterable
from typing import Final

from django.conf import settings
from django.db.models import Max

from server.accounts.models import digest_of
from server.core.database import SQLITE, writing
from server.core.statements import Table, change
from server.public_events.models import Chat, Happening, PublicEvent, Webhook
from server.public_events.payloads import MAX_ON_PODIUM, Place

Kind = PublicEvent.Kind

PODIUM_RANKS = 3
#: For each kind that has a podium, the kind that corrects it.
_CORRECTIONS: Final[dict[str, str]] = {
    Kind.DAILY_CLOSED: Kind.DAILY_CORRECTED,
    Kind.ROUND_CLOSED: Kind.ROUND_CORRECTED,
    Kind.TOURNAMENT_FINISHED: Kind.TOURNAMENT_CORRECTED,
}


def publish_podium(event: Happening, places: Iterable[Place], **within: object) -> None:
    """The event itself the first time, and afterwards a correction if the podium has changed.

    `places` are best first. The caller holds a lock that keeps others from telling of its page.
    `within` picks out one feed, in a table that holds several.
    """
    event.podium = [place for place in places if place["rank"] <= PODIUM_RANKS][:MAX_ON_PODIUM]
    correction = _CORRECTIONS[event.kind]
    told = type(event)._default_manager.filter(page=event.page, round=event.round, **within)
    if last := told.filter(kind__in=[event.kind, correction]).order_by("id").last():
        if _in_any_order(last.podium) == _in_any_order(event.podium):
            return
        event.kind, event.corrects = correction, last.id
    publish(event)


@writing()
def publish(event: Happening) -> None:
    """Call it last in a transaction, since publishers take turns."""
    if not SQLITE:  # so that ids commit in order, or a reader could pass one that came late
        change(f"LOCK TABLE {Table(type(event)).name} IN SHARE ROW EXCLUSIVE MODE")
    last = type(event)._default_manager.aggregate(last=Max("id"))["last"] or 0
    event.id = max(last + 1, int(1000 * event.created_at.timestamp()))
    event.save(force_insert=True)
    if isinstance(event, PublicEvent):  # a new address begins with this event
        hooks = [Webhook(digest=digest_of(url), cursor=last) for url in settings.WEBHOOKS]
        Webhook.objects.bulk_create(hooks, ignore_conflicts=True)
        chats = [Chat(digest=digest_of(url), cursor=last) for url in settings.CHAT_URLS]
        Chat.objects.bulk_create(chats, ignore_conflicts=True)


@writing()
def withdraw(page: str) -> None:
    """Take every event of a page that has a name out of the feed."""
    PublicEvent.objects.filter(page=page).exclude(name="").delete()


@writing()
def rename(page: str, name: str) -> None:
    PublicEvent.objects.filter(page=page).exclude(name="").update(name=name)


def _in_any_order(podium: list[Place]) -> set[frozenset[tuple[str, object]]]:
    """Those who share a rank may be listed either way round."""
    return {frozenset(place.items()) for place in podium}
