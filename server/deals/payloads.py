import json
from typing import Annotated, Literal, NotRequired, TypedDict

from server.api.json_schema import Keywords
from server.core.words import worded
from server.deals.models import Deal
from spider.grades import LABELS, grade_for
from spider.position import PositionJson


class DifficultyJson(TypedDict):
    grade: Annotated[int, "From 1 (easiest) to 5, by fifths of `win_rate`."]
    label: str
    win_rate: Annotated[float, "How often varied players that do not peek win it, from 0 to 1."]


class DealJson(TypedDict):
    suits: Annotated[int, Keywords(enum=[1, 2, 4])]
    number: Annotated[int | None, "The seed of an open deal."]
    commitment: Annotated[str | None, "SHA-256 of `spider-commit-v1:{suits}:{secret}`."]
    secret: Annotated[str | None, "The seed of a sealed deal, once its contest has closed."]
    par: Annotated[int | None, "The length of the shortest win found, once known."]
    difficulty: DifficultyJson | None
    position: NotRequired[Annotated[PositionJson, "Only if it was set up: its first position."]]


class OpenDealJson(TypedDict):
    suits: Literal[1, 2, 4]
    number: int
    position: PositionJson


class RefusalJson(TypedDict):
    code: str
    message: str
    index: int


class VerdictJson(TypedDict):
    """With an `error`, the other fields describe the game before the refused move."""

    valid: bool
    won: bool
    move_count: int
    score: int
    position: PositionJson
    error: RefusalJson | None


def deal_json(deal: Deal) -> DealJson:
    """The only place where a secret is given out."""
    difficulty: DifficultyJson | None = None
    if deal.win_rate is not None:
        grade = grade_for(deal.win_rate)
        difficulty = {"grade": grade, "label": worded(LABELS[grade - 1]), "win_rate": deal.win_rate}
    shown: DealJson = {
        "suits": deal.suits,
        "number": deal.number,
        "commitment": deal.commitment or None,
        "secret": None if deal.sealed else deal.secret or None,
        "par": deal.par,
        "difficulty": difficulty,
    }
    if deal.layout:
        shown["position"] = json.loads(deal.layout)
    return shown
