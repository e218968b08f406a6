"""Deals and games for tests, won with the help of the solver and the database."""

import math
from functools import cache
from itertools import count

import spider
from server.daily import services as daily
from server.deals.models import Deal, Shelf
from server.games.models import Game
from spider import solver
from spider.solver.attempt import attempt
from spider.solver.deadline import Deadline
from spider.solver.encoding import encode_position
from spider.solver.plans import plan


@cache
def winning_line(suits, seed):
    found = solver.solve(spider.deal(suits, seed), seconds=60)
    assert found.solved
    return tuple(map(str, found.moves))


def short_line(start):
    """As `solve(short=True)` finds, but with one width of beam, so that the clock plays no part."""
    layout, weights = encode_position(start), plan(f"short-{start.suits}", 5)
    lines = (
        attempt(layout, weights, w, Deadline(math.inf), shortest=True).line for w in count(300)
    )
    return tuple(map(str, next(filter(None, lines))))


def shelve(shelf, suits=1):
    """Put a solver-proven sealed deal in the pool, sooner than the real task would."""
    while True:
        secret = spider.new_secret()
        found = solver.solve(spider.deal(suits, secret), seconds=1)
        if found.solved:
            return Deal.objects.create(
                suits=suits,
                secret=secret,
                commitment=spider.commitment(suits, secret),
                shelf=shelf,
                winnable=True,
                solution=" ".join(map(str, found.moves)),
            )


def publish_daily(suits=1):
    """Today's daily, by the test's clock. Returns its deal."""
    deal = shelve(Shelf.DAILY, suits)
    daily.publish_today()
    deal.refresh_from_db()
    return deal


def lists_of(start, moves):
    """`moves`, cut after each one that reveals a card, as a sealed deal requires."""
    game, batch = spider.Game(start), []
    for move in moves:
        batch.append(move)
        if game.play(move).reveals:
            yield batch
            batch = []
    if batch:
        yield batch


def look_ahead(caller, game):
    """Deal, and take the deal back."""
    return caller.move(caller.move(game, "D"), "U")


def win(caller, game, *, leaving=0):
    """Play the solution from the first position, but for its last `leaving` moves."""
    deal = Game.objects.get(id=game["id"]).deal
    line = deal.solution.split() or winning_line(deal.suits, deal.number)
    for moves in lists_of(deal.start(), line[: len(line) - leaving]):
        game = caller.move(game, *moves)
    return game
