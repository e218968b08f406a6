"""Blocks, the limit on waiting invitations, and the choice of who may invite."""

import json

import pytest
from django.core.management import call_command

from server.accounts.services import accounts
from server.challenges.models import Block, InvitationChoice
from tests.server.challenges.scenes import make, outplay, pair, path_of, resign, stock
from tests.server.clubs.scenes import found_club
from tests.support.api import PASSWORD, Caller, code
from tests.support.live import hear


def invite(sender, name, expect=201, mode="async"):
    return sender.post("/challenges", expect, mode=mode, suits=1, number=1, opponent=name)


def senders(caller):
    return [notice["sender"] for notice in caller.get("/me/inbox")["invitations"]]


def blocked(caller, query=""):
    return [entry["username"] for entry in caller.get(f"/me/blocks{query}")["entries"]]


def test_one_sender_has_three_waiting_at_most(ann, bob, cat):
    first, *_ = (invite(bob, "ann") for _ in range(3))
    assert code(invite(bob, "ann", 409)) == "full"
    game = resign(bob, bob.post("/games", 201, suits=1, number=1))
    bob.post("/challenges", 409, game=game["id"], opponent="ann")
    invite(cat, "ann")
    assert sorted(senders(ann)) == ["bob", "bob", "bob", "cat"]
    ann.post(f"{path_of(first)}/decline")
    invite(bob, "ann")


def test_taking_invitations_back_does_not_fill_the_inbox_either(clock, ann, bob):
    for _ in range(3):
        bob.post(f"{path_of(invite(bob, 'ann', mode='race'))}/remove", player="ann")
    invite(bob, "ann", 409)
    clock.shift(7 * 86_400)
    invite(bob, "ann")


@pytest.mark.parametrize(
    ("choice", "welcome"),
    [
        (None, {"stranger", "rival", "mate"}),
        ("anyone", {"guest", "stranger", "rival", "mate"}),
        ("known", {"rival", "mate"}),
        ("nobody", set()),
    ],
)
def test_who_may_invite(clock, ann, bob, cat, choice, welcome):
    outplay(clock, make(ann), ann, bob)
    found_club(ann, cat)
    if choice:
        ann.put("/me/invitations", 200, senders=choice)
    assert ann.get("/me/invitations") == {"senders": choice or "registered"}
    roles = {
        "guest": Caller().as_guest(),
        "stranger": Caller().register(),
        "rival": bob,
        "mate": cat,
    }
    for role, caller in roles.items():
        invite(caller, "ann", 201 if role in welcome else 403)
    assert set(senders(ann)) == {roles[role].name for role in welcome}


def test_a_blocked_sender_gets_the_answers_that_anyone_gets(clock, ann, bob, cat):
    def answers(sender):
        made = [invite(sender, "ann", mode="race") for _ in range(3)]
        told = [*made, invite(sender, "ann", 409), sender.get("/players/ann")]
        told += [sender.post(f"{path_of(made[0])}/remove", player="ann"), sender.get("/pairing")]
        told += [sender.get("/me/inbox"), invite(sender, "ann", 409), sender.get("/me/blocks")]
        text = json.dumps(told)
        for own in (*(each["id"] for each in made), sender.id, f'"{sender.name}"'):
            text = text.replace(own, "")
        return text

    ann.put("/me/blocks/BOB")
    ann.post("/pairing", 202, suits=1)
    of_blocked = answers(bob)
    assert not any(ann.get("/me/inbox").values())
    assert ann.get("/me/challenges")["entries"] == []
    assert json.loads(bob.send("GET", "/me/export").content)["blocks"] == []
    assert of_blocked == answers(cat)


def test_a_block_clears_an_open_inbox_and_can_be_lifted(live, ann, bob):
    invite(bob, "ann")
    with live.socket("/ws/me", ann) as socket:
        assert len(hear(socket)["invitations"]) == 1
        ann.put("/me/blocks/bob")
        hear(socket, lambda inbox: not inbox["invitations"])
    ann.put("/me/blocks/bob")
    assert (blocked(ann), blocked(ann, "?player=Bob"), blocked(ann, "?player=x")) == (
        ["bob"],
        ["bob"],
        [],
    )
    ann.delete("/me/blocks/bob")
    invite(bob, "ann")
    assert (blocked(ann), senders(ann)) == ([], ["bob"])


def test_whom_one_cannot_block(ann, bob, cat, visitor, monkeypatch):
    monkeypatch.setattr("server.challenges.services.peace.MAX_BLOCKS", 1)
    visitor.put("/me/blocks/ann", 401)
    ann.put("/me/blocks/ann", 400)
    ann.put("/me/blocks/nobody", 404)
    ann.put("/me/blocks/bob")
    ann.put("/me/blocks/cat", 409)
    accounts.set_banned(bob.player, True)
    assert blocked(ann) == []
    accounts.set_banned(bob.player, False)
    assert blocked(ann) == ["bob"]


@pytest.mark.parametrize("wish", [None, "block", "nobody"])
def test_a_guests_rematch_arrives_unless_it_is_unwanted(clock, ann, wish):
    guest, path = Caller().as_guest(), make(ann)
    outplay(clock, path, ann, guest)
    if wish == "block":
        ann.put(f"/me/blocks/{guest.name}")
    elif wish:
        ann.put("/me/invitations", 200, senders=wish)
    stock()
    rematch = guest.post(f"{path}/rematch", 201)
    assert [each["player"] for each in rematch["invited"]] == ["ann"]
    assert senders(ann) == ([] if wish else [guest.name])
    ann.post(f"{path}/rematch")
    assert ann.get("/me/challenges")["count"] == 2


@pytest.mark.parametrize("blocker_first", [True, False])
def test_blocked_players_are_never_paired(clock, ann, bob, cat, blocker_first):
    ann.put("/me/blocks/bob")
    first, second = (ann, bob) if blocker_first else (bob, ann)
    for _ in range(3):
        stock()
    first.post("/pairing", 202, suits=1)
    clock.shift(1)
    race = cat.get(pair(second, cat))
    assert {entry["player"] for entry in race["standings"]} == {first.name, "cat"}
    played = path_of(first.post("/pairing", suits=1, mode="async"))
    resign(first, first.post(f"{played}/play"))
    assert path_of(second.post("/pairing", suits=1, mode="async")) != played
    assert path_of(cat.post("/pairing", suits=1, mode="async")) == played


def test_export_restore_and_deletion(transactional_db, ann, bob, cat, tmp_path):
    ann.put("/me/blocks/bob")
    bob.put("/me/blocks/ann")
    ann.put("/me/invitations", 200, senders="known")
    call_command("backup", tmp_path / "backup")
    ann.put("/me/blocks/cat")
    ann.delete("/me/blocks/bob")
    call_command("restore", tmp_path / "backup", replace=True)
    exported = json.loads(ann.send("GET", "/me/export").content)
    assert ([each["username"] for each in exported["blocks"]], blocked(bob)) == (["cat"], ["ann"])
    assert exported["invitations"] == {"senders": "known"}
    ann.delete("/me", password=PASSWORD)
    assert (Block.objects.count(), InvitationChoice.objects.count()) == (0, 0)
