"""Keeps each account within the total that it may store. Call these in a `writing` block.

Each locks the account's count, so its requests that come here take turns.
"""

from django.conf import settings
from django.db.models import F

from server.accounts.models import Player
from server.core import limits
from server.core.errors import ApiError
from server.games.models import Contest, Game, Storage
from server.games.models.kinds import kind_of
from server.games.models.storage import MOVES_A_BLOCK, blocks_for

#: A contest's game may go this many times as far, so that none is cut short in real use.
_IN_A_CONTEST = 1.1


def charge_for_game(game: Game) -> None:
    """For a new practice game. Raises `too_large`."""
    _charge(game.player, blocks_for(game.move_count, practice=True))


def charge_for_moves(game: Game, move_count: int) -> None:
    """For taking the game to that many moves. Raises `too_large`."""
    contest, practice = game.contest, game.contest_id is None
    more = blocks_for(move_count, practice=practice) - blocks_for(
        game.move_count, practice=practice
    )
    if more:
        _charge(game.player, more, _share_in(contest) if contest else 1)


def charge_for_contest(player: Player) -> None:
    """For making a challenge or a tournament. Raises `too_large`."""
    _charge(player, 1)


def release(player_id: str, move_counts: list[int]) -> None:
    """For practice games that are being deleted."""
    blocks = sum(blocks_for(moves, practice=True) for moves in move_counts)
    Storage.objects.filter(player=player_id).update(blocks=F("blocks") - blocks)


def _share_in(contest: Contest) -> float | None:
    return None if kind_of(contest).open_to_full_accounts else _IN_A_CONTEST


def _charge(player: Player, blocks: int, share: float | None = 1) -> None:
    most = limits.MAX_MOVES_A_GUEST if player.guest else limits.MAX_MOVES_AN_ACCOUNT
    count = Storage.objects.filter(player=player.id)
    if share:
        count = count.filter(blocks__lte=int(share * most) // MOVES_A_BLOCK - blocks)
    if count.update(blocks=F("blocks") + blocks):
        return
    Storage.objects.bulk_create([Storage(player_id=player.id)], ignore_conflicts=True)
    if not count.update(blocks=F("blocks") + blocks):
        way = "Sign up to keep more." if player.guest else "Delete practice games to make room."
        full = f"This account has the {most:,} moves that it may store."
        raise ApiError("too_large", f"{full} {way} If you need help, ask {settings.CONTACT}.")
