"""Keeps each account within the total that it may store. Call these in a `writing` block.

Each locks the account's count, so its requests that come here take turns.
"""

from django.conf import settings

from server import limits
from server.accounts.models import Player
from server.errors import ApiError
from server.games.models import Game, Storage
from server.games.models.storage import MOVES_A_BLOCK, blocks_for

#: A contest's game may go this many times as far, so that none is cut short in real use.
_IN_A_CONTEST = 1.1


def charge_for_game(game: Game) -> None:
    """For a new practice game. Raises `too_large`."""
    _charge(game.player, blocks_for(game.move_count, practice=True))


def charge_for_moves(game: Game, move_count: int) -> None:
    """For taking the game to that many moves. Raises `too_large`, though never in a daily."""
    contest, practice = game.contest, game.contest_id is None
    more = blocks_for(move_count, practice=practice) - blocks_for(
        game.move_count, practice=practice
    )
    if more:
        share = 1 if contest is None else None if contest.kind == "daily" else _IN_A_CONTEST
        _charge(game.player, more, share)


def charge_for_contest(player: Player) -> None:
    """For making a challenge or a tournament. Raises `too_large`."""
    _charge(player, 1)


def release(player_id: str, move_counts: list[int]) -> None:
    """For practice games that are being deleted."""
    count = _locked(player_id)
    count.blocks -= sum(blocks_for(moves, practice=True) for moves in move_counts)
    count.save(update_fields=["blocks"])


def _charge(player: Player, blocks: int, share: float | None = 1) -> None:
    count = _locked(player.id)
    count.blocks += blocks
    most = limits.MAX_MOVES_A_GUEST if player.guest else limits.MAX_MOVES_AN_ACCOUNT
    if share and count.blocks * MOVES_A_BLOCK > share * most:
        way = "Sign up to keep more." if player.guest else "Delete practice games to make room."
        full = f"This account has the {most:,} moves that it may store."
        raise ApiError("too_large", f"{full} {way} If you need help, ask {settings.CONTACT}.")
    count.save(update_fields=["blocks"])


def _locked(player_id: str) -> Storage:
    return Storage.objects.select_for_update().get_or_create(player_id=player_id)[0]
