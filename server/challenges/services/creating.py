"""Makes challenges: on a deal, against the computer, and from an ended game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils import timezone

from server.accounts.models import Player, inbox_topic
from server.accounts.selectors import lock_player, player_named
from server.api.fields import invalid_fields
from server.challenges.models import Challenge, Origin, Seat, challenge_topic, terms
from server.challenges.services import computer, lifecycle, peace
from server.core.database import writing
from server.core.errors import ApiError
from server.deals.models import Deal
from server.deals.services import deals
from server.games.models import Contest, Game, Mode
from server.games.models.eligibility import Use, counts_for
from server.games.services import contests, playing, storage
from server.ids import new_id
from server.realtime.announcing import announce
from spider.words import say, say_counted


@dataclass(frozen=True)
class Options:
    """None stands for the default of the kind of challenge."""

    mode: str = Mode.RACE
    seats: int | None = None
    undo: bool = True
    time_limit: int | None = None
    id: str = field(default_factory=new_id)
    series: str = ""
    listed: bool = False


@writing()
def on_deal(
    player: Player, suits: int, number: int | None, options: Options, opponent: str | None = None
) -> Challenge:
    """On the open deal of that number, or else on a sealed one. Raises `not_ready`."""
    if options.listed:
        _check_listing(player)
    seats = [own_seat(player), *_invitation(player, opponent)]
    storage.charge_for_contest(player)
    deal = deals.open_deal(suits, number) if number else deals.take_sealed(suits)
    return create(deal, Origin.LINK, options, seats)


@writing()
def against_computer(
    player: Player, suits: int, number: int | None, options: Options, strength: str
) -> Challenge:
    computer.require_room(player)
    storage.charge_for_contest(player)
    deal = deals.open_deal(suits, number) if number else deals.take_sealed(suits)
    return create(deal, Origin.COMPUTER, options, [own_seat(player), computer.seat(strength)])


def from_game(
    player: Player, game_id: str, options: Options, opponent: str | None = None
) -> Challenge:
    """An async challenge that carries the player's ended game as their result."""
    game = playing.current(player, game_id, timezone.now())
    _check_carried(game, options)
    usual = terms.MIN_SEATS if opponent else terms.MAX_SEATS
    options = replace(options, mode=Mode.ASYNC, seats=options.seats or usual)
    with writing():
        seats = [Seat(player=player, game=game), *_invitation(player, opponent)]
        storage.charge_for_contest(player)
        return create(game.deal, Origin.GAME, options, seats)


@writing()
def create(deal: Deal, origin: Origin, options: Options, seats: Sequence[Seat]) -> Challenge:
    is_race, now = options.mode == Mode.RACE, timezone.now()
    contest = Contest(
        kind="challenge",
        topic=challenge_topic(options.id),
        live_progress=True,
        deal=deal,
        undo=options.undo,
        time_limit=options.time_limit or (terms.RACE_LIMIT if is_race else None),
        capacity=options.seats or terms.MIN_SEATS,
        carried_game=seats[0].game,
        closes_at=None if is_race else now + terms.ASYNC_LIFE,
    )
    challenge = Challenge.objects.create(
        id=options.id,
        contest=contests.create(contest, options.id),
        mode=options.mode,
        origin=origin,
        series=options.series or options.id,
        rated=origin == Origin.PAIRING and all(counts_for(Use.RATING, s.player) for s in seats),
        listed=options.listed,
        created_at=now,
    )
    for seat in seats:
        seat.challenge = challenge
    Seat.objects.bulk_create(seats)
    lifecycle.advance(challenge)
    announce(*(inbox_topic(seat.player_id) for seat in seats))
    return challenge


def own_seat(player: Player) -> Seat:
    return Seat(player=player, here_until=timezone.now() + terms.PRESENCE)


def _invitation(player: Player, username: str | None) -> list[Seat]:
    if username is None:
        return []
    opponent = player_named(username)
    if opponent is None or opponent.deleted:
        fault = say("There is no player of this name.")
    elif opponent == player:
        fault = say("You cannot challenge yourself.")
    elif computer.is_computer(opponent):
        fault = say("To race the computer, give its strength as `computer`.")
    else:
        return [peace.invitation(player, opponent)]
    raise invalid_fields({"opponent": [fault]})


def _check_listing(player: Player) -> None:
    if player.guest:
        raise ApiError("forbidden", say("Sign up to list a race."))
    lock_player(player)
    listed = player.seats.filter(challenge__listed=True, challenge__contest__closed_at=None)
    if listed.count() >= terms.MAX_LISTED:
        fault = say_counted(
            "You are in %(count)s listed race already. Leave or finish one first.",
            "You are in %(count)s listed races already. Leave or finish one first.",
            terms.MAX_LISTED,
        )
        raise invalid_fields({"listed": [fault]})


def _check_carried(game: Game, options: Options) -> None:
    """It must have kept to the terms that its rivals are held to."""
    game.deal.require_open()
    if game.playing:
        raise invalid_fields({"game": [say("It has not ended yet.")]})
    if game.undo_count and not options.undo:
        raise invalid_fields({"undo": [say("It cannot be off, since your own game used undo.")]})
    if options.time_limit and game.clock_ms > 1000 * options.time_limit:
        raise invalid_fields({"time_limit": [say("It cannot be less than your own game took.")]})
