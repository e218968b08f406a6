"""A new kind of contest needs its record and nothing else. This toy one is private."""

from dataclasses import fields, replace
from datetime import timedelta
from typing import TypedDict

import pytest
from django.db.models import F, Q, Value
from django.utils import timezone

from server.accounts.services import accounts
from server.games.models import Contest
from server.games.models.kinds import KINDS, ContestKind, Listing, Section, register
from server.games.selectors.standings import standings
from server.games.services import contests, results
from server.games.tasks import expire_games
from tests.server.challenges.scenes import stock
from tests.support.api import PASSWORD, schema
from tests.support.games import look_ahead, win


class DuelsJson(TypedDict):
    duels: int


def duels_of(player):
    return {"duels": player.games.filter(contest__kind="duel").count()}


def open_duels():
    duels = Contest.objects.filter(kind="duel", closed_at=None)
    return duels.values(key=F("topic")).annotate(id=F("topic"), group=Value(0), at=F("opens_at"))


@pytest.fixture
def heard():
    return []


@pytest.fixture
def duel(heard, monkeypatch):
    def note(event):
        heard.append(event.kind)

    def noting(change):
        return lambda player: iter([heard.append(change)])

    kind = ContestKind(
        name="duel",
        title="Duel",
        address="/duels/{}",
        may_see=lambda contest, viewer: contest.games.filter(player=viewer).exists(),
        clean_first=True,
        leaders=lambda contest, game: standings(contest),
        open_to_full_accounts=False,
        on_profiles=lambda: Q(status="won", looked_ahead=False),
        places=lambda games: {game.id: 7 for game in games},
        profile=Section(DuelsJson, duels_of),
        inbox=Section(DuelsJson, duels_of),
        listing=Listing(open_duels, lambda ids: [{"id": id, "kind": "duel"} for id in ids]),
        export=duels_of,
        game_ended=note,
        result_changed=note,
        contest_closed=note,
        podium_due=None,
        player_updated=noting("updated"),
        guest_logged_in=None,
        player_deleted=noting("deleted"),
    )
    schema()  # it is made once, and other tests need it without the toy
    monkeypatch.setattr("tests.support.api.check_against_schema", lambda *reply: None)
    register(kind)
    yield kind
    del KINDS[kind.name]


def test_everything_else_reads_the_record(clock, duel, heard, ann, bob, cat, visitor):
    closes_at = timezone.now() + timedelta(hours=1)
    terms = Contest(kind="duel", topic="first", deal=stock(), closes_at=closes_at)
    contest = contests.create(terms, "first")
    anns, bobs = (contests.enter(contest, each.player, timezone.now())[0] for each in (ann, bob))
    win(ann, look_ahead(ann, ann.get(f"/games/{anns.id}")))
    clock.shift(60)
    won = win(bob, bob.get(f"/games/{bobs.id}"))
    assert won["contest"] == {"kind": "duel", "title": "Duel", "url": "/duels/first"}
    assert [game for _, game in standings(contest)] == [bobs, anns]
    assert visitor.get("/listings")["entries"] == [{"id": "first", "kind": "duel"}]
    for path in ("/me/inbox", "/players/ann"):
        assert ann.get(path)["duels"] == 1
    assert b'"duels"' in ann.send("GET", "/me/export").content
    shown = [visitor.get(f"/players/{name}")["contests"] for name in ("ann", "bob")]
    assert [[each["place"] for each in games] for games in shown] == [[], [7]]

    clock.shift(3600)
    expire_games()
    rivals = [each.get(f"/games/{anns.id}/pace")["rival"] for each in (ann, cat, visitor)]
    assert [rival and rival["player"] for rival in rivals] == ["bob", None, None]
    results.set_voided(anns, True)
    accounts.set_banned(ann.player, True)
    bob.delete("/me", password=PASSWORD)
    assert heard == [
        *("game_ended", "game_ended", "contest_closed", "result_changed", "updated", "deleted")
    ]


def test_no_part_can_be_left_out_and_no_name_taken_twice(duel):
    parts = {field.name: getattr(duel, field.name) for field in fields(duel)}
    for missing in parts:
        with pytest.raises(TypeError, match=missing):
            ContestKind(**{name: part for name, part in parts.items() if name != missing})
    with pytest.raises(ValueError, match="named daily"):
        register(replace(duel, name="daily"))
