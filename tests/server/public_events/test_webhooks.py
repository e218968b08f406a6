import json
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
import standardwebhooks
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from server import environment
from server.accounts.models import Player
from server.hosting.due import tasks_with_work
from server.public_events.models import PublicEvent, Webhook
from server.public_events.services import delivering
from server.public_events.services.publishing import publish
from server.public_events.tasks import send_webhooks
from tests.support.receiver import SECRET, Receiver
from tests.support.service import free_port, listens, until

EXAMPLE = Path(__file__).parents[3] / "docs/examples/webhook_receiver.py"
OTHER = "whsec_" + "b3Ro" * 8


@pytest.fixture
def receiver(db, clock, settings):
    with Receiver() as listening:
        settings.WEBHOOKS = {f"{listening.url}/hush": [SECRET]}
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
        monkeypatch.setattr(delivering, "TIMEOUT_SECONDS", 0.5)
    caplog.set_level(logging.INFO, "server")
    receiver.answers = [failure, failure]
    tell("one", "two")
    for wait in (5, 30):
        assert sweep()
        clock.shift(wait - 1)
        assert not sweep()
        clock.shift(1)
    monkeypatch.setattr(delivering, "TIMEOUT_SECONDS", 60)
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
        settings.WEBHOOKS |= {second.url: [OTHER]}
        receiver.answers = [500]
        tell("after")
        sweep()
        assert (names(receiver), names(second)) == (["before"], ["after"])
        [post] = second.posts
        standardwebhooks.Webhook(OTHER).verify(post.body, post.headers)
        with pytest.raises(standardwebhooks.WebhookVerificationError):
            standardwebhooks.Webhook(SECRET).verify(post.body, post.headers)
    settings.WEBHOOKS = {}
    send_webhooks()
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    ("header", "wait"),
    [("90", 90), ("Mon, 10 Mar 2031 12:10:00 GMT", 600), ("soon", 5), ("9" * 400, 86_400)],
    ids=["seconds", "date", "nonsense", "for ever"],
)
def test_retry_after_is_honoured(receiver, clock, header, wait):
    receiver.answers = [(429, header)]
    tell("one")
    sweep()
    clock.shift(wait - 1)
    assert not sweep()
    clock.shift(1)
    sweep()
    assert names(receiver) == ["one", "one"]


def test_a_410_stops_it_until_the_operator_resumes_it(receiver, clock, client):
    receiver.answers = [410]
    tell("one")
    sweep()
    clock.shift(3 * 86_400)
    tell("two")
    assert not sweep()
    send_webhooks()
    assert names(receiver) == ["one"]
    client.force_login(Player.objects.create_superuser("operator"))
    page = client.get(listing := "/admin/public_events/webhook/").text
    assert ("410 Gone" in page, "hush" in page) == (True, False)
    client.post(listing, {"action": "resume", "_selected_action": Webhook.objects.get().pk})
    sweep()
    assert names(receiver) == ["one", "one", "two"]


def test_each_address_needs_a_secret_of_its_own(monkeypatch):
    monkeypatch.setenv("SPIDER_WEBHOOK_URLS", "http://127.0.0.1/a http://127.0.0.1/b")
    for wrong in (SECRET, f"{SECRET} {SECRET}", f"{SECRET} {OTHER},short"):
        monkeypatch.setenv("SPIDER_WEBHOOK_SECRET", wrong)
        with pytest.raises(ImproperlyConfigured, match="a different secret for each"):
            environment.webhooks()
    monkeypatch.setenv("SPIDER_WEBHOOK_SECRET", f"{SECRET} {OTHER},{SECRET}")
    assert list(environment.webhooks().values()) == [[SECRET], [OTHER, SECRET]]


def test_the_manuals_receiver_prints_what_is_signed_and_refuses_the_rest(db, settings):
    port = free_port()
    settings.WEBHOOKS = {f"http://127.0.0.1:{port}": [OTHER]}
    command, env = [sys.executable, EXAMPLE, str(port)], {"SPIDER_WEBHOOK_SECRET": SECRET}
    with subprocess.Popen(
        command, env=os.environ | env, stdout=subprocess.PIPE, text=True
    ) as shown:
        try:
            until(lambda: listens(port))
            tell("one")
            sweep()
            assert Webhook.objects.get().failures == 1
            settings.WEBHOOKS = {
                f"http://127.0.0.1:{port}": [OTHER, SECRET]
            }  # as in a change of secret
            Webhook.objects.update(due_at=timezone.now())
            sweep()
        finally:
            shown.kill()
        assert shown.stdout.read() == "round.opened http://127.0.0.1:8000/tournaments/x\n"
