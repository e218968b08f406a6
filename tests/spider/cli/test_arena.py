import psutil

import spider
from spider import player
from tests.spider.cli.command import engine_answering, python_engine, run

RESIGNER = engine_answering("resign")
CONTEST = ["arena", "--number", "11..22", "--engine", RESIGNER, "--strength", "club"]


def test_entrants_play_the_same_deals_and_the_best_comes_first():
    club, resigner = run(*CONTEST, "--json").objects
    games = {n: player.play_out(spider.deal(1, n), player.Player("club")) for n in range(11, 23)}
    assert club["won_numbers"] == [number for number, game in games.items() if game.won]
    assert club["interval"][0] < club["won"] / 12 == club["win_rate"] <= club["interval"][1]
    assert (resigner["engine"], resigner["games"], resigner["won"]) == (RESIGNER, 12, 0)


def test_the_table_gives_intervals_and_a_comparison():
    table = run(*CONTEST).out
    assert "0.0% to 24.2%" in table
    assert "to 0 on the deals that only one won; a real difference" in table


def test_a_failing_engine_is_named_with_its_deal():
    outcome = run("arena", "--number", "3..9", "--engine", engine_answering("0-0"))
    assert outcome.status == 1
    assert "deal 3: move 1 of the bot's answer, '0-0', is refused (same_column)" in outcome.err


def results(*arguments):
    entrants = run(*arguments, "--json").objects
    assert any(0 < entrant["won"] < entrant["games"] for entrant in entrants)
    return [entrant | {"seconds_a_game": None} for entrant in entrants]


def test_the_results_are_the_same_for_any_number_of_jobs():
    contest = [*CONTEST, "--suits", 2, "--strength", "beginner"]
    assert results(*contest, "--jobs", 3) == results(*contest)


def test_the_games_are_played_at_once(tmp_path):
    """Each copy of the engine resigns only when three are running."""
    waiting = python_engine(
        f"import os, sys, time\nfolder = {str(tmp_path)!r}\n"
        "open(os.path.join(folder, str(os.getpid())), 'w')\n"
        "while len(os.listdir(folder)) < 3: time.sleep(0.01)\n"
        "for _ in sys.stdin: print('resign', flush=True)"
    )
    outcome = run("arena", "--number", "1..9", "--engine", waiting, "--jobs", 3, "--json")
    assert (outcome.objects[0]["games"], len(list(tmp_path.iterdir()))) == (9, 3)


def test_a_fresh_engine_carries_nothing_from_one_game_to_the_next():
    once = python_engine(
        "import sys\nfor n, _ in enumerate(sys.stdin): print('0-0' if n else 'resign', flush=True)"
    )
    contest = ["arena", "--number", "1..4", "--engine", once, "--jobs", 2]
    assert (run(*contest).status, run(*contest, "--fresh").status) == (1, 0)


def test_the_first_failing_deal_is_named_and_every_engine_is_ended():
    """Deal 4 fails at once, deal 3 a little later, and deal 5 is never answered."""
    tables = [spider.deal(1, number).view().to_json()["columns"] for number in (3, 4, 5)]
    engine = python_engine(
        "import json, sys, time\nfor line in sys.stdin:\n"
        f" table = json.loads(line)['columns']; tables = {tables}\n"
        " time.sleep([0.3, 0, 600][tables.index(table)]); print('0-0', flush=True)"
    )
    before = set(psutil.Process().children())
    outcome = run("arena", "--number", "3..5", "--engine", engine, "--jobs", 3)
    assert (outcome.status, "deal 3: move 1" in outcome.err) == (1, True)
    assert set(psutil.Process().children()) <= before


def test_an_engine_that_cannot_start_is_bad_input():
    outcome = run("arena", "--engine", "./no-such-engine", "--jobs", 2)
    assert (outcome.status, "cannot be started" in outcome.err) == (2, True)
