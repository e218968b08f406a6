"""Posts the feed to each of the operator's addresses, in order, signed as Standard Webhooks.

An event is sent at least once. It is sent twice if its answer is lost, with the same `webhook-id`.
"""

import asyncio
import json
import logging
import time
from datetime import timedelta
from typing import Final

import httpx
import standardwebhooks
from django.conf import settings
from django.utils import timezone

from server.accounts.models import digest_of
from server.core.database import writing
from server.public_events.models import PublicEvent, Webhook
from server.public_events.payloads import events_json

logger = logging.getLogger(__name__)

#: For a whole attempt, however slowly the receiver answers.
TIMEOUT_SECONDS = 10.0
#: How long a worker has before another may try.
LEASE: Final = timedelta(seconds=30)
#: The wait after each failure in a row. The last one repeats.
RETRY_SECONDS: Final = (5, 30, 120, 600, 3600)
#: An event that fails when it is this old is skipped, so that it cannot block the rest for ever.
GIVE_UP_AFTER: Final = timedelta(days=1)


def send_due(seconds: float) -> None:
    """The addresses take turns. No turn begins after `seconds`."""
    urls = {digest_of(url): url for url in settings.WEBHOOK_URLS}
    if (dropped := Webhook.objects.exclude(digest__in=urls)).exists():
        with writing():
            dropped.delete()
    stop_at, busy = time.monotonic() + seconds, True
    while busy and time.monotonic() < stop_at:
        due = Webhook.objects.filter(digest__in=urls, due_at__lte=timezone.now())
        busy = sum(_send_next(hook, urls[hook.digest]) for hook in due.order_by("due_at")) > 0


def _send_next(hook: Webhook, url: str) -> bool:
    """Returns whether there was an event to send."""
    event, now = (
        PublicEvent.objects.filter(id__gt=hook.cursor).order_by("id").first(),
        timezone.now(),
    )
    same = Webhook.objects.filter(digest=hook.digest, cursor=hook.cursor)
    if event is None:
        return False
    with writing():
        if not same.filter(due_at__lte=now).update(due_at=now + LEASE):
            return False
    fault, now = _deliver(event, url), timezone.now()
    if fault is None:
        outcome = {"cursor": event.id, "failures": 0, "due_at": now}
    else:
        skipped = now - event.created_at >= GIVE_UP_AFTER
        wait = RETRY_SECONDS[0 if skipped else min(hook.failures, len(RETRY_SECONDS) - 1)]
        outcome = {
            "cursor": event.id if skipped else hook.cursor,
            "failures": 0 if skipped else hook.failures + 1,
            "due_at": now + timedelta(seconds=wait),
        }
        then = "It is skipped." if skipped else f"It is sent again in {wait} s."
        host = httpx.URL(url).host  # the rest of an address may be a secret
        logger.warning(
            "The webhook at %s did not take event %d (%s). %s", host, event.id, fault, then
        )
    with writing():
        same.update(**outcome)
    return True


def _deliver(event: PublicEvent, url: str) -> str | None:
    """Returns what went wrong, if anything."""
    body, message_id, now = json.dumps(events_json([event])[0]), str(event.id), timezone.now()
    signer = standardwebhooks.Webhook(settings.WEBHOOK_SECRET)
    headers = {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message_id, now, body),
    }
    try:
        status = asyncio.run(_post(url, body, headers))
    except (httpx.HTTPError, TimeoutError) as error:
        return type(error).__name__
    return None if httpx.codes.is_success(status) else f"status {status}"


async def _post(url: str, body: str, headers: dict[str, str]) -> int:
    """It follows no redirect, and reads no more of the answer than its head."""
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        httpx.AsyncClient(timeout=None) as client,
        client.stream("POST", url, content=body, headers=headers) as answer,
    ):
        return answer.status_code
