"""Players and results, written straight to the database. Import it after Django is set up."""

import random
import secrets

from django.utils import timezone

from server.accounts.models import Player
from server.accounts.services import issue_token
from server.database import writing
from server.games import bands
from server.games.models import Band, Contest, Game, League, Status

BATCH = 5_000


@writing()
def players(count: int) -> list[Player]:
    names = (f"p{secrets.token_hex(6)}" for _ in range(count))
    return Player.objects.bulk_create((Player(username=n, name_key=n) for n in names), BATCH)


def credentials(player: Player) -> dict[str, str]:
    return {"Authorization": f"Bearer {issue_token(player)[1]}"}


@writing()
def fill_board(contest: Contest, count: int) -> list[Game]:
    """Made-up wins with no moves behind them, for a leaderboard to sort."""
    rng, now = random.Random(count), timezone.now()
    wins = [
        Game(
            player=player,
            contest=contest,
            deal=contest.deal,
            status=Status.WON,
            ended_at=now,
            table="1|/////////|0 0 0 0 0 0 0 0 0 0||SSSSSSSS",
            runs=8,
            clock_ms=rng.randrange(120_000, 1_800_000),
            move_count=rng.randrange(100, 400),
            ranked=True,
            league=League.PEOPLE,
        )
        for player in players(count)
    ]
    Game.objects.bulk_create(wins, BATCH)
    board = contest.boards.get(league=League.PEOPLE)
    listed = Game.objects.filter(contest=contest, league=League.PEOPLE)
    board.wins += count
    board.save()
    board.bands.all().delete()
    Band.objects.bulk_create(
        Band(board=board, field=field, start=start, wins=held)
        for (field, start), held in bands.tally(listed.only(*bands.WIDTHS)).items()
    )
    return wins
