"""Players and results, written straight to the database. Import it after Django is set up."""

import random
import secrets
from collections import Counter
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from benchmarks.service.filler import NUMBER, SUITS, filler
from server.accounts.models import Player
from server.accounts.services.accounts import issue_token
from server.challenges.models import Challenge, Origin, Seat
from server.challenges.services import creating
from server.core.database import writing
from server.core.statements import change
from server.daily.models import Daily
from server.deals.services.deals import open_deal
from server.games.models import Band, Contest, Game, League, Mode, Status, Tier
from server.games.models.boards import BAND_WIDTHS, tally_bands
from server.games.services import contests, move_log, playing, starting
from server.ids import new_id

BATCH = 5_000


@writing()
def players(count: int) -> list[Player]:
    names = (f"p{secrets.token_hex(6)}" for _ in range(count))
    return Player.objects.bulk_create(
        (Player(username=n, name_key=n, search_key=n) for n in names), BATCH
    )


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
        Band(board=board, field=field, demoted=demoted, start=start, wins=held)
        for (field, demoted, start), held in tally_bands(
            listed.only("demoted", *BAND_WIDTHS)
        ).items()
    )
    return wins


@writing()
def fill_also_rans(contest: Contest, count: int) -> list[Game]:
    """Made-up resignations, spread over every tier that a game can end in."""
    rng, now = random.Random(count), timezone.now()
    common = {"contest": contest, "deal": contest.deal, "ended_at": now, "ranked": True}
    common |= {"status": Status.RESIGNED, "move_count": 50, "also_ran": League.PEOPLE}
    games = [
        Game(player=player, runs=rng.randrange(8), face_down=rng.randrange(45), **common)
        for player in players(count)
    ]
    Game.objects.bulk_create(games, BATCH)
    board = contest.boards.get(league=League.PEOPLE)
    Tier.objects.bulk_create(
        Tier(board=board, runs=runs, face_down=down, attempts=attempts)
        for (runs, down), attempts in Counter((g.runs, g.face_down) for g in games).items()
    )
    return games


def long_game(player: Player, moves: int) -> Game:
    """A resigned game, really played."""
    game, now = starting.start_practice(player, open_deal(SUITS, NUMBER)), timezone.now()
    for after in range(0, moves, 1000):
        playing.submit(player, game.id, after, filler(min(1000, moves - after)), now)
    # As if a second had passed between moves, which is what makes a ghost long.
    with writing():
        game.moves.update(time_ms=F("index") * 1000)
        Game.objects.filter(id=game.id).update(clock_ms=moves * 1000)
    return playing.resign(player, game.id, now)


@writing()
def copies(game: Game, owners: list[Player], *, with_moves: bool = True) -> list[Game]:
    """A copy of an ended practice game for each of `owners`, made a second apart."""
    fields = {field.attname: getattr(game, field.attname) for field in Game._meta.concrete_fields}
    made = Game.objects.bulk_create(
        (
            Game(**fields | {"id": new_id(), "player_id": owner.id, "created_at": created_at})
            for place, owner in enumerate(owners)
            for created_at in [game.created_at - timedelta(seconds=place)]
        ),
        BATCH,
    )
    for copy in made if with_moves else []:
        move_log.copy_moves(game, copy)
    return made


def multiply(games: list[Game], times: int) -> None:
    """Has the database itself copy each game, without its moves, up to 100 `times` in all.

    A copy's id begins with a hyphen, which no real id has.
    """
    others = ", ".join(f'"{f.column}"' for f in Game._meta.concrete_fields if not f.primary_key)
    with writing():
        change("CREATE TEMPORARY TABLE seed AS SELECT * FROM games_game WHERE false")
        for game in games:
            change("INSERT INTO seed SELECT * FROM games_game WHERE id = %s", game.id)
    for number in range(1, times):
        with writing():
            copied = f"SELECT %s || substr(id, 4), {others} FROM seed ORDER BY id"
            change(f"INSERT INTO games_game (id, {others}) {copied}", f"-{number:02}")


@writing()
def past_daily(days_ago: int, suits: int, player: Player | None = None) -> Daily:
    """A closed one, with an attempt by `player`."""
    now, day = timezone.now(), timezone.localdate() - timedelta(days=days_ago)
    contest = Contest(kind="daily", topic="past", deal=open_deal(suits, NUMBER))
    contest.closes_at = now + timedelta(hours=1)
    contests.create(contest, "past", suits)
    if player:
        contests.enter(contest, player, now)
    contests.close(contest, now)
    return Daily.objects.create(date=day, suits=suits, contest=contest)


@writing()
def full_challenge(games: list[Game]) -> Challenge:
    """A finished challenge with these games as its results, which no player has looked at."""
    seats = [Seat(player_id=game.player_id, game=game, unseen=True) for game in games]
    options = creating.Options(Mode.ASYNC, len(seats))
    challenge = creating.create(games[0].deal, Origin.GAME, options, seats)
    contests.close(challenge.contest, timezone.now())
    return challenge
