"""Lists of 104 cards, Solvitaire's JSON, and the order of a stock."""

import json

import pytest

import spider
from spider.cards import RANK
from spider.files import Choices, Lines, StockOrder, format_position
from spider.shuffle import shuffled
from tests.spider.cli.command import run
from tests.spider.files.positions import played, read_with_notes, refusal

DEAL, DECK = spider.deal(4, 12), shuffled(4, 12)
TENS = [DECK[first : first + 10] for first in range(54, 104, 10)]
LISTS = {
    StockOrder.FRONT: DECK,
    StockOrder.END: DECK[:54] + DECK[:53:-1],
    StockOrder.END_BY_TENS: DECK[:54] + [card for ten in reversed(TENS) for card in ten],
}


@pytest.mark.parametrize("order", StockOrder)
@pytest.mark.parametrize(
    "write",
    [
        " ".join,
        "\n".join,
        json.dumps,
        repr,
        lambda cards: "Deal 12\n" + ",".join(cards).lower().replace("t", "10"),
        lambda cards: "\n".join(" ".join(cards[n : n + 10]) for n in range(0, 104, 10)),
        lambda cards: "\n".join(" ".join(cards[n : n + 13]) for n in range(0, 104, 13)),
    ],
)
def test_a_list_of_cards_needs_the_order_of_its_stock(write, order):
    text = write(LISTS[order])
    assert "does not show which of the last 50 is dealt first" in refusal(text)
    assert f"--stock-order {order}" in refusal(text)
    assert read_with_notes(text, stock_order=order, lines=Lines.ROWS) == (DEAL, [])


def test_a_list_is_laid_out_as_the_option_says():
    choices = Choices(stock_order=StockOrder.FRONT)
    assert "--lines rows or --lines columns" in refusal(" ".join(DECK), choices=choices)
    text = " ".join([*(card for cards in DEAL.columns for card in cards), *DEAL.stock])
    assert read_with_notes(text, stock_order=StockOrder.FRONT, lines=Lines.COLUMNS) == (DEAL, [])


def test_a_list_with_a_fault_names_it():
    assert f"missing {DECK[-1]}" in refusal(" ".join(DECK[:-1]))
    assert "line 3: '1S' is not a card" in refusal("\n".join([*DECK[:2], "1S", *DECK[3:]]))


def test_moves_that_are_legal_under_one_order_settle_it(tmp_path):
    (tmp_path / "deck").write_text(" ".join(LISTS[StockOrder.END]))
    game = spider.Game(DEAL)
    for _ in range(3):
        game.play(game.legal_moves()[0])
        game.play("D")
        game.play(game.legal_moves()[0])
    command = ["verify", "--position", tmp_path / "deck", "-", "--json"]
    settled = run(*command, stdin=" ".join(map(str, game.moves)))
    assert settled.objects[0]["position"] == game.position.to_json()
    assert "legal only with --lines rows --stock-order end," in settled.err
    assert run(*command, stdin="D D").status == 2


def test_the_order_can_be_given_for_a_table_too():
    backwards = spider.read_position(DEAL.to_json() | {"stock": list(DEAL.stock[::-1])})
    for text in (format_position(backwards), json.dumps(backwards.to_json())):
        assert read_with_notes(text, stock_order=StockOrder.END) == (DEAL, [])


def solvitaire(position, spell=lambda card: card.replace("T", "10")):
    piles = [
        [spell(card)[:-1] + (card[1].lower() if n < down else card[1]) for n, card in enumerate(c)]
        for c, down in zip(position.columns, position.down, strict=True)
    ]
    return json.dumps({"tableau piles": piles, "stock": [*map(spell, position.stock[::-1])]})


@pytest.mark.parametrize("position", [DEAL, played(2, 5, 60)])
def test_solvitaire(position):
    assert read_with_notes(solvitaire(position)) == (position, [])
    numbered = solvitaire(position, lambda card: f"{RANK[card]}{card[1]}")
    assert read_with_notes(numbered) == (position, [])


def test_solvitaire_under_our_key_needs_the_order_of_its_stock():
    text = solvitaire(DEAL).replace("tableau piles", "columns")
    assert "Say --stock-order front or end" in refusal(text)
    assert read_with_notes(text, stock_order=StockOrder.END) == (DEAL, [])
    assert read_with_notes(json.dumps(DEAL.to_json()).lower()) == (DEAL, [])


def test_faults_in_solvitaire():
    text = solvitaire(DEAL)
    assert "a lower-case suit marks a face-down card" in refusal(text.lower())
    assert "'stok' is not a part" in refusal(text.replace("stock", "stok"))
    assert "ten lists" in refusal('{"tableau piles": [7]}')
    assert "always deals from the end" in refusal(text, choices=Choices(None, StockOrder.FRONT))
