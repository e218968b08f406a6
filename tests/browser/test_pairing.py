"""Finding a rival, live or across time, and finding a person."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.dailies import challenge_solution
from tests.browser.players import sign_up
from tests.browser.races import assert_fits, expect_headline, press, resign
from tests.browser.table import PHONE, Table, call

pytestmark = pytest.mark.browser

LATER = "Play now, be matched later"


def leaving_the_queue(page):
    """Waits for the server's answer, so that the next to ask is not paired with this player."""
    return page.expect_response(lambda answer: answer.request.method == "DELETE" and answer.ok)


def waiting_for_a_race(service):
    queues = httpx.get(f"{service.url}/api/v1/pairing", trust_env=False).json()["entries"]
    return next(queue["race"] for queue in queues if queue["suits"] == 1)


def test_quick_pairing_leads_to_the_ladder_and_the_record(service, new_page):
    winner, loser = new_page(), new_page(**PHONE)
    names = [sign_up(page) for page in (winner, loser)]
    service.wait_for_daily(1)
    winner.goto("/race?suits=1")
    press(winner, "Find a rival")
    expect(winner.get_by_text("Looking for a rival")).to_be_visible()
    with leaving_the_queue(winner):
        press(winner, "Stop looking")
        press(winner, "Find a rival")
    loser.goto("/race?suits=1")
    expect(loser.locator("#queues")).to_contain_text("1 player waiting now.")
    press(loser, "Find a rival")
    table = Table(winner).ready()
    for moves in challenge_solution(service, winner.url)[:6]:
        table.skip(moves)
    for page in (winner, loser):
        resign(page)
    expect(winner.get_by_text("Nobody solved it")).to_be_visible()
    expect(winner.locator("tr.mine")).to_contain_text("(+79)")
    loser.goto("/ladder?suits=1")
    expect(loser.locator("tr.mine")).to_contain_text("1421?")
    assert_fits(loser)
    loser.get_by_role("link", name=names[0]).click()
    expect(loser.get_by_role("img", name="From 1500 to 1579 in 1 race")).to_be_visible()
    expect(loser.get_by_role("link", name="Replay")).to_be_visible()
    assert_fits(loser)
    loser.get_by_title("Head to head: 0 won, 0 tied, 1 lost").click()
    expect(loser.locator(".score dd")).to_have_text(["0", "0", "1"])
    expect(loser.locator("#history li")).to_contain_text("Lost")
    assert_fits(loser)


def test_someone_who_left_a_race_gets_a_new_rival_and_not_that_race(service, new_page):
    page, rival = new_page(), new_page()
    service.wait_for_daily(1)
    for each in (page, rival):
        sign_up(each)
        each.goto("/race?suits=1#pair")
    game = Table(page).ready().id
    page.goto("/race?suits=1#pair")
    press(page, "Resign it")
    expect(rival.locator(".racer")).to_contain_text("Resigned")
    assert call(page, "GET", f"/games/{game}")["status"] == "resigned"
    with leaving_the_queue(page):
        press(page, "Stop looking")
    expect(page.get_by_role("button", name="Find a rival")).to_be_visible()


def test_stopping_leaves_the_queue_without_waiting_for_the_next_ask(service, page):
    sign_up(page)
    page.clock.install(time=0)
    page.goto("/race?suits=1")
    page.clock.pause_at(3600)
    with page.expect_request_finished(lambda request: request.method == "POST"):
        press(page, "Find a rival")
    assert waiting_for_a_race(service) == 1
    with leaving_the_queue(page):
        press(page, "Stop looking")
    assert waiting_for_a_race(service) == 0


def test_a_lonely_player_plays_now_and_the_next_one_races_their_ghost(service, new_page):
    first, second = new_page(), new_page(**PHONE)
    names = [sign_up(each) for each in (first, second)]
    service.wait_for_daily(2)
    first.clock.install()
    first.goto("/race?suits=2")
    expect(first.locator("#queues")).to_have_text("Nobody else is waiting now.")
    with first.expect_response(lambda answer: answer.status == 202):
        press(first, "Find a rival")
    expect(first.get_by_role("button", name=LATER)).to_have_count(0)
    first.clock.fast_forward(15_000)
    expect(first.get_by_role("button", name="Play the computer instead")).to_be_visible()
    press(first, LATER)
    expect_headline(first, "Set the pace")
    press(first, "Start")
    Table(first).ready().play("D")
    resign(first)
    expect(first.locator(".banner")).to_contain_text("Whoever asks next plays this deal")
    first.goto("/help")

    second.goto("/race?suits=2")
    expect(second.locator("#queues")).to_contain_text("1 result to play against.")
    assert_fits(second)
    press(second, LATER)
    expect_headline(second, f"You are paired with {names[0]}")
    expect(second.get_by_role("button", name="Leave")).to_have_count(0)
    assert_fits(second)
    press(second, "Start")
    expect(second.locator(".racer")).to_contain_text(f"{names[0]}’s ghost")
    table = Table(second).ready()
    for moves in challenge_solution(service, second.url)[:12]:
        table.skip(moves)
    resign(second)
    expect_headline(second, "You win!")
    expect(first.locator("#toast")).to_have_text(f"{names[1]} won. Your rating went to 1421 (-79).")


def test_a_second_player_who_never_begins_forfeits(service, new_page):
    first, second = new_page(), new_page()
    names = [sign_up(each) for each in (first, second)]
    service.wait_for_daily(4)
    for each in (first, second):
        each.goto("/race?suits=4")
        press(each, LATER)
        each.wait_for_url("**/challenges/*")
        if each is first:
            press(first, "Start")
            resign(first)
            expect_headline(first, "Waiting for a rival")
    second.goto("/race")
    a_day_passes = f"""
from django.utils import timezone
from server.challenges.models import Challenge
from server.games.models import Contest
paired = Challenge.objects.filter(seat__player__username={names[1]!r})
Contest.objects.filter(challenge__in=paired).update(entry_closes_at=timezone.now())
paired.update(due_at=timezone.now())
"""
    service.shell(a_day_passes)
    expect_headline(first, f"{names[1]} forfeited")
    expect(first.locator("tr.mine")).to_contain_text("(+79)")
    expect(second.locator("#history li")).to_contain_text("Forfeited")


def test_a_player_is_found_by_name_and_challenged_from_their_profile(new_page):
    name, page = sign_up(new_page()), new_page(**PHONE)
    page.goto("/help")
    press(page, "Menu")
    page.get_by_role("link", name="Ladder").click()
    page.get_by_label("Find a player").fill(name[:-1])
    page.get_by_role("search").get_by_role("link", name=name).click()
    expect(page.get_by_text("No finished contests yet.")).to_be_visible()
    page.get_by_role("link", name="Challenge").click()
    expect(page.get_by_label("Invite a player")).to_have_value(name)
    page.goto("/players/%3Cb%3Enobody")
    expect_headline(page, "<b>nobody")
    expect(page.get_by_role("main")).to_contain_text("There is no such player.")
