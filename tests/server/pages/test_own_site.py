import re
from datetime import timedelta

import pytest
from django import db as database
from django.db import connection

from server.accounts.models import Player
from server.accounts.services import accounts, names
from server.clubs.services import chats
from server.core.limits import RATES
from server.core.models import SiteTexts
from server.fairplay.services import forgetting
from server.operations.services import cleanup
from server.web.frontend import FRONTEND_DIR
from tests.server.clubs.scenes import found_club
from tests.server.pages.test_pages import PAGES
from tests.server.tournaments.scenes import organise


def away(*statement):
    raise database.OperationalError


def test_another_name_replaces_ours(client, clock, ann, settings):
    settings.SITE_NAME = "Café <Web>"
    path = organise(ann, starts_at="2031-03-11T12:00:00Z")
    client.force_login(ann.player)
    for page in (*PAGES, path, "/nowhere", "/api/docs"):
        html = client.get(page).text
        assert ("Café &lt;Web&gt;" in html, "Spider Arena" in html) == (True, False), page
    app = client.get("/manifest.webmanifest").json()
    assert app["name"] == app["short_name"] == ann.get("/server")["name"] == "Café <Web>"
    assert "Café <Web>" in ann.send("GET", f"{path}/calendar.ics").content.decode()
    assert "caf%C3%A9-web.json" in client.get("/api/v1/me/export")["Content-Disposition"]


def test_our_name_is_written_only_as_the_default_and_for_the_operator():
    folders = (FRONTEND_DIR / "static", FRONTEND_DIR / "templates", FRONTEND_DIR.parent / "server")
    kinds = (".py", ".js", ".html", ".css", ".svg", ".md")
    files = (file for folder in folders for file in folder.rglob("*") if file.suffix in kinds)
    naming = {file.name for file in files if b"Spider Arena" in file.read_bytes()}
    assert naming == {"settings.py", "__init__.py", "backup_file.py"}


def test_the_operators_texts_show_at_once_as_text(client, admin, ann, visitor, settings):
    settings.CONTACT = "the office"
    assert "no rules of its own" in client.get("/rules").text
    assert "data-welcome" not in client.get("/").text
    texts = {"contact": "<b>Dana", "welcome": '"Hello" <b>', "rules": "One <b>\r\n\r\nTwo"}
    assert "Saved." in admin.post("/admin/core/sitetexts/", texts, follow=True).text
    assert re.search(r"<p>One &lt;b&gt;</p>\s*<p>Two</p>", client.get("/rules").text)
    assert 'data-welcome="&quot;Hello&quot; &lt;b&gt;"' in client.get("/").text
    assert "ask &lt;b&gt;Dana" in client.get("/privacy").text
    accounts.set_banned(ann.player, True)
    assert "ask <b>Dana" in ann.get("/me", 401)["error"]["message"]
    assert "at most 300" in admin.post("/admin/core/sitetexts/", {"welcome": "x" * 301}).text
    admin.post("/admin/core/sitetexts/", texts | {"contact": ""})
    assert visitor.get("/server")["contact"] == "the office"


@pytest.fixture
def admin(db, client):
    browser = type(client)()
    browser.force_login(Player.objects.create_superuser("operator"))
    return browser


def test_pages_open_while_the_database_is_away(client, db, settings):
    SiteTexts.objects.create(contact="Dana")
    settings.SITE_NAME, client.raise_request_exception = "Web", False
    with connection.execute_wrapper(away):
        for page, status in {"/": 200, "/help": 200, "/nowhere": 404, "/rules": 503}.items():
            answer = client.get(page)
            assert (answer.status_code, "· Web</title>" in answer.text) == (status, True)


@pytest.mark.parametrize(
    ("setting", "off", "on", "words"),
    [
        ("EMAIL_ENABLED", False, True, "email address"),
        ("SIGN_IN_PROVIDERS", [], ["one"], "another service"),
        ("FAIR_PLAY", False, True, "marks your browser"),
        ("GUEST_DAYS", 0, 45, "away for 45 days"),
        ("RATE_LIMITS", False, True, "requests are counted"),
        ("CHAT_URLS", [], ["json://127.0.0.1"], "to chats"),
        ("WEBHOOKS", {}, {"http://127.0.0.1": []}, "to programs"),
    ],
)
def test_the_privacy_page_follows_the_settings(client, db, settings, setting, off, on, words):
    for value in (off, on):
        setattr(settings, setting, value)
        assert (words in client.get("/privacy").text) == (value == on)


def test_the_privacy_page_tells_of_clubs_chats_once_there_is_one(client, ann):
    found_club(ann)
    assert "Some clubs have a chat" not in client.get("/privacy").text
    chats.connect(ann.player.memberships.get().club, "json://127.0.0.1", "JSON")
    assert "Some clubs have a chat" in client.get("/privacy").text


def test_the_periods_on_the_privacy_page_are_those_of_the_code(settings):
    """If one of these changes, so must `site/privacy.html`."""
    assert cleanup.GUEST_GAME_LIFE == names.RETIRED_FOR == chats.KEPT_FOR == timedelta(days=30)
    assert (cleanup.LATEST_KEPT, forgetting.KEPT_AFTER_CLOSING.days) == (10, 1)
    assert max(rate.seconds for rate in RATES.values()) <= 86_400
    assert max(settings.SESSION_COOKIE_AGE, settings.CSRF_COOKIE_AGE) <= 365 * 86_400
