"""Posts the feed to the operator's programs, as Standard Webhooks."""

import asyncio
import json
from collections.abc import Iterator
from functools import partial

import httpx
import standardwebhooks
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from server.core.database import writing
from server.public_events.models import PublicEvent, Webhook
from server.public_events.payloads import PublicEventJson
from server.public_events.services import delivering
from server.public_events.services.delivering import Destination, Fault


def destinations() -> Iterator[Destination]:
    for hook, url in delivering.due_among(Webhook, settings.WEBHOOKS):
        send = partial(_send, url, settings.WEBHOOKS[url])
        yield Destination(hook, PublicEvent.objects.all(), label_of(url), send)


def label_of(url: str) -> str:
    """With the host alone, since the rest of an address may be a secret."""
    return f"Webhook {list(settings.WEBHOOKS).index(url) + 1} at {httpx.URL(url).host}"


@writing()
def resume(hooks: QuerySet[Webhook]) -> int:
    """They go on at once, from the event at which they stopped. Returns how many that was."""
    return hooks.filter(sending=False).update(stopped=False, failures=0, due_at=timezone.now())


def _send(url: str, secrets: list[str], event: PublicEventJson) -> Fault | None:
    body, now = json.dumps(event), timezone.now()
    signatures = (standardwebhooks.Webhook(key).sign(event["id"], now, body) for key in secrets)
    headers = {
        "content-type": "application/json",
        "webhook-id": event["id"],
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
    answer = asyncio.run(_post(url, body, headers))
    if answer.is_success:
        return None
    wait = _seconds_in(answer.headers.get("Retry-After", ""))
    return Fault(f"status {answer.status_code}", wait, answer.status_code == httpx.codes.GONE)


async def _post(url: str, body: str, headers: dict[str, str]) -> httpx.Response:
    """It follows no redirect, and reads no more of the answer than its head."""
    async with (
        asyncio.timeout(delivering.TIMEOUT_SECONDS),
        httpx.AsyncClient(timeout=None) as client,
        client.stream("POST", url, content=body, headers=headers) as answer,
    ):
        return answer


def _seconds_in(retry_after: str) -> float:
    """It holds a number of seconds, or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    return (parse_http_date_safe(retry_after) or 0) - timezone.now().timestamp()
