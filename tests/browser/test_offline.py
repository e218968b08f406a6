"""The installed app: practice with no network, its clock, and a new release."""

import shutil
import struct
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.programs import WHOLE_CHROMIUM, program
from tests.browser.table import Table, call, games_of
from tests.support.catalogues import translated
from tests.support.service import Service, until

pytestmark = pytest.mark.browser

MINUTE = 60_000
KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
  }
  return kept;
}"""


@pytest.fixture(scope="module")
def chromium():
    """The headless shell cannot tell whether a site can be installed."""
    return program(*WHOLE_CHROMIUM)


def installed(new_page, url, path="/help"):
    page = new_page(base_url=url, service_workers="allow")
    page.goto(path)
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    return page


def releases_kept(page):
    return set(page.evaluate(KEPT)) - {"language"}


def cut_off(page, proxy):
    """The browser's own cache is emptied too, as it may be at any time."""
    proxy.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def minutes_shown(page):
    return int(page.locator("[data-figure=clock]").inner_text().split(":")[-2])


def test_the_browser_finds_the_site_installable(new_page, service):
    page = installed(new_page, service.url)
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    errors = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    for icon in page.request.get("/manifest.webmanifest").json()["icons"]:
        size = struct.unpack(">II", page.request.get(icon["src"]).body()[16:24])  # PNG's header
        assert icon["sizes"] == "{}x{}".format(*size)


def test_after_one_visit_whole_games_are_played_offline_and_then_stored_once(new_page, proxy):
    page = installed(new_page, proxy.url)
    cut_off(page, proxy)
    page.goto("/?suits=4&number=9")
    table = Table(page).ready("offline")
    table.play("DU")
    page.goto("/")
    table.ready("offline").expect_moves(2)
    table.first_hint()
    expect(table.toast).to_contain_text("That needs the network")
    table.new_game("1 suit")
    table.button("Game options").click()
    page.get_by_label("Play a deal by number").fill("1")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?suits=1&number=1")
    line = lines.until(lambda game: game.can_finish)
    table.play(line[:20])
    page.reload()
    table.ready("offline").play(line[20:])
    table.button("Auto-finish").click()
    result = page.get_by_role("dialog", name="You won!")
    expect(result).to_contain_text("Par follows when you are online again.")
    time_shown = result.locator("dd").first.inner_text()

    proxy.down = False
    expect(result).to_contain_text("you took")
    (status, moves), left = games_of(page)
    assert (status, moves[: len(line)], left) == ("won", line, ("resigned", ["D", "U"]))
    seconds = table.game()["elapsed_ms"] // 100 / 10
    assert time_shown == f"{int(seconds // 60)}:{seconds % 60:04.1f}"
    assert table.game()["self_timed"]


def test_other_pages_say_that_they_need_the_network_and_nothing_private_is_kept(
    new_page, proxy, sealed
):
    page = installed(new_page, proxy.url)
    name = sign_up(page)
    Table(page).open(1, sealed).play("D")
    page.goto("/profile")
    kept = page.evaluate(KEPT)
    assert kept.pop("language") == ["/language"]
    (paths,) = kept.values()
    assert paths
    assert all(path.startswith("/static/") for path in paths)
    assert name not in page.request.get("/service-worker.js").text()
    cut_off(page, proxy)
    for path, heading in {"/help": "How to play Spider", "/daily": "No connection"}.items():
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert_accessible(page)
    proxy.down = False
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".who")).to_have_text(name)


def test_a_new_release_replaces_the_kept_one_and_takes_up_its_game(new_page, tmp_path):
    root, release = Path(__file__).parents[2], tmp_path / "release"
    for folder in ("server", "frontend/static", "frontend/templates"):
        shutil.copytree(root / folder, release / folder)
    with (release / "frontend/static/ui/tokens.css").open("a") as styles:
        styles.write(":root { --release: 2; }")
    which = "getComputedStyle(document.body).getPropertyValue('--release')"
    with Service(tmp_path) as service:
        page = installed(new_page, service.url, "/?suits=1&number=1")
        table, (old,) = Table(page).ready(), releases_kept(page)
        service.kill()
        page.reload()
        table.ready("offline").play("DU")
        page.goto("about:blank")

        service.wrapper = ["env", f"PYTHONPATH={release}"]
        service.start()
        page.goto("/")
        table.ready().expect_in_step(2)
        until(lambda: old not in page.evaluate(KEPT))
        service.kill()
        page.reload()
        table.ready("offline").expect_moves(2)
        assert (page.evaluate(which), len(releases_kept(page))) == ("2", 1)


def test_online_too_a_card_turns_up_without_a_round_trip(page):
    table = Table(page).open()
    dealt = page.evaluate("""() => {
        document.querySelector(".stock").click();
        return document.querySelectorAll(".card[data-card]").length;
    }""")
    assert dealt == 20
    table.expect_in_step(1)


def test_the_clock_counts_only_time_at_the_table(page):
    page.clock.install()
    table = Table(page).open()
    page.clock.fast_forward(60 * MINUTE)
    page.context.set_offline(True)
    table.ready("offline").play("D")
    page.clock.fast_forward(10 * MINUTE)
    table.button("Pause").click()
    page.clock.fast_forward(60 * MINUTE)
    table.button("Resume").click()
    table.play("U")
    page.clock.fast_forward(10 * MINUTE)
    page.context.set_offline(False)
    table.expect_in_step(2)
    page.goto("/help")
    page.clock.fast_forward(60 * MINUTE)
    page.goto("/")
    table.ready().play("D")
    table.expect_in_step(3)
    times = call(page, "GET", f"/games/{table.id}/moves")["times_ms"]
    assert [time // (10 * MINUTE) for time in times] == [0, 1, 2]
    assert (table.game()["elapsed_ms"], minutes_shown(page) // 10) == (times[-1], 2)


def test_setting_the_devices_clock_moves_no_timer(page, deal):
    page.clock.install()
    table = Table(page).open(1, deal)
    table.play("D")
    page.context.set_offline(True)
    for minutes, days in ((10, 3), (20, -3)):
        page.clock.set_system_time(datetime.now(UTC) + timedelta(days=days))
        page.clock.fast_forward(10 * MINUTE)
        until(lambda: minutes_shown(page) // 10 == minutes // 10)  # noqa: B023
        assert page.locator("[data-figure=clock]").inner_text().count(":") == 1


def test_setting_the_devices_clock_leaves_the_dailys_countdown(page, service):
    service.wait_for_daily(1)
    page.clock.install()
    page.goto("/daily?suits=1")

    def seconds_left():
        words, seconds = page.get_by_role("timer").inner_text().split(), {"hr": 3600, "min": 60}
        pairs = zip(words[::2], words[1::2], strict=True)
        return sum(int(count) * seconds.get(unit, 1) for count, unit in pairs)

    before = seconds_left()
    page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=5))
    page.clock.run_for(2000)
    assert abs(before - seconds_left()) < 600


def test_the_language_is_kept_and_can_be_changed_offline(new_page, proxy):
    page = new_page(base_url=proxy.url, service_workers="allow", locale="de-DE")
    page.goto("/help")
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    cut_off(page, proxy)
    page.goto("/?suits=1&number=1")
    expect(Table(page).button(translated("de", "Game options"))).to_be_visible()
    page.locator("#menu-button").click()
    page.locator("#language").select_option("ru")
    expect(Table(page).button(translated("ru", "Game options"))).to_be_visible()
    proxy.down = False
    page.goto("/ladder")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
