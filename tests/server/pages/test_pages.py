import json
import re

import pytest
from django.template.loader import render_to_string
from django.templatetags.static import static

from server.web.frontend import FRONTEND_DIR, imports
from tests.support.games import publish_daily
from tests.support.secrecy import leaks

PAGES = [
    "/",
    "/daily",
    "/daily/archive",
    "/daily/today/1",
    "/daily/2031-03-10/4/par",
    "/games/abc/replay",
    "/profile",
    "/account",
    "/signup",
    "/login",
    "/reset",
    "/players/ann",
    "/help",
    "/rules",
    "/privacy",
]
APP = [
    "/manifest.webmanifest",
    "/service-worker.js",
    static("release/0.js"),
    static("words/de/daily/daily.js"),
]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_a_shell_under_a_strict_policy(client, ann, path):
    client.force_login(ann.player)
    response = client.get(path)
    html = response.content.decode()
    assert response.status_code == 200
    assert "csrftoken" in response.cookies
    assert "no-store" in response["Cache-Control"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert not re.search(r"<style| style=| on[a-z]+=|<script(?![^>]* src=)|https?://", html)
    for name in re.findall(r'"/static/\w+/([^"]+)"', html):
        assert (FRONTEND_DIR / "static" / name).is_file()
    assert client.post(path).status_code == 405


def test_no_page_tells_of_a_sealed_deal(client, ann):
    deal = publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    ann.post(f"/games/{game['id']}/resign")
    client.force_login(ann.player)
    for path in [*PAGES, f"/games/{game['id']}/replay", "/daily/today/1/par", *APP]:
        for language in ("en", "ar"):
            answer = client.get(path, headers={"Accept-Language": language})
            assert leaks(answer.content.decode(), deal) == []


@pytest.mark.parametrize(
    "path", ["/nowhere", "/daily/today/3", "/daily/<b>/1", "/games/<b>/replay"]
)
def test_a_wrong_address_gets_the_sites_own_page(client, db, path):
    response = client.get(path)
    assert response.status_code == 404
    assert b"Play Spider" in response.content


@pytest.mark.parametrize("name", ["403.html", "500.html"])
def test_error_pages_need_no_request_or_database(name):
    assert "Play Spider" in render_to_string(name)


def test_the_account_page_needs_a_player(client, db):
    assert client.get("/account").url == "/login?next=/account"


def test_imports_are_found_at_any_depth_and_once_each():
    found = imports("practice/practice.js")
    assert {"game/live.js", "table/glyphs.js"} <= set(found)
    assert len(found) == len(set(found))
    assert "replay/viewer.js" not in found


def test_the_service_worker_is_the_same_for_everyone_and_names_files_that_exist(client, ann):
    script = client.get("/service-worker.js").content.decode()
    client.force_login(ann.player)
    assert client.get("/service-worker.js").content.decode() == script
    kept = client.get(re.search(r'"([^"]+/release/[^"]+)"', script)[1]).content.decode()
    release = json.loads(kept.strip().removeprefix("const RELEASE = ").removesuffix(";"))
    needed = {"practice/practice.js", "saves/outbox.js", "art/back.svg", "words/ar/ui/site.js"}
    assert needed <= set(release["files"])
    for name in release["files"]:
        is_file = (FRONTEND_DIR / "static" / name).is_file()
        assert is_file or client.get(release["prefix"] + name).status_code == 200
    assert "data-player" not in kept
