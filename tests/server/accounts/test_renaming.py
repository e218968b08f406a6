"""Reserved names, lookalikes, changing a name, and finding one."""

from datetime import timedelta
from importlib import import_module
from urllib.parse import quote

import pytest
from django.apps import apps

from server.accounts.models import Player, player_topic
from server.accounts.services import names
from server.core.errors import ApiError
from tests.support.api import PASSWORD, Caller

A, BIG_EM = "\N{CYRILLIC SMALL LETTER A}", "\N{CYRILLIC CAPITAL LETTER EM}"


def refusal(name):
    answer = Caller().post("/accounts", 400, username=name, password=PASSWORD)
    return answer["error"]["fields"]["username"]


def rename(caller, name, expect=200):
    return caller.post("/me/name", expect, username=name, password=PASSWORD)


def test_reserved_names_are_refused(db):
    for name in ("Admin", "ADMIN", "m0derator", f"{A}dmin", "adrnin", "ad.min_2", "SpiderArena"):
        assert refusal(name) == "This name is reserved."
    assert "guests" in refusal("gu\N{CYRILLIC SMALL LETTER IE}st-12ab34")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Paco", f"P{A}co"),
        (f"P{A}co", "PACO"),
        ("Paco", "Pac0"),
        ("Paul", "PauI"),
        ("Paul", "Pau1"),
        ("alice", "A1ice"),
        ("mike", f"{BIG_EM}IKE"),
        ("cop", "\u0441\u043e\u0440"),
    ],
)
def test_a_lookalike_is_refused(db, first, second):
    Caller().register(first)
    assert "looks too much like" in refusal(second)


def test_ordinary_names_pass_beside_each_other(db):
    latin = "ann1 ann2 anni bot-0 bot-1 Jose José Mila Mlla badminton modest"
    for name in f"{latin} Иван Мария Νίκος 田中 たなか 김민수 محمد علي".split():
        Caller().register(name)


def test_accounts_from_before_the_rules_keep_their_names_and_are_protected(visitor):
    for name in ("Admin", "Paco", f"P{A}co"):
        Player.objects.create_superuser(name, PASSWORD)
    Player.objects.update(written_shape="", lower_shape="", search_key="")
    import_module("server.accounts.migrations.0008_shapes_of_names").fill(apps, None)
    for name in ("Admin", "Paco", f"P{A}co"):
        account = visitor.post("/tokens", 201, username=name, password=PASSWORD)
        assert account["player"]["username"] == name
    assert "looks too much like" in refusal("Pac0")


def test_a_player_renames_themselves_now_and_then(clock, ann, bob, visitor, monkeypatch):
    told = []
    monkeypatch.setattr("server.realtime.players.announce", told.append)
    game = ann.post("/games", 201, suits=1)
    for name in ("BOB", "b0b", "admin"):
        rename(ann, name, 400)
    ann.post("/me/name", 400, username="Anna", password="wrong")
    assert rename(ann, "Anna")["id"] == ann.id
    assert told == [player_topic(ann.id)]
    assert ann.get(f"/games/{game['id']}")["player"] == "Anna"
    visitor.post("/tokens", 201, username="anna", password=PASSWORD)
    assert "30 days" in refusal("ann") == refusal(f"{A}nn")
    assert "once in 30 days" in rename(ann, "Annie", 400)["error"]["message"]
    assert ann.get("/me/access")["next_rename_at"]
    clock.shift(timedelta(days=30, seconds=1))
    assert rename(ann, "ANNA")["username"] == "ANNA"
    Caller().register("ann")
    rename(Caller().as_guest(), "gus", 403)


def test_an_operator_renames_at_any_time_and_can_give_a_name_back(ann, bob):
    names.rename(player := ann.player, "player-7")
    assert player.username == ann.get("/me")["username"] == "player-7"
    rename(ann, "ann", 400)
    for who, name in ((bob, "ann"), (ann, "Bob"), (Caller().as_guest(), "gus")):
        with pytest.raises(ApiError):
            names.rename(who.player, name)
    names.rename(player, "ann")
    assert rename(ann, "Ann")["username"] == "Ann"


def test_search_finds_part_of_a_name_with_or_without_accents(visitor):
    for name in ("Ana-José", "Joselito", "Søren", "a_b", "axb"):
        Caller().register(name)
    both = ["Joselito", "Ana-José"]
    for q, found in {
        "jose": both,
        "JOSÉ": both,
        "oren": ["Søren"],
        "_": ["a_b"],
        "\u0301": [],
    }.items():
        entries = visitor.get(f"/players?q={quote(q)}")["entries"]
        assert [each["username"] for each in entries] == found
