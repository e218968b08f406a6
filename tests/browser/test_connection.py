"""No move is lost or doubled, whatever happens to the page, the network or the server."""

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.table import Table, call, games_of, second_tab
from tests.support.service import until

pytestmark = pytest.mark.browser


def test_a_reload_resumes_the_game_with_its_undo(page, deal):
    table = Table(page).open(1, deal)
    start, game = table.faces(), table.id
    table.play(lines.winning_line(1, deal)[:3])
    page.reload()
    table.ready().expect_in_step(3)
    assert table.id == game
    table.play("UUU")
    table.expect_in_step(6)
    assert table.faces() == start


def test_a_second_tab_shows_the_same_game_and_both_can_play(page, deal):
    first, line = Table(page).open(1, deal), lines.winning_line(1, deal)
    second = second_tab(first, page.url)
    assert second.ready().id == first.id
    first.play(line[:2])
    second.expect_in_step(2)
    second.play(["U", *line[1:4]])
    for table in (first, second):
        table.expect_in_step(6)


@pytest.mark.parametrize("other_page", ["the table", "/help"])
def test_another_tab_delivers_what_a_closed_one_played_offline(page, deal, other_page):
    opening, quiet = lines.quiet_moves(3, deal)
    first = Table(page).open(1, deal)
    first.skip(opening)
    first.play([quiet[0], "U"])
    first.expect_in_step(len(opening) + 2)
    other = second_tab(first, page.url if other_page == "the table" else other_page)
    if other_page == "the table":
        other.ready()
    page.context.set_offline(True)
    first.ready("offline").play(quiet)
    first.expect_moves(len(opening) + 5)
    page.close()
    page.context.set_offline(False)
    until(lambda: games_of(other.page) == [("playing", [*opening, quiet[0], "U", *quiet])])
    if other_page == "the table":
        other.expect_in_step(len(opening) + 5)


def test_moves_that_a_closed_tab_left_are_sent_again_after_a_failure(page, deal):
    """A browser may say that it is online before its requests get through."""
    opening, quiet = lines.quiet_moves(3, deal)
    first = Table(page).open(1, deal)
    first.skip(opening)
    first.play([quiet[0], "U"])
    first.expect_in_step(len(opening) + 2)
    other = second_tab(first, "/help")
    other.page.route("**/moves", lambda route: route.abort(), times=1)
    page.context.set_offline(True)
    first.ready("offline").play(quiet)
    first.expect_moves(len(opening) + 5)
    page.close()
    with other.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.context.set_offline(False)
    until(lambda: games_of(other.page) == [("playing", [*opening, quiet[0], "U", *quiet])], 20)


def test_two_offline_tabs_play_one_game_in_turn(page, deal):
    opening, quiet = lines.quiet_moves(3, deal)
    tabs = [Table(page).open(1, deal)]
    tabs[0].skip(opening)
    tabs.append(second_tab(tabs[0], page.url).ready())
    page.context.set_offline(True)
    for turn, move in enumerate(quiet):
        tabs[turn % 2].expect_moves(len(opening) + turn)
        tabs[turn % 2].ready("offline").play([move])
    page.context.set_offline(False)
    for table in tabs:
        table.expect_in_step(len(opening) + 3)
    assert games_of(page) == [("playing", opening + quiet)]


def test_rapid_taps_on_a_slow_network_leave_the_screen_equal_to_the_server(new_page, proxy, deal):
    page = new_page(base_url=proxy.url, has_touch=True, reduced_motion="no-preference")
    table, line = Table(page).open(1, deal), lines.winning_line(1, deal)
    proxy.delay_seconds = 0.3
    moves = list(line[:25])
    for end, count in ((25, 1), (12, 2)):  # but no deal, about which a daily's table would ask
        end = next(at for at in range(end, 0, -1) if "D" not in line[at - count : at])
        moves[end:end] = [*"U" * count, *line[end - count : end]]
    table.play(moves, by="tap")
    table.expect_in_step(len(moves))
    assert table.faces() == lines.after(moves, 1, deal).view().to_json()["columns"]


