import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from server.accounts.models import Invite, Player
from server.core.limits import RATES
from tests.support.api import PASSWORD, Caller
from tests.support.games import win
from tests.support.live import hear
from tests.support.secrecy import leaks

GAMES, PLAYERS, INVITES = "/admin/games/game/", "/admin/accounts/player/", "/admin/accounts/invite/"


def act(operator, page, action, *ids, **more):
    """With the answer to the question that an action of the desk asks."""
    answer = {"confirmed": " ".join(map(str, ids)), "reason": "A reason"} | more
    return operator.post(page, {"action": action, "_selected_action": ids, **answer}, follow=True)


def listed(visitor):
    board = visitor.get("/daily/today/1/leaderboard")
    assert board["count"] == len(board["entries"])
    return [entry["player"] for entry in board["entries"]]


def test_voiding_and_reinstating_a_result(operator, anns_win, visitor):
    assert "Voided: 1." in act(operator, GAMES, "void", anns_win["id"]).text
    assert listed(visitor) == []
    act(operator, GAMES, "reinstate", anns_win["id"])
    assert listed(visitor) == ["ann"]
    history = LogEntry.objects.order_by("id").values_list("user__username", "change_message")
    assert list(history) == [("operator", "Voided"), ("operator", "Reinstated")]


def test_approving_a_held_win_from_its_own_page(operator, daily_deal, ann, visitor, settings):
    settings.MIN_MS_PER_MOVE = 60_000
    game = win(ann, ann.post("/daily/today/1/play", 201))
    assert listed(visitor) == []
    assert game["id"] in operator.get(f"{GAMES}?held__exact=1").text
    page = operator.get(f"{GAMES}{game['id']}/change/").text
    assert re.findall(r'name="action" value="(\w+)"', page) == ["approve", "void"]
    act(operator, re.search(rf'action="({GAMES}[^"]*)"', page)[1], "approve", game["id"], index=0)
    assert listed(visitor) == ["ann"]


def test_a_game_in_play_cannot_be_voided(operator, daily_deal, ann):
    game = ann.post("/daily/today/1/play", 201)
    assert "Voided: 0." in act(operator, GAMES, "void", game["id"]).text


def test_a_ban_reaches_an_open_board_and_can_be_lifted(live, operator, anns_win, ann, visitor):
    with live.socket("/ws/daily/today/1") as board:
        assert hear(board)["count"] == 1
        act(operator, PLAYERS, "ban", ann.id)
        hear(board, lambda message: message["count"] == 0)
    ann.get("/me", 401)
    act(operator, PLAYERS, "lift_ban", ann.id)
    assert listed(visitor) == ["ann"]


def test_an_operator_cannot_ban_themselves(operator):
    own = Player.objects.get().id
    assert "You cannot ban yourself." in act(operator, PLAYERS, "ban", own).text
    assert Player.objects.get().is_active


@pytest.mark.parametrize("way", ["list", "page"])
def test_deleting_a_player_mends_the_board(operator, anns_win, ann, visitor, way):
    if way == "list":
        act(operator, PLAYERS, "delete_selected", ann.id, post="yes")
    else:
        operator.post(f"{PLAYERS}{ann.id}/delete/", {"post": "yes"})
    assert listed(visitor) == []
    assert not Player.objects.filter(id=ann.id).exists()


def test_resetting_a_password(operator, ann, visitor):
    [(page, _)] = act(operator, PLAYERS, "reset_password", ann.id).redirect_chain
    assert "too short" in operator.post(page, {"password": "ab1"}).text
    visitor.post("/tokens", 201, username="ann", password=PASSWORD)
    operator.post(page, {"password": "eight runs win", "revoke_tokens": "on"})
    ann.get("/me", 401)
    visitor.post("/tokens", 401, username="ann", password=PASSWORD)
    visitor.post("/tokens", 201, username="ann", password="eight runs win")


def test_an_invite_is_shown_once_and_admits_its_number(operator, settings):
    settings.INVITE_ONLY = True
    page = operator.post(f"{INVITES}add/", {"uses": 1, "note": "<b>club</b>"}).text
    code = re.search(r'id="invite-code">(\w+)<', page)[1]
    invites = operator.get(INVITES).text
    assert code not in invites
    assert "&lt;b&gt;club" in invites
    Caller().register(invite=code)
    Caller().post("/accounts", 403, username="late", password=PASSWORD, invite=code)


