"""Passes events, and changes to players, on to the kinds of contest that they concern."""

from collections.abc import Iterator

from server.accounts.models import Player
from server.games.models import Event
from server.games.models.kinds import KINDS, kind_of


def pass_event_on(event: Event) -> None:
    """A changed result also concerns the contests that its game was carried into."""
    contests = [event.contest] if event.contest else []
    if event.game and event.kind == Event.Kind.RESULT_CHANGED:
        contests += event.game.carried_into.all()
    for react in dict.fromkeys(kind_of(contest).reaction_to(event) for contest in contests):
        if react:
            react(event)


def pass_update_on(player: Player) -> Iterator[None]:
    for kind in KINDS.values():
        if kind.player_updated:
            yield from kind.player_updated(player)


def pass_deletion_on(player: Player) -> Iterator[None]:
    for kind in KINDS.values():
        if kind.player_deleted:
            yield from kind.player_deleted(player)


def pass_login_on(guest: Player, player: Player) -> None:
    for kind in KINDS.values():
        if kind.guest_logged_in:
            kind.guest_logged_in(guest, player)


def export(player: Player) -> dict[str, object]:
    parts = (kind.export(player) for kind in KINDS.values() if kind.export)
    return {name: value for part in parts for name, value in part.items()}
