"""Begins games and contests."""

from datetime import datetime

import spider
from server.accounts.models import Player
from server.database import writing
from server.deals.models import Deal
from server.deals.services import require_open
from server.errors import ApiError
from server.games import log
from server.games.models import Board, Contest, Game, League
from server.live.announcing import announce


@writing()
def start_practice(player: Player, deal: Deal) -> Game:
    require_open(deal)
    return _start(Game(player=player, deal=deal))


@writing()
def practise_from(player: Player, source: Game, after: int) -> Game:
    """A practice game on `source`'s deal that has its first `after` moves already played."""
    game = start_practice(player, source.deal)
    if not after:
        return game
    moves, times = log.moves_and_times(source)
    draft = log.Draft(game)
    for move, time_ms in zip(moves[:after], times, strict=False):
        draft.play(spider.parse_move(move), time_ms)
    if after > len(moves) or draft.position.won:
        raise ApiError("invalid", "after: That game has no position to play on from there.")
    draft.commit()
    game.clock_ms, game.assisted = times[after - 1], True
    game.save()
    return game


@writing()
def create_contest(
    *, kind: str, page: str, topic: str, deal: Deal, undo: bool = True, live_progress: bool = False
) -> Contest:
    contest = Contest.objects.create(
        kind=kind, page=page, topic=topic, deal=deal, undo=undo, live_progress=live_progress
    )
    Board.objects.bulk_create(Board(contest=contest, league=league) for league in League)
    return contest


@writing()
def enter_contest(
    player: Player, contest: Contest, *, starts_at: datetime, deadline: datetime
) -> Game:
    """The player's attempt, its clock running from `starts_at`. Its cards can be seen at once, so
    call it no earlier than that. A second attempt raises `IntegrityError`."""
    game = Game(
        player=player,
        deal=contest.deal,
        contest=contest,
        ranked=contest.deal.is_sealed(starts_at),
        running_since=starts_at,
        deadline=deadline,
    )
    if contest.live_progress:
        announce(contest.topic)
    return _start(game)


def _start(game: Game) -> Game:
    game.lay_out(game.deal.start())
    game.save(force_insert=True)
    return game
