"""What must hold in every game, tried on random ones."""

from collections import Counter
from itertools import pairwise, product

from hypothesis import given, settings
from hypothesis import strategies as st

import spider
from spider.cards import RANKS

shifts = st.builds(
    spider.Shift, st.integers(0, 9), st.integers(0, 9), st.none() | st.integers(1, 13)
)


@st.composite
def games(draw):
    """Random play with undos. It begins at a deal, or at sorted cards, where runs soon finish."""
    suits, rng = draw(st.sampled_from([1, 2, 4])), draw(st.randoms(use_true_random=True))
    if draw(st.booleans()):
        start = spider.deal(suits, draw(st.integers(1, spider.MAX_NUMBER)))
    else:
        cards = spider.deck(suits)[::-1]
        cuts = [10, *sorted(rng.sample(range(11, 104), 9)), 104]
        columns = [cards[low:high] for low, high in pairwise(cuts)]
        down = [rng.randrange(min(2, len(column))) for column in columns]
        start = spider.read_position({"columns": columns, "down": down, "stock": cards[:10]})
    game = spider.Game(start)
    for _ in range(draw(st.integers(0, 120))):
        if choices := game.legal_moves() + [spider.UNDO] * (bool(game.steps) and not game.won):
            game.play(rng.choice(choices))
    return game


@given(games())
def test_all_104_cards_are_conserved(game):
    position = game.position
    lifted = [rank + suit for suit in position.runs for rank in RANKS]
    cards = Counter([*sum(position.columns, position.stock), *lifted])
    assert cards == Counter(spider.deck(position.suits))


@given(games())
def test_undo_restores_exactly(game):
    for move in game.legal_moves():
        assert spider.take_back(*spider.play(game.position, move)) == game.position
    position = game.position
    for step in reversed(game.steps):
        position = spider.take_back(position, step)
    assert position == game.start


@given(shifts | st.sampled_from([spider.DEAL, spider.UNDO]))
def test_notation_round_trips_in_either_case(move):
    text = str(move)
    assert {spider.parse_move(form) for form in (text, text.lower(), text.upper())} == {move}


@given(games())
def test_a_game_replays_from_its_text_and_its_position_from_json(game):
    verdict = spider.verify(game.start, [str(move) for move in game.moves])
    assert (verdict.valid, verdict.position, verdict.score) == (True, game.position, game.score)
    assert spider.read_position(game.position.to_json()) == game.position


@settings(max_examples=25)
@given(games())
def test_legal_moves_are_exactly_those_that_play(game):
    candidates = [spider.Shift(*parts) for parts in product(range(10), range(10), range(1, 14))]
    accepted = [m for m in (*candidates, spider.DEAL) if spider.verify(game.position, [m]).valid]
    assert accepted == game.legal_moves()


@given(games())
def test_a_view_shows_the_face_up_cards_only_and_allows_the_same_moves(game):
    view, position = game.view(), game.position
    assert set(view.stock) <= {"??"}
    for seen, cards, down in zip(view.columns, position.columns, position.down, strict=True):
        assert seen == ("??",) * down + cards[down:]
    assert spider.legal_moves(view) == game.legal_moves()
