"""Finds what must not be told of a sealed deal, in text of any form."""

import json
import re
from collections import Counter

_CARD = re.compile(r"(?<![\w-])[A2-9TJQK][SHDC](?![\w-])")
_MOVE = re.compile(r"(?<![\w-])\d-\dx\d+")


def leaks(answer, deal, *, view=None, own_moves=()):
    """The secret, cards beyond those of `view`, and moves other than `own_moves`."""
    text = answer if isinstance(answer, str) else json.dumps(answer)
    cards = set(_CARD.findall(text)) - set(_CARD.findall(json.dumps(view)))
    # A view may be repeated, but a hidden twin of a visible card would upset the proportions.
    seen, shown = Counter(_CARD.findall(text)), Counter(_CARD.findall(json.dumps(view)))
    if len({seen[card] / count for card, count in shown.items()}) > 1:
        cards |= set(seen)
    moves = set(_MOVE.findall(text)) - set(own_moves) - {"3-7x2"}  # the example in messages
    return sorted(cards | moves) + ([deal.secret] if deal.secret in text else [])
