"""How a challenge ended is worded once, for its payload, the inbox and its link's preview."""

import re
from datetime import timedelta

from django.test import Client

from server.games.models import Game
from server.games.services import results
from tests.server.challenges.scenes import (
    begin,
    column,
    make,
    news,
    outplay,
    pair,
    resign,
    turn_a_card,
)
from tests.support.api import Caller
from tests.support.games import win


def preview(path):
    page = Client().get(path).content.decode()
    return re.findall(r'og:(?:title|description)" content="(.*)"', page)


def words(challenge):
    return challenge["outcome"]["title"], challenge["outcome"]["detail"]


def test_a_win_is_told_in_the_payload_the_inbox_and_the_preview(clock, ann, bob, visitor):
    path = make(ann)
    mine, _ = begin(clock, path, ann, bob)
    assert visitor.get(path)["outcome"] is None
    clock.shift(61.25)
    detail = f"Solved: 1:01.2 and {win(ann, mine)['move_count']} moves."
    race = visitor.get(path)
    assert race["outcome"] == {
        "title": "ann wins",
        "detail": detail,
        "player_id": ann.player.id,
        "own_title": "You win!",
    }
    assert bob.get(path)["outcome"] == ann.get(path)["outcome"] == race["outcome"]
    assert (column(race, "feat"), race["verdict_titles"]) == ([None, None], None)
    assert (news(ann), news(bob)) == (["You won against bob."], ["ann won."])
    assert preview(path) == ["ann wins · A 1-suit Spider race", f"{detail} Follow it live."]


def test_a_win_on_progress_gives_the_counts_and_a_voided_one_names_nobody(clock, ann, bob):
    path = pair(ann, bob)
    ahead, _ = outplay(clock, path, ann, bob)
    feat = f"0 runs and {sum(ahead['position']['down'])} cards face down"
    assert words(bob.get(path)) == ("ann wins", f"Nobody solved it. The furthest: {feat}.")
    results.set_voided(Game.objects.get(id=ahead["id"]), True)
    assert words(bob.get(path)) == ("No winner", "Too few results are left.")
    assert bob.get(path)["outcome"]["player_id"] is None


def test_a_tie_among_many_names_one_of_them(clock, ann, bob, cat):
    path, callers = make(ann, seats=4), [ann, bob, cat, Caller().as_guest()]
    for caller, game in zip(callers, begin(clock, path, *callers), strict=True):
        resign(caller, turn_a_card(caller, game))
    race = ann.get(path)
    title, detail = words(race)
    assert title == "A tie"
    assert detail.startswith("Nobody solved it. ann and 3 others are level: 0 runs")


def test_games_with_no_move_have_no_winner(clock, ann, bob):
    path = make(ann)
    for caller, game in zip((ann, bob), begin(clock, path, ann, bob), strict=True):
        resign(caller, game)
    assert words(ann.get(path)) == ("No winner", "Nobody made a move.")


def test_a_cancellation_says_why(clock, ann, bob, cat):
    own, paired = make(cat), pair(ann, bob)
    clock.shift(timedelta(hours=1))
    assert words(ann.get(paired)) == ("This race was cancelled", "A player did not turn up.")
    assert preview(own) == [
        "This race was cancelled · A 1-suit Spider race",
        "It did not begin within an hour.",
    ]


def test_a_friends_link_words_ended_games_and_each_verdict(ann, bob):
    made = ann.post("/challenges", 201, mode="async", suits=1, number=1, seats=3)
    path = f"/challenges/{made['id']}"
    resign(ann, ann.post(f"{path}/play"))
    theirs = bob.post(f"{path}/play")
    link, feat = ann.get(path), "0 runs and 44 cards face down"
    assert (set(column(link, "feat")), link["verdict_titles"]) == ({feat, None}, None)
    resign(bob, theirs)
    link = ann.get(path)
    assert (column(link, "feat"), link["outcome"]) == ([feat, feat], None)
    assert link["verdict_titles"] == {
        "won": "You beat ann!",
        "lost": "ann beat you",
        "tied": "You tied with ann",
    }
    assert news(ann) == ["bob tied with you."]
