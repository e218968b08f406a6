"""Keeps each win and also-ran on the board that it belongs on, and the boards' counts right."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from django.db.models import F, Q, QuerySet

from server.accounts.models import Player
from server.core.database import writing
from server.games.models import Band, Board, Game, League, Status, Tier
from server.games.models.boards import bands_of
from server.games.models.eligibility import (
    ALSO_RAN,
    Use,
    also_ran_listing,
    counting_for,
    counts_for,
    is_also_ran,
    league_listing,
)
from server.games.selectors.games import locked_games
from server.realtime.announcing import announce

_LISTED = Q(league__isnull=False) | Q(also_ran__isnull=False)


def relist(game: Game) -> None:
    """Call with the game locked, after anything that may change whether it is listed."""
    if game.ranked and game.status == Status.WON:
        # Read afresh: the player may have registered or been banned while we waited for the lock.
        _move(game, league_listing(game, Player.objects.get(id=game.player_id)))
    elif is_also_ran(game):
        _move_also_ran(game, also_ran_listing(game, Player.objects.get(id=game.player_id)))


def list_also_rans(games: Sequence[Game]) -> None:
    """`relist`, for games of one contest that have just ended unwon. The caller saves them."""
    players = Player.objects.in_bulk([game.player_id for game in games if is_also_ran(game)])
    for game in filter(is_also_ran, games):
        game.also_ran = also_ran_listing(game, players[game.player_id])
    for league in League:  # in this order, so that boards are always locked in the same one
        if listed := [game for game in games if game.also_ran == league]:
            _count_in_tiers(league, listed, +1)


def relist_player(player: Player) -> Iterator[None]:
    """Yields after each transaction."""
    contests = player.games.filter(contest__isnull=False)
    with writing():  # a win at this very moment either commits first, or sees the change
        playing = contests.filter(status=Status.PLAYING).order_by("id")
        list(playing.select_for_update(no_key=True).values_list("id"))
    if counts_for(Use.LEADERBOARD, player):
        results = Q(ranked=True, status=Status.WON) | ALSO_RAN
        unlisted = results & ~_LISTED & counting_for(Use.LEADERBOARD)
        yield from _each_locked(contests.filter(unlisted), relist)
    else:
        yield from _each_locked(contests.filter(_LISTED), relist)
    announce(*(game.topic for game in playing.only("id")))


def unlist_player(player: Player) -> Iterator[None]:
    """Yields after each transaction."""
    return _each_locked(player.games.filter(_LISTED), _unlist)


def _unlist(game: Game) -> None:
    _move(game, None)
    _move_also_ran(game, None)


def _each_locked(games: QuerySet[Game], change: Callable[[Game], None]) -> Iterator[None]:
    for game_id in list(games.order_by("-created_at").values_list("id", flat=True)):
        with writing():
            if game := locked_games().filter(id=game_id).first():
                change(game)
                announce(*game.topics)
        yield


def _move(game: Game, league: League | None) -> None:
    if league == game.league:
        return
    for name, change in ((game.league, -1), (league, +1)):
        if name:
            board = Board.objects.filter(contest=game.contest, league=name)
            board.update(wins=F("wins") + change)
            _count_in_bands(board.get(), game, change)
    game.league = league
    game.save(update_fields=["league"])


def _count_in_bands(board: Board, game: Game, change: int) -> None:
    """Call with the board's row locked, so that no one else creates the same band."""
    for field, demoted, start in bands_of(game):
        band = {"board": board, "field": field, "demoted": demoted, "start": start}
        if not Band.objects.filter(**band).update(wins=F("wins") + change):
            Band.objects.create(**band, wins=max(change, 0))


def _move_also_ran(game: Game, league: League | None) -> None:
    if league == game.also_ran:
        return
    for name, change in ((game.also_ran, -1), (league, +1)):
        if name:
            _count_in_tiers(name, [game], change)
    game.also_ran = league
    game.save(update_fields=["also_ran"])


def _count_in_tiers(league: str, games: Sequence[Game], change: int) -> None:
    """The board's lock keeps anyone else from creating the same tier."""
    boards = Board.objects.select_for_update(no_key=True)
    board = boards.get(contest=games[0].contest_id, league=league)
    for (runs, face_down), count in Counter((game.runs, game.face_down) for game in games).items():
        tier = {"board": board, "runs": runs, "face_down": face_down}
        if not Tier.objects.filter(**tier).update(attempts=F("attempts") + change * count):
            Tier.objects.create(**tier, attempts=max(change * count, 0))
