"""Hands out deals. Nothing here searches: the pool is stocked by a Celery task."""

import json
from collections.abc import Callable
from datetime import datetime

from django.db.models import Q

import spider
from server.core.database import writing
from server.core.errors import ApiError
from server.deals.models import Deal, Shelf
from spider.words import say


@writing()
def open_deal(suits: int, number: int | None = None) -> Deal:
    """The deal of that number, or of a random one. Call it in the transaction that uses it."""
    kept = Deal.objects.select_for_update(no_key=True)  # from `forget_unused`
    return kept.get_or_create(suits=suits, number=number or spider.random_number())[0]


@writing()
def set_up(position: spider.Position) -> Deal:
    """A deal that begins at a position in which every card is known."""
    return Deal.objects.create(suits=position.suits, layout=json.dumps(position.to_json()))


@writing()
def take(shelf: Shelf, suits: int) -> Deal | None:
    """Remove a deal from the pool. No two callers get the same one; a rollback puts it back."""
    waiting = Deal.objects.select_for_update(skip_locked=True).filter(shelf=shelf, suits=suits)
    deal = waiting.order_by("id").first()
    if deal:
        deal.shelf = None
        deal.save(update_fields=["shelf"])
    return deal


def take_sealed(suits: int) -> Deal:
    """A sealed deal that the solver has won, for one contest. Raises `not_ready`."""
    if deal := take(Shelf.CONTEST, suits):
        return deal
    raise _being_proven()


def winnable_deal(suits: int, number: int | None, charge: Callable[[], None]) -> Deal:
    """An open deal that the solver has won. Raises `not_ready` while that is being found out.

    `charge` is called before the solver is asked about a number, and may refuse by raising.
    """
    with writing():
        deal = open_deal(suits, number) if number else take(Shelf.PRACTICE, suits)
        if deal and deal.winnable is None and deal.shelf is None:
            charge()
            Deal.objects.filter(id=deal.id, winnable=None).update(shelf=Shelf.PROOF)
    if deal is None or deal.winnable is None:
        raise _being_proven()
    if not deal.winnable:
        raise ApiError("not_winnable")
    return deal


def forget_unused(ids: list[int]) -> None:
    """Delete those of these open deals that nothing uses.

    A numbered one can be dealt again, and is kept for its par. One that was set up is its player's
    own, and goes with their game. Call it in a `writing` block.
    """
    numbered = Q(number__isnull=False, shelf=None, par=None)
    bare = Deal.objects.filter(numbered | ~Q(layout=""), id__in=ids)
    free = list(bare.select_for_update(skip_locked=True).values_list("id", flat=True))
    Deal.objects.filter(id__in=free, games=None, contests=None).delete()


def unseal(deal: Deal, now: datetime) -> None:
    """Make the secret public, for good. Only the closing of the deal's contest calls it."""
    if deal.sealed:
        deal.unsealed_at = now
        deal.save(update_fields=["unsealed_at"])


def _being_proven() -> ApiError:
    return ApiError("not_ready", say("A deal is being proven winnable. Try again in a moment."))
