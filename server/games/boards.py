"""Keeps each win on the board that it belongs on, and the boards' counts right."""

from django.db.models import F

from server.accounts.models import Player
from server.games import bands
from server.games.models import Board, Game, League, Status
from server.live.announcing import announce


def league_of(player: Player) -> League:
    return League.BOTS if player.bot else League.PEOPLE


def relist(game: Game) -> None:
    """Call with the game locked, after anything that may change whether it is listed."""
    if game.ranked and game.status == Status.WON:
        # Read afresh: the player may have registered or been banned while we waited for the lock.
        player = Player.objects.get(id=game.player_id)
        listed = player.is_active and not (player.guest or game.held or game.voided)
        _move(game, league_of(player) if listed else None)


def relist_player(player: Player) -> None:
    for game in _locked_contest_games(player):
        relist(game)
        announce(*topics_of(game))


def unlist_player(player: Player) -> None:
    for game in _locked_contest_games(player):
        _move(game, None)
        announce(*topics_of(game))


def topics_of(game: Game) -> list[str]:
    return [game.topic, game.contest.topic] if game.contest else [game.topic]


def _locked_contest_games(player: Player) -> list[Game]:
    """Those being played too, so that a win at this very moment waits and sees the change."""
    games = player.games.filter(contest__isnull=False).select_related("contest")
    return list(games.select_for_update(of=["self"], no_key=True).order_by("contest_id"))


def _move(game: Game, league: League | None) -> None:
    if league == game.league:
        return
    for name, change in ((game.league, -1), (league, +1)):
        if name:
            board = Board.objects.filter(contest=game.contest, league=name)
            board.update(wins=F("wins") + change)
            bands.count_in(board.get(), game, change)
    game.league = league
    game.save(update_fields=["league"])
