"""Ratings for each suit count, from paired challenges between registered players."""

from collections.abc import Sequence

from django.utils import timezone

from server.accounts.models import Player
from server.challenges.models import Challenge, Rating, Seat
from server.core.ratings import FIRST_SIGMA, beliefs_after, first_belief
from server.games.models.eligibility import Use, counts_for
from server.games.selectors.standings import rank

_CHANGE = ("outcome", "rated_at", "mu_change", "sigma_change", "points_before", "points_after")


def settle(race: Challenge) -> None:
    """Apply a decided race while its winner's result counts, and take it back if that stops.

    A loss stays a loss whatever stands against it, or being held would be a way out of one.
    The race must be locked. Its seats remember whether it is applied, so it never is twice.
    """
    seats = race.seated
    if len(seats) < 2:
        return
    leaders = _leaders(seats)
    counts = bool(leaders) and all(seat.place and not seat.gave_back for seat in leaders)
    # A win that was on its way when the race was decided can still tie or beat the first.
    if seats[0].outcome and not (counts and all(s.outcome == _outcome(s, seats) for s in seats)):
        _take_back(seats, race.contest.deal.suits)
    if (
        counts
        and not seats[0].outcome
        and all(
            counts_for(Use.RATING, seat.player, seat.game if seat in leaders else None)
            for seat in seats
        )
    ):
        _apply(seats, race.contest.deal.suits)


def bequeath(player: Player, stand_in: Player) -> None:
    """Leave a deleted player's strength to their stand-in, for races that are still to be rated."""
    strengths = player.ratings.values("suits", "mu", "sigma", "points")
    copies = [Rating(player=stand_in, **strength) for strength in strengths]
    Rating.objects.bulk_create(copies, ignore_conflicts=True)


def _apply(seats: Sequence[Seat], suits: int) -> None:
    before = _locked_ratings(seats, suits)
    after = beliefs_after(before, [seat in _leaders(seats) for seat in seats])
    for seat, rating, (mu, sigma) in zip(seats, before, after, strict=True):
        seat.mu_change, seat.sigma_change = mu - rating.mu, sigma - rating.sigma
        seat.points_before = rating.points
        seat.outcome, seat.rated_at = _outcome(seat, seats), timezone.now()
        _move(rating, mu, sigma, seat, +1)
        seat.points_after = rating.points
        seat.save(update_fields=_CHANGE)


def _take_back(seats: Sequence[Seat], suits: int) -> None:
    """Later races are not rated anew: each player just gets back what this one gave or took."""
    for seat, rating in zip(seats, _locked_ratings(seats, suits), strict=True):
        mu, sigma = rating.mu - (seat.mu_change or 0), rating.sigma - (seat.sigma_change or 0)
        _move(rating, mu, min(sigma, FIRST_SIGMA), seat, -1)
        seat.outcome, seat.rated_at = "", None
        seat.mu_change = seat.sigma_change = seat.points_before = seat.points_after = None
        seat.save(update_fields=_CHANGE)


def _leaders(seats: Sequence[Seat]) -> list[Seat]:
    """Those ranked first by their games alone, whatever stands against them."""
    games = (seat.game for seat in seats if seat.game and not seat.conceded)
    first = [game for place, game in rank(games) if place == 1]
    return [seat for seat in seats if seat.game in first]


def _outcome(seat: Seat, seats: Sequence[Seat]) -> str:
    """The field of `Rating` that counts this seat's result."""
    leaders = _leaders(seats)
    if seat not in leaders:
        return "losses"
    return "wins" if len(leaders) == 1 else "draws"


def _move(rating: Rating, mu: float, sigma: float, seat: Seat, races: int) -> None:
    """A stand-in's races are not counted, which keeps it off the ladder."""
    rating.believe(mu, sigma)
    if not seat.player.deleted:
        setattr(rating, seat.outcome, getattr(rating, seat.outcome) + races)
    rating.save()


def _locked_ratings(seats: Sequence[Seat], suits: int) -> list[Rating]:
    """In the seats' order, but locked in the players', so that two races cannot deadlock."""
    first = first_belief()
    locked = Rating.objects.select_for_update()
    found = {
        player_id: locked.get_or_create(player_id=player_id, suits=suits, defaults=first)[0]
        for player_id in sorted(seat.player_id for seat in seats)
    }
    return [found[seat.player_id] for seat in seats]
