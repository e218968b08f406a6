"""What follows from a change, in the apps above the one that makes it.

An app imports only from the apps below it, so those above are named here, like Django's middleware.
"""

from collections.abc import Callable
from typing import Any, Final

from django.utils.module_loading import import_string

_CHALLENGES = "server.challenges.services"
_CLUBS = "server.clubs.services.following"
_PODIUMS = "server.public_events.services.podiums"
_RULINGS = "server.fairplay.services.rulings"
_TOURNAMENTS = "server.tournaments.services.following"

FOLLOWERS: Final = {
    # Each of these is given the `Event`, in a transaction. See `server.games.services.events`.
    "game_ended": (
        "server.fairplay.services.queue.add",
        f"{_RULINGS}.tell_of_change",
        "server.analysis.services.requests.find_par_after",
        f"{_CHALLENGES}.results.tell_of_game",
        f"{_CLUBS}.tell_of_result",
        f"{_TOURNAMENTS}.note_ended_game",
    ),
    "result_changed": (
        f"{_RULINGS}.tell_of_change",
        f"{_CHALLENGES}.results.record_again",
        f"{_CLUBS}.tell_of_result",
        f"{_PODIUMS}.note_changed_result",
    ),
    "contest_closed": (
        f"{_CHALLENGES}.results.record_and_tell",
        f"{_TOURNAMENTS}.note_closed_round",
        "server.daily.services.note_closing",
        f"{_RULINGS}.tell_of_signs",
    ),
    "podium_due": ("server.daily.services.tell_podium", f"{_TOURNAMENTS}.tell_podiums"),
    # Each of these is given the `Player`. See `server.accounts.services.follow_ups`.
    "standing": (
        "server.games.services.boards.relist_player",
        f"{_CHALLENGES}.departed_players.follow_standing",
        f"{_TOURNAMENTS}.follow_standing",
        f"{_CLUBS}.follow_standing",
        f"{_PODIUMS}.follow_standing",
    ),
    "deletion": (
        "server.fairplay.services.forgetting.keep_traces",
        f"{_CHALLENGES}.departed_players.remove",
        f"{_TOURNAMENTS}.remove",
        f"{_CLUBS}.remove",
        "server.games.services.deleting.delete_games",
    ),
    # Each of these is given the `Player`, and returns its part of "export my data".
    "export": (
        "server.games.services.exporting.export",
        "server.challenges.payloads.challenges.export",
        "server.clubs.payloads.clubs.export",
        "server.tournaments.payloads.tournaments.export",
        "server.analysis.payloads.export",
        "server.fairplay.payloads.export",
    ),
    # These are given the `Membership` and the `Club`, with the club locked.
    "member_left": (f"{_TOURNAMENTS}.withdraw_member",),
    "club_deleted": (f"{_TOURNAMENTS}.delete_with_club",),
}


def followers_of(change: str) -> list[Callable[..., Any]]:
    """In the order in which they are to be called."""
    return [import_string(path) for path in FOLLOWERS[change]]
