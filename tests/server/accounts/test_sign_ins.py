"""Signing in through a real OpenID Connect provider."""

import socket
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.exceptions import ImproperlyConfigured
from oidc_provider_mock import run_server_in_thread

from server.accounts.models import Mailbox
from server.accounts.services import accounts
from server.core import lanes
from server.hosting import ways_in
from server.web.routing import lane_of
from tests.support.api import PASSWORD
from tests.support.cookies import Browser
from tests.support.ways_in import DISCORD, offer


@pytest.fixture(scope="module")
def issuer():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        patch.setenv("no_proxy", "*")
        with run_server_in_thread() as server:
            yield f"http://localhost:{server.server_port}"


@pytest.fixture(autouse=True)
def provider(db, settings, issuer):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 60
    offer(settings, oidc=ways_in.Provider("Club", issuer, "client", "secret"), discord=DISCORD)


def callback_for(browser, answer, **body):
    url = browser.send("POST", "/sign-ins", provider="oidc", **body).json()["url"]
    return httpx.post(url, data=answer, trust_env=False, timeout=60).headers["location"]


def sign_in(browser, sub="one", **body):
    return browser.client.get(callback_for(browser, {"sub": sub}, **body), follow=True)


def choose(browser, page, name="nora", **body):
    ticket = page.context["new"]["ticket"]
    return browser.send(
        "POST", "/sign-ins/accounts", ticket=ticket, username=name, session=True, **body
    )


def newcomer():
    browser = Browser()
    assert choose(browser, sign_in(browser)).status_code == 201
    return browser


def logged_in(name):
    browser = Browser()
    browser.send("POST", "/session", username=name, password=PASSWORD)
    return browser


def test_a_guest_keeps_their_games_and_comes_back_in_another_browser():
    browser, other = Browser(), Browser()
    guest = browser.send("POST", "/guests", session=True).json()["player"]
    game = browser.send("POST", "/games", suits=1, number=1).json()["id"]
    browser.send("POST", f"/games/{game}/moves", after=0, moves=["D"])
    page = sign_in(browser)
    assert choose(browser, page, "Admin").status_code == 400
    account = choose(browser, page).json()
    assert account["player"] == guest | {"username": "nora", "guest": False}
    assert account["recovery_code"]
    assert choose(Browser(), page, "twin").status_code == 403
    assert sign_in(other, next="/daily").redirect_chain == [("/sign-in?next=%2Fdaily", 302)]
    assert (other.me, other.send("GET", "/me/games").json()["count"]) == ("nora", 1)
    assert (SocialAccount.objects.get().extra_data, SocialToken.objects.count()) == ({}, 0)


def test_invite_only_holds(settings):
    settings.INVITE_ONLY, browser = True, Browser()
    page = sign_in(browser)
    assert choose(browser, page).status_code == 403
    assert (browser.me, SocialAccount.objects.count()) == (None, 0)
    assert choose(browser, page, invite=accounts.create_invite()).status_code == 201


def test_a_matching_address_or_name_joins_nothing(issuer, ann):
    Mailbox.objects.create(player=ann.player, address="ann@example.org")
    claims = {"email": "ann@example.org", "email_verified": True, "preferred_username": "ann"}
    httpx.put(f"{issuer}/users/same", json=claims, trust_env=False, timeout=60).raise_for_status()
    page = sign_in(browser := Browser(), "same")
    assert (browser.me, page.context["new"]["name"]) == (None, "ann")
    assert choose(browser, page, "ann").status_code == 400


def test_a_player_links_and_unlinks_with_their_password(issuer, ann, bob):
    browser, other = logged_in("ann"), Browser()
    assert browser.send("POST", "/sign-ins", provider="oidc", link=True).status_code == 400
    sign_in(browser, link=True, password=PASSWORD)
    assert sign_in(logged_in("bob"), link=True, password=PASSWORD).status_code == 403
    sign_in(other)
    assert other.me == "ann"
    [exported] = ann.get("/me/export")["sign_ins"]
    assert (exported["provider"], exported["id"]) == (issuer, "one")
    ann.delete("/me/sign-ins", provider="oidc", password=PASSWORD)
    assert sign_in(Browser()).context["new"]


