import json

import pytest

from server.accounts.services import accounts
from server.clubs.models import Club
from server.clubs.services import clubs
from tests.server.clubs.scenes import admit, found_club
from tests.support.api import PASSWORD, Caller, code
from tests.support.games import publish_daily


def members(caller, path):
    return [(member["player"], member["owner"]) for member in caller.get(path)["members"]]


def test_a_code_lets_a_player_in_once(ann, bob, visitor):
    club = ann.post("/clubs", 201, name="  Tuesday \n Spiders ")
    path = f"/clubs/{club['id']}"
    assert club["name"] == "Tuesday Spiders"
    assert club["invitation"].endswith(f"{path}?code={club['code']}")
    assert visitor.get(f"{path}/invitation?code={club['code']}")["member_count"] == 1
    visitor.get(f"{path}/invitation?code=wrong", 404)
    bob.post(f"{path}/join", 404, code="wrong é")
    Caller().as_guest().post(f"{path}/join", 403, code=club["code"])
    Caller().as_guest().post("/clubs", 403, name="Guests")
    assert admit(path, ann, bob) == admit(path, ann, bob) == ann.get(path)
    assert members(bob, path) == [("ann", True), ("bob", False)]
    other = found_club(bob, name="Other")
    assert [each["url"][-23:] for each in bob.get("/me/clubs")["entries"]] == [path, other]


def test_a_club_is_to_outsiders_as_a_made_up_one(ann, bob, visitor, clock):
    publish_daily()
    path = found_club(ann)
    tails = ["", "/daily/today/1", "/seasons/2031-03/1", "/seasons/2031-03/1/table.csv"]
    for tail in [*tails, "/seasons?suits=1", "/tournaments"]:
        assert ann.send("GET", path + tail).status_code == 200
        for outsider in (bob, visitor):
            assert outsider.get(path + tail, 404) == outsider.get(f"/clubs/{'x' * 16}{tail}", 404)
    bob.get(f"{path}/qr.svg", 404)
    for action in ("leave", "rename", "renew", "remove", "owners"):
        bob.post(f"{path}/{action}", 404, name="Mine", player="ann")
    bob.delete(path, 404)


def test_only_owners_run_it(ann, bob, cat):
    path = found_club(ann, bob, cat)
    for action in ("rename", "renew", "remove", "owners"):
        bob.post(f"{path}/{action}", 403, name="Mine", player="cat")
    bob.delete(path, 403)
    ann.post(f"{path}/owners", 400, player="ann", owner=False)
    ann.post(f"{path}/owners", player="BOB")
    assert bob.post(f"{path}/rename", name="Ours")["name"] == "Ours"
    bob.post(f"{path}/owners", player="ann", owner=False)
    assert members(cat, path) == [("ann", False), ("bob", True), ("cat", False)]
    bob.post(f"{path}/remove", 400, player="bob")
    bob.post(f"{path}/remove", 404, player="nobody")
    bob.delete(path)
    cat.get(path, 404)


def test_a_removal_lasts_through_a_renewed_link_until_it_is_lifted(ann, bob, cat):
    path = found_club(ann, bob, cat)
    old = ann.post(f"{path}/remove", player="bob")["code"]
    bob.get(path, 404)
    bob.post(f"{path}/join", 403, code=old)
    renewed = ann.post(f"{path}/renew")
    bob.post(f"{path}/join", 404, code=old)
    bob.post(f"{path}/join", 403, code=renewed["code"])
    assert (renewed["removed"][0]["player"], cat.get(path)["removed"]) == ("bob", [])
    cat.post(f"{path}/readmit", 403, player="bob")
    ann.post(f"{path}/readmit", 404, player="cat")
    assert ann.post(f"{path}/readmit", player="bob")["removed"] == []
    admit(path, ann, bob)


@pytest.mark.parametrize("how", ["leaves", "is banned", "is deleted"])
def test_a_club_is_never_without_an_owner(ann, bob, cat, how):
    path = found_club(ann, bob, cat)
    if how == "leaves":
        ann.post(f"{path}/leave", 204)
    elif how == "is banned":
        accounts.set_banned(ann.player, True)
    else:
        ann.delete("/me", password=PASSWORD)
    assert members(cat, path) == [("bob", True), ("cat", False)]


def test_the_last_member_takes_the_club_with_them(ann):
    ann.post(f"{found_club(ann)}/leave", 204)
    assert not Club.objects.exists()


def test_limits_are_refused_in_words(ann, bob, cat, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 2)
    monkeypatch.setattr(clubs, "MAX_CLUBS_A_PLAYER", 2)
    path = found_club(ann, bob)
    assert "at most 2 members" in admit(path, ann, cat, 409)["error"]["message"]
    found_club(bob)
    assert code(bob.post("/clubs", 409, name="Third")) == "full"
    assert "at most 2 clubs" in admit(found_club(cat), cat, bob, 409)["error"]["message"]


@pytest.mark.parametrize("name", ["", "   ", "x" * 61, "a\u202eb", "a\x07", "\u200b", 7, None])
def test_a_name_that_cannot_be_shown_is_refused(ann, name):
    assert "name" in ann.post("/clubs", 400, name=name)["error"]["fields"]


@pytest.mark.parametrize("name", ["x" * 60, "❤️ क्लब", "<b>=1+1</b>"])
def test_any_other_name_is_kept(ann, name):
    assert ann.post("/clubs", 201, name=name)["name"] == name


def test_the_export_has_my_clubs(ann):
    found_club(ann)
    [club] = json.loads(ann.send("GET", "/me/export").content)["clubs"]
    assert (club["name"], club["owner"]) == ("Spiders", True)
