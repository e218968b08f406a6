"""What anyone is shown of a player: counts and times, never a card, a move or a practice game."""

from typing import Annotated, TypedDict, cast

from server.accounts.models import Player
from server.accounts.payloads import PlayerJson, player_json
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.directory.payloads.sections import read_all, shape_with
from server.directory.selectors.players import public_games
from server.games.models import Game
from server.games.models.kinds import KINDS
from server.games.payloads import ContestJson, GameStatus, contest_json
from server.puzzles.payloads import PuzzleRecordJson, record_json

RECENT_CONTESTS = 20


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


class _Profile(PlayerJson):
    joined_at: Time
    contests: Annotated[list[AppearanceJson], f"The latest {RECENT_CONTESTS}, newest first."]
    puzzles: PuzzleRecordJson


ProfileJson = shape_with("ProfileJson", _Profile, (kind.profile for kind in KINDS.values()))


class PlayerPageJson(PageJson):
    entries: list[PlayerJson]


def profile_json(player: Player) -> dict[str, object]:
    games = list(public_games(player)[:RECENT_CONTESTS])
    found = (kind.places(games) for kind in KINDS.values() if kind.places)
    places = {game_id: place for each in found for game_id, place in each.items()}
    own: _Profile = {
        **player_json(player),
        "joined_at": iso(player.created_at),
        "contests": [_appearance_json(game, places.get(game.id)) for game in games],
        "puzzles": record_json(player),
    }
    return {**own, **read_all(player, (kind.profile for kind in KINDS.values()))}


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
