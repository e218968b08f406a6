"""Begins games."""

from collections.abc import Sequence
from datetime import datetime

import spider
from server.accounts.models import Player
from server.api.fields import invalid_fields
from server.core.database import writing
from server.core.words import worded
from server.deals.models import Deal
from server.deals.services import deals
from server.games.models import Contest, Game
from server.games.selectors.games import no_such_game
from server.games.services import move_log, storage
from server.ids import new_id
from spider.words import say


@writing()
def start_practice(player: Player, deal: Deal, game_id: str | None = None) -> Game:
    deal.require_open()
    game = Game(id=game_id or new_id(), player=player, deal=deal, assisted=bool(deal.layout))
    game.lay_out(deal.start())
    storage.charge_for_game(game)
    game.save(force_insert=True)
    return game


@writing()
def start_numbered(player: Player, suits: int, number: int | None, game_id: str) -> Game:
    """A refused game leaves no deal behind."""
    return start_practice(player, deals.open_deal(suits, number), game_id)


@writing()
def start_set_up(player: Player, position: spider.Position, game_id: str) -> Game:
    return start_practice(player, deals.set_up(position), game_id)


def practise_from(player: Player, source: Game, after: int, game_id: str | None = None) -> Game:
    """A practice game on `source`'s deal that has its first `after` moves already played."""
    if not after:
        return start_practice(player, source.deal, game_id)
    source.deal.require_open()
    game = Game(id=game_id or new_id(), player=player, deal=source.deal, assisted=True)
    # The replay comes before the transaction, which then only has the database copy rows.
    if after > source.move_count or move_log.set_to_move(game, source, after).won:
        raise invalid_fields(
            {"after": [worded(say("That game has no position to play on from there."))]}
        )
    with writing():
        storage.charge_for_game(game)
        game.save(force_insert=True)
        if move_log.copy_moves(source, game) != after:
            raise no_such_game()  # it is being deleted
    return game


def start_attempts(players: Sequence[Player], contest: Contest, start: datetime) -> list[Game]:
    """For `contests`, which decides who may have one. Their clocks run from `start`."""
    position, games = contest.deal.start(), []
    for player in players:
        game = Game(
            player=player, deal=contest.deal, contest=contest, ranked=contest.ranks_new_games
        )
        game.running_since, game.deadline = start, contest.deadline_from(start)
        game.lay_out(position)
        games.append(game)
    return Game.objects.bulk_create(games)
