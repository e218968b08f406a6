"""A restore brings back what was lost, and not what was taken away or has become known."""

import io
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from server.accounts.models import Invite, Player, Token
from server.accounts.services import accounts, resets
from server.clubs.models import Club
from server.core.database import SQLITE, writing
from server.games.models import Contest, Game
from server.games.services import contests, results
from server.operations.models import BackupMark
from server.operations.services.audit import Audit
from server.operations.services.cleanup import remove_abandoned_guests
from tests.server.operations.test_backup import lines_of, repacked
from tests.support.api import PASSWORD, Caller
from tests.support.cookies import Browser
from tests.support.games import win

pytestmark = pytest.mark.django_db(transaction=True)

NEW_PASSWORD = "eight-runs-from-king-to-ace"
UNKNOWN = "Not every change since the backup can be known"


@pytest.fixture
def back_up(tmp_path):
    def make(name="backup"):
        call_command("backup", tmp_path / name, stdout=io.StringIO())
        return tmp_path / name

    return make


def restore(file, *options):
    call_command("restore", file, "--replace", *options, stdout=(told := io.StringIO()))
    return told.getvalue()


def empty_the_database():
    call_command("flush", interactive=False)


def as_released(file):
    """As the first releases wrote it: with no mark, no key and no list of sessions."""
    header, *rest = lines_of(file)
    mark = header.pop("mark")
    del header["id_key"]
    BackupMark.objects.all().delete()
    file.write_bytes(
        repacked([header, *(it for it in rest if mark not in it and "live_sessions" not in it)])
    )
    return file


def logged_in(name):
    browser = Browser()
    assert browser.send("POST", "/session", username=name, password=PASSWORD).status_code == 201
    return browser


def guest_browser():
    browser = Browser()
    assert browser.send("POST", "/guests", session=True).status_code == 201
    return browser


def copy_of(browser):
    """Somebody else has its cookie."""
    other = Browser()
    other.client.cookies["sessionid"] = browser.client.cookies["sessionid"].value
    return other


def opens(name, password):
    reply = Caller().send("POST", "/tokens", {"username": name, "password": password})
    return reply.status_code == 201


def names():
    return {player.username for player in Player.objects.all() if not player.deleted}


def test_a_contest_that_was_open_is_no_longer_ranked(anns_win, bob, cat, back_up):
    under_way = bob.post("/daily/today/1/play", 201)
    file = back_up()
    with writing():
        contests.cut_short(Contest.objects.get())

    assert "may have become known: 1." in restore(file)
    assert win(bob, under_way)["ranked"] is False
    assert win(cat, cat.post("/daily/today/1/play", 201))["ranked"] is False
    board = cat.get("/daily/today/1/leaderboard")["entries"]
    assert [entry["player"] for entry in board] == ["ann"]
    assert list(Audit().faults()) == []


def test_moving_keeps_it_ranked(daily_deal, bob, cat, back_up):
    under_way = bob.post("/daily/today/1/play", 201)
    assert "become known" not in restore(back_up(), "--moving")
    assert win(bob, under_way)["ranked"] is True
    assert cat.post("/daily/today/1/play", 201)["ranked"] is True


