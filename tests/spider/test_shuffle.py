import hashlib
from collections import Counter

import pytest

import spider

SECRET = "0123456789abcdef" * 4


def digest(position):
    cards = [card for column in (*position.columns, position.stock) for card in column]
    return hashlib.sha256(" ".join(cards).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("suits", "seed", "expected"),
    [
        (1, 1, "3eebfcf30b5e83ab"),
        (2, 12345, "09815c858c130282"),
        (4, 2147483647, "c6cdd72b56d4897d"),
        (4, SECRET, "ae0f642866109cba"),
    ],
)
def test_the_shuffle_is_frozen(suits, seed, expected):
    assert digest(spider.deal(suits, seed)) == expected


@pytest.mark.parametrize(("suits", "copies"), [(1, 8), (2, 4), (4, 2)])
def test_a_deal_lays_out_the_whole_deck(suits, copies):
    start = spider.deal(suits, 42)
    assert [len(column) for column in start.columns] == [6] * 4 + [5] * 6
    assert start.down == (5,) * 4 + (4,) * 6
    assert set(Counter(sum(start.columns, start.stock)).values()) == {copies}


def test_a_commitment_binds_the_secret_and_the_suit_count():
    expected = hashlib.sha256(f"spider-commit-v1:2:{SECRET}".encode()).hexdigest()
    assert spider.commitment(2, SECRET) == spider.commitment(2, SECRET.upper()) == expected
    assert spider.commitment(4, SECRET) != expected


@pytest.mark.parametrize(
    ("suits", "seed"), [(3, 1), (True, 1), (2, 0), (2, 2**31), (2, True), (2, 1.0), (2, "1")]
)
def test_what_names_no_deal_is_refused(suits, seed):
    with pytest.raises(spider.BadInput):
        spider.deal(suits, seed)
