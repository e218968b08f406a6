"""Names in any script."""

from datetime import timedelta
from urllib.parse import quote

import pytest

from server.accounts.models import Player
from server.operations.tasks import clean_up
from tests.support.api import PASSWORD, Caller

JOINER, NON_JOINER = "\N{ZERO WIDTH JOINER}", "\N{ZERO WIDTH NON-JOINER}"
HEBREW = "עכביש"
HINDI = f"क्{JOINER}षमा"
PERSIAN = f"می{NON_JOINER}روم"


@pytest.mark.parametrize(
    "name", ["मकड़ी", "ผู้เล่น", "น้ำ", "சிலந்தி", "মাকড়সা", "蜘蛛", "паук", HEBREW, HINDI, PERSIAN]
)
def test_a_name_in_any_script_signs_up_logs_in_and_is_found(visitor, name):
    player = Caller().register(name)
    assert (
        visitor.post("/tokens", 201, username=name, password=PASSWORD)["player"]["id"] == player.id
    )
    visitor.get(f"/players/{quote(name)}/ratings")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (f"an{JOINER}n", "zero width joiner"),
        ("an\u200bn", "zero width space"),
        ("an\u00adn", "soft hyphen"),
        ("an\u3164n", "hangul jungseong filler"),
        ("ann\ufe0f", "variation selector"),
        ("ann\U0001f577", "spider"),
        ("\u0301ann", "letters of any script"),
        ("ann@home", "letters of any script"),
        (f"{HEBREW}x", "right-to-left"),
    ],
)
def test_a_refusal_says_what_is_wrong(visitor, name, reason):
    answer = visitor.post("/accounts", 400, username=name, password=PASSWORD)
    assert reason in answer["error"]["fields"]["username"]


@pytest.mark.parametrize("joined", [HINDI, PERSIAN])
def test_names_that_differ_only_in_joiners_are_one_name(visitor, joined):
    plain = joined.replace(JOINER, "").replace(NON_JOINER, "")
    Caller().register(joined)
    answer = visitor.post("/accounts", 400, username=plain, password=PASSWORD)
    assert answer["error"]["fields"] == {"username": "This name is taken."}
    account = visitor.post("/tokens", 201, username=plain, password=PASSWORD)
    assert account["player"]["username"] == joined


@pytest.mark.parametrize("name", [f"{HEBREW}x", "an\u3164n", f"1{HEBREW}"])
def test_an_existing_name_that_could_not_be_taken_now_still_logs_in(visitor, name):
    player = Player(username=name)
    player.set_password(PASSWORD)
    player.save()
    assert (
        visitor.post("/tokens", 201, username=name, password=PASSWORD)["player"]["id"] == player.id
    )


def test_a_deleted_name_is_kept_from_reuse_for_thirty_days(clock, ann, visitor):
    ann.delete("/me", password=PASSWORD)
    clock.shift(timedelta(days=29))
    clean_up()
    for caller in (visitor, Caller().as_guest()):
        refusal = caller.post("/accounts", 400, username="ANN", password=PASSWORD)
        assert "30 days" in refusal["error"]["fields"]["username"]
    clock.shift(timedelta(days=2))
    assert visitor.register("Ann").get("/me/games")["count"] == 0
