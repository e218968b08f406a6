"""Reports of every kind, decisions and their undoing, and what a moderator may do."""

import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from server.accounts.models import Player
from server.core.limits import MAX_REPEATED_REPORTS
from server.fairplay.models import Matter, Report
from server.fairplay.selectors import review_queue
from server.operations.models import Decision
from tests.server.clubs.scenes import found_club
from tests.server.operations.test_admin import GAMES, PLAYERS, act, every_page, listed
from tests.server.tournaments.scenes import organise, start
from tests.support.api import PASSWORD, Caller
from tests.support.games import win
from tests.support.secrecy import leaks

QUEUE, DECISIONS = "/admin/fairplay/matter/", "/admin/operations/decision/"
MARKUP = "<i>rude</i>"


@pytest.fixture
def mona(db):
    return Caller().register("mona")


@pytest.fixture
def moderator(operator, mona):
    assert "Appointed: 1." in act(operator, PLAYERS, "appoint", mona.id).text
    browser = Client()
    browser.force_login(mona.player)
    return browser


def waiting():
    return set(review_queue().values_list("id", flat=True))


def id_in(path):
    return path.rpartition("/")[2]


def undo(browser):
    latest = Decision.objects.filter(undoes=None, undone_by=None).latest("id")
    return act(browser, DECISIONS, "undo", latest.id).text


def test_one_queue_has_every_kind_and_a_row_keeps_its_reason(
    moderator, anns_win, daily_deal, ann, bob
):
    paths = ["/players/ann", f"/games/{anns_win['id']}", found_club(ann, bob), organise(ann)]
    for number, path in enumerate(paths):
        bob.post(f"{path}/report", 204, reason=f"{MARKUP} {number}")
    ids = [ann.id, *map(id_in, paths[1:])]
    assert waiting() == set(ids)
    assert "Dismissed: 4." in act(moderator, QUEUE, "dismiss", *ids, reason="All is well").text
    assert "rude" not in moderator.get(QUEUE).text
    handled = moderator.get(f"{QUEUE}?state=handled").text
    assert handled.count("Dismissed: All is well") == 4
    for number, id in enumerate(ids):
        for text in (handled, moderator.get(f"{QUEUE}{id}/change/").text):
            assert (f"rude&lt;/i&gt; {number}" in text, "All is well" in text) == (True, True)
            assert (MARKUP in text, leaks(text, daily_deal)) == (False, [])
    undo(moderator)
    assert len(waiting()) == 1


def test_who_may_report_and_how_often(clock, ann, bob, visitor):
    club = found_club(ann)
    for private in (club, organise(ann, club=id_in(club)), "/players/nobody"):
        bob.post(f"{private}/report", 404)
    visitor.post("/players/ann/report", 401)
    for caller in (ann, Caller().as_guest()):
        caller.post("/players/ann/report", 403)
    assert waiting() == set()
    for number in (0, *range(MAX_REPEATED_REPORTS)):
        bob.post("/players/ann/report", 204, reason=str(number))
    assert "not sent" in bob.post("/players/ann/report", 409)["error"]["message"]
    assert Report.objects.count() == MAX_REPEATED_REPORTS
    clock.shift(31 * 86_400)
    bob.post("/players/ann/report", 204)


def test_nothing_happens_until_it_is_confirmed_with_a_reason(moderator, ann, bob, cat):
    bob.post("/players/ann/report", 204)
    everyone = {"action": "ban", "_selected_action": ann.id, "select_across": 1, "index": 0}
    question = moderator.post(QUEUE, everyone).text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', question))
    assert "This field is required" in moderator.post(QUEUE, form | {"reason": " "}).text
    ann.get("/me")
    bob.post("/players/cat/report", 204)
    moderator.post(QUEUE, form | {"reason": "Spam"})
    assert "Spam" in ann.get("/me", 401)["error"]["message"]
    assert waiting() == {cat.id}
    record = Decision.objects.latest("id")
    assert (record.moderator.username, str(record), record.reason) == (
        "mona",
        "Banned: ann",
        "Spam",
    )


def test_a_ban_and_its_lifting_are_undone_latest_first(moderator, ann, bob):
    bob.post("/players/ann/report", 204)
    act(moderator, QUEUE, "ban", ann.id, reason="Spam")
    ban = Decision.objects.latest("id")
    act(moderator, f"{QUEUE}?state=handled", "lift_ban", ann.id)
    assert "Undone: 0." in act(moderator, DECISIONS, "undo", ban.id).text
    undo(moderator)
    assert "Spam" in ann.get("/me", 401)["error"]["message"]
    undo(moderator)
    assert (ann.get("/me")["username"], waiting()) == ("ann", {ann.id})
    assert "Undone: 0." in act(moderator, DECISIONS, "undo", ban.id).text
    for page in (DECISIONS, f"{DECISIONS}?q=mona", f"{DECISIONS}{ban.id}/change/"):
        assert "Spam" in moderator.get(page).text
    assert moderator.post(f"{DECISIONS}{ban.id}/delete/", {"post": "yes"}).status_code == 403


