"""The analysis board knows only what its caller tells it."""

from server.analysis.tasks import review_games
from server.games.models import Game
from spider import files, player
from tests.server.secrecy import scenes
from tests.support.secrecy import leaks


def test_a_sealed_deals_view_gets_a_refusal_or_nothing_beyond_that_view(db, clock):
    scene = scenes.daily(clock)
    view = Game.objects.get(player=scene.callers["midway"].id).position.view()
    body = {"position": view.to_json()}
    for role in ("midway", "unmoved"):
        refusal = scene.callers[role].send("POST", "/analysis", body)
        assert refusal.status_code == 409
        assert scene.leaks(role, refusal.content.decode()) == []
    scene.callers["visitor"].post("/analysis", 401, **body)

    stranger = scene.callers["stranger"]
    stranger.post("/analysis", 202, **body)
    review_games()
    answer = stranger.post("/analysis", **body)
    assert (answer["verdict"], answer["line"]) == (None, None)
    assert answer["hint"] == player.hint(view).to_json()
    reading = stranger.post("/analysis/readings", text=files.format_position(view))
    assert reading["position"] == view.to_json()
    [kept] = stranger.get("/me/export")["analyses"]
    assert leaks(kept, scene.deal, view=view.to_json(), own_moves=answer["hint"]["moves"]) == []
    assert scene.callers["winner"].get("/me/export")["analyses"] == []
    stranger.post("/games", 400, **body)
