"""Keeps each account within the total that it may store. Call these in a `writing` block.

Each locks the account's count, so its requests that come here take turns.
"""

import sys

from django.db.models import F

from server.accounts.models import Player
from server.core import limits, site
from server.core.errors import ApiError
from server.core.statements import Table, change
from server.games.models import Contest, Game, Storage
from server.games.models.kinds import kind_of
from server.games.models.storage import MOVES_A_BLOCK, blocks_for
from spider.words import Grouped, joined, say, say_counted

#: A contest's game may go this many times as far, so that none is cut short in real use.
_IN_A_CONTEST = 1.1

# It is written out, since all of a round's players make their first move at once.
_ADD = f"""
    INSERT INTO {Table(Storage).name} AS s (player_id, blocks) VALUES (%s, %s)
    ON CONFLICT (player_id) DO UPDATE SET blocks = s.blocks + excluded.blocks WHERE s.blocks <= %s
"""


def charge_for_game(game: Game) -> None:
    """For a new practice game. Raises `too_large`."""
    _charge(game.player, blocks_for(game.move_count, practice=True))


def blocks_to_add(game: Game, move_count: int) -> int:
    """For taking the game to that many moves."""
    practice = game.contest_id is None
    before = blocks_for(game.move_count, practice=practice)
    return blocks_for(move_count, practice=practice) - before


def charge_for_moves(game: Game, blocks: int) -> None:
    """Raises `too_large`."""
    if blocks:
        _charge(game.player, blocks, _share_in(game.contest) if game.contest else 1)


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
    room = (int(share * most) if share else sys.maxsize) // MOVES_A_BLOCK - blocks
    if room < 0 or not change(_ADD, player.id, blocks, room):
        full = say_counted(
            "This account has the %(count)s move that it may store.",
            "This account has the %(count)s moves that it may store.",
            Grouped(most),
        )
        way = (
            say("Sign up to keep more.")
            if player.guest
            else say("Delete practice games to make room.")
        )
        ask = say("If you need help, ask %(contact)s.", contact=site.contact())
        raise ApiError("too_large", joined(full, way, ask))
