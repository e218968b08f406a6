"""Files as players and other programs write them, through the commands."""

from pathlib import Path

import pytest

import spider
from tests.spider.cli.command import run

SAMPLES = Path(__file__).parent / "samples"
VERIFY = ("verify", "--suits", 2, "--number", 7, "--json")


def dealt(name, *options):
    return run("deal", "--position", SAMPLES / name, "--json", *options)


@pytest.mark.parametrize(
    ("name", "cause", "remedy"),
    [
        ("pasted-table.txt", "gaps in the table's rows seem to have been lost", "- for each gap"),
        ("no-face-down-mark.txt", "Which cards are face down?", "--face-down none"),
        ("gapped-deal.txt", "which of the last 50 is dealt first", "--stock-order front"),
    ],
)
def test_a_position_with_several_readings_is_refused(name, cause, remedy):
    outcome = dealt(name)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert remedy in outcome.err


@pytest.mark.parametrize(
    ("name", "options", "heights"),
    [
        ("gapped-deal.txt", ["--stock-order", "front"], [6, 5, 5, 6, 5, 5, 6, 5, 5, 6]),
        ("many-empty-columns.txt", [], [2, 1, 0, 8, 0, 0, 0, 0, 2, 0]),
        ("pasted-table.txt", ["--lines", "flush-rows"], [7, 6, 6, 5, 5, 5, 5, 5, 5, 5]),
    ],
)
def test_column_heights(name, options, heights):
    [position] = dealt(name, *options).objects
    assert list(map(len, position["columns"])) == heights


@pytest.mark.parametrize(
    ("name", "options", "down"),
    [
        ("lower-case-face-down.txt", [], [1, 3, 2, 5, 0, 2, 3, 1, 4, 3]),
        ("no-face-down-mark.txt", ["--face-down", "none"], [0] * 10),
    ],
)
def test_face_down_cards(name, options, down):
    [position] = dealt(name, *options).objects
    assert position["down"] == down


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("moves-numbered-sheet.csv", "4-7x1 0-2x1"),
        ("moves-from-to.csv", "4-7x1 0-2x1"),
        ("moves-blank-count.csv", "4-7x1 7-4x2 0-2x1"),
    ],
)
def test_sheets_of_moves(name, moves):
    outcome = run(*VERIFY, SAMPLES / name)
    assert outcome.status == 0
    assert outcome.objects == [spider.verify(spider.deal(2, 7), moves.split()).to_json()]


@pytest.mark.parametrize("command", ["verify", "coach", "screen"])
def test_an_empty_file_holds_no_moves(command):
    outcome = run(command, *VERIFY[1:], "-", stdin="")
    assert (outcome.status, outcome.out) == (2, "")
    assert "holds no moves" in outcome.err
