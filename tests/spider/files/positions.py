"""Positions to write down, and ways to read them back."""

import random

import pytest

import spider
from spider.files import Choices, parse_positions


def played(suits, number, moves):
    game, choose = spider.Game(spider.deal(suits, number)), random.Random(number).choice
    while game.move_count < moves and (legal := game.legal_moves()):
        game.play(choose(legal))
    return game.position


def table(*columns):
    """An endgame with every card face up."""
    return spider.read_position({"columns": [cards.split() for cards in columns], "down": [0] * 10})


def read_with_notes(text, **choices):
    notes = []
    choices = Choices(note=notes.append, **choices)
    [position] = parse_positions(text, allow_hidden=True, choices=choices)
    return position, notes


def refusal(text, **options):
    with pytest.raises(spider.BadInput) as raised:
        parse_positions(text, **options)
    return str(raised.value)
