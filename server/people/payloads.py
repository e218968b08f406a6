"""What anyone is shown of a player: counts and times, never a card, a move or a practice game."""

from typing import Annotated, TypedDict, cast

from server.accounts.models import Player
from server.accounts.payloads import PlayerJson, player_json
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.challenges.models import Seat
from server.challenges.payloads.ratings import RatingJson, ratings_of
from server.challenges.selectors.ratings import rating_history
from server.daily.payloads import StreakJson, streaks_json
from server.games.models import Game
from server.games.payloads import ContestJson, GameStatus, contest_json
from server.people.selectors import public_games

RECENT_CONTESTS = 20
RATINGS_KEPT = 100


class RatingPointJson(TypedDict):
    at: Time
    rating: int


class RatingLineJson(RatingJson):
    history: Annotated[list[RatingPointJson], f"After each of the last {RATINGS_KEPT} races."]


class AppearanceJson(TypedDict):
    contest: ContestJson
    game: str
    replay: Annotated[bool, "Whether its deal is open, so that the game can be watched."]
    suits: int
    status: GameStatus
    held: bool
    voided: bool
    elapsed_ms: int
    move_count: int
    runs: int
    place: Annotated[int | None, "The final rank in a challenge."]
    begun_at: Time


class ProfileJson(PlayerJson):
    joined_at: Time
    ratings: Annotated[list[RatingLineJson], "One for each suit count that has a rated race."]
    streaks: list[StreakJson]
    contests: Annotated[list[AppearanceJson], f"The latest {RECENT_CONTESTS}, newest first."]


class PlayerPageJson(PageJson):
    entries: list[PlayerJson]


def profile_json(player: Player) -> ProfileJson:
    games = list(public_games(player)[:RECENT_CONTESTS])
    seats = Seat.objects.filter(game__in=games).values_list("game", "challenge__contest", "place")
    places = {(game, contest): place for game, contest, place in seats}
    return {
        **player_json(player),
        "joined_at": iso(player.created_at),
        "ratings": [_with_history(player, rating) for rating in ratings_of(player)],
        "streaks": streaks_json(player)["streaks"],
        "contests": [_appearance_json(g, places.get((g.id, g.contest_id or 0))) for g in games],
    }


def _with_history(player: Player, rating: RatingJson) -> RatingLineJson:
    points = rating_history(player, rating["suits"], RATINGS_KEPT)
    return {**rating, "history": [{"at": iso(at), "rating": value} for at, value in points]}


def _appearance_json(game: Game, place: int | None) -> AppearanceJson:
    contest = contest_json(game)
    assert contest
    return {
        "contest": contest,
        "game": game.id,
        "replay": not game.deal.sealed,
        "suits": game.deal.suits,
        "status": cast(GameStatus, game.status),
        "held": game.held,
        "voided": game.voided,
        "elapsed_ms": game.clock_ms,
        "move_count": game.move_count,
        "runs": game.runs,
        "place": place,
        "begun_at": iso(game.created_at),
    }
