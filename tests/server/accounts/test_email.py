"""Email, through a real SMTP server."""

import re
import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from server.accounts.models import Letter, Mailbox
from server.accounts.services import accounts, letters
from server.api import rates
from server.hosting import due, ways_in
from tests.support.api import PASSWORD

ADDRESS, NEW = "ann@example.org", "eight runs to win"


class Post(Controller):
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        super().__init__(self, *self.listener.getsockname(), ready_timeout=60, server_hostname="mx")
        self.received, self.answer = [], "250 OK"

    def _create_server(self):
        """On a socket that is bound already, so that nobody else can take its port."""
        return self.loop.create_server(self._factory_invoker, sock=self.listener)

    async def handle_DATA(self, server, session, envelope):
        if self.answer == "250 OK":
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer

    def deliver(self):
        self.received = []
        letters.send_waiting(600)
        return self.received

    def code(self):
        [message] = self.deliver()
        return re.search(r"#(\S+)", message.get_content())[1]


@pytest.fixture
def post(settings):
    server = Post()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_ENABLED, settings.EMAIL_TIMEOUT = True, 60
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    yield server
    server.stop()


def confirm(post, caller, address=ADDRESS, expect=204):
    caller.post("/me/email", 202, email=address, password=PASSWORD)
    caller.post("/email-confirmations", expect, code=post.code())


def test_an_address_is_added_confirmed_and_resets_the_password(settings, post, ann, visitor):
    settings.SITE_NAME = "Café <Club>"
    ann.post("/me/email", 400, email=ADDRESS, password="wrong")
    ann.post("/me/email", 202, email=" Ann@Example.org", password=PASSWORD)
    visitor.post("/email-resets", 202, email=ADDRESS)
    assert post.received == []
    assert "server.accounts.tasks.send_mail" in due.tasks_with_work()
    code = post.code()  # and no reset link, since the address is not confirmed
    [message] = post.received
    assert (message["To"], message["From"].addresses[0].display_name) == (ADDRESS, "Café <Club>")
    assert "Café <Club>" in message["Subject"]
    visitor.post("/email-confirmations", 403, code=code[:-1])
    visitor.post("/email-confirmations", 204, code=code)
    visitor.post("/email-confirmations", 403, code=code)
    assert ann.get("/me/export")["access"]["email"] == ADDRESS
    visitor.post("/email-resets", 202, email=ADDRESS.upper())
    code = post.code()
    visitor.post("/password-resets", 201, code=code, new_password=NEW)
    visitor.post("/password-resets", 403, code=code, new_password=NEW * 2)
    visitor.post("/tokens", 201, username="ann", password=NEW)
    assert not Letter.objects.exists()


def test_a_request_does_the_same_for_a_known_and_an_unknown_address(post, ann, bob, visitor):
    confirm(post, ann)
    for address in (ADDRESS, "nobody@example.org"):
        with CaptureQueriesContext(connection) as queries:
            assert visitor.post("/email-resets", 202, email=address) is None
        assert not any("mailbox" in query["sql"] for query in queries)
    assert [message["To"] for message in post.deliver()] == [ADDRESS]
    confirm(post, bob)
    visitor.post("/email-resets", 202, email=ADDRESS)
    assert len(post.deliver()) == 2


def test_a_link_ends_with_its_hour_or_its_address(clock, post, ann, visitor):
    confirm(post, ann)
    for end in (lambda: clock.shift(3601), lambda: ann.delete("/me/email", password=PASSWORD)):
        visitor.post("/email-resets", 202, email=ADDRESS)
        code = post.code()
        end()
        visitor.post("/password-resets", 403, code=code, new_password=NEW)


def test_a_link_confirms_only_the_address_that_it_went_to(post, ann):
    ann.post("/me/email", 202, email=ADDRESS, password=PASSWORD)
    code = post.code()
    ann.post("/me/email", 202, email="other@example.org", password=PASSWORD)
    ann.post("/email-confirmations", 403, code=code)


def test_mail_is_in_the_players_language(post, ann, monkeypatch):
    monkeypatch.setattr(letters, "worded", lambda text: f"{translation.get_language()}: {text}")
    ann.post("/me/language", 204, language="de")
    ann.post("/me/email", 202, email=ADDRESS, password=PASSWORD)
    assert post.deliver()[0]["Subject"].startswith("de: ")


def test_a_failing_server_is_tried_again_and_then_given_up(clock, post, ann, caplog):
    ann.post("/me/email", 202, email=ADDRESS, password=PASSWORD)
    post.answer = f"451 not now, {ADDRESS}"
    assert post.deliver() == []
    post.answer = "250 OK"
    clock.shift(letters.WAITS[0])
    assert len(post.deliver()) == 1
    ann.post("/me/email", 202, email=ADDRESS, password=PASSWORD)
    post.answer = "550 no"
    for wait in (0, *letters.WAITS):
        clock.shift(wait)
        assert Letter.objects.exists()
        post.deliver()
    assert not Letter.objects.exists()
    assert "451" in caplog.text
    assert ADDRESS not in caplog.text


def test_the_limits_on_an_address(settings, clock, post, ann, bob, visitor, monkeypatch):
    monkeypatch.setattr("server.accounts.services.mailboxes.MAX_ACCOUNTS_AN_EMAIL", 1)
    confirm(post, ann)
    confirm(post, bob, expect=409)
    settings.RATE_LIMITS = True
    rates._local.clear()
    for address in (ADDRESS, "nobody@example.org"):
        for status in (202, 202, 202, 202, 202, 429):
            visitor.post("/email-resets", status, email=address)


def test_deleting_an_account_removes_its_address_and_its_mail(post, ann):
    ann.post("/me/email", 202, email=ADDRESS, password=PASSWORD)
    accounts.close_account(ann.player)
    assert (Mailbox.objects.count(), Letter.objects.count()) == (0, 0)


def test_bad_addresses_and_a_server_without_mail_refuse(ann):
    for address in ("ann", f"{ADDRESS}\nBcc: b@example.org", f"{ADDRESS},b@example.org"):
        ann.post("/email-resets", 400, email=address)
    ann.post("/email-resets", 403, email=ADDRESS)
    ann.post("/me/email", 403, email=ADDRESS, password=PASSWORD)


@pytest.mark.parametrize(
    ("url", "read"),
    [
        ("smtp://127.0.0.1:2525", ("127.0.0.1", 2525, "", "", False, False)),
        ("smtp://a%40b:p%2F@mx.test", ("mx.test", 25, "a@b", "p/", True, False)),
        ("smtp+tls://mx.test", ("mx.test", 587, "", "", True, False)),
        ("smtps://mx.test", ("mx.test", 465, "", "", False, True)),
    ],
)
def test_the_url_is_read(monkeypatch, url, read):
    monkeypatch.setenv("SPIDER_EMAIL_URL", url)
    assert ways_in.mail_server() == read


def test_a_wrong_url_is_refused_without_its_password(monkeypatch):
    monkeypatch.setenv("SPIDER_EMAIL_URL", "imap://ann:hunter2@mx.test")
    with pytest.raises(ImproperlyConfigured, match="SPIDER_EMAIL_URL") as refusal:
        ways_in.mail_server()
    assert "hunter2" not in str(refusal.value)
