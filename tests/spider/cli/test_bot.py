import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

import spider
from spider import player
from spider.bots.online import play_game, play_pairing
from spider.client import Client
from tests.spider.cli.command import engine_answering, python_engine, run, started
from tests.spider.client.accounts import PASSWORD, guest, registered_bot, unused_name
from tests.support.service import until

RESIGNER = ["--engine", engine_answering("resign")]


@pytest.fixture(scope="module")
def bot(service):
    with registered_bot(service.url) as client:
        yield client


@pytest.fixture(scope="module")
def rival(service):
    with registered_bot(service.url) as client:
        yield client


def command(client, *arguments):
    return ["bot", "--url", client.url, "--token", client.token, *arguments]


def test_register_makes_a_bot_and_login_another_token(service, monkeypatch):
    monkeypatch.setenv("SPIDER_URL", service.url)
    name = unused_name()
    made = run("register", name)
    again = run("login", name, "--password", made.err.split()[-1])
    for outcome in (made, again):
        with Client(service.url, outcome.out) as client:
            assert (client.me().username, client.me().bot) == (name, True)
    taken = run("register", name, "--password", PASSWORD)
    assert (taken.status, taken.out, "400 invalid" in taken.err) == (1, "", True)


def test_the_daily_is_played_once_to_its_end(service, bot, monkeypatch):
    service.wait_for_daily(1)
    monkeypatch.setenv("SPIDER_URL", service.url)
    monkeypatch.setenv("SPIDER_TOKEN", bot.token)
    [game] = run("bot", "--daily", 1, "--strength", "club", "--json").objects
    assert (game["status"] in ("won", "resigned"), game["move_count"] > 10) == (True, True)
    assert bot.game(game["id"]).json == game
    again = run("bot", "--daily", 1)
    assert f"after {game['move_count']} moves" in again.out
    assert f"{service.url}/daily/" in again.out
    assert "one attempt" in again.err


def test_a_crashed_engine_leaves_the_game_for_a_mended_one(bot, rival):
    link = rival.new_challenge("async", 1, number=3).url
    crash = python_engine("input(); print('D', flush=True); input(); raise SystemExit(4)")
    failed = run(*command(bot, "--challenge", link, "--engine", crash))
    assert (failed.status, failed.out) == (1, "")
    assert "exited with status 4" in failed.err
    assert "still open" in failed.err
    [game] = run(*command(bot, "--challenge", link, "--json", *RESIGNER)).objects
    assert (game["status"], game["move_count"]) == ("resigned", 1)


def test_a_game_that_moved_on_elsewhere_is_caught_up_with(bot):
    game = bot.new_game(1, 1)
    bot.move(game, ["D", "U"])
    ended = play_game(bot, game, player.Player("club").choose)
    alone = player.play_out(spider.deal(1, 1), player.Player("club"))
    assert (ended.position, ended.move_count) == (alone.view(), alone.move_count + 2)


def test_quick_pairing_races_two_bots_even_after_a_false_start(bot, rival):
    with ThreadPoolExecutor() as pool:
        theirs = pool.submit(play_pairing, rival, 2, lambda view: None)
        race = until(lambda: bot.pair(2), 240)
        until(lambda: any(entry.json["ready"] for entry in bot.challenge(race.id).standings))
        bot.stop_pairing()
        [ours] = run(*command(bot, "--pair", 2, "--json", *RESIGNER)).objects
    assert (ours["ranked"], ours["deal"]["commitment"]) == (True, theirs.result().deal.commitment)


def test_online_takes_up_seats_and_invitations_while_a_race_waits(bot, rival):
    name = bot.me().username
    bot.join(rival.new_challenge("async", 1, number=1).id)
    rival.new_challenge("race", 1, number=2, opponent=name)
    with started(*command(bot, "--online", "--json", *RESIGNER)) as process:
        assert json.loads(process.stdout.readline())["deal"]["number"] == 1
        rival.new_challenge("async", 1, number=3, opponent=name)
        assert json.loads(process.stdout.readline())["deal"]["number"] == 3
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130


def test_a_persons_account_is_warned(service):
    with guest(service.url) as person:
        outcome = run(*command(person, "--challenge", "nosuchchallenge", *RESIGNER))
    assert "is a person's account" in outcome.err
    assert (outcome.status, "404 not_found" in outcome.err) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--token", "t"], 2, "give one of"),
        (["--token", "t", "--daily", 1, "--online"], 2, "give one of"),
        (["--token", "t", "--daily", 3], 2, "--daily takes a suit count"),
        (["--daily", 1], 2, "spider register"),
        (["--token", "tö\nken", "--daily", 1], 2, "the token has a character"),
        (["--token", "t", "--challenge", "http://127.0.0.1:1/challenges/c"], 2, "another server"),
        (["--token", "wrong", "--daily", 1], 1, "401 unauthenticated"),
    ],
)
def test_what_keeps_it_from_playing(service, arguments, status, message):
    outcome = run("bot", "--url", service.url, *arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err