def test_a_late_answer_about_an_undone_move_leaves_the_hand_full(new_page, proxy, sealed):
    table = Table(new_page(base_url=proxy.url)).open(1, sealed)
    opening, move, _ = lines.independent_moves(sealed)
    table.skip(opening)
    proxy.delay_seconds = 1
    table.play([str(move), "U"])
    table.page.mouse.click(*table.point(move.source))
    table.expect_in_step(len(opening) + 2)
    assert table.page.locator(".card.held").count() == 1


def test_a_drag_goes_on_while_another_card_turns_up(new_page, proxy, sealed):
    table = Table(new_page(base_url=proxy.url)).open(1, sealed)
    opening, first, second = lines.independent_moves(sealed)
    table.skip(opening)
    proxy.delay_seconds = 1
    table.play([first])
    mouse = table.page.mouse
    mouse.move(*table.point(second.source, second.count))
    target = table.point(second.target)
    mouse.down()
    mouse.move(*target)
    expect(table.root).to_have_attribute("data-pending", "0")
    mouse.up()
    table.expect_in_step(len(opening) + 2)


def test_moves_go_over_http_where_sockets_are_blocked(new_page, proxy, deal):
    table = Table(new_page(base_url=proxy.url)).open(1, deal)
    proxy.blocks_sockets = True
    table.page.reload()
    table.page.locator(".site-warning").wait_for()  # it moves the table down
    table.ready("http").play(lines.winning_line(1, deal)[:10])
    table.expect_in_step(10)


def test_a_lost_answer_neither_stalls_nor_doubles_a_move(new_page, proxy, sealed):
    table = Table(new_page(base_url=proxy.url)).open(1, sealed)
    proxy.deaf_sockets = True
    table.play("DD")
    table.look_ahead()
    table.expect_in_step(3)


def test_play_goes_on_while_a_sealed_card_is_awaited(page, sealed):
    table = Table(page).open(1, sealed)
    opening, first, second = lines.independent_moves(sealed)
    table.skip(opening)
    page.context.set_offline(True)
    table.ready("offline").play([first, second])
    expect(page.locator(".connection")).to_have_text("Offline, 2 moves to send")
    assert table.faces()[first.source][-1] == "??"
    page.context.set_offline(False)
    table.ready().expect_in_step(len(opening) + 2)


def test_unsent_moves_survive_closing_the_page(page, deal):
    opening, quiet = lines.quiet_moves(3, deal)
    table = Table(page).open(1, deal)
    table.skip(opening)
    page.context.set_offline(True)
    table.ready("offline").play(quiet)
    table.expect_moves(len(opening) + 3)
    page.close()
    page.context.set_offline(False)
    table = Table(page.context.new_page()).open(1, deal)
    table.expect_in_step(len(opening) + 3)


def overtaken(new_page, deal):
    """A table whose one offline move comes after another device has dealt twice."""
    table = Table(new_page()).open(1, deal)
    elsewhere = new_page(storage_state=table.page.context.storage_state())
    table.page.context.set_offline(True)
    table.ready("offline").play("D")
    table.look_ahead() if isinstance(deal, str) else table.play("U")
    for after in (0, 1):
        call(elsewhere, "POST", f"/games/{table.id}/moves", after=after, moves=["D"])
    table.page.context.set_offline(False)
    return table


def test_a_contests_moves_that_lost_to_another_device_give_way(new_page, sealed):
    table = overtaken(new_page, sealed)
    expect(table.toast).to_contain_text("played on somewhere else")
    expect(table.page.locator(".stock b")).to_have_text("30")
    table.expect_in_step(2)
    table.play("U")
    table.expect_in_step(3)


def test_practice_moves_that_lost_to_another_device_become_a_game_of_their_own(new_page):
    table = overtaken(new_page, 1)
    expect(table.toast).to_contain_text("kept as a game of their own")
    table.expect_in_step(2)
    assert games_of(table.page) == [("playing", ["D", "U"]), ("playing", ["D", "D"])]