@pytest.mark.parametrize("released", [False, True], ids=["marked", "as released"])
def test_access_that_was_taken_away_stays_away(anns_win, ann, bob, cat, back_up, released):
    dan, eve = Caller().register("dan"), Caller().register("eve")
    Player.objects.create_superuser("operator", PASSWORD)
    leaving, staying, dans = logged_in("cat"), logged_in("cat"), logged_in("dan")
    stolen, link = copy_of(leaving), resets.reset_link(dan.player).partition("#")[2]
    accounts.create_invite(note="withdrawn")
    accounts.create_invite(note="used", uses=3)
    file = as_released(back_up()) if released else back_up()

    accounts.set_banned(ann.player, True)
    Player.objects.filter(id=ann.id).update(ban_reason="Cheating.")
    bob.delete("/me", password=PASSWORD)
    leaving.send("DELETE", "/session")
    Caller().post("/password-resets", 201, code=link, new_password=NEW_PASSWORD)
    eve.delete(f"/me/tokens/{Token.objects.get(player=eve.id).id}")
    Player.objects.filter(username="operator").update(is_staff=False, is_superuser=False)
    Invite.objects.filter(note="withdrawn").delete()
    Invite.objects.update(uses_left=1)
    later = timezone.now() + timedelta(seconds=1)  # with no mark, only a later row shows later use
    Token.objects.create(player=cat.player, digest="later", created_at=later)

    told = restore(file)
    assert UNKNOWN not in told
    assert "Accounts deleted: 1\n" in told
    assert names() == {"ann", "cat", "dan", "eve", "operator"}
    assert Player.objects.get(id=ann.id).ban_reason == "Cheating."
    for refused in (ann, bob, dan, eve):
        refused.get("/me", 401)
    assert cat.get("/daily/today/1/leaderboard")["entries"] == []
    assert (staying.me, stolen.me, dans.me) == ("cat", None, None)
    assert (opens("dan", PASSWORD), opens("dan", NEW_PASSWORD)) == (False, True)
    Caller().post("/password-resets", 403, code=link, new_password=PASSWORD)
    assert not Player.objects.filter(is_staff=True) | Player.objects.filter(is_superuser=True)
    assert list(Invite.objects.values_list("note", "uses_left")) == [("used", 1)]
    assert list(Audit().faults()) == []


def test_clubs_and_voided_results_are_carried_over(anns_win, ann, bob, cat, back_up):
    club, gone = (ann.post("/clubs", 201, name=name) for name in ("Kept", "Gone"))
    path, old_code = f"/clubs/{club['id']}", Club.objects.get(name="Kept").code
    for member in (bob, cat):
        member.post(f"{path}/join", code=old_code)
    ann.post(f"{path}/owners", player="cat", owner=True)
    file = back_up()
    ann.post(f"{path}/renew")
    ann.post(f"{path}/remove", player="bob")
    ann.post(f"{path}/owners", player="cat", owner=False)
    ann.delete(f"/clubs/{gone['id']}")
    results.set_voided(Game.objects.get(), True)
    before = ann.get(path)

    restore(file)
    assert ann.get(path) == before
    assert Club.objects.get().code != old_code
    bob.post(f"{path}/join", 403, code=Club.objects.get().code)
    assert cat.get("/daily/today/1/leaderboard")["entries"] == []


def test_a_guest_who_has_signed_up_since_can_still_reach_their_games(back_up):
    browser = guest_browser()
    game = browser.send("POST", "/games", suits=1).json()
    file = back_up()
    browser.send("POST", "/accounts", username="ann", password=PASSWORD, session=True)
    restore(file)
    assert logged_in("ann").send("GET", f"/games/{game['id']}").status_code == 200


def test_a_ban_that_was_lifted_stays_lifted(ann, back_up):
    accounts.set_banned(ann.player, True)
    file = back_up()
    accounts.set_banned(ann.player, False)
    assert "Bans lifted: 1" in restore(file)
    assert ann.get("/me")["username"] == "ann"


def test_the_last_player_stays_deleted_until_the_operator_undoes_that(ann, back_up):
    file = back_up()
    ann.delete("/me", password=PASSWORD)
    restore(file)
    assert names() == set()
    assert UNKNOWN in restore(file, "--undo-removals")
    assert ann.get("/me")["username"] == "ann"


@pytest.mark.parametrize("released", [False, True], ids=["marked", "as released"])
def test_an_unrelated_database_removes_nothing(ann, back_up, released):
    browser = logged_in("ann")
    file = as_released(back_up()) if released else back_up()
    empty_the_database()
    accounts.set_banned(Caller().register("ann").player, True)
    told = restore(file)
    assert UNKNOWN in told
    assert "carried over" not in told
    assert (ann.get("/me")["username"], browser.me) == ("ann", "ann")


