"""Practice games that begin at a position which the player gave."""

import json

import pytest

import spider
from server.analysis.tasks import rate_deals
from server.deals.models import Deal
from server.operations.services.audit import Audit
from tests.support.api import PASSWORD, code
from tests.support.games import publish_daily, winning_line

LINE = winning_line(1, 1)
START, REST = spider.verify(spider.deal(1, 1), LINE[:-12]).position, LINE[-12:]


def set_up(caller, position=START):
    return caller.post("/games", 201, position=position.to_json())


def test_it_is_played_replayed_and_exported_from_its_position_and_sets_no_record(ann, bob):
    before = ann.get("/me/stats")
    game = set_up(ann)
    assert game["position"] == START.view().to_json()
    assert (game["deal"]["number"], game["deal"]["position"]) == (None, START.to_json())
    assert ann.move(game, *REST)["status"] == "won"
    ann.post(f"/games/{ann.move(set_up(ann), REST[0])['id']}/resign")
    replay = bob.get(f"/games/{game['id']}/replay")
    assert (replay["position"], replay["moves"]) == (START.to_json(), list(REST))
    copy = bob.post("/games", 201, game=game["id"], after=2)
    assert bob.move(copy, *REST[2:])["status"] == "won"
    assert ann.get("/me/stats") == bob.get("/me/stats") == before
    exported = json.loads(ann.send("GET", "/me/export").content)["games"]
    assert [each["deal"]["position"] for each in exported] == [START.to_json()] * 2
    refusal = ann.post("/challenges", 400, mode="async", game=game["id"])
    assert "set-up position" in refusal["error"]["message"]
    assert list(Audit().faults()) == []


def test_its_position_goes_with_the_game_or_the_account(ann):
    first, second = (ann.move(set_up(ann), *REST) for _ in range(2))
    rate_deals(), rate_deals()
    assert ann.get(f"/games/{second['id']}/par")["par"] <= len(REST)
    ann.delete(f"/games/{first['id']}")
    assert Deal.objects.count() == 1
    ann.delete("/me", password=PASSWORD)
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        {"position": spider.deal(1, 1).view().to_json()},
        {"position": START.to_json() | {"runs": []}},
        {"position": {"suits": 1, "columns": [[]] * 10}},
        {"position": START.to_json(), "suits": 2},
        {"position": START.to_json(), "number": 1},
        {"position": START.to_json(), "winnable": True},
        {"position": {}, "suits": 1},
    ],
)
def test_a_position_that_cannot_be_played_deals_nothing_else(ann, body):
    assert code(ann.post("/games", 400, **body)) == "invalid"
    assert not Deal.objects.exists()


def test_it_gives_no_help_while_a_ranked_game_is_under_way(clock, ann, visitor):
    publish_daily()
    path, numbered = f"/games/{set_up(ann)['id']}", ann.post("/games", 201, suits=1)
    ranked = ann.post("/daily/today/1/play", 201)
    for refusal in (ann.get(f"{path}/hint", 409), ann.post(f"{path}/outlook", 409)):
        assert (code(refusal), refusal["game"]["id"]) == ("hint_unavailable", ranked["id"])
    ann.get(f"/games/{numbered['id']}/hint")
    ended = f"/games/{set_up(ann)['id']}"
    ann.post(f"{ended}/resign")
    ann.post(f"{ended}/puzzles", 409)
    assert visitor.get(f"{ended}/par", 409).keys() == {"error"}
    clock.shift(86_400)
    assert ann.get(f"{path}/hint")["moves"]
