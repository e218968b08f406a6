import json
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
import standardwebhooks
from django.utils import timezone

from server.hosting.due import tasks_with_work
from server.public_events.models import PublicEvent, Webhook
from server.public_events.services import webhooks
from server.public_events.services.publishing import publish
from server.public_events.tasks import send_webhooks
from tests.support.receiver import SECRET, Receiver
from tests.support.service import free_port, listens, until

EXAMPLE = Path(__file__).parents[3] / "docs/examples/webhook_receiver.py"


@pytest.fixture
def receiver(db, clock, settings):
    with Receiver() as listening:
        settings.WEBHOOK_URLS, settings.WEBHOOK_SECRET = [f"{listening.url}/hush"], SECRET
        yield listening


def tell(*names):
    for name in names:
        publish(PublicEvent(kind="round.opened", page="/tournaments/x", suits=1, name=name))


def sweep():
    """As beat does. Returns whether there was work."""
    if due := send_webhooks.name in tasks_with_work():
        send_webhooks()
    return due


def names(receiver):
    return [json.loads(post.body)["data"]["name"] for post in receiver.posts]


def test_events_arrive_signed_in_order_and_as_the_feed_has_them(receiver, visitor):
    tell("één", "two")
    assert receiver.posts == []
    assert [sweep(), sweep()] == [True, False]
    checker = standardwebhooks.Webhook(SECRET)
    verified = [checker.verify(post.body, post.headers) for post in receiver.posts]
    assert verified == visitor.get("/events")["entries"]
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        checker.verify(receiver.posts[0].body, receiver.posts[1].headers)


@pytest.mark.parametrize("failure", [500, 404, 307, "hang up", "dribble"])
def test_a_failure_is_retried_later_under_the_same_id(
    receiver, clock, caplog, monkeypatch, failure
):
    if failure == "dribble":
        monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.5)
    caplog.set_level(logging.INFO, "server")
    receiver.answers = [failure, failure]
    tell("one", "two")
    for wait in (5, 30):
        assert sweep()
        clock.shift(wait - 1)
        assert not sweep()
        clock.shift(1)
    monkeypatch.undo()
    sweep()
    assert names(receiver) == ["one", "one", "one", "two"]
    assert len({post.headers["webhook-id"] for post in receiver.posts[:3]}) == 1
    assert "did not take event" in caplog.text
    assert "hush" not in caplog.text


def test_an_event_that_is_always_refused_is_skipped_after_a_day(receiver, clock):
    receiver.answers = [500, 500]
    tell("poison")
    sweep()
    clock.shift(86_400)
    tell("next")
    sweep()
    clock.shift(5)
    sweep()
    assert names(receiver) == ["poison", "poison", "next"]


def test_addresses_are_independent_and_a_new_one_gets_no_backlog(receiver, settings):
    tell("before")
    with Receiver() as second:
        settings.WEBHOOK_URLS += [second.url]
        receiver.answers = [500]
        tell("after")
        sweep()
        assert (names(receiver), names(second)) == (["before"], ["after"])
    settings.WEBHOOK_URLS = []
    send_webhooks()
    assert not Webhook.objects.exists()


def test_the_manuals_receiver_prints_what_is_signed_and_refuses_the_rest(db, settings):
    port = free_port()
    settings.WEBHOOK_URLS, settings.WEBHOOK_SECRET = [f"http://127.0.0.1:{port}"], "whsec_b3RoZXI="
    command, env = [sys.executable, EXAMPLE, str(port)], {"SPIDER_WEBHOOK_SECRET": SECRET}
    with subprocess.Popen(
        command, env=os.environ | env, stdout=subprocess.PIPE, text=True
    ) as shown:
        try:
            until(lambda: listens(port))
            tell("one")
            sweep()
            assert Webhook.objects.get().failures == 1
            settings.WEBHOOK_SECRET = SECRET
            Webhook.objects.update(due_at=timezone.now())
            sweep()
        finally:
            shown.kill()
        assert shown.stdout.read() == "round.opened http://127.0.0.1:8000/tournaments/x\n"
