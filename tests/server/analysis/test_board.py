"""The analysis board's routes."""

import json
from pathlib import Path

import pytest

import spider
from server.analysis.models import Analysis, Job
from server.analysis.services import board
from server.analysis.tasks import review_games
from server.core import limits, queues
from server.hosting.due import tasks_with_work
from spider import files, player
from spider.cards import deck
from tests.server.analysis.test_analysis import dead_end, resigned
from tests.server.games.test_set_up import REST, START, set_up
from tests.support.api import PASSWORD, code
from tests.support.games import publish_daily

SAMPLES = Path(__file__).parents[2] / "spider/files/samples"
VIEWS = [spider.deal(1, number).view() for number in range(1, 7)]


def ask(caller, position, expect=202):
    return caller.post("/analysis", expect, position=position.to_json())


def analysed(caller, position):
    assert ask(caller, position)["status"] == "waiting"
    assert "server.analysis.tasks.review_games" in tasks_with_work()
    review_games()
    return ask(caller, position, 200)


def test_the_verdict_needs_every_card_and_the_hint_and_chance_use_none_that_is_hidden(
    ann, monkeypatch
):
    monkeypatch.setattr(board, "VERDICT_SECONDS", 60)
    start = spider.deal(2, 1)
    whole, seen = analysed(ann, start), analysed(ann, start.view())
    assert whole["verdict"] == "winnable"
    assert spider.verify(start, whole["line"]).won
    assert seen == whole | {"verdict": None, "line": None}
    assert seen["hint"] == player.hint(start).to_json()
    assert 0.5 < seen["chance"] < 1
    body = {"position": start.to_json()}
    german = json.loads(ann.send("POST", "/analysis", body, {"Accept-Language": "de"}).content)
    assert german["hint"]["reason"] != whole["hint"]["reason"]

    lost = analysed(ann, spider.verify(spider.deal(4, dead_end()), "DDDDD").position)
    assert (lost["verdict"], lost["line"], lost["chance"]) == ("lost", [], 0)
    won = analysed(ann, spider.verify(START, REST).position)
    assert (won["verdict"], won["line"], won["chance"]) == ("winnable", [], 1)
    wrong = ann.post("/analysis", 400, position=start.to_json() | {"stock": []})
    assert "missing" in wrong["error"]["message"]


def test_a_ranked_game_bars_the_board_and_the_coach_of_a_set_up_game(clock, ann, bob):
    publish_daily()
    analysed(ann, VIEWS[0])
    path = f"/games/{ann.move(set_up(ann), *REST)['id']}"
    ordinary, ranked = resigned(ann), ann.post("/daily/today/1/play", 201)
    refusals = [ask(ann, view, 409) for view in VIEWS[:2]]
    refusals += [ann.post(f"{path}/{help}", 409) for help in ("coach", "review")]
    refusals += [ann.post(f"{path}/coach/attempts", 409, lesson=1, moves=[])]
    assert {(code(each), each["game"]["id"]) for each in refusals} == {
        ("hint_unavailable", ranked["id"])
    }
    ask(bob, VIEWS[1])
    ann.post(f"/games/{ordinary['id']}/review", 202)
    ann.post(f"/games/{ranked['id']}/resign")
    ask(ann, VIEWS[0], 200)


def test_one_caller_has_few_waiting_and_holds_up_neither_another_nor_the_coach(
    ann, bob, settings, monkeypatch, clock
):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "analysis", limits.RATES["analysis"]._replace(requests=5))
    monkeypatch.setattr(board, "TURN_SECONDS", 0)
    ask(bob, VIEWS[0])
    for view in [*VIEWS[:5], VIEWS[4]]:
        ask(ann, view)
    assert code(ask(ann, VIEWS[5], 429)) == "rate_limited"
    assert [each.position for each in ann.player.analyses.order_by("id")] == VIEWS[2:5]
    coaching = f"/games/{resigned(ann)['id']}/coach"
    ann.post(coaching, 202)
    review_games()
    ask(ann, VIEWS[4], 200)
    assert ann.get(coaching)["status"] == "done"
    review_games()
    ask(bob, VIEWS[0], 200)
    ask(ann, VIEWS[3], 202)


def test_a_search_that_keeps_failing_is_reported_and_can_be_asked_for_again(ann):
    ask(ann, VIEWS[0])
    Job.objects.update(attempts=queues.MAX_ATTEMPTS)
    review_games()
    assert code(ask(ann, VIEWS[0], 503)) == "not_ready"
    assert analysed(ann, VIEWS[0])["hint"]


def test_analyses_are_exported_and_go_after_an_hour_or_with_the_account(clock, ann, bob):
    analysed(bob, VIEWS[0])
    clock.shift(3599)
    answer = analysed(ann, VIEWS[1])
    [exported] = ann.get("/me/export")["analyses"]
    assert exported.items() >= (answer | {"position": VIEWS[1].to_json()}).items()
    assert Analysis.objects.count() == 2
    clock.shift(2)
    review_games()
    assert [each.player_id for each in Analysis.objects.all()] == [ann.id]
    ann.delete("/me", password=PASSWORD)
    assert (Analysis.objects.count(), Job.objects.count()) == (0, 0)


def read(caller, text, expect=200, **choices):
    return caller.post("/analysis/readings", expect, text=text, **choices)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (files.format_position(VIEWS[0]).replace("\n", "\r"), []),
        ((SAMPLES / "lower-case-face-down.txt").read_text(), []),
        ((SAMPLES / "no-face-down-mark.txt").read_text(), ["face_down"]),
        (" ".join(deck(4)), ["stock_order", "lines"]),
        (json.dumps(deck(4)), ["stock_order", "lines"]),
    ],
    ids=["plain", "lower case", "no mark", "a list", "a list in JSON"],
)
def test_text_is_read_once_its_questions_are_answered_and_its_plain_form_reads_back(
    visitor, text, fields
):
    choices = {}
    while question := (reading := read(visitor, text, **choices))["question"]:
        assert question["field"] not in choices
        assert reading["position"] is None
        choices[question["field"]] = question["answers"][-1]
    assert list(choices) == fields
    assert read(visitor, reading["text"]) == reading
    typed, settled = text.replace("\r", "\n"), files.Choices(**choices)
    [expected] = files.parse_positions(typed, allow_hidden=True, choices=settled)
    assert reading["position"] == expected.to_json()


def test_text_that_cannot_be_read_is_refused_with_its_cause(visitor):
    text, one = files.format_position(spider.deal(4, 1)), json.dumps(START.to_json())
    for typed, cause in {
        text.replace("KS", "1S", 1): "'1S' is not a card",
        text.replace("KS", "QD", 1): "surplus QD; missing KS",
        f"{one}\n{one}": "more than one position",
        "x" * 20_001: "20",
        "??x99," * 99: "too many cards",
    }.items():
        assert cause in read(visitor, typed, 400)["error"]["message"]
