import httpx
import pytest

import spider
from spider import solver
from spider.client import ApiError, Client, ClientError
from tests.spider.client.accounts import PASSWORD, guest, registered_bot, unused_name
from tests.spider.client.middleman import DROP, Answer, forward, serving
from tests.support.games import winning_line


@pytest.fixture(scope="module")
def ann(service):
    with guest(service.url) as client:
        yield client


def test_a_guest_registers_and_logs_in(service):
    with Client(service.url) as first, Client(f"{service.url}/api/v1/") as second:
        visitor, name = first.become_guest().player, unused_name()
        assert (visitor.guest, first.register(name, PASSWORD).player.id) == (True, visitor.id)
        with pytest.raises(ApiError, match="401 unauthenticated"):
            second.me()
        second.log_in(name, PASSWORD)
        assert second.me() == first.me()


def test_deals_and_verdicts(ann):
    start = ann.deal(2, 7)
    assert start == spider.deal(2, 7)
    verdict = ann.verify(start, [spider.DEAL, "0-0"])
    assert (verdict.move_count, verdict.error.code, verdict.error.index) == (1, "same_column", 1)


def test_a_practice_game_from_hint_to_replay(ann):
    start, game = spider.deal(1, 1), ann.new_game(1, 1)
    assert game.position == start.view()
    assert spider.verify(start, ann.hint(game.id).moves).valid
    with pytest.raises(ApiError) as refused:
        ann.move(game, ["D", "U", "U"])
    assert (refused.value.code, refused.value.index) == ("nothing_to_undo", 2)
    line = solver.solve(start).moves
    game = ann.move(game, line[:-1])
    assert ann.pause(game.id) == ann.game(game.id)
    assert ann.finish(game.id).status == ann.resign(game.id).status == "won"
    replay = ann.replay(game.id)
    assert spider.verify(replay.position, replay.moves).won


def test_a_move_whose_answer_is_lost_is_played_once(service, ann):
    lost = iter([False, True, True])

    def lossy(request):
        answer = forward(http, request)
        return DROP if next(lost, False) else answer

    with httpx.Client(base_url=service.url) as http, serving(lossy) as url:
        with Client(url, ann.token) as client:
            game = client.move(client.new_game(1), ["D"])
        assert game.move_count == ann.game(game.id).move_count == 1


def test_a_game_is_watched_by_its_player_alone(service, ann):
    game = ann.new_game(1)
    states = ann.watch_game(game.id)
    assert next(states).move_count == 0
    ann.move(game, ["D"])
    assert len(next(state for state in states if state.move_count).position.stock) == 40
    states.close()
    with Client(service.url) as visitor, pytest.raises(ClientError, match="refused"):
        next(visitor.watch_game(game.id))


def test_the_daily(service, ann):
    service.wait_for_daily(1)
    daily = ann.daily(1)
    game = ann.play_daily(1, daily.date)
    assert (game.deal, game.ranked) == (daily.deal, True)
    assert ann.play_daily(1, daily.date).id == game.id
    board = next(ann.leaderboard(1, daily.date, league="bots"))
    assert board.me is None
    assert next(ann.watch_leaderboard(1, daily.date, league="bots")).count == board.count


def test_a_challenge_from_invitation_to_result(service):
    with registered_bot(service.url) as ann, registered_bot(service.url) as bob:
        name = bob.me().username
        declined, accepted = (ann.new_challenge("async", 1, number=5, opponent=name) for _ in "12")
        assert {c.id for c in bob.my_challenges(invited=True)} == {declined.id, accepted.id}
        assert next(bob.watch_inbox()) == bob.inbox()
        bob.decline(declined.id)
        assert len(bob.join(accepted.id).standings) == 2
        assert list(bob.my_challenges(invited=True)) == []
        states = ann.watch_challenge(accepted.id)
        assert not next(states).closed
        for client in (ann, bob):
            client.resign(client.play_challenge(accepted.id).id)
        assert next(state for state in states if state.closed) == bob.challenge(accepted.id)
        states.close()


def test_hosting_a_room_and_its_rematch(service):
    service.wait_for_daily(1)
    with registered_bot(service.url) as ann, registered_bot(service.url) as bob:
        name = bob.me().username
        race = ann.new_challenge("race", 1, number=5, opponent=name)
        assert [each.player for each in ann.remove_player(race.id, name).removed] == [name]
        race = ann.new_challenge("race", 1, number=5)
        assert ann.set_seats(race.id, 4).seats == 4
        bob.join(race.id)
        assert ann.start(race.id).starts_at
        states = ann.watch_challenge(race.id)
        next(state for state in states if state.status == "running")
        states.close()
        ann.move(ann.play_challenge(race.id), winning_line(1, 5))
        assert bob.challenge(race.id).decided == ann.me().username
        assert (ann.rematch(race.id).seats, bob.rematch(race.id).host) == (4, ann.me().id)
        assert ann.close_link(ann.new_challenge("async", 1, number=5).id).seats == 1


def test_pairing_across_time_standings_and_people(service):
    service.wait_for_daily(4)
    with registered_bot(service.url) as ann, registered_bot(service.url) as bob:
        ann.resign(ann.move(ann.play_daily(4), ["D"]).id)
        assert next(ann.standings(4, league="bots")).me.status == "resigned"
        for client in (ann, bob):
            paired = client.pair(4, mode="async")
            client.resign(client.move(client.play_challenge(paired.id), ["D"]).id)
            assert bob.queues()[-1].results == (client is ann)
        (found,) = bob.find_players(ann.me().username)
        profile = bob.profile(found.username)
    assert [each.contest.kind for each in profile.contests] == ["challenge", "daily"]
    assert len(profile.ratings[0].history) == 1


def test_waiting_for_a_race_and_giving_up(ann):
    race = ann.new_challenge("race", 1, number=5, seats=3, undo=False, time_limit=60)
    assert (race.seats, race.undo, race.time_limit) == (3, False, 60)
    assert ann.play_challenge(race.id).status == "open"
    assert ann.leave(race.id).status == "cancelled"
    assert ann.pair(4) is None
    ann.stop_pairing()


@pytest.mark.parametrize("make", ["new_game", "new_challenge"])
def test_a_proxys_503_after_the_commit_makes_nothing_twice(service, ann, make):
    made = []

    def lose_the_first_answer(request):
        answer = forward(http, request)
        made.append(answer.body["id"])
        restarting = Answer(503, {"error": {"code": "not_ready", "message": "Restarting."}})
        return answer if made[1:] else restarting

    terms = {"suits": 1, "number": 1} | ({"mode": "race"} if make == "new_challenge" else {})
    with (
        httpx.Client(base_url=service.url, trust_env=False) as http,
        serving(lose_the_first_answer) as url,
        Client(url, ann.token) as client,
    ):
        assert [getattr(client, make)(**terms).id] * 2 == made
