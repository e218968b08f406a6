"""Clubs and tournaments in the admin, in backups and in the audit."""

import pytest
from django.core.management import call_command

from server.clubs.models import Club, ClubEvent
from server.clubs.services import chats
from server.operations.services.audit import Audit
from server.public_events.services.publishing import publish
from server.tournaments.models import Entrant, Tournament
from tests.server.clubs.scenes import found_club, go_to, play_daily, season
from tests.server.operations.test_admin import act
from tests.server.operations.test_backup import everything
from tests.server.tournaments.scenes import BREAK, organise, play_round, start, totals
from tests.support.api import PASSWORD
from tests.support.games import publish_daily
from tests.support.secrecy import leaks

CLUBS, TOURNAMENTS = "/admin/clubs/club/", "/admin/tournaments/tournament/"


def test_an_operator_unlists_and_ends_a_tournament_without_seeing_its_deal(clock, operator, ann):
    path = organise(ann, ann, listed=True, name="<b>Spam</b>")
    start(clock, path, ann, ann)
    made = Tournament.objects.get()
    for page in (TOURNAMENTS, f"{TOURNAMENTS}{made.id}/change/"):
        text = operator.get(page).text
        assert ("ann" in text, "<b>Spam" in text, leaks(text, made.contest.deal)) == (
            True,
            False,
            [],
        )
    assert made.contest.games.get().id in operator.get(f"/admin/games/game/?q={path}").text
    assert "Unlisted: 1." in act(operator, TOURNAMENTS, "unlist", made.id).text
    assert ann.get("/listings")["entries"] == []
    assert "Spam" not in str(ann.get("/events"))
    act(operator, TOURNAMENTS, "end", made.id)
    assert ann.get(path)["status"] == "finished"


@pytest.mark.parametrize("from_list", [False, True])
def test_an_operator_deletes_a_club_without_seeing_its_code(clock, operator, ann, from_list):
    path, club = found_club(ann), Club.objects.get()
    start(clock, organise(ann, ann, club=club.id), ann, ann)
    for page in (CLUBS, f"{CLUBS}{club.id}/change/", f"{CLUBS}{club.id}/delete/"):
        text = operator.get(page).text
        assert ("Spiders" in text, club.code in text) == (True, False)
    if from_list:
        act(operator, CLUBS, "delete_selected", club.id, post="yes")
    else:
        operator.post(f"{CLUBS}{club.id}/delete/", {"post": "yes"})
    ann.get(path, 404)


def test_a_backup_holds_it_all_and_the_tournament_goes_on(
    transactional_db, clock, ann, bob, cat, tmp_path
):
    club = found_club(ann, bob, cat)
    publish_daily()
    play_daily(clock, cat, "dealt")
    go_to(clock, 4, 2)
    cat.delete("/me", password=PASSWORD)
    ann.post(f"{club}/remove", player="bob")
    march = season(ann, club)
    path = organise(ann, ann, bob, listed=True, deals=1)
    start(clock, path, ann)
    play_round(clock, path, (ann, "dealt"), (bob, "dealt"))
    ann.post(f"{path}/strike", player="bob", round=1)
    ann.post(f"{organise(ann, bob, deals=0)}/remove", player="bob")
    chat = chats.connect(Club.objects.get(), "json://127.0.0.1:9", "JSON")
    publish(ClubEvent(club=chat.club, kind=ClubEvent.Kind.DAILY_CLOSED, page="/daily", suits=1))
    before = everything()
    new_tables = [m for m in before if m._meta.app_label in ("clubs", "tournaments")]
    assert all(before[model] for model in new_tables)
    call_command("backup", tmp_path / "backup")
    ann.delete(club)
    call_command("restore", tmp_path / "backup", replace=True, moving=True, undo_removals=True)
    assert everything() == before
    assert (season(ann, club), totals(ann, path)) == (march, [(1, "ann", 1), (2, "bob", 0)])


def test_a_deal_that_was_set_aside_is_not_used_after_a_restore(
    transactional_db, clock, ann, tmp_path
):
    path = organise(ann, ann)
    assert ann.post(f"{path}/start")["rounds"][0]["deal"]
    call_command("backup", tmp_path / "backup")
    call_command("restore", tmp_path / "backup", replace=True)
    clock.shift(BREAK)
    assert ann.get(path)["delay"] == "deal"


def test_the_audit_finds_a_lost_round_and_a_game_without_an_entrant(clock, ann):
    start(clock, organise(ann, ann), ann, ann)
    Tournament.objects.update(rounds_begun=2)
    Entrant.objects.all().delete()
    assert [fault.partition(": ")[2] for fault in Audit().faults()] == [
        "its rounds are not the 2 that it began",
        "its player has not entered its tournament",
    ]
