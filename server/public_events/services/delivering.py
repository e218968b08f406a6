"""Takes each destination through its feed, in order, and tries again after a failure.

An event is sent at least once, and twice if its answer is lost. Each attempt has a thread of its
own, which never uses the database and may outlast the sweep that began it. So a destination that
hangs holds up no other.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import timedelta
from typing import Any, Final, NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from server.accounts.models import digest_of
from server.core.database import writing
from server.public_events.models import Chat, Happening, PublicEvent, Reader, Webhook
from server.public_events.payloads import PublicEventJson, events_json

logger = logging.getLogger(__name__)

#: For a whole attempt, however slowly the receiver answers.
TIMEOUT_SECONDS = 20.0
#: How long a worker has before another may try.
LEASE: Final = timedelta(seconds=30)
#: The wait after each failure in a row. The last one repeats.
RETRY_SECONDS: Final = (5, 30, 120, 600, 3600)
#: An event that fails when it is this old is skipped, so that it cannot block the rest for ever.
#: No receiver can ask for a longer wait.
GIVE_UP_AFTER: Final = timedelta(days=1)
#: How often a sweep that is waiting for answers looks for other work.
_LOOK_EVERY_SECONDS: Final = 0.5

Row = TypeVar("Row", Webhook, Chat)


class Fault(NamedTuple):
    #: For the log, so it must not quote the address.
    what: str
    retry_after: float = 0
    gone: bool = False


class Destination(NamedTuple):
    reader: Reader
    feed: QuerySet[Any]
    #: How the log names it, without its secret.
    label: str
    #: It runs in the attempt's thread, and returns what went wrong, if anything.
    send: Callable[[PublicEventJson], Fault | None]


class _Attempt(NamedTuple):
    destination: Destination
    event: Happening
    outcome: Future[Fault | None]
    ends_by: float


#: Each gives its destinations that are due. `server.hosting.reactions` fills this in.
SOURCES: Final[list[Callable[[], Iterable[Destination]]]] = []
#: This process's. A worker runs one sweep at a time.
_under_way: Final[list[_Attempt]] = []


def send_due(seconds: float) -> None:
    """Until nothing is left to send or to wait for, or for about `seconds`."""
    stop_at = time.monotonic() + seconds
    while True:
        for attempt in list(_under_way):
            if attempt.outcome.done() or time.monotonic() > attempt.ends_by:
                _finish(attempt)
        for source in SOURCES:
            for destination in source():
                _begin(destination)
        if not _under_way or time.monotonic() > stop_at:
            return
        wait([each.outcome for each in _under_way], _LOOK_EVERY_SECONDS, FIRST_COMPLETED)


def due(readers: QuerySet[Any], feed: QuerySet[Any]) -> QuerySet[Any]:
    unread = Exists(feed.filter(id__gt=OuterRef("cursor")))
    return readers.filter(unread, stopped=False, due_at__lte=timezone.now()).order_by("due_at")


def due_among(model: type[Row], urls: Collection[str]) -> list[tuple[Row, str]]:
    """For the addresses of a setting. One that has left the setting is forgotten."""
    by_digest = {digest_of(url): url for url in urls}
    if (dropped := model.objects.exclude(digest__in=by_digest)).exists():
        with writing():
            dropped.delete()
    rows = due(model.objects.filter(digest__in=by_digest), PublicEvent.objects.all())
    return [(row, by_digest[row.digest]) for row in rows]


def _begin(destination: Destination) -> None:
    reader, now = destination.reader, timezone.now()
    event = destination.feed.filter(id__gt=reader.cursor).order_by("id").first()
    if event is None:
        return
    [payload] = events_json([event])
    with writing():
        free = _unmoved(reader).filter(due_at__lte=now, stopped=False)
        if not free.update(due_at=now + LEASE, sending=True):
            return
    outcome = Future[Fault | None]()

    def send() -> None:
        try:
            outcome.set_result(destination.send(payload))
        except Exception as error:  # its text may quote the address
            outcome.set_result(Fault(type(error).__name__))

    threading.Thread(target=send, name="delivery", daemon=True).start()
    _under_way.append(_Attempt(destination, event, outcome, time.monotonic() + TIMEOUT_SECONDS))


def _finish(attempt: _Attempt) -> None:
    fault = attempt.outcome.result() if attempt.outcome.done() else Fault("TimeoutError")
    delivered = {"cursor": attempt.event.id, "failures": 0, "due_at": timezone.now()}
    changes = _after_failure(attempt, fault) if fault else delivered
    with writing():
        _unmoved(attempt.destination.reader).update(sending=False, **changes)
    _under_way.remove(attempt)


def _after_failure(attempt: _Attempt, fault: Fault) -> dict[str, object]:
    reader, event, now = attempt.destination.reader, attempt.event, timezone.now()
    skipped = now - event.created_at >= GIVE_UP_AFTER and not fault.gone
    usual = RETRY_SECONDS[0 if skipped else min(reader.failures, len(RETRY_SECONDS) - 1)]
    pause = max(usual, min(fault.retry_after, GIVE_UP_AFTER.total_seconds()))
    then = "It is skipped." if skipped else f"It is sent again in {pause:.0f} s."
    if fault.gone:
        then = "It gets nothing more until you resume it in the admin."
    label = attempt.destination.label
    logger.warning("%s did not take event %d (%s). %s", label, event.id, fault.what, then)
    return {
        "cursor": event.id if skipped else reader.cursor,
        "failures": 0 if skipped else reader.failures + 1,
        "due_at": now + timedelta(seconds=pause),
        "stopped": fault.gone,
    }


def _unmoved(reader: Reader) -> QuerySet[Any]:
    return type(reader)._default_manager.filter(pk=reader.pk, cursor=reader.cursor)
