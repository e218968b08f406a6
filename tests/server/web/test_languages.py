"""Which language a page, an answer and a socket are in."""

import ast
import json
import re

import pytest
from django.templatetags.static import static
from django.test import Client
from django.utils import translation

from server.core.words import worded
from server.web.frontend import FRONTEND_DIR
from spider.words import say
from tests.support.api import PASSWORD
from tests.support.catalogues import translated
from tests.support.games import publish_daily
from tests.support.live import hear

NO_ROUTE = "There is no such route; see /api/docs."


def language_of_page(client, accepted=None, path="/help"):
    answer = client.get(path, headers={"Accept-Language": accepted} if accepted else {})
    return re.search(r'<html lang="([^"]+)"', answer.content.decode())[1]


@pytest.mark.parametrize(
    ("accepted", "shown"),
    [
        (None, "fr"),
        ("ja", "fr"),
        ("ja, de-AT;q=0.8, en;q=0.5", "de"),
        ("en-US,en;q=0.9,de;q=0.8", "en"),
        ("es-419", "es"),
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("ar-EG", "ar"),
        ("de" + ",xx;q=0.5" * 1000, "de"),
    ],
)
def test_a_page_follows_the_browser_and_then_the_sites_language(
    client, db, settings, accepted, shown
):
    settings.SITE_LANGUAGE = "fr"
    assert language_of_page(client, accepted) == shown


def test_a_program_gets_english_unless_it_asks_whatever_else_is_set(client, ann, settings):
    settings.SITE_LANGUAGE = client.cookies["language"] = "fr"
    ann.post("/me/language", 204, language="fr")
    client.force_login(ann.player)
    for accepted, language in (("", "en"), ("ja", "en"), ("ru", "ru")):
        answer = client.get("/api/v1/nowhere", headers={"Accept-Language": accepted})
        message = NO_ROUTE if language == "en" else translated(language, NO_ROUTE, "django")
        assert answer.json()["error"] == {"code": "not_found", "message": message}
        assert answer["Content-Language"] == language


def test_the_switch_goes_before_the_account_which_goes_before_the_browser(client, ann):
    assert "language" in ann.post("/me/language", 400, language="tlh")["error"]["message"]
    ann.post("/me/language", 204, language="es")
    assert ann.get("/me/export")["player"]["language"] == "es"
    client.force_login(ann.player)
    assert language_of_page(client, "de") == "es"
    client.cookies["language"] = "ru"
    assert language_of_page(client, "de") == "ru"
    client.cookies["language"] = "../../etc"
    assert language_of_page(client, "de") == "es"


def test_logging_in_brings_the_accounts_language(ann):
    ann.post("/me/language", 204, language="es")
    browser = Client()
    browser.cookies["language"] = "ru"
    login = {"username": ann.player.username, "password": PASSWORD}
    assert browser.post("/api/v1/session", login, "application/json").status_code == 201
    assert language_of_page(browser) == "es"


def test_the_admin_stays_in_english(client, db):
    assert language_of_page(client, "de", "/admin/login/") == "en"


def test_a_page_gets_only_the_words_of_its_own_scripts(client):
    def texts(entry):
        script = client.get(static(f"words/de/{entry}")).content.decode()
        return json.loads(re.search(r"\.\.\.(\{.*\})\}\};$", script)[1])

    table = texts("practice/practice.js")
    assert table["Game options"] == translated("de", "Game options")
    assert "Searching…" in table  # of a module that is loaded when it is needed
    assert not set(table) & set(texts("ui/site.js"))
    assert "Game options" not in texts("challenges/ladder.js")
    for wrong in ("tlh/ui/site.js", "de/ui/nothing.js"):
        assert client.get(static(f"words/{wrong}")).status_code == 404


def test_two_sockets_on_one_game_each_read_their_own_language(live, ann):
    publish_daily()
    game = ann.post("/daily/today/1/play", 201)
    path, refused = f"/ws/games/{game['id']}", json.dumps({"after": 1, "moves": ["0-0"]})
    with live.socket(path, ann) as english, live.socket(f"{path}?language=ru", ann) as russian:
        titles = [hear(each)["game"]["contest"]["title"] for each in (english, russian)]
        assert [title.isascii() for title in titles] == [True, False]
        russian.send(json.dumps({"after": 0, "moves": ["D"]}))
        heard = hear(english, lambda message: message["game"]["move_count"])
        assert heard["game"]["contest"]["title"] == titles[0]
        for socket, is_english in ((english, True), (russian, False)):
            socket.send(refused)
            error = hear(socket, lambda message: message["type"] == "error")["error"]
            assert (error["code"], error["message"].isascii()) == ("same_column", is_english)


def test_a_name_keeps_its_direction_in_arabic_and_is_never_translated():
    with translation.override("ar"):
        assert worded("Play") == "Play"
        assert worded(say("%(player)s!", player="Play")) == "\u2068Play\u2069!"


def test_no_refusal_is_written_as_bare_text():
    """The operator's commands and pages are in English."""
    bare = [
        f"{file.name}:{call.lineno}"
        for file in (FRONTEND_DIR.parent / "server").rglob("*.py")
        if "operations" not in file.parts
        for call in ast.walk(ast.parse(file.read_text()))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).endswith(("ApiError", "ValidationError"))
        for text in call.args[ast.unparse(call.func) == "ApiError" :]
        if isinstance(text, ast.Constant | ast.JoinedStr)
    ]
    assert bare == []
