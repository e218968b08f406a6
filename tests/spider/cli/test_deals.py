import json

import pytest

import spider
from spider.files import format_position
from tests.spider.cli.command import run

DEAL = ["--suits", 2, "--number", 7]
START = spider.deal(2, 7)


def test_deal_by_number_range_and_secret():
    assert run("deal", *DEAL, "--json").objects == [START.to_json()]
    several = run("deal", "--suits", 1, "--number", "3..5", "--json").objects
    assert several == [spider.deal(1, number).to_json() for number in (3, 4, 5)]
    secret = "AB" * 32
    sealed = run("deal", "--suits", 4, "--secret", secret, "--json").objects
    assert sealed == [spider.deal(4, secret).to_json()]


@pytest.mark.parametrize(("flags", "shown"), [([], START), (["--view"], START.view())])
def test_the_text_form_converts_back(flags, shown):
    text = run("deal", *DEAL, "--text", *flags).out
    assert run("deal", "--position", "-", "--json", stdin=text).objects == [shown.to_json()]


def test_the_table_is_drawn_with_face_down_cards_in_brackets():
    lines = run("deal", "--suits", 4, "--number", 1).out.splitlines()
    assert lines[0].split() == list("0123456789")
    assert lines[5] == " [3♥]  [2♥]  [J♠]  [Q♦]   3♣    4♠    6♥    A♠    A♠    K♥"
    assert lines[8] == "4 suits. Runs lifted off: none. Stock: 5 deals."


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_suit_symbols_gets_letters(encoding):
    assert "[10S]" in run("deal", "--suits", 4, "--number", 1, encoding=encoding).out
    text = "解\n" + format_position(START).replace("stock:", "stock: 7♠ 解")
    refused = run("deal", "--position", "-", stdin=text, encoding=encoding)
    assert (refused.status, "'?' is not a card" in refused.err) == (2, True)


def test_a_valid_list_that_does_not_win():
    outcome = run("verify", *DEAL, "-", "--json", stdin="Monday\n1. d\n2. D\n3. U")
    assert (outcome.status, outcome.objects) == (0, [spider.verify(START, "DDU").to_json()])
    assert "Line 1, 'Monday', was read as a title" in outcome.err


@pytest.mark.parametrize(("move", "code"), [("0-10", "bad_notation"), ("0-0", "same_column")])
def test_a_refused_move_is_a_verdict_with_its_line(move, code):
    outcome = run("verify", *DEAL, "-", "--json", stdin=f"D\n\nU {move} D")
    [verdict] = outcome.objects
    assert (outcome.status, verdict["error"]["code"], verdict["error"]["index"]) == (1, code, 2)
    assert verdict["error"]["message"].startswith(f"line 3: '{move}'")
    assert f"Move 2 is refused ({code})" in run("verify", *DEAL, "-", stdin=f"D {move}").out


@pytest.mark.parametrize("flags", [[], ["--json"], ["--short", "--seconds", 0.3]])
def test_what_solve_prints_verify_reads(flags):
    solution = run("solve", *DEAL, *flags).out
    assert run("verify", *DEAL, "-", stdin=solution).out.startswith("Won in ")


@pytest.mark.parametrize("jobs", [1, 2])
def test_solve_answers_a_position_a_line_in_order(jobs):
    deals = [spider.deal(suits, 5) for suits in (2, 1, 2)]
    lines = "\n".join(json.dumps(deal.to_json()) for deal in deals)
    solutions = run("solve", "--position", "-", "--json", "--jobs", jobs, stdin=lines).objects
    assert all(spider.verify(d, s["moves"]).won for d, s in zip(deals, solutions, strict=True))


def test_solve_sums_up_a_range():
    lines = run("solve", "--suits", 1, "--number", "4..6").out.splitlines()
    assert lines[0].startswith("Deal 4: Solved in ")
    assert lines[3].startswith("3 deals: 3 solved.")


def test_solve_says_when_a_typed_table_is_lost(tmp_path):
    buried = iter([rank + "S" for rank in "23456789TJQ" * 8])
    tops = ["AS"] * 8 + ["KS"] * 2
    lines = [f"{' '.join(next(buried) for _ in range(8))} | {top}" for top in tops]
    lines[0] = f"{' '.join(buried)} {'KS ' * 6}{lines[0]}"
    (tmp_path / "lost.txt").write_text("\n".join([*lines, "stock:"]), encoding="utf-16")
    outcome = run("solve", "--position", tmp_path / "lost.txt")
    assert (outcome.status, outcome.out.startswith("# Unsolvable")) == (0, True)


def test_a_hint_needs_only_the_face_up_cards_and_uses_no_others():
    typed = format_position(START.view())
    [hint] = run("hint", "--position", "-", "--json", stdin=typed).objects
    assert hint["moves"]
    assert spider.verify(START, hint["moves"]).valid
    assert run("hint", *DEAL, "--json").objects == [hint]
    assert hint["reason"] in run("hint", "--position", "-", stdin=typed).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["deal"], "name the deal in one way"),
        (["deal", *DEAL, "--position", "-"], "name the deal in one way"),
        (["deal", "--number", 1], "--suits 1, 2 or 4"),
        (["deal", "--suits", 3, "--number", 1], "1, 2 or 4"),
        (["deal", "--suits", "two", "--number", 1], "--suits"),
        *(
            (["deal", "--suits", 1, "--number", number], "--number is a whole number")
            for number in (0, 2**31, "5..4", "1.5", "", "9" * 5000)
        ),
        (["deal", "--suits", 1, "--secret", "abc"], "64 hex digits"),
        (["deal", *DEAL, "--text", "--json"], "--text"),
        (["deal", "--position", "missing.txt"], "missing.txt: cannot be read"),
        (["deal", "--position", "-"], "standard input: there is no position"),
        (["verify", "--position", "-", "-"], "cannot both"),
        (["verify", "--suits", 1, "--number", "1..2", "-"], "one deal, not 2"),
        (["verify", *DEAL, "missing.txt"], "missing.txt: cannot be read"),
        *((["solve", *DEAL, "--seconds", s], "--seconds") for s in (0, -1, "nan", "inf")),
        (["solve", *DEAL, "--jobs", 0], "--jobs"),
    ],
)
def test_input_that_cannot_be_read(arguments, message):
    outcome = run(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
