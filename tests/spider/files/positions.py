"""Positions to write down, and ways to read positions and moves back."""

import random

import pytest

import spider
from spider.files import Choices, parse_positions, replay_moves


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


def read_moves(text, **options):
    """The moves in our notation, whether or not they are legal."""
    return replay_moves(spider.deal(1, 1), text, **options).moves


def refusal(text, **options):
    with pytest.raises(spider.BadInput) as raised:
        parse_positions(text, **options)
    return str(raised.value)
