from datetime import timedelta

import pytest
from django.utils import timezone

import spider
from server.analysis.models import Job, Kind
from server.analysis.services import jobs, queue, requests
from server.analysis.tasks import rate_deals, review_games
from server.core import queues
from server.deals.models import Deal
from server.games.models import Game
from spider import solver
from tests.support.api import code
from tests.support.games import publish_daily, win
from tests.support.live import hear


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch):
    for name in ("PAR_SECONDS", "DAILY_PAR_SECONDS"):
        monkeypatch.setattr(jobs, name, 0.3)
    monkeypatch.setattr(jobs, "REVIEW_SECONDS", 2)


def resigned(caller, number=1, moves=("D",)):
    game = caller.move(caller.post("/games", 201, suits=1, number=number), *moves)
    return caller.post(f"/games/{game['id']}/resign")


def dead_end():
    """A 4-suit deal whose five deals, made at once, leave no move at all."""
    return next(
        number
        for number in range(1, 100_000)
        if not spider.legal_moves(spider.verify(spider.deal(4, number), "DDDDD").position)
    )


@pytest.mark.parametrize("seconds", [0.1, 1e-9], ids=["in time", "on a busy machine"])
def test_par_is_found_after_a_game_ends_and_its_line_wins(ann, visitor, monkeypatch, seconds):
    monkeypatch.setattr(jobs, "PAR_SECONDS", seconds)
    game = ann.post("/games", 201, suits=1, number=1)
    path = f"/games/{game['id']}"
    visitor.get(f"{path}/par", 404)
    win(ann, game)
    assert visitor.get(f"{path}/par")["status"] == "waiting"
    rate_deals()
    par = visitor.get(f"{path}/par")
    assert par["par"] == len(par["moves"]) == ann.get(path)["deal"]["par"]
    assert spider.verify(spider.deal(1, 1), par["moves"]).won
    resigned(ann)
    assert not Job.objects.filter(finished_at=None).exists()


def test_a_daily_is_rated_first_and_its_line_waits_until_it_closes(clock, ann, visitor):
    deal = publish_daily()
    resigned(ann)
    rate_deals(), rate_deals()
    shown = visitor.get("/daily/today/1")["deal"]
    assert shown["par"] <= len(deal.solution.split())
    assert 1 <= shown["difficulty"]["grade"] <= 5
    assert Deal.objects.get(number=1).par is None
    assert code(visitor.get("/daily/today/1/par", 403)) == "sealed"
    clock.shift(86400)
    assert len(visitor.get("/daily/2031-03-10/1/par")["moves"]) == shown["par"]


def test_a_review_is_pushed_kept_and_its_line_can_be_played_on(live, ann, bob, visitor):
    game = ann.move(ann.post("/games", 201, suits=4, number=dead_end()), *"DDDDD")
    path = f"/games/{game['id']}/review"
    bob.post(path, 404)
    ann.post(f"/games/{game['id']}/resign")
    with live.socket(f"/ws{path}") as socket:
        assert hear(socket)["review"]["status"] == "none"
        assert bob.post(path, 202)["status"] == hear(socket)["review"]["status"] == "waiting"
        review_games()
        review = hear(socket, lambda message: message["review"]["status"] == "done")["review"]
    assert review == visitor.get(path) == ann.post(path, 200)
    verdicts, last = review["verdicts"], review["last_winnable"]
    assert (len(verdicts), verdicts[-1], verdicts[last]) == (6, "lost", "winnable")
    fork = bob.post("/games", 201, game=game["id"], after=last)
    assert bob.move(fork, *review["line"])["status"] == "won"


def test_an_outlook_is_about_the_move_asked_at_and_marks_the_game(ann):
    game = ann.move(ann.post("/games", 201, suits=4, number=dead_end()), *"DDDDD")
    path = f"/games/{game['id']}/outlook"
    assert ann.post(path, 202)["verdict"] is None
    assert ann.move(game, *"UUUUU")["assisted"]
    review_games()
    lost = ann.get(path)
    undos = lost.pop("undos")
    assert lost == {"status": "done", "move_count": 5, "verdict": "lost", "peeked": True}
    way_back = spider.verify(spider.deal(4, dead_end()), [*"DDDDD", *"U" * undos])
    assert solver.solve(way_back.position, seconds=60).solved
    ann.post(path, 202)
    review_games()
    assert [ann.post(path, 200)[field] for field in ("verdict", "undos")] == ["winnable", 0]


def test_one_player_cannot_fill_the_queue(settings, ann, bob):
    settings.RATE_LIMITS = True
    paths = [f"/games/{resigned(ann)['id']}/review" for _ in range(4)]
    for path in paths[:3]:
        ann.post(path, 202)
    assert code(ann.post(paths[3], 429)) == "rate_limited"
    ann.post(paths[0], 202)
    bob.post(paths[3], 202)


def test_a_dead_workers_job_is_taken_over_and_a_hopeless_one_given_up(clock, ann):
    path = f"/games/{resigned(ann)['id']}/review"
    ann.post(path, 202)

    def die(job):
        raise MemoryError

    for _ in range(queues.MAX_ATTEMPTS):
        with pytest.raises(MemoryError):
            queue.run_next({Kind.REVIEW: die}, "id")
        assert not queue.run_next({Kind.REVIEW: die}, "id")
        clock.shift(queues.LEASE + timedelta(seconds=1))
    review_games()
    assert ann.get(path)["status"] == "failed"
    ann.post(path, 202)
    review_games()
    assert ann.get(path)["status"] == "done"


def test_a_worker_will_not_search_a_sealed_game_even_if_told_to(ann):
    publish_daily()
    game = Game.objects.get(id=ann.post("/daily/today/1/play", 201)["id"])
    with pytest.raises(Exception, match="sealed"):
        jobs.outlook(Job(kind=Kind.OUTLOOK, game=game, created_at=timezone.now()))


def pars_waiting():
    return Job.objects.filter(kind=Kind.PAR, finished_at=None).count()


def test_an_unplayed_game_gets_a_par_only_when_someone_asks(ann, visitor):
    game = ann.post("/games", 201, suits=1)
    ann.post(f"/games/{game['id']}/resign")
    assert pars_waiting() == 0
    assert visitor.get(f"/games/{game['id']}/par")["status"] == "waiting"


def test_one_players_games_get_only_their_share_of_pars(settings, clock, ann, bob, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(requests, "MAX_PARS_AN_HOUR", 4)
    paths = [f"/games/{resigned(ann, number)['id']}" for number in range(1, 6)]
    assert pars_waiting() == 3
    ann.post(f"{paths[0]}/review", 202)
    for _ in range(3):
        rate_deals()
    assert [bob.get(f"{path}/par")["status"] for path in paths[3:]] == ["waiting", "none"]
    clock.shift(3601)
    assert bob.get(f"{paths[4]}/par")["status"] == "waiting"


def test_players_take_turns_in_the_queues(ann, bob):
    for caller, numbers in ((ann, (1, 2, 3)), (bob, (4, 5, 6))):
        for number in numbers:
            caller.post(f"/games/{resigned(caller, number)['id']}/review", 202)
    for sweep, kind in ((rate_deals, Kind.PAR), (review_games, Kind.REVIEW)):
        sweep(), sweep()
        done = Job.objects.filter(kind=kind).exclude(finished_at=None)
        assert sorted(done.values_list("asked_by__username", flat=True)) == ["ann", "bob"]