def test_a_banned_player_is_told_why_and_stays_out(ann):
    sign_in(logged_in("ann"), link=True, password=PASSWORD)
    accounts.set_banned(ann.player, banned=True, reason="Spam")
    assert "Spam" in sign_in(browser := Browser()).text
    assert "_auth_user_id" not in browser.client.session


def test_an_account_with_no_password_acts_just_after_signing_in(monkeypatch):
    browser = newcomer()
    assert browser.send("DELETE", "/me/sign-ins", provider="oidc").status_code == 403
    with monkeypatch.context() as later:
        later.setattr("server.accounts.authentication.VOUCHED_SECONDS", -60)
        assert browser.send("DELETE", "/me").status_code == 403
        assert browser.send("POST", "/me/password", new_password=PASSWORD).status_code == 403
    sign_in(browser)
    assert browser.send("DELETE", "/me").status_code == 204
    assert not SocialAccount.objects.exists()


def test_an_account_with_no_password_sets_one_and_then_needs_it():
    browser = newcomer()
    assert browser.send("POST", "/me/password", new_password=PASSWORD).status_code == 204
    assert logged_in("nora").me == "nora"
    assert browser.send("DELETE", "/me").status_code == 400


def test_a_sign_in_that_is_cancelled_repeated_or_in_another_browser_is_explained():
    newcomer()
    browser, other = Browser(), Browser()
    callback = callback_for(browser, {"sub": "one"})
    assert "has expired" in other.client.get(callback).text
    assert "did not work" in browser.client.get(callback.replace("code=", "code=x")).text
    assert "has expired" in browser.client.get(callback).text
    state = parse_qs(urlsplit(callback_for(browser, {"sub": "one"})).query)["state"][0]
    denied = browser.client.get(f"/sign-in/oidc/callback?error=access_denied&state={state}")
    assert "was cancelled" in denied.text
    assert browser.me is other.me is None


def test_a_provider_that_is_away_or_not_offered(settings):
    browser = Browser()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        away = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        offer(settings, oidc=ways_in.Provider("Club", away, "client", "secret"))
        assert browser.send("POST", "/sign-ins", provider="oidc").status_code == 503
    assert browser.send("POST", "/sign-ins", provider="discord").status_code == 404
    assert browser.client.get("/sign-in/discord/callback").status_code == 404
    assert browser.send("POST", "/sign-ins", csrf=False, provider="oidc").status_code == 403


def test_discord_is_asked_only_who_the_player_is():
    url = Browser().send("POST", "/sign-ins", provider="discord").json()["url"]
    asked = parse_qs(urlsplit(url).query)
    assert asked["scope"] == ["identify"]
    assert asked["redirect_uri"] == ["http://testserver/sign-in/discord/callback"]


def test_whatever_waits_for_a_provider_has_a_lane_of_its_own():
    for request in (("POST", "/api/v1/sign-ins"), ("GET", "/sign-in/oidc/callback")):
        assert lane_of(*request, b"") is lane_of(*request, bytes(1000)) is lanes.SIGN_INS


def test_half_a_provider_or_one_without_tls_is_refused(monkeypatch):
    monkeypatch.setenv("SPIDER_OIDC_ISSUER", "http://id.test")
    with pytest.raises(ImproperlyConfigured, match="needs SPIDER_OIDC_CLIENT_ID"):
        ways_in.providers()
    for name in ("ID", "SECRET"):
        monkeypatch.setenv(f"SPIDER_OIDC_CLIENT_{name}", "given")
    with pytest.raises(ImproperlyConfigured, match="https"):
        ways_in.providers()
