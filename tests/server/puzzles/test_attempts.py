"""Attempts, ratings and the daily puzzle's streak."""

from datetime import timedelta

from django.utils import timezone

from server.puzzles.models import Encounter, Puzzle, PuzzleRating
from tests.server.puzzles.scenes import LINE, LONGER, by_hand
from tests.support.api import PASSWORD, Caller, code
from tests.support.threads import at_once


def attempt(caller, puzzle, moves=(), expect=200, **more):
    return caller.post(f"/puzzles/{puzzle.id}/attempts", expect, moves=list(moves), **more)


def points(puzzle):
    return Puzzle.objects.get(id=puzzle.id).points


def test_any_line_solves_and_only_the_first_attempt_is_rated(ann, bob, visitor):
    puzzle = by_hand()
    shown = visitor.get(f"/puzzles/{puzzle.id}")
    assert (shown["par"], shown["rating"], shown["mine"]) == (2, 1560, None)
    won = attempt(ann, puzzle, LONGER)
    assert (won["solved"], won["move_count"], won["par"], won["line"]) == (True, 3, 2, LINE)
    assert won["rating"] == 1500 + won["change"] > 1500
    assert (after_win := points(puzzle)) < 1560
    for moves in (LINE, []):
        again = attempt(ann, puzzle, moves)
        assert (again["rating"], again["change"]) == (won["rating"], None)
    assert points(puzzle) == after_win
    assert ann.get(f"/puzzles/{puzzle.id}")["mine"] == {"unaided": True, "move_count": 3}

    lost = bob.post(f"/puzzles/{puzzle.id}/attempts")
    assert not lost["solved"]
    assert points(puzzle) > after_win
    copied = attempt(bob, puzzle, lost["line"])
    assert copied["rating"] == lost["rating"] < 1500
    assert copied["mine"] == {"unaided": False, "move_count": 2}
    record = bob.get("/me/puzzles")
    assert (record["rating"], record["solved"], record["missed"]) == (lost["rating"], 0, 1)
    assert visitor.get("/players/bob")["puzzles"] == record


def test_a_line_that_stops_short_or_turns_a_card_in_vain_is_a_miss(ann):
    assert attempt(ann, by_hand(), LINE[:1])["change"] < 0
    assert attempt(ann, by_hand("run"), LINE)["change"] < 0


def test_a_refused_list_is_no_attempt(ann, visitor):
    puzzle = by_hand()
    for moves, refusal in [
        (["0-1x1", "0-9x1"], "wrong_rank"),
        (["0-1x1", "D"], "bad_notation"),
        (["0-1x1", "U"], "undo_disabled"),
        (["3-4x1", "0-1x1"], "game_over"),
        (["0-1x1", ""], "bad_notation"),
    ]:
        error = attempt(ann, puzzle, moves, 422)["error"]
        assert (error["code"], error["index"]) == (refusal, 1)
    assert code(attempt(ann, puzzle, ["0-1"] * 201, 413)) == "too_large"
    attempt(visitor, puzzle, LINE, 401)
    ann.post(f"/puzzles/{'a' * 16}/attempts", 404)
    assert attempt(ann, puzzle, LINE)["change"] > 0


def test_guests_and_bots_move_only_their_own_rating_and_a_guest_keeps_it(db):
    puzzle, guest, bot = by_hand(), Caller().as_guest(), Caller().register(bot=True)
    rating = attempt(guest, puzzle, LINE)["rating"]
    assert attempt(bot, puzzle)["rating"] < 1500 < rating
    assert points(puzzle) == puzzle.points
    assert guest.register("dora").get("/me/puzzles")["rating"] == rating
    assert attempt(guest, puzzle, LINE)["change"] is None


def test_an_answer_seen_elsewhere_gains_nothing_and_dodges_no_loss(ann):
    known = attempt(ann, puzzle := by_hand(), LINE, seen=True)
    assert (known["rating"], known["mine"]["unaided"]) == (1500, False)
    assert attempt(ann, puzzle, LINE)["change"] is None
    assert attempt(ann, by_hand(), seen=True)["change"] < 0


def test_tabs_that_send_at_once_are_offered_one_puzzle_and_rated_once(transactional_db):
    ann = Caller().register()
    for _ in range(4):
        by_hand()
    offers = at_once(*[lambda: ann.get("/puzzles/next")["id"]] * 4)
    [puzzle] = Puzzle.objects.filter(id__in=offers)
    answers = at_once(*[lambda: attempt(ann, puzzle, LINE)] * 4)
    assert sum(answer["change"] is not None for answer in answers) == 1
    assert len({answer["rating"] for answer in answers}) == ann.get("/me/puzzles")["solved"] == 1


def test_the_streak_counts_dailies_solved_on_their_own_day(ann, visitor, clock):
    assert code(visitor.get("/puzzles/daily/today", 503)) == "not_ready"
    days = [by_hand(date=timezone.localdate() + timedelta(days=ahead)) for ahead in range(5)]
    for path in (f"/puzzles/daily/{days[1].date}", f"/puzzles/{days[1].id}"):
        visitor.get(path, 404)
    attempt(ann, days[1], expect=404)
    visitor.get("/puzzles/daily/yesterday", 404)

    def streaks():
        record = ann.get("/me/puzzles")
        return record["streak"], record["best_streak"]

    for puzzle in days[:2]:
        assert visitor.get("/puzzles/daily/today")["id"] == puzzle.id
        attempt(ann, puzzle, LINE)
        clock.shift(timedelta(days=1))
    attempt(ann, days[2])
    assert streaks() == (2, 2)
    clock.shift(timedelta(days=1))
    attempt(ann, days[2], LINE)
    assert streaks() == (0, 2)
    attempt(ann, days[3], LINE)
    assert streaks() == (1, 2)


def test_attempts_are_exported_and_deleted_with_their_player(ann, bob, monkeypatch):
    monkeypatch.setattr("server.puzzles.payloads._EXPORTED_AT_ONCE", 1)
    first, second, _ = by_hand(), by_hand(), by_hand()
    ratings = [attempt(ann, first, LINE)["rating"], attempt(ann, second)["rating"]]
    ann.get("/puzzles/next")
    attempt(bob, first)
    exported = ann.get("/me/export")
    assert exported["puzzle_record"] == ann.get("/me/puzzles")
    told = [(each["id"], each["rating_after"]) for each in exported["puzzles"]]
    assert told == list(zip([first.id, second.id], ratings, strict=True))
    ann.delete("/me", password=PASSWORD)
    for table in (Encounter, PuzzleRating):
        assert list(table.objects.values_list("player", flat=True)) == [bob.id]
    assert Puzzle.objects.count() == 3
