"""Stocks the pool with deals that are proven winnable."""

import time

from django.db.models import Count

import spider
from server import searches
from server.core.database import writing
from server.deals.models import STOCK, Deal, Shelf
from server.searches import work
from spider.cards import SUIT_COUNTS

#: A fresh deal that takes longer is thrown away: the next is likely to take milliseconds.
SECONDS_FOR_FRESH_DEAL = 1.0
SECONDS_FOR_PROOF = 3.0


def stock(seconds: float) -> None:
    """Answer requests for proofs, then stock the barest shelves, for half of `seconds` each."""
    deadline = time.monotonic() + seconds / 2
    while _prove_requested() and time.monotonic() < deadline:
        pass
    deadline = max(deadline, time.monotonic()) + seconds / 2
    while (barest := _barest_shelf()) and time.monotonic() < deadline:
        try_one(*barest)


def try_one(shelf: Shelf, suits: int) -> Deal | None:
    """Shuffle a deal, and shelve it if it passes the shelf's checks."""
    if shelf is Shelf.PRACTICE:
        deal = Deal(suits=suits, number=spider.random_number())
    else:
        secret = spider.new_secret()
        deal = Deal(suits=suits, secret=secret, commitment=spider.commitment(suits, secret))
    start = deal.start()
    line = searches.run(work.winning_line, start, SECONDS_FOR_FRESH_DEAL)
    if not line or (shelf is Shelf.DAILY and not searches.run(work.player_wins, start)):
        return None
    deal.shelf, deal.winnable, deal.solution = shelf, True, line
    with writing():
        # A random number may be one that somebody has already played.
        Deal.objects.bulk_create([deal], ignore_conflicts=bool(deal.number))
    return deal


def _barest_shelf() -> tuple[Shelf, int] | None:
    counts = Deal.objects.filter(shelf__isnull=False).values_list("shelf", "suits")
    held = {(shelf, suits): n for shelf, suits, n in counts.annotate(n=Count("id"))}
    fullness = {
        (shelf, suits): held.get((shelf, suits), 0) / wanted
        for shelf, wanted in STOCK.items()
        for suits in SUIT_COUNTS
    }
    barest = min(fullness, key=fullness.__getitem__)
    return barest if fullness[barest] < 1 else None


def _prove_requested() -> bool:
    """Returns whether there was a request."""
    deal = Deal.objects.filter(shelf=Shelf.PROOF).order_by("id").first()
    if deal is None:
        return False
    line = searches.run(work.proof, deal.start(), SECONDS_FOR_PROOF)
    with writing():
        same = Deal.objects.filter(suits=deal.suits, number=deal.number)
        same.filter(solution="").update(winnable=bool(line), solution=line)
        same.update(shelf=None)
    return True
