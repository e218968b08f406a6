import json
import logging
import re
import socket

import apprise
import pytest
from django.test import Client
from django.utils import timezone, translation

from server.accounts.models import Player
from server.accounts.services import accounts
from server.clubs.models import ClubChat, ClubEvent
from server.games.models import Game
from server.games.services.results import set_voided
from server.games.tasks import deliver_events
from server.operations.tasks import clean_up
from server.public_events import tasks
from server.public_events.models import Chat, PublicEvent
from server.public_events.services import delivering
from server.public_events.services.publishing import publish
from server.public_events.services.sentences import as_text
from tests.server.clubs.scenes import found_club, go_to, play_daily
from tests.server.public_events.test_webhooks import sweep, tell
from tests.server.tournaments.scenes import BREAK, organise, play_round, start
from tests.support.api import PASSWORD
from tests.support.games import publish_daily
from tests.support.receiver import Receiver
from tests.support.secrecy import leaks
from tests.support.service import until

CHATS = "/admin/clubs/clubchat/"
NASTY = "@everyone <!here> <@1> [a](http://b.co) **c** _d_ `e` #f /g :h: <b>&lt;"


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    look_up = socket.getaddrinfo

    def local(host, *rest, **named):
        assert host in ("127.0.0.1", "localhost")
        return look_up(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", local)
    monkeypatch.setenv("no_proxy", "*")


def address(receiver):
    return f"json://127.0.0.1:{receiver.server_port}/hush"


def said(receiver):
    return [json.loads(post.body)["message"].partition("\n")[0] for post in receiver.posts]


@pytest.fixture
def chat(db, clock, settings):
    with Receiver() as listening:
        settings.SITE_NAME, settings.CHAT_URLS = "Web", [address(listening)]
        yield listening


@pytest.fixture
def own():
    """A club's chat."""
    with Receiver() as listening:
        yield listening


@pytest.fixture
def operator(db):
    client = Client()
    client.force_login(Player.objects.create_superuser("operator"))
    return client


def connect(operator, club, receiver):
    form = {"club": f"http://127.0.0.1{club}?code=x", "url": address(receiver)}
    assert operator.post(f"{CHATS}add/", form).status_code == 302


def test_a_daily_is_posted_to_all_and_to_a_club(chat, own, operator, clock, ann, bob, cat):
    connect(operator, found_club(bob, cat), own)
    connect(operator, found_club(bob, name="Gone"), own)
    operator.post(CHATS, {"action": "disconnect", "_selected_action": chat_of("Gone")})
    deal = publish_daily()
    games = [play_daily(clock, *play) for play in ((ann, "won"), (bob, "turned"), (cat, "dealt"))]
    sweep()
    assert (said(chat), own.posts) == (["Web · The 1-suit daily of March 10, 2031 is open."], [])
    assert chat.posts[0].body.count(b"http://127.0.0.1:8000/daily/2031-03-10/1") == 1
    assert leaks(chat.posts[0].body.decode(), deal) == []
    go_to(clock, 3, 11)
    deliver_events()
    sweep()
    closed = "The 1-suit daily of March 10, 2031 has closed."
    assert said(chat)[1] == (
        f"Web · {closed} · 1. ann (won in 1:00) · 2. bob (0 runs) · 3. cat (0 runs)"
    )
    assert said(own) == [f"Web · Spiders · {closed} · 1. bob (0 runs) · 2. cat (0 runs)"]
    set_voided(Game.objects.get(id=games[1]["id"]), True)
    sweep()
    assert said(own)[1].endswith("have been corrected. · 1. cat (0 runs)")
    clock.shift(31 * 86_400)
    clean_up()
    assert not ClubEvent.objects.exists()


def chat_of(club):
    return ClubChat.objects.get(club__name=club).pk


def test_a_clubs_tournament_reaches_its_own_chat_alone(chat, own, operator, clock, ann, bob):
    club = found_club(ann, bob)
    connect(operator, found_club(ann, name="Rivals"), chat)
    for terms in ({}, {"club": club.removeprefix("/clubs/")}):
        path = organise(ann, ann, bob, **terms)
        start(clock, path, ann, ann)
        if terms:
            connect(operator, club, own)
        for _ in range(2):
            play_round(clock, path, (ann, "dealt"), (bob, "turned"))
            clock.shift(BREAK)
    sweep()
    assert (chat.posts, ann.get("/events")["entries"]) == ([], [])
    assert [line.removeprefix("Web · Spiders · ") for line in said(own)] == [
        "Round 1 of “Cup” has ended. · 1. bob (points: 2) · 2. ann (points: 1)",
        "Round 2 of “Cup” has begun.",
        "Round 2 of “Cup” has ended. · 1. bob (points: 2) · 2. ann (points: 1)",
        "The tournament “Cup” has finished. · 1. bob (points: 4) · 2. ann (points: 2)",
    ]
    connect(operator, club, chat)
    assert not sweep()
    assert "hush" not in ann.send("GET", "/me/export").content.decode()
    ann.delete(club)
    assert (ClubChat.objects.count(), ClubEvent.objects.count()) == (1, 0)


def test_a_post_that_waits_leaves_out_the_deleted_and_the_banned(
    chat, own, operator, clock, ann, bob, cat
):
    connect(operator, found_club(ann, bob, cat), own)
    publish_daily()
    for player in (ann, bob, cat):
        play_daily(clock, player, "dealt")
    go_to(clock, 3, 11)
    deliver_events()
    bob.delete("/me", password=PASSWORD)
    accounts.set_banned(cat.player, True)
    sweep()
    assert re.findall(r"\d\. (\w+)", said(chat)[1] + said(own)[0]) == ["ann", "ann"]


def test_only_a_superuser_sets_a_chat_and_nobody_reads_its_address(own, operator, ann):
    club = found_club(ann)
    refused = operator.post(f"{CHATS}add/", {"club": "none", "url": "nochat://127.0.0.1"}).text
    assert "no such club" in refused
    assert "Give one URL" in refused
    connect(operator, club, own)
    record = f"{CHATS}{chat_of('Spiders')}"
    for page in ("/admin/", CHATS, f"{record}/change/", f"{record}/history/"):
        assert "Spiders" in (text := operator.get(page).text)
        assert "hush" not in text
    assert operator.get(f"{CHATS}?url__contains=h").status_code == 400
    Player.objects.filter(username="operator").update(is_superuser=False)
    for page in (CHATS, f"{CHATS}add/", "/admin/public_events/webhook/", "/admin/core/sitetexts/"):
        assert {operator.get(page).status_code, operator.post(page).status_code} == {403}


def test_every_kind_has_a_sentence_in_the_sites_language(chat, settings, monkeypatch):
    settings.SITE_LANGUAGE = "de"
    monkeypatch.setattr(translation, "gettext", lambda text: f"{translation.get_language()} {text}")
    for kind in PublicEvent.Kind:
        about = {"date": timezone.localdate(), "name": "Cup", "round": 1}
        publish(PublicEvent(kind=kind, page="/x", suits=2, **about))
    sweep()
    assert len(set(said(chat))) == len(PublicEvent.Kind)
    assert all("10. März 2031" in line or line.startswith("Web · de ") for line in said(chat))


@pytest.mark.parametrize(
    ("url", "base"),
    [
        (f"discord://{'1' * 24}/{'t' * 64}", "notify_url"),
        ("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ/", "webhook_url"),
        ("tgram://123456789:abcdefg_hijklmnop/100", "notify_url"),
        ("matrix://user:token@127.0.0.1:{port}?mode=matrix", None),
    ],
    ids=["discord", "slack", "telegram", "matrix"],
)
def test_a_name_stays_text_in_each_service(chat, settings, monkeypatch, url, base):
    settings.CHAT_URLS = [url.format(port=chat.server_port)]
    if base:
        monkeypatch.setattr(type(apprise.Apprise.instantiate(url)), base, f"{chat.url}/")
    tell(NASTY)
    sweep()
    post = json.dumps(json.loads(chat.posts[0].body), ensure_ascii=False)
    name = re.search("“(.*)”", post)[1]
    assert "everyone" in name
    assert not re.search(r"[@<>\[\]*_`#/.]|:\S|&lt|&amp", name)
    assert "mentions" not in post


@pytest.mark.parametrize("name", ["ann_b", "R&D: week 2 (final)!", "Mrs. Ö…", "周二。比赛", "كأس"])
def test_an_ordinary_name_is_unchanged(name):
    assert as_text(name) == name


def test_a_name_cannot_begin_a_line_or_turn_the_post_around():
    assert as_text("a\n- b\u202ec") == "a - b c"


def test_hanging_chats_hold_up_no_other_even_for_later_events(chat, own, settings, monkeypatch):
    monkeypatch.setattr(tasks, "SECONDS", 0)
    monkeypatch.setattr(delivering, "TIMEOUT_SECONDS", 300)
    hanging = [f"{address(own)}{number}?rto=300" for number in range(10)]
    settings.CHAT_URLS, own.answers = [*hanging, address(chat)], ["hold"] * len(hanging)
    for count in (1, 2):
        tell(f"Cup {count}")
        until(lambda count=count: sweep() and len(chat.posts) == count)
    until(lambda: len(own.posts) == len(hanging))
    own.released.set()
    until(lambda: not sweep())
    assert len(own.posts) == 2 * len(hanging)


def test_a_dead_chat_gets_its_posts_later_and_a_new_one_no_backlog(
    chat, own, clock, settings, caplog
):
    caplog.set_level(logging.DEBUG)
    chat.answers = ["hang up"]
    tell("one")
    sweep()
    settings.CHAT_URLS += [address(own)]
    tell("two")
    clock.shift(5)
    sweep()
    assert re.findall("“(.*?)”", "".join(said(chat) + said(own))) == ["one", "one", "two", "two"]
    assert "Chat 1 of SPIDER_CHAT_URLS did not take" in caplog.text
    logged = [each for each in caplog.records if each.name.startswith("server")]
    assert not any("hush" in each.getMessage() for each in logged)
    assert not any(logging.getLogger(name).propagate for name in ("apprise", "urllib3"))


def test_a_post_that_a_dead_process_had_begun_is_sent_after_its_lease(chat, clock):
    tell("one")
    Chat.objects.update(sending=True, due_at=timezone.now() + delivering.LEASE)
    sweep()
    assert chat.posts == []
    clock.shift(delivering.LEASE)
    assert [sweep(), sweep(), len(chat.posts)] == [True, False, 1]
