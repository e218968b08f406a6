from server.analysis.models import Job, Kind
from server.analysis.tasks import review_games
from server.games.tasks import expire_games
from server.hosting.due import tasks_with_work
from tests.server.challenges.scenes import begin, make, resign
from tests.server.clubs.scenes import end_game, play_daily
from tests.server.tournaments.scenes import organise, start
from tests.support.api import Caller, code
from tests.support.games import publish_daily
from tests.support.live import hear


def resigned(caller, moves="DDD", **timing):
    path = f"/games/{caller.post('/games', 201, suits=2, number=7)['id']}"
    caller.post(f"{path}/moves", after=0, moves=list(moves), **timing)
    caller.post(f"{path}/resign")
    return path


def coached(caller, path):
    caller.post(f"{path}/coach", 202)
    review_games()
    return caller.get(f"{path}/coach")


def rival(caller, game):
    pace = caller.get(f"/games/{game['id']}/pace")
    return pace["rival"] and (pace["rival"]["player"], pace["rival_rank"])


def test_a_report_is_pushed_made_once_and_kept_for_everyone(live, ann, bob, visitor):
    path = f"{resigned(ann)}/coach"
    visitor.post(path, 401)
    with live.socket(f"/ws{path}") as socket:
        assert hear(socket)["coach"]["status"] == "none"
        assert bob.post(path, 202)["status"] == hear(socket)["coach"]["status"] == "waiting"
        assert ann.post(path, 202)["report"] is None
        assert "server.analysis.tasks.review_games" in tasks_with_work()
        review_games()
        done = hear(socket, lambda message: message["coach"]["status"] == "done")["coach"]
    assert done == visitor.get(path) == ann.post(path, 200)
    assert Job.objects.filter(kind=Kind.COACH).count() == 1
    lesson = done["report"]["lessons"][0]
    fork = bob.post("/games", 201, game=done["game"], after=lesson["start"])
    assert bob.move(fork, *lesson["line"])["move_count"] == lesson["start"] + len(lesson["line"])


def test_a_lesson_is_stored_with_no_sentence_and_tried_with_nothing_stored(ann, bob, visitor):
    path = resigned(ann)
    bob.post(f"{path}/coach/attempts", 404, lesson=1, moves=[])
    lesson = coached(ann, path)["report"]["lessons"][0]
    assert lesson["reason"].startswith("The deal came while useful moves were left")
    assert "reason" not in Job.objects.get(kind=Kind.COACH).result["lessons"][0]

    def tried(moves, expect=200):
        return bob.post(f"{path}/coach/attempts", expect, lesson=1, moves=moves)

    assert tried([]) == {"verdict": "open", "hint": lesson["line"]}
    assert tried(lesson["line"]) == {"verdict": "better", "hint": []}
    assert tried(["D"])["verdict"] == "same"
    for moves, refusal in (
        (["D", "D"], "past_reveal"),
        (["U"], "undo_disabled"),
        (["x"], "bad_notation"),
    ):
        error = tried(moves, 422)["error"]
        assert (error["code"], error["index"]) == (refusal, len(moves) - 1)
    tried(["D"] * 201, 413)
    visitor.post(f"{path}/coach/attempts", 401, lesson=1, moves=[])
    assert not bob.player.games.exists()


def test_an_earlier_coachs_report_opens_and_is_made_again_when_asked_for(ann):
    path = resigned(ann)
    new = coached(ann, path)
    lesson = {
        key: new["report"]["lessons"][0][key]
        for key in ("start", "end", "best", "played", "cost", "line")
    }
    old = {key: part for key, part in new["report"].items() if key != "mistakes"}
    Job.objects.filter(kind=Kind.COACH).update(
        result=old | {"lessons": [lesson | {"reason": "Old."}]}
    )
    opened = ann.get(f"{path}/coach")
    assert (opened["outdated"], opened["report"]["lessons"][0]["reason"]) == (True, "Old.")
    assert ann.get("/me/accuracy")["entries"][0]["mistakes"] is None
    ann.post(f"{path}/coach/attempts", 404, lesson=1, moves=[])
    assert coached(ann, path) == new
    assert ann.get("/me/accuracy")["entries"][0]["mistakes"] == {"early_deal": 3}


