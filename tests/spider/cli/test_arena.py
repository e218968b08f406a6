import spider
from spider import player
from tests.spider.cli.command import engine_answering, run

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
