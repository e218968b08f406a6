"""Nothing stored depends on a request's language, and what was stored in English is translated."""

import json
import pickle
from typing import get_args

import pytest
from django.utils import translation

from server.accounts.models import UNFAIR_PLAY
from server.accounts.services.accounts import set_banned
from server.api import docs
from server.core.words import worded
from server.fairplay.models import Case
from server.fairplay.services import cases
from server.games.tasks import expire_games
from spider.screen import Sign
from spider.screen.stored_signs import message_of, stored
from spider.screen.wording import Code
from tests.server.fairplay.scenes import enter
from tests.support.games import publish_daily, win

GERMAN = {"Accept-Language": "de"}
GUIDED = (
    "The choices were those of a solver that knows the face-down cards, "
    "far more than those of one that has to guess them."
)
#: As earlier releases stored them.
RELEASED = {
    "The moves suited cards that had not been shown yet. "
    "An honest game does that so well at most 1 time in 1,000,000.": Sign(
        "foresight", {"odds": 10**6}
    ),
    "Over this player's ranked games, the moves suited cards that had not been shown. "
    "An honest record comes to that at most 1 time in 10,000.": Sign("record", {"odds": 10**4}),
    "Another attempt at this deal was made in the same browser, and the moves suited cards "
    "that had not been shown. An honest game does so at most 1 time in 10.": Sign(
        "browser", {"odds": 10}
    ),
    f"Without its idle moves the win took only 90. {GUIDED}": Sign("short", {"moves": 90}),
    GUIDED: Sign("guided"),
    "At 30 turned cards and deals, the table was the solver's own.": Sign("solver", {"tables": 30}),
    "At 12 of 13 turned cards and deals in a row, the table was one "
    "that the built-in player (first expert) would have made.": Sign(
        "player", {"matched": 12, "looked_at": 13, "strength": "first expert"}
    ),
    "At 26 turned cards and deals, the table was the same as it had been in game 0123.": Sign(
        "copied", {"tables": 26, "game": "0123"}
    ),
    "The win averaged 20 ms a move.": Sign("fast_win", {"ms": 20}),
    "After a new card showed, the next move usually came in 75 ms.": Sign(
        "short_pauses", {"ms": 75}
    ),
    "The 40 pauses after new cards were as even as a timer's.": Sign("even_pauses", {"pauses": 40}),
}


@pytest.fixture(autouse=True)
def german(settings, monkeypatch):
    """A catalogue that puts each of our messages into guillemets."""
    settings.LANGUAGES = [("en", "en"), ("de", "de")]

    def gettext(text):
        return f"«{text}»" if translation.get_language() == "de" else text

    monkeypatch.setattr(translation, "gettext", gettext)
    monkeypatch.setattr(
        translation, "ngettext", lambda one, many, n: gettext(one if n == 1 else many)
    )


def in_german(caller, path, method="GET", body=b""):
    return json.loads(caller.send(method, path, body, GERMAN).content)


def test_every_code_is_tried():
    assert {sign.code for sign in RELEASED.values()} == set(get_args(Code))


@pytest.mark.parametrize(
    ("english", "sign"), RELEASED.items(), ids=[s.code for s in RELEASED.values()]
)
def test_a_sign_stored_in_english_reads_as_a_new_one_does(english, sign):
    old = message_of({"kind": sign.kind, "message": english})
    new = pickle.loads(pickle.dumps(message_of(json.loads(json.dumps(stored(sign))))))
    assert worded(old) == worded(new) == english
    with translation.override("de"):
        assert worded(old) == worded(new) != english
        assert ",000" not in worded(old)


def test_signs_are_stored_without_words_and_worded_for_each_reader(clock, db, ann):
    publish_daily()
    game = win(ann, enter(ann))["id"]
    old = [
        {"kind": "pace", "message": "The win averaged 20 ms a move."},
        {"kind": "pace", "message": "Unheard of."},
    ]
    Case.objects.update_or_create(game_id=game, defaults={"signs": old})
    with translation.override("de"):
        cases.note(game, [Sign("fast_win", {"ms": 20}), Sign("guided")])
    assert Case.objects.get().signs == [*old, {"kind": "engine", "code": "guided", "values": {}}]
    clock.shift(86_400)
    expire_games()
    theirs, ours = in_german(ann, f"/games/{game}/ruling"), ann.get(f"/games/{game}/ruling")
    assert ours["signs"] == [*old, {"kind": "engine", "message": GUIDED}]
    told = [sign["message"] for sign in theirs["signs"]]
    assert told == ["«The win averaged 20 ms a move.»", "Unheard of.", f"«{GUIDED}»"]
    assert (theirs["contest"]["title"], ours["contest"]["title"]) == ("«Daily»", "Daily")
    assert ("«" in theirs["news"], "«" in ours["news"]) == (True, False)


def test_the_usual_reason_for_a_ban_is_stored_in_english_and_told_translated(db, ann):
    with translation.override("de"):
        set_banned(ann.player, banned=True, reason=UNFAIR_PLAY)
    assert ann.player.ban_reason == UNFAIR_PLAY
    assert f"«{UNFAIR_PLAY}»" in in_german(ann, "/me")["error"]["message"]


def test_a_fields_fault_keeps_its_name_and_not_the_first_callers_language(db, ann):
    english = "Ensure this value is greater than or equal to 1."
    body = {"suits": 1, "number": 0}
    assert in_german(ann, "/games", "POST", body)["error"]["message"] == f"number: «{english}»"
    assert ann.post("/games", 400, **body)["error"]["fields"] == {"number": english}


def test_the_schema_is_english_whoever_asks_first():
    english = docs.openapi_json()
    docs._generated.cache_clear()
    with translation.override("de"):
        assert docs.openapi_json() == english
