"""The site in other languages: nothing is left in English, and everything still fits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import lines
from tests.browser.axe import assert_accessible
from tests.browser.players import sign_up
from tests.browser.table import PHONE, Table, call
from tests.browser.tour import tour, visit
from tests.support.api import PASSWORD
from tests.support.catalogues import PSEUDO, install_pseudo, translated
from tests.support.service import Service, until

pytestmark = pytest.mark.browser

#: Reports every text that a page ever holds, however briefly, shown or only read out.
EAVESDROP = """
const seen = new Set();
const LITERAL = "#language, [name=zone], .typed, script, noscript, code, kbd";
const NAMES = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
function read(node) {
  const element = node instanceof Element ? node : node.parentElement;
  if (!element || element.closest(LITERAL)) return;
  const texts = node === element ? NAMES.map((name) => node.getAttribute(name)) : [node.data];
  for (const text of texts) {
    if (/[A-Za-z]{2}/.test(text ?? "") && !seen.has(text)) overhear(location.pathname, text);
    seen.add(text);
  }
  node.childNodes.forEach(read);
}
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) {
    (type === "childList" ? addedNodes : [target]).forEach(read);
  }
}).observe(document, {
  subtree: true, childList: true, characterData: true, attributeFilter: NAMES,
});
"""
#: The site's name, players' names, addresses, hashes and time zones are the same in every language.
NOT_WORDS = re.compile(r"Spider Arena|(?i:guest)-\w+|\bp?[0-9a-f]{8,}\b|http\S+|\bUTC\b|\w+/\w+")
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
NARROW = {"viewport": {"width": 320, "height": 568}}


def english_in(heard):
    return {
        (path, text) for path, text in heard if re.search("[A-Za-z]{2}", NOT_WORDS.sub("", text))
    }


def set_text_size(page, pixels):
    page.context.new_cdp_session(page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": pixels}}
    )


@pytest.mark.timeout(600)
def test_a_pseudo_language_finds_no_unmarked_text_and_every_page_fits(new_page, tmp_path):
    service, heard = Service(tmp_path), []
    service.data_dir.mkdir(0o700)
    install_pseudo(service.data_dir)
    with service:
        page, rival = (new_page(base_url=service.url, locale=PSEUDO) for _ in range(2))
        page.expose_function("overhear", lambda *said: heard.append(said))
        page.add_init_script(EAVESDROP)
        stops = list(tour(service, page, rival))
        assert english_in(heard) == set()
        page.evaluate("document.body.append('Left unmarked')")
        until(lambda: page.wait_for_timeout(10) or english_in(heard))

        paths = sorted({stop for stop in stops if stop.startswith("/")})
        state = page.context.storage_state()
        page.close()
        too_wide = []
        for language, text in (("de", 32), ("ar", 16)):
            small = new_page(base_url=service.url, locale=language, storage_state=state, **NARROW)
            set_text_size(small, text)
            too_wide += [
                (language, path)
                for path in paths
                if visit(small, path) and small.evaluate(OVERFLOW)
            ]
        assert too_wide == []


def test_the_switch_is_remembered_here_and_in_the_next_browser(new_page):
    def options_in(page, language):
        expect(Table(page).button(translated(language, "Game options"))).to_be_visible()

    page = new_page(locale="de-AT")
    options_in(Table(page).open().page, "de")
    page.locator("#menu-button").click()
    page.locator("#language").select_option(label="Français")
    options_in(page, "fr")
    name = sign_up(page)
    page.goto("/")
    options_in(page, "fr")
    until(lambda: call(page, "GET", "/me/export")["player"]["language"] == "fr")
    other = new_page(locale="de")
    other.goto("/login?next=/")
    call(other, "POST", "/session", username=name, password=PASSWORD)
    other.goto("/")
    options_in(other, "fr")


def test_arabic_runs_from_the_right_but_the_columns_keep_their_order(new_page):
    page = new_page(locale="ar", **PHONE)
    table = Table(page).open()
    assert (
        page.locator(".brand").bounding_box()["x"]
        > page.locator("#menu-button").bounding_box()["x"]
    )
    lefts = [column["x"] for column in table.columns()]
    assert lefts == sorted(lefts)
    table.play(lines.winning_line()[:3], "tap")
    table.expect_in_step(3)
    assert_accessible(page)