def test_an_approval_and_a_void_are_undone(moderator, daily_deal, ann, settings):
    settings.MIN_MS_PER_MOVE = 60_000
    game = win(ann, ann.post("/daily/today/1/play", 201))["id"]
    assert "Dismissed: 0." in act(moderator, QUEUE, "dismiss", game).text
    for action, board in (("approve", ["ann"]), ("void", [])):
        act(moderator, QUEUE, action, game)
        assert (listed(ann), waiting()) == (board, set())
        undo(moderator)
        assert (ann.get(f"/games/{game}/ruling")["review"], waiting()) == ("held", {game})


def test_renaming_a_player(moderator, ann, bob):
    bob.post("/players/ann/report", 204, about="name")
    assert "taken" in act(moderator, QUEUE, "rename", ann.id, new_name="BOB").text
    assert not Decision.objects.filter(action="rename").exists()
    act(moderator, QUEUE, "rename", ann.id, new_name="anna")
    assert (ann.get("/me")["username"], waiting()) == ("anna", set())
    undo(moderator)
    assert (ann.get("/me")["username"], waiting()) == ("ann", {ann.id})
    bob.post("/players/ann/report", 204, about="conduct")
    act(moderator, QUEUE, "rename", ann.id, new_name="annie")
    assert (ann.get("/me")["username"], waiting()) == ("annie", {ann.id})


def test_renaming_a_club_and_a_tournament(clock, moderator, ann):
    cup = organise(ann, ann, listed=True, name="Rude")
    start(clock, cup, ann, ann)
    for path in (found_club(ann), cup):
        before = ann.post(f"{path}/report", 204) or ann.get(path)["name"]
        assert "direction" in act(moderator, QUEUE, "rename", id_in(path), new_name="a\u202eb").text
        act(moderator, QUEUE, "rename", id_in(path), new_name="Tidy")
        assert ann.get(path)["name"] == "Tidy"
        in_feed = {event["data"]["name"] for event in ann.get("/events")["entries"]}
        assert in_feed == {"Tidy" if path == cup else "Rude"}
        undo(moderator)
        assert ann.get(path)["name"] == before


def test_a_report_outlasts_its_club(moderator, ann):
    club = found_club(ann)
    ann.post(f"{club}/report", 204)
    ann.delete(club)
    page = moderator.get(f"{QUEUE}{id_in(club)}/change/").text
    assert re.findall(r'name="action" value="(\w+)"', page) == ["dismiss"]


def test_a_moderator_has_the_desk_and_nothing_else(operator, moderator, mona, anns_win, ann, bob):
    assert set(re.findall(r'href="(/admin/\w+/\w+/)"', moderator.get("/admin/").text)) == {
        QUEUE,
        DECISIONS,
    }
    for page in set(every_page(operator, ann, anns_win)) - {"/admin/", "/admin/password_change/"}:
        assert moderator.get(page).status_code == 403, page
    for page, action, id in ((PLAYERS, "reset_link", ann.id), (GAMES, "void", anns_win["id"])):
        assert act(moderator, page, action, id).status_code == 403
    bob.post("/players/ann/report", 204)
    act(moderator, QUEUE, "appoint", ann.id)
    assert (ann.player.is_staff, mona.player.is_superuser) == (False, False)
    act(operator, PLAYERS, "stand_down", mona.id)
    assert moderator.get(QUEUE)["Location"].startswith("/admin/login/")


def test_a_moderator_neither_sees_nor_decides_what_concerns_staff(operator, moderator, mona, bob):
    host, club = Player.objects.get(username="operator"), found_club(mona, bob)
    bob.post(f"{club}/report", 204, reason="Unfair")
    act(operator, QUEUE, "dismiss", id_in(club))
    assert "a superuser must decide" in undo(moderator)
    for path in ("/players/operator", "/players/mona", club, organise(mona)):
        bob.post(f"{path}/report", 204, reason="Unfair")
    ids = waiting()
    assert (operator.get(QUEUE).text.count("Unfair"), "Unfair" in moderator.get(QUEUE).text) == (
        4,
        False,
    )
    for action in ("ban", "dismiss"):
        act(moderator, QUEUE, action, *ids)
    act(moderator, DECISIONS, "undo", Decision.objects.get(action="appoint").id)
    assert (waiting(), mona.player.is_staff, host.id in ids) == (ids, True, True)


def test_backup_export_and_deletion(transactional_db, moderator, mona, ann, bob, tmp_path):
    bob.post("/players/ann/report", 204, about="name", reason="An insult")
    act(moderator, QUEUE, "dismiss", ann.id, reason="bob is wrong")
    act(moderator, f"{QUEUE}?q=ann", "rename", ann.id, new_name="anna", reason="Not here")
    call_command("backup", tmp_path / "backup")
    call_command("restore", tmp_path / "backup", replace=True)
    assert "An insult" in moderator.get(f"{QUEUE}{ann.id}/change/").text

    def exported(caller, part):
        return [row["reason"] for row in json.loads(caller.send("GET", "/me/export").content)[part]]

    assert exported(bob, "reports") == ["An insult"]
    assert exported(ann, "decisions_about_me") == ["Not here"]
    assert exported(mona, "decisions_by_me") == ["Not here", "bob is wrong"]
    mona.delete("/me", password=PASSWORD)
    assert list(Decision.objects.values_list("moderator", flat=True)) == [None, None]
    ann.delete("/me", password=PASSWORD)
    assert not any(model.objects.exists() for model in (Decision, Matter, Report))