@pytest.mark.skipif(not SQLITE, reason="it copies the database's file")
@pytest.mark.parametrize("released", [False, True], ids=["marked", "as released"])
def test_an_older_copy_of_the_database_removes_nobody_it_never_had(ann, bob, back_up, released):
    with closing(sqlite3.connect(":memory:")) as older:
        connection.connection.backup(older)
        cat = Caller().register("cat")
        accounts.change_password(ann.player, NEW_PASSWORD)
        file = as_released(back_up()) if released else back_up()
        older.backup(connection.connection)
    Caller().register("later")
    Token.objects.filter(player=ann.id).delete()

    assert UNKNOWN in restore(file)
    assert (cat.get("/me")["username"], opens("ann", NEW_PASSWORD)) == ("cat", True)
    ann.get("/me", 401)


@pytest.mark.parametrize("own_database", [True, False], ids=["over its own", "into a new one"])
def test_a_newer_backup_is_restored_over_an_older(ann, bob, cat, back_up, own_database):
    older = back_up("older")
    dan = Caller().register("dan")
    dans = logged_in("dan")
    accounts.change_password(ann.player, NEW_PASSWORD)
    newer = back_up("newer")
    if own_database:
        bob.delete("/me", password=PASSWORD)
        accounts.set_banned(cat.player, True)
        restore(older)
    else:
        empty_the_database()
        restore(older)
        bob.delete("/me", password=PASSWORD)
        accounts.set_banned(cat.player, True)

    assert UNKNOWN in restore(newer)
    assert names() == {"ann", "cat", "dan"}
    assert (dan.get("/me")["username"], dans.me, opens("ann", NEW_PASSWORD)) == ("dan", "dan", True)
    cat.get("/me", 401)


def test_a_guest_who_looked_abandoned_in_an_older_backup_is_not_deleted(back_up):
    guest, long_ago = Caller().as_guest(), timezone.now() - timedelta(days=100)
    Player.objects.update(created_at=long_ago, last_login=long_ago)
    older = back_up("older")
    guest.get("/me")
    newer = back_up("newer")
    restore(older)
    remove_abandoned_guests(60)
    assert names() == set()
    restore(newer)
    assert guest.get("/me")["username"] == guest.name


def test_a_table_that_cannot_be_read_is_named_and_the_rest_is_used(ann, bob, back_up):
    file = back_up()
    bob.delete("/me", password=PASSWORD)
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE accounts_token")
    assert f"{UNKNOWN}, for: tokens." in restore(file)
    assert (names(), ann.get("/me")["username"]) == ({"ann"}, "ann")


@pytest.fixture
def own_file(monkeypatch, tmp_path):
    """A copy to damage, since other threads keep the tests' own file open."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(tmp_path / "copy.sqlite3")])
    connection.close()
    monkeypatch.setitem(connection.settings_dict, "NAME", str(tmp_path / "copy.sqlite3"))
    yield
    connection.close()


@pytest.mark.skipif(not SQLITE, reason="it damages the database's file")
@pytest.mark.parametrize(("table", "left"), [("accounts_token", {"ann"}), (None, {"ann", "bob"})])
def test_a_damaged_file_is_read_as_far_as_it_can_be_and_set_aside(
    ann, bob, back_up, own_file, table, left
):
    file = back_up()
    bob.delete("/me", password=PASSWORD)
    with connection.cursor() as cursor:
        cursor.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = %s", [table])
        (page,) = cursor.fetchone() or (0,)
        (size,) = cursor.execute("PRAGMA page_size").fetchone()
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
    with Path(connection.settings_dict["NAME"]).open("r+b") as database:
        database.seek(page * size)
        database.write(b"\xff" * size)
    misfit = file.with_name("misfit")
    misfit.write_bytes(repacked([lines_of(file)[0], {"model": "none", "fields": []}, []]))

    with pytest.raises(CommandError, match="Nothing was changed"):
        restore(misfit)
    with pytest.raises(CommandError, match="Stop the server, and add --replace"):
        call_command("restore", file)
    told = restore(file)
    assert "The damaged database is in" in told
    assert UNKNOWN in told
    assert (names(), ann.get("/me")["username"]) == (left, "ann")
