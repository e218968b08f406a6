"""Bots play a real tournament through, and it is audited as it is and through a host that lies."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from spider.audit import audit_tournament
from tests.spider.cli.command import engine_answering, run, started
from tests.spider.client.accounts import registered_bot
from tests.spider.client.middleman import Answer, forward, serving


@pytest.fixture(scope="module")
def played(service):
    """The tournament, and what its `spider bot` printed. The other bot deals once in each round."""
    service.wait_for_daily(1)
    with registered_bot(service.url) as ours, registered_bot(service.url) as rival:
        id = rival.new_tournament(
            "Bots", "race", 1, 2, break_seconds=5, league="bots", listed=True
        ).id
        rival.join_tournament(id)
        assert id in [listing.id for listing in ours.listings()]
        login = ["--url", service.url, "--token", ours.token]
        with (
            started("bot", *login, "--tournament", id, "--strength", "club", "--json") as bot,
            closing(rival.watch_tournament(id)) as states,
        ):
            next(now for now in states if len(now.standings) == 2)
            rival.start_tournament(id)
            for number in (0, 1):
                next(now for now in states if now.rounds[number].status == "running")
                rival.resign(rival.move(rival.play_tournament(id), ["D"]).id)
            out, err = bot.communicate(timeout=120)
        assert bot.returncode == 0, err
        yield ours.tournament(id), out, err


def test_a_bot_plays_every_round_and_is_told_its_place(played):
    tournament, out, err = played
    games = [json.loads(line)["id"] for line in out.splitlines()]
    assert games == [each.standings[0].game for each in tournament.rounds]
    assert "Place 1 of 2. Points: 4." in err


def test_an_honest_tournament_passes(played):
    url, seen = played[0].url, played[0].rounds[1].deal.commitment
    passed = run("audit", url, "--commitment", seen)
    assert (passed.status, passed.out.count("2 results replayed")) == (0, 2)
    assert passed.out.endswith("passes the audit.\n")
    failed = run("audit", f"{url}/watch", "--json", "--commitment", "0" * 64)
    assert (failed.status, [f["kind"] for f in failed.objects[0]["faults"]]) == (1, ["commitment"])


def first(body):
    return body["rounds"][0]["standings"][0]


LIES = {
    "is given 3, not 2": lambda body: first(body).update(points=3),
    "total is 5, not 4": lambda body: body["standings"][0].update(points=5),
    "ranked 1 in all, not 2": lambda body: body["standings"][1].update(rank=1),
    "not in order": lambda body: body["standings"].reverse(),
    "in the totals 0 times": lambda body: body["standings"].pop(0),
    "held, with no sign": lambda body: first(body).update(held=True),
    "move_count is listed as 1": lambda body: first(body).update(move_count=1),
    "the same deal": lambda body: body["rounds"][1].update(deal=body["rounds"][0]["deal"]),
    "does not match": lambda body: body["rounds"][1]["deal"].update(secret="0" * 64),
    "not those from 1 to 2": lambda body: body["rounds"].pop(0),
    "not played has results": lambda body: body["rounds"][1].update(status="cancelled"),
    "not a sealed 2-suit": lambda body: body.update(suits=2),
}


@pytest.mark.parametrize("found", LIES)
def test_a_lie_is_found(service, played, found):
    def respond(request):
        body = forward(http, request).body
        if "rounds" in body:
            LIES[found](body)
        return Answer(200, body)

    with httpx.Client(base_url=service.url) as http, serving(respond) as url:
        faults = audit_tournament(f"{url}/tournaments/{played[0].id}").faults
    assert any(found in fault.message for fault in faults), faults


def test_a_clubs_tournament_needs_a_members_token(service, played):
    with registered_bot(service.url) as owner, ThreadPoolExecutor() as threads:
        club = owner.new_club("Bots")
        made = owner.new_tournament("Ours", "async", 1, 1, league="bots", club=club.id)
        login = ["--url", service.url, "--token", owner.token]
        assert "play it with --tournament" in run("bot", *login, "--challenge", made.url).err
        assert "only a finished one" in run("audit", made.url, "--token", owner.token).err

        def start_and_end():
            with closing(owner.watch_tournament(made.id)) as states:
                owner.start_tournament(made.id)
                next(
                    now for now in states for e in now.rounds[0].standings if e.status == "resigned"
                )
            owner.end_tournament(made.id)

        organiser = threads.submit(start_and_end)
        bot = run("bot", *login, "--tournament", made.url, "--engine", engine_answering("resign"))
        organiser.result()
        assert (bot.status, bot.out.startswith("Resigned after 0 moves")) == (0, True)
        assert "404" in run("audit", made.url).err
        assert run("audit", made.url, "--token", owner.token).status == 0


def test_the_client_follows_a_club_and_the_public_feed(service, played):
    with registered_bot(service.url) as owner, registered_bot(service.url) as member:
        club = owner.new_club("Bots")
        assert member.join_club(club.id, club.code) == owner.club(club.id)
        with closing(owner.watch_club_daily(club.id, 1, league="bots")) as tables:
            member.resign(member.move(member.play_daily(1), ["D"]).id)
            table = next(table for table in tables if table.count)
        assert table.waiting == [owner.me().username]
        [entry] = owner.season(club.id, f"{table.date:%Y-%m}", 1, league="bots").entries
        assert (entry.player, entry.points) == (member.me().username, 1)
        *_, before, last = (e for e in owner.public_events() if e.data.url == played[0].url)
        assert (last.type, last.data.podium[0].points) == ("tournament.finished", 4)
        assert next(owner.public_events(before.id)) == last
