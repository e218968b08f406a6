"""What is shown of ratings, the ladder and head-to-head records."""

from typing import Annotated, TypedDict

from server.accounts.models import Player
from server.api.paging import PageJson
from server.api.times import Time, iso
from server.challenges.models import Rating
from server.challenges.selectors.challenges import Tally, head_to_head
from server.challenges.selectors.ratings import raced, rank_of, rating_history
from spider.cards import SUIT_COUNTS

RATINGS_KEPT = 100

#: A rating is provisional until this many races.
SETTLED_AFTER = 10


class TallyJson(TypedDict):
    suits: int
    wins: int
    draws: int
    losses: int


class RatingJson(TallyJson):
    rank: Annotated[int, "On the ladder of the player's league. Equal ratings share a rank."]
    player: str
    player_id: str
    bot: bool
    rating: int
    provisional: Annotated[bool, f"Fewer than {SETTLED_AFTER} rated races."]


class RatingsJson(TypedDict):
    entries: Annotated[list[RatingJson], "One for each suit count that has a rated race."]


class RatingPointJson(TypedDict):
    at: Time
    rating: int


class RatingLineJson(RatingJson):
    history: Annotated[list[RatingPointJson], f"After each of the last {RATINGS_KEPT} races."]


class RatingHistoriesJson(TypedDict):
    ratings: Annotated[list[RatingLineJson], "One for each suit count that has a rated race."]


class LadderJson(PageJson):
    entries: list[RatingJson]
    me: Annotated[RatingJson | None, "The caller's entry on this ladder."]


class HeadToHeadJson(TypedDict):
    """Challenges that are settled between the two, from `player`'s side."""

    player: str
    rival: str
    wins: int
    draws: int
    losses: int
    by_suits: list[TallyJson]


def rating_json(rating: Rating, rank: int | None = None) -> RatingJson:
    return {
        "rank": rank or rank_of(rating),
        "player": rating.player.username,
        "player_id": rating.player_id,
        "bot": rating.player.bot,
        "suits": rating.suits,
        "rating": rating.points,
        "provisional": rating.races < SETTLED_AFTER,
        "wins": rating.wins,
        "draws": rating.draws,
        "losses": rating.losses,
    }


def ladder_entries(page: list[Rating], offset: int) -> list[RatingJson]:
    ranks = {page[0].points: rank_of(page[0])} if page else {}
    return [
        rating_json(rating, ranks.setdefault(rating.points, place))
        for place, rating in enumerate(page, offset + 1)
    ]


def ratings_of(player: Player) -> list[RatingJson]:
    own = raced().filter(player=player).select_related("player")
    return [rating_json(rating) for rating in own.order_by("suits")]


def histories_json(player: Player) -> RatingHistoriesJson:
    return {"ratings": [_with_history(player, rating) for rating in ratings_of(player)]}


def _with_history(player: Player, rating: RatingJson) -> RatingLineJson:
    points = rating_history(player, rating["suits"], RATINGS_KEPT)
    return {**rating, "history": [{"at": iso(at), "rating": value} for at, value in points]}


def head_to_head_json(player: Player, rival: Player) -> HeadToHeadJson:
    found = head_to_head(player, rival)
    tallies = {suits: found.get(suits, Tally(0, 0, 0)) for suits in SUIT_COUNTS}
    wins, draws, losses = map(sum, zip(*tallies.values(), strict=True))
    return {
        "player": player.username,
        "rival": rival.username,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "by_suits": [
            {"suits": suits, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
            for suits, tally in tallies.items()
        ],
    }
