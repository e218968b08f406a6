"""What follows from an event happens once, whatever fails in between."""

import pytest

from server.challenges.models import Rating
from server.challenges.services import rating
from server.games.models import Event
from server.games.services import events
from server.games.tasks import deliver_events
from tests.server.challenges.scenes import column, outplay, pair


def points():
    return sorted(Rating.objects.values_list("points", flat=True))


def test_a_races_events_are_delivered_before_its_last_answer(clock, ann, bob):
    outplay(clock, pair(ann, bob), ann, bob)
    assert list(Event.objects.order_by("id").values_list("kind", "due_at")) == [
        ("game_ended", None),
        ("game_ended", None),
        ("contest_closed", None),
    ]
    assert points()[0] < 1500 < points()[1]


@pytest.mark.parametrize("rescuer", ["sweep", "reader"])
def test_they_outlive_a_process_that_dies_after_the_commit(clock, ann, bob, monkeypatch, rescuer):
    with monkeypatch.context() as dying:
        dying.setattr(events, "afterwards", lambda work: None)
        outplay(clock, path := pair(ann, bob), ann, bob)
    assert points() == []
    if rescuer == "sweep":
        deliver_events()
    else:
        assert all(column(ann.get(path), "rating"))
    assert len(points()) == 2
    assert len(ann.get("/me/inbox")["results"]) == 1


def test_a_reaction_that_fails_costs_no_move_and_is_tried_again(
    clock, ann, bob, monkeypatch, caplog
):
    with monkeypatch.context() as broken:
        broken.setattr(rating, "settle", lambda race: 1 / 0)
        _, last = outplay(clock, pair(ann, bob), ann, bob)
    assert last["status"] == "resigned"
    assert "will be retried" in caplog.text
    deliver_events()
    assert points() == []
    clock.shift(events.RETRY_AFTER)
    deliver_events()
    assert len(points()) == 2


def test_a_second_delivery_changes_nothing(clock, ann, bob, monkeypatch):
    late = []
    monkeypatch.setattr(events, "afterwards", late.append)
    outplay(clock, path := pair(ann, bob), ann, bob)
    deliver_events()
    ann.post(f"{path}/seen", 204)
    for deliver in late:
        deliver()
    assert ann.get("/me/inbox")["results"] == []
