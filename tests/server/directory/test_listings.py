from server.accounts.services import accounts
from server.challenges.models import terms
from tests.server.challenges.scenes import begin, make, resign, stock
from tests.server.tournaments.scenes import organise, start
from tests.support.api import Caller


def listed(caller, query=""):
    return [entry["name"] for entry in caller.get(f"/listings{query}")["entries"]]


def test_only_what_its_creator_listed_is_there_and_only_until_it_ends(clock, ann, bob, visitor):
    organise(ann, name="Unlisted")
    make(ann)
    organise(ann, name="Later", listed=True, starts_at="2031-03-12T19:00Z")
    organise(ann, name="Sooner", listed=True, starts_at="2031-03-11T19:00Z")
    race, cup = make(bob, listed=True), organise(ann, bob, name="Now", listed=True)
    start(clock, cup, ann)
    assert listed(visitor) == ["Now", "bob’s race", "Sooner", "Later"]
    assert listed(visitor, "?limit=2&offset=1") == ["bob’s race", "Sooner"]
    ann.post(f"{cup}/end")
    for caller, game in zip((ann, bob), begin(clock, race, ann, bob), strict=True):
        assert visitor.get("/listings")["entries"][0]["status"] == "running"
        resign(caller, game)
    assert listed(visitor) == ["Sooner", "Later"]
    accounts.set_banned(ann.player, True)
    assert listed(visitor) == []


def test_listing_a_race_has_limits(ann):
    stock()
    race = {"mode": "race", "suits": 1, "listed": True}
    Caller().as_guest().post("/challenges", 403, **race)
    ann.post("/challenges", 400, **race | {"mode": "async"})
    ann.post("/challenges", 400, **race, computer="club")
    for _ in range(terms.MAX_LISTED):
        make(ann, listed=True)
    assert "listed" in ann.post("/challenges", 400, **race)["error"]["fields"]
