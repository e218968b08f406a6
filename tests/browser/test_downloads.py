"""An export that fails."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import sign_up

pytestmark = pytest.mark.browser


def test_an_export_that_is_refused_or_cut_short_says_so_and_saves_nothing(page):
    sign_up(page)
    page.goto("/account")
    saved, fault = [], page.locator("#export-fault")
    page.on("download", lambda download: saved.append(download))
    link = page.get_by_role("link", name="Export my data")
    refusal = {"status": 429, "json": {"error": {"message": "Too many exports."}}}
    cut_short = {"body": '{\n"player": {}'}
    for answer, words in ((refusal, "Too many exports."), (cut_short, "Try again in a moment.")):
        page.route("**/me/export", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        link.click()
        expect(fault).to_have_text(f"The download failed, and nothing was saved. {words}")
    with page.expect_download() as download:
        link.click()
    assert (saved, download.value.suggested_filename) == ([download.value], "spider-arena.json")
    expect(fault).to_be_empty()