def test_a_move_that_the_server_refuses_is_taken_off_the_table(page, sealed):
    table = Table(page).open(1, sealed)
    never_made = {"move": "0-1x1", "lifted": [], "turned": []}
    wrong = {"position": table.game()["position"], "moveCount": 0, "undoCount": 0}
    queue = {"confirmed": wrong | {"steps": [never_made]}, "pending": ["U"], "undone": []}
    page.evaluate(
        f"(queue) => localStorage['spider:game:{table.id}'] = JSON.stringify(queue)", queue
    )
    page.reload()
    expect(table.toast).to_contain_text("no move to undo")
    table.expect_in_step(0)


def test_the_unsent_practice_moves_of_format_1_are_played_and_can_be_undone(page):
    page.request.get("/help")
    call(page, "POST", "/guests", session=True)
    game, line = call(page, "POST", "/games", suits=1, number=1), lines.winning_line()
    game = call(page, "POST", f"/games/{game['id']}/moves", after=0, moves=line[:2])
    confirmed = {"position": game["position"], "steps": [], "moveCount": 2, "undoCount": 0}
    queue = {"confirmed": confirmed, "pending": ["D", "U"], "undone": ["D"]}
    page.goto("/manifest.webmanifest")
    page.evaluate(
        """([id, queue]) => {
            localStorage["spider:game:current"] = JSON.stringify(id);
            localStorage[`spider:game:${id}`] = JSON.stringify(queue);
        }""",
        [game["id"], queue],
    )
    page.goto("/")
    table = Table(page).ready()
    table.expect_in_step(4)
    table.play("U")
    table.expect_in_step(5)
    assert games_of(page) == [("playing", [*line[:2], "D", "U", "U"])]


def test_a_server_restart_loses_nothing(page, service, deal):
    opening, quiet = lines.quiet_moves(3, deal)
    table = Table(page).open(1, deal)
    table.skip(opening)
    table.play(quiet[:1])
    service.kill()
    try:
        table.ready("offline").play(quiet[1:])
    finally:
        service.start()
    table.ready().expect_in_step(len(opening) + 3)


@pytest.mark.parametrize("made", ["games", "challenges"])
def test_a_proxys_503_after_the_commit_makes_nothing_twice(page, made):
    ids = []

    def lose_the_first_answer(route):
        answer = route.fetch()
        if answer.ok:
            ids.append(answer.json()["id"])
        if len(ids) == 1:
            route.fulfill(status=503, json={"error": {"code": "not_ready", "message": "Wait."}})
        else:
            route.fulfill(response=answer)

    page.route(f"**/api/v1/{made}", lose_the_first_answer)
    if made == "games":
        Table(page).open()
    else:
        page.goto("/race")
        page.get_by_role("button", name="Race the computer").click()
        page.wait_for_url("**/challenges/*")
    assert len(ids) >= 2
    assert len(set(ids)) == 1


def test_practice_moves_whose_answer_was_lost_are_stored_once(page):
    table = Table(page).open()
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=2)
    table.play(moves := lines.winning_line()[:5])
    table.expect_in_step(5)
    assert games_of(page) == [("playing", moves)]


def test_moves_that_a_full_storage_refused_come_back_from_the_server(page):
    table, line = Table(page).open(), lines.winning_line()
    table.play(line[:2])
    page.evaluate("""() => {
        const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, value) {
            if (key.includes("played")) throw new DOMException("Full", "QuotaExceededError");
            setItem.call(this, key, value);
        };
    }""")
    table.play(line[2:5])
    table.expect_in_step(5)
    page.reload()
    table.ready().expect_in_step(5)
    table.play(line[5:6])
    table.expect_in_step(6)
    assert games_of(page) == [("playing", line[:6])]


def test_a_game_that_the_server_will_never_take_is_told_and_can_be_deleted(page):
    refusal = {"error": {"code": "not_found", "message": "There is no such game."}}
    page.route("**/api/v1/games", lambda route: route.fulfill(status=404, json=refusal), times=1)
    page.goto("/?suits=1&number=1")
    table, warning = Table(page), page.locator(".site-warning")
    expect(warning).to_contain_text("A game is saved on this device only.")
    table.play("D")
    with page.expect_navigation():
        table.button("Delete that game").click()
    table.ready().expect_in_step(0)
    expect(warning).to_have_count(0)