def test_a_game_in_play_and_a_sealed_deal_are_refused_until_they_end(clock, ann):
    playing = ann.post("/games", 201, suits=1, number=1)
    ann.post(f"/games/{playing['id']}/coach", 404)
    publish_daily()
    path = f"/games/{play_daily(clock, ann, 'dealt')['id']}"
    refusals = [
        ann.post(f"{path}/coach", 403),
        ann.post(f"{path}/coach/attempts", 403, lesson=1, moves=[]),
        *(ann.get(f"{path}/{x}", 403) for x in ("coach", "pace")),
    ]
    assert {code(refusal) for refusal in refusals} == {"sealed"}
    assert not Job.objects.filter(kind=Kind.COACH).exists()
    clock.shift(2 * 86_400)
    assert coached(ann, path)["status"] == "done"


def test_a_player_may_have_only_three_waiting(settings, ann):
    settings.RATE_LIMITS = True
    *first, last = (f"{resigned(ann, 'D')}/coach" for _ in range(4))
    for path in first:
        ann.post(path, 202)
    assert code(ann.post(last, 429)) == "rate_limited"
    review_games()
    ann.post(last, 202)


def test_the_trend_has_a_players_own_unassisted_games_and_the_export_all(clock, ann, bob):
    reports = []
    for moves, asker in (("DDD", ann), ("DDDD", bob), ("D", ann)):
        clock.shift(1)
        reports.append(coached(asker, resigned(ann, moves)))
    clock.shift(1)
    fork = ann.post("/games", 201, game=reports[0]["game"], after=3)
    ann.post(f"/games/{fork['id']}/resign")
    reports.append(coached(ann, f"/games/{fork['id']}"))
    ann.post(f"{resigned(ann)}/coach", 202)
    trend = [(point["game"], point["accuracy"]) for point in ann.get("/me/accuracy")["entries"]]
    assert trend == [(each["game"], each["report"]["accuracy"]) for each in reports[:2]]
    assert bob.get("/me/accuracy") == {"entries": []}
    assert ann.get("/me/export")["coaching"] == reports[::-1]


def test_time_counts_for_the_stage_in_which_it_was_spent_and_undone_time_is_told(ann, visitor):
    path = resigned(ann, "DDUD", times_ms=[1000, 3000, 7000, 15_000])
    pace = visitor.get(f"{path}/pace")
    assert [tuple(stage.values()) for stage in pace["own"]["stages"]] == [
        (1000, 1, 0),
        (10_000, 2, 2000),
        (4000, 1, 4000),
    ]
    assert pace["rival"] is None


def test_a_dailys_rival_is_the_best_other_game_in_its_league(clock, ann, bob, cat, visitor):
    publish_daily()
    play_daily(clock, Caller().register(bot=True), "won")
    games = [play_daily(clock, *play) for play in ((ann, "won"), (bob, "turned"), (cat, "dealt"))]
    clock.shift(2 * 86_400)
    expire_games()
    assert [rival(visitor, game) for game in games] == [("bob", 2), ("ann", 1), ("ann", 1)]


def test_a_races_rival_is_its_winner(clock, ann, bob, visitor):
    lost, won = begin(clock, make(ann), ann, bob)
    end_game(clock, bob, won, "won")
    resign(ann, lost)
    assert (rival(visitor, lost), rival(visitor, won)) == (("bob", 1), None)


def test_a_rounds_rival_is_shown_only_to_those_who_played_it(clock, ann, bob, cat, visitor):
    lost, won = start(clock, organise(ann, ann, bob, rounds=1), ann, ann, bob)
    end_game(clock, ann, lost, "dealt")
    end_game(clock, bob, won, "turned")
    assert [rival(each, lost) for each in (ann, cat, visitor)] == [("bob", 1), None, None]
