import spider
from spider.coach import Choice, CoachReport, coach
from tests.spider.cli.command import run

DEAL = ("--suits", 2, "--number", 7)


def test_it_prints_the_librarys_report_as_json_or_in_words():
    report = coach(spider.deal(2, 7), "DDD")
    assert run("coach", *DEAL, "-", "--json", stdin="D D D").objects == [report.to_json()]
    told = run("coach", *DEAL, "-", stdin="D D D")
    assert told.status == 0
    assert f"Accuracy: {report.accuracy:.0f}%" in told.out
    assert report.lessons[0].reason in told.out


def test_a_refused_move_and_unreadable_input_have_their_exit_statuses():
    refused = run("coach", *DEAL, "-", stdin="D U U")
    assert (refused.status, refused.out) == (1, "")
    assert "Move 3 is refused" in refused.err
    assert run("coach", *DEAL, "no-such-file").status == 2


def test_a_chance_is_never_rounded_to_a_certainty(monkeypatch):
    choice = Choice(0, 1, "deal", False, 0.998, 0.988, -0.987, 0)
    report = CoachReport((0.998, 0.001), (choice,), (), {})
    monkeypatch.setattr("spider.coach.coach", lambda *_, progress: report)
    told = run("coach", *DEAL, "-", stdin="D").out
    assert "went from over 99% to under 1%" in told
    assert "cost 1 point of it" in told