def every_page(operator, ann, game):
    operator.post(f"{INVITES}add/", {"uses": 1})
    records = [f"{GAMES}{game['id']}", f"{PLAYERS}{ann.id}", f"{INVITES}{Invite.objects.get().id}"]
    return [
        *("/admin/", GAMES, PLAYERS, INVITES, f"{INVITES}add/", "/admin/password_change/"),
        *(f"{record}/{page}/" for record in records for page in ("change", "history")),
        *(f"{record}/delete/" for record in records[1:]),
        f"{PLAYERS}{ann.id}/password/",
        f"{GAMES}?q=ann",
        f"{PLAYERS}?q=ann",
    ]


def test_no_page_tells_of_a_sealed_deal_or_breaks_the_policy(operator, anns_win, ann, daily_deal):
    for page in every_page(operator, ann, anns_win):
        response = operator.get(page)
        assert response.status_code == 200, page
        assert not leaks(response.text, daily_deal), page
        assert ann.player.password not in response.text
        assert "default-src 'self'" in response["Content-Security-Policy"]
        inline = r"<style|\sstyle=|\son\w+=|<script(?![^>]*\ssrc=)"
        assert not re.search(inline, response.text), page


def test_only_operators_get_in(operator, anns_win, ann):
    player = Client()
    player.force_login(ann.player)
    for page in every_page(operator, ann, anns_win):
        for client in (player, Client(headers=ann.headers)):
            assert client.post(page)["Location"].startswith("/admin/login/"), page


@pytest.mark.parametrize(
    "lookup",
    [
        f"{GAMES}?table__contains=KS",
        f"{GAMES}?deal__secret__startswith=a",
        f"{GAMES}?moves__text=D",
        f"{GAMES}?_to_field=table",
        f"{PLAYERS}?password__startswith=m",
        f"{PLAYERS}a%00b/change/",
        f"{GAMES}?status__exact=%00",
    ],
)
def test_a_filter_cannot_ask_about_what_is_not_shown(operator, lookup):
    assert operator.get(lookup).status_code == 400


def test_a_record_cannot_be_edited_past_the_services(operator, anns_win, ann):
    assert operator.post(f"{GAMES}{anns_win['id']}/change/", {"voided": "on"}).status_code == 403
    assert operator.post(f"{GAMES}{anns_win['id']}/delete/", {"post": "yes"}).status_code == 403
    assert operator.post(f"{PLAYERS}{ann.id}/change/", {"username": "x"}).status_code == 403


def test_the_login_shares_the_limit_on_guesses_with_the_api(db, settings, clock):
    settings.RATE_LIMITS = True
    Player.objects.create_superuser("gatekeeper", PASSWORD)

    def log_in(password):
        return Client().post("/admin/login/", {"username": "Gatekeeper", "password": password})

    assert log_in(PASSWORD)["Location"] == "/admin/"
    assert {log_in("wrong").status_code for _ in range(RATES["password"].requests - 1)} == {200}
    refused = log_in(PASSWORD)
    assert refused.status_code == 429
    assert "Too many password attempts" in refused.text
    assert int(refused["Retry-After"]) > 0
    Caller().post("/tokens", 429, username="gatekeeper", password=PASSWORD)


def test_a_long_list_says_where_it_stops_and_an_action_has_a_limit(operator, ann, bob, monkeypatch):
    assert "The list stops" not in operator.get(PLAYERS).text
    monkeypatch.setattr("server.operations.admin.base.MAX_LISTED", 2)
    monkeypatch.setattr("server.operations.admin.base.MAX_CHANGED", 1)
    assert "The list stops at 2 records" in operator.get(PLAYERS).text
    assert "Choose at most 1 at once" in act(operator, PLAYERS, "ban", ann.id, bob.id).text
    assert not Player.objects.filter(is_active=False).exists()


def test_an_operator_makes_a_reset_link(operator, ann, visitor):
    page = act(operator, PLAYERS, "reset_link", ann.id).text
    code = re.search("/reset#([^<]+)", page)[1]
    visitor.post("/password-resets", 201, code=code, new_password="eight runs to win")
